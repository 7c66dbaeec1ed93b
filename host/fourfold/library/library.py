"""Keeps, finds and deletes games."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, suppress
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple, Self

from fourfold.errors import FourfoldError
from fourfold.files import usual_folder
from fourfold.library import copies
from fourfold.library.credits import credited, uncredited
from fourfold.library.database import Database
from fourfold.library.entries import IMPORTED, PLAYED, Entry, Filter, Pair, Person
from fourfold.library.players import Players
from fourfold.library.schema import UNNAMED
from fourfold.library.standings import Standings
from fourfold.library.store import Store
from fourfold.messages import Progress, flaw
from fourfold.records.record import Record
from fourfold_board.storage.players import USUAL
from fourfold_games.game import UNFINISHED

EVERY_GAME = Filter()
LAST_NUMBER = 2**63 - 1
_PAGE = 500


class Seating(NamedTuple):
    """Who a board says sit in a game's human seats: its keys, and the names that it shows."""

    keys: Sequence[int] = USUAL
    shown: Sequence[str | None] = ()

    @classmethod
    def of(cls, message: Mapping[str, Any]) -> "Seating":
        return cls([*(message.get("people") or ()), *USUAL][:2], message.get("names") or ())


_USUAL = Seating()


class Library:
    """The games in a data folder. Storage trouble raises FourfoldError and changes nothing.

    With no folder it is the one that the commands use. Threads that share a Library take turns;
    threads and programs may also each open their own. Without `create`, a library that is not
    there is `missing`: it reads as empty, and nothing is made or kept.
    """

    def __init__(self, data_folder: Path | str | None = None, create: bool = True) -> None:
        folder = usual_folder() if data_folder is None else Path(data_folder)
        self._database = Database(folder, create)
        self.missing = self._database.missing
        self._store = Store(self._database)
        self.players = Players(self._database, self._store)
        self.standings = Standings(self._database)

    def __repr__(self) -> str:
        return f"Library({str(self._database.path.parent)!r})"

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._database.close()

    def keep(
        self, record: Record, final: bool, seat: int | None = None, seating: Seating = _USUAL
    ) -> list[str]:
        """Store a game played here, by its Id, and return the achievements that it newly earns.

        A game in progress is kept again after each move; `final` is its last word. For an online
        game, `seat` (1 or 2) is the one that was played here, and the record is stored unchanged.
        """
        with self._database.writing():
            old = self._store.find("identity", record.identity)
            if self._is_deleted(record) or (old and not copies.replaces(record, final, seat, old)):
                return []
            if not record.moves:
                self._database.rows("DELETE FROM games WHERE identity = ?", [record.identity])
                return []
            people = old.people if old and any(old.people) else self._seat(record, seat, seating)
            record = _with_notes_of(old, record) if old else record
            new = Entry(old.number if old else 0, record, PLAYED, final).with_people(people)
            if new == old:
                return []
            for table in ("deleted", "online"):
                self._database.rows(f"DELETE FROM {table} WHERE identity = ?", [record.identity])
            return self.standings.credit(self._store.put(new))

    def begin_match(self, game_id: str, seating: Seating) -> None:
        """An online match has its first move, and is that person's whoever plays here later."""
        with self._database.writing():
            if not self.people_of(game_id):
                [person] = self.players.seated(seating.keys[:1], seating.shown)
                query = "INSERT INTO online VALUES (?, ?)"
                self._database.rows(query, [f"id:{game_id}", person.key])

    def people_of(self, game_id: str) -> list[Person]:
        """Those in the human seats of the game with this Id. None, if it is not known here."""
        if entry := self._store.find("identity", f"id:{game_id}"):
            return [person for person in entry.people if person]
        query = "SELECT key, name FROM online JOIN people ON key = person WHERE identity = ?"
        return [Person(*row) for row in self._database.rows(query, [f"id:{game_id}"])]

    def was_deleted(self, game_id: str) -> bool:
        query = (
            "SELECT 1 FROM deleted WHERE identity = ?1"
            " AND NOT EXISTS (SELECT 1 FROM games WHERE identity = ?1)"
        )
        return bool(self._database.rows(query, [f"id:{game_id}"]))

    def add(self, records: Iterable[Record]) -> int:
        """Store imported games, all or none, and return how many were news.

        A game already here is left alone, unless it was imported unfinished and has gone on since.
        It gains any comments that it lacks. One from an `export` counts for its people.
        """
        added = 0
        with self._database.writing():
            for record, credits in map(uncredited, records):
                self._welcome(credits.people)
                old, identity = self._same_game(record)
                if old is None or (old.source == IMPORTED and copies.goes_on(record, old.record)):
                    kept = replace(record, comments=old.record.comments if old else ())
                    new = Entry(old.number if old else 0, kept, IMPORTED, identity=identity)
                    people = old.people if old and any(old.people) else None
                    old = self._store.put(
                        new.with_people(people or self._credit(record, credits.seated))
                    )
                    self.standings.note(old)
                    added += 1
                self._store.add_comments(old, record)
        return added

    def export(self, wanted: Filter = EVERY_GAME) -> Iterator[Record]:
        """Records that `add` makes the same standings from. A whole export lists everyone."""
        people = [*self.players.usual(), *self.players.named()] if wanted == EVERY_GAME else []
        names = [person.name for person in dict.fromkeys(people)]
        for entry in self.entries(wanted):
            yield credited(entry, names if set(names) - set(UNNAMED) else ())
            names = []

    def assist(self, number: int) -> None:
        """An engine has helped with this unfinished game. It stays assisted, however it goes on."""
        with self._database.writing():
            entry = self.entry(number)
            self._store.put(replace(entry, record=entry.record.retagged({"Assisted": "yes"})))

    def is_assisted(self, game_id: str) -> bool:
        """Whether the kept game with this Id is."""
        kept = self._store.find("identity", f"id:{game_id}")
        return bool(kept and kept.record.assisted)

    def reopen(self, game_id: str) -> None:
        """A game that the board handed over unfinished is back on it."""
        with self._database.writing():
            query = "UPDATE games SET final = 0 WHERE identity = ? AND result = ? AND source = ?"
            self._database.rows(query, [f"id:{game_id}", UNFINISHED, PLAYED])

    def entry(self, number: int) -> Entry:
        found = self._store.find("number", number) if 0 < number <= LAST_NUMBER else None
        if found is None:
            raise FourfoldError(f"the library has no game {number}")
        return found

    def count(self, wanted: Filter = EVERY_GAME) -> int:
        condition, values = wanted.sql()
        query = f"SELECT count(*) FROM games INDEXED BY listing WHERE {condition}"
        return int(self._database.rows(query, values)[0][0])

    def latest(
        self, wanted: Filter = EVERY_GAME, limit: int = 50, before: int = LAST_NUMBER
    ) -> list[Entry]:
        """The newest games whose numbers are below `before`, newest first."""
        query, values = _paging(wanted, "<", before, "DESC", limit)
        return self._store.where(f"number IN ({query}) ORDER BY number DESC", values)

    def entries(self, wanted: Filter = EVERY_GAME) -> Iterator[Entry]:
        """Every game, oldest first, holding no lock meanwhile, and one game at a time."""
        after = 0
        while numbers := self._database.rows(*_paging(wanted, ">", after, "ASC", _PAGE)):
            for (after,) in numbers:
                yield from self._store.where("number = ?", [after])

    def set_up_by(self, person: Person) -> list[Entry]:
        """The games that a person has played from a position that was set up."""
        condition = "? IN (person1, person2) AND instr(tags, '\"Setup\":')"
        return self._store.where(condition, [person.key])

    def delete(self, numbers: Iterable[int]) -> None:
        """Delete these games, all or none. A board that repeats one will not bring it back."""
        with self._database.writing():
            for entry in [self.entry(number) for number in numbers]:
                self._database.rows("DELETE FROM games WHERE number = ?", [entry.number])
                self._database.rows(
                    "INSERT OR REPLACE INTO deleted VALUES (?, ?, ?)",
                    [entry.identity, entry.final, entry.record.moves],
                )

    def together(self) -> AbstractContextManager[None]:
        """A block in which all changes are made, or none."""
        return self._database.writing()

    def rebuild(self) -> None:
        """Work out all standings again from the games."""
        with self._database.writing():
            self._database.rows("DELETE FROM feats")
            for entry in self.entries():
                self.standings.note(entry)

    def report(self, person: str | None = None) -> dict[str, Any]:
        """The players, the leaderboards and a person's achievements, as JSON."""
        player, second = self.players.usual()
        return {
            "player": player.name,
            "second": second.name,
            "known": self.players.known(),
            "people": self.players.summaries(),
            **self.standings.report(self.players.called(person) if person else player),
        }

    def keep_progress(self, board_id: str, best: Sequence[int]) -> None:
        """Store a board's best time for each card of the deck. A better one is never replaced."""
        if flaw(Progress, {"best": best}):
            raise FourfoldError("the board sent best times that cannot be read")
        with self._database.writing():
            for card, seconds in enumerate(best):
                if seconds:
                    self._database.rows(
                        "INSERT INTO best VALUES (?, ?, ?) ON CONFLICT (board, card) DO UPDATE"
                        " SET seconds = excluded.seconds WHERE excluded.seconds < seconds",
                        [ascii(board_id), card, seconds],
                    )

    def best_times(self) -> dict[int, int]:
        """The best seconds on any board, for each matched card's index in the deck."""
        return dict(self._database.rows("SELECT card, min(seconds) FROM best GROUP BY card"))

    def _seat(self, record: Record, seat: int | None, seating: Seating) -> Pair:
        """The people of a game that is new here."""
        ours = [seat] if seat else [n for n, who in enumerate(record.seats, 1) if who == "human"]
        people = self.people_of(record.tags.get("Id", "")) or self.players.seated(
            seating.keys[: len(ours)], seating.shown
        )
        for person in people:
            self.players.mention(person)
        seated = dict(zip(ours, people, strict=False))
        return seated.get(1), seated.get(2)

    def _same_game(self, record: Record) -> tuple[Entry | None, str]:
        """The kept copy of an imported game, if any, and the identity that it is to be kept by.

        People who number their games by hand repeat an Id, so each further game has its moves too.
        """
        first = self._store.find("identity", record.identity)
        if "Id" not in record.tags or (first and copies.same_play(record, first.record)):
            return first, record.identity
        stem, moves = f"{record.identity}\n{' '.join(record.options().values())}\n", record.moves
        shorter = [stem + moves[:at] for at, letter in enumerate(moves) if at == 0 or letter == " "]
        found = self._store.where(
            f"identity BETWEEN ? AND ? OR identity IN ({', '.join('?' * len(shorter))}) LIMIT 1",
            [stem + moves, stem + moves + "~", *shorter],
        )
        return next(iter(found), None), stem + moves if first or found else record.identity

    def _welcome(self, names: Sequence[str]) -> None:
        """Know an export's people. Its usual two take the seats of a library that has no names."""
        fresh = names[1:] and not self.players.named() and not self.count(Filter(source=PLAYED))
        with suppress(FourfoldError):
            if fresh:
                self.players.choose(*names[:2])
        for name in names:
            with suppress(FourfoldError):
                self.players.add(name)

    def _credit(self, record: Record, names: Sequence[str | None]) -> Pair:
        """The people here of an imported game. Another library's `You` is not this one's."""
        people: list[Person | None] = []
        for name in names:
            person = None
            with suppress(FourfoldError):  # the game is kept, whatever its tags call its people
                person = self.players.add(name) if name else None
                if person and person.name in UNNAMED and self._is_anothers(record, person):
                    person = self.players.add(f"{person.name} (imported)")
            people.append(None if person in people else person)
        return people[0], people[1]

    def _is_anothers(self, record: Record, unnamed: Person) -> bool:
        query = "SELECT 1 FROM games WHERE source = ? AND ? IN (person1, person2) LIMIT 1"
        playing_here = self._database.rows(query, [PLAYED, unnamed.key])
        return bool(playing_here) and not self.was_deleted(record.tags.get("Id", ""))

    def _is_deleted(self, record: Record) -> bool:
        """A game that was deleted comes back only if it is played on."""
        query = (
            "SELECT 1 FROM deleted WHERE identity = ?1"
            " AND (moves = ?2 OR (final AND ?3 AND instr(moves, ?2) = 1))"
        )
        values = [record.identity, record.moves, record.result == UNFINISHED]
        return bool(self._database.rows(query, values))


def _paging(
    wanted: Filter, side: str, start: int, order: str, most: int
) -> tuple[str, list[object]]:
    """The query for the numbers of some games on one side of `start`, and its values."""
    condition, values = wanted.sql()
    query = f"SELECT number FROM games INDEXED BY listing WHERE {condition} AND number {side} ?"
    limits = [min(start, LAST_NUMBER), min(most, LAST_NUMBER)]
    return f"{query} ORDER BY number {order} LIMIT ?", [*values, *limits]


def _with_notes_of(old: Entry, record: Record) -> Record:
    """A game's new copy, with what the library knows of it and a board does not."""
    tags = old.record.tags
    if old.record.assisted and old.source == PLAYED:
        record = record.retagged({"Assisted": "yes"})
    if not record.online and "Date" in tags:
        record = record.retagged({"Date": tags["Date"]})
    if "Bot" in tags and "Bot" not in record.tags:
        record = record.with_bot(tags["Bot"])
    return record
