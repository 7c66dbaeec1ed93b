"""What the player has chosen, and the card times: two of the journal's notes."""

import json
import struct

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


def unpack_settings(payload: "bytes | None") -> "dict[str, Any]":
    try:
        kept = checked(json.loads(payload.decode())) if payload else {}
    except (ValueError, TypeError):
        kept = {}  # no setting is worth a board that will not start
    return {name: kept.get(name, first) for name, _, _, first in SETTINGS}


def pack_settings(settings: "dict[str, Any]") -> bytes:
    return json.dumps(settings).encode()


def checked(changes: "dict[str, Any]") -> "dict[str, Any]":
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


def unpack_best(payload: "bytes | None") -> "list[int]":
    """The best seconds for each card of the deck, as far as the last card matched."""
    return list(struct.unpack(f"<{len(payload) // 2}H", payload)) if payload else []


def pack_best(best: "list[int]") -> bytes:
    return struct.pack(f"<{len(best)}H", *best)
