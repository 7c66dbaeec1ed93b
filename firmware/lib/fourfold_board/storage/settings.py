"""What the player has chosen, and the card times: two of the journal's notes."""

import json
import struct

from fourfold_board.storage import journal as notes
from fourfold_games.catalog import LADDER, STRENGTHS
from fourfold_games.errors import MalformedError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

NO_TIME = 0xFFFF  # in place of a best time: the card was matched, but the clock missed some of it

# Name, label in the menu, choices, first value. The strength may also be any of the LADDER.
SETTINGS = (
    ("brightness", "Lights", (1, 2, 3, 4, 5), 3),
    ("sound", "Sound", (True, False), True),
    ("coach", "Coach", (False, True), False),
    ("strength", "Strength", ("level",) + STRENGTHS + ("adaptive",), "level"),
    ("patient", "Late verdict", (False, True), False),
)


class Settings:
    def __init__(self, journal: notes.Journal) -> None:
        self._journal = journal
        self.chosen: dict[str, Any] = {name: first for name, _, _, first in SETTINGS}
        try:
            self.chosen.update(_checked(json.loads((journal.get(notes.SETTINGS) or b"").decode())))
        except (ValueError, TypeError):
            pass  # no setting is worth a board that will not start
        times = journal.get(notes.PROGRESS) or b""
        # The best seconds for each card of the deck, as far as the last card matched.
        self.best = list(struct.unpack(f"<{len(times) // 2}H", times))

    def change(self, changes: "dict[str, Any]") -> None:
        self.chosen.update(_checked(changes))
        self._journal.put(notes.SETTINGS, json.dumps(self.chosen).encode())

    def seconds(self, card: int) -> int:
        """A card's best time, or 0 if it has not been matched."""
        return self.best[card] if card < len(self.best) else 0

    def note_time(self, card: int, ms: "int | None") -> None:
        seconds = NO_TIME if ms is None else max(1, ms // 1000)
        self.best += [0] * (card + 1 - len(self.best))
        self.best[card] = min(seconds, self.best[card] or seconds)
        self._journal.put(notes.PROGRESS, struct.pack(f"<{len(self.best)}H", *self.best))


def _checked(changes: "dict[str, Any]") -> "dict[str, Any]":
    """The settings among `changes`, or an error if one has a value that it cannot take."""
    found = {}
    for name, _, choices, first in SETTINGS:
        if name in changes:
            value = found[name] = changes[name]
            if name == "strength" and str(value) in tuple("12345678"):
                found[name] = LADDER[int(value) - 1]
            elif type(value) is not type(first) or value not in choices:
                more = ", or 1 to 8" * (name == "strength")
                raise MalformedError(name + " must be one of " + json.dumps(choices) + more)
    return found
