"""The games that are put aside, each whole in a note of the journal."""

from fourfold_board.game.state import GameState, id_of
from fourfold_board.storage import journal as notes


class SavedGames:
    def __init__(self, journal: notes.Journal) -> None:
        self._journal = journal
        self.places = [journal.get(key) or b"" for key in notes.ASIDE]  # packed matches, or empty

    @property
    def full(self) -> bool:
        return all(self.places)

    def keep(self, packed: bytes, place: "int | None" = None) -> None:
        place = self.places.index(b"") if place is None else place
        self.places[place] = packed
        self._journal.put(notes.ASIDE[place], packed)

    def drop(self, identity: object) -> None:
        """This game is on the table again, or has been deleted."""
        for place in self._places_of(identity):
            self.keep(b"", place)

    def seat(self, identity: object, people: "list[int]") -> None:
        for place in self._places_of(identity):
            match = GameState.unpack(self.places[place])
            match.people = people
            self.keep(match.pack(), place)

    def _places_of(self, identity: object) -> "list[int]":
        return [at for at, packed in enumerate(self.places) if id_of(packed) == identity]
