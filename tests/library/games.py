"""Games as a board hands them over."""

from fourfold.records.record import from_board

WON = "TLRH a1 TDQF b1 TLQH c1 TDRH d1"  # by player 1


def played(name="1", moves=WON, day="2026-12-25", **message):
    defaults = {"id": name, "game": "any4", "moves": moves, "seats": ["human", "computer"]}
    return from_board(defaults | message, day)
