"""Who sits in each seat of a game that is played here."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from fourfold.library.database import Database
from fourfold.library.entries import Pair, Person
from fourfold.library.players import Players
from fourfold.library.store import Store
from fourfold.records.record import Record
from fourfold_board.storage.players import USUAL


class Seating(NamedTuple):
    """Who a board says sit in a game's human seats: its keys, and the names that it shows."""

    keys: Sequence[int] = USUAL
    shown: Sequence[str | None] = ()

    @classmethod
    def of(cls, message: Mapping[str, Any]) -> "Seating":
        return cls([*(message.get("people") or ()), *USUAL][:2], message.get("names") or ())


class Seats:
    def __init__(self, database: Database, store: Store, players: Players) -> None:
        self._database, self._store, self._players = database, store, players

    def begin_match(self, game_id: str, seating: Seating) -> None:
        """An online match has its first move, and is that person's whoever plays here later."""
        with self._database.writing():
            if not self.people_of(game_id):
                [person] = self._players.seated(seating.keys[:1], seating.shown)
                query = "INSERT INTO online VALUES (?, ?)"
                self._database.rows(query, [f"id:{game_id}", person.key])

    def people_of(self, game_id: str) -> list[Person]:
        """Those in the human seats of the game with this Id. None, if it is not known here."""
        if entry := self._store.with_id(game_id):
            return [person for person in entry.people if person]
        query = "SELECT key, name FROM online JOIN people ON key = person WHERE identity = ?"
        return [Person(*row) for row in self._database.rows(query, [f"id:{game_id}"])]

    def fill(self, record: Record, seat: int | None, seating: Seating) -> Pair:
        """The people of a game that is new here. Online, only `seat` is played here."""
        ours = [seat] if seat else [n for n, who in enumerate(record.seats, 1) if who == "human"]
        people = self.people_of(record.tags.get("Id", "")) or self._players.seated(
            seating.keys[: len(ours)], seating.shown
        )
        for person in people:
            self._players.mention(person)
        seated = dict(zip(ours, people, strict=False))
        return seated.get(1), seated.get(2)
