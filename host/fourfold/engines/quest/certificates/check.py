"""Checks a certificate that Black wins Advanced Quest: `python check.py advanced-standard.txt`.

It needs only Python, and shares nothing with the program that found the proof.

A certificate's first line names its format and its lines. Each later line is a plan, and the last
is the plan for the empty board. `7: 1b3 5 2a1=6` is plan 7: put a size 1 on b3; then follow plan 6
if Red puts a size 2 on a1, and plan 5 after any other reply. Whatever the plan, Black wins at once
if that is possible. Plan 0 claims that it is.
"""

import sys
from functools import cache
from pathlib import Path

_HEADING = "Fourfold certificate 1: Black wins Advanced Quest with lines:"
_LINE_SETS = ("standard", "diagonals", "straight")
# A player's tubes are a number, with one bit for each size on each cell.
_CELLS = [column + row for row in "1234" for column in "abcd"]
TUBES = {
    size + cell: 1 << 16 * "1234".index(size) + _CELLS.index(cell)
    for size in "1234"
    for cell in _CELLS
}
# The cells of tiles A, B, C and D, clockwise. They turn in that order, one after each placement.
_TILES = [tile.split() for tile in ("a4 b4 b3 a3", "c4 d4 d3 c3", "c2 d2 d1 c1", "a2 b2 b1 a1")]


_SIZES = [0xFFFF << 16 * size for size in range(4)]
_EVERY, _STACK = sum(_SIZES), sum(TUBES[size + "a1"] for size in "1234")


class NoProofError(Exception):
    """The certificate does not prove what it claims."""


def _lines(kind: str) -> list[int]:
    rows = [[column + row for column in "abcd"] for row in "1234"]
    rows += [[column + row for row in "1234"] for column in "abcd"]
    rows += [["a1", "b2", "c3", "d4"], ["a4", "b3", "c2", "d1"]] * (kind == "diagonals")
    orders = ["1111", "2222", "3333", "4444"] + ["1234", "4321"] * (kind != "straight")
    lines = [(sizes, row) for sizes in orders for row in rows]
    lines += [("1234", [cell] * 4) for cell in _CELLS]
    return [sum(TUBES[size + cell] for size, cell in zip(*line, strict=True)) for line in lines]


LINES = {kind: _lines(kind) for kind in _LINE_SETS}


@cache
def after_turn(tubes: int, tile: int) -> int:
    ring = [_CELLS.index(cell) for cell in _TILES[tile]]
    turned = tubes & ~sum(_STACK << cell for cell in ring)
    for cell, onto in zip(ring, ring[1:] + ring[:1], strict=True):
        turned |= (tubes >> cell & _STACK) << onto
    return turned


@cache
def has_line(tubes: int, kind: str) -> bool:
    return any(tubes & line == line for line in LINES[kind])


def spare(tubes: int) -> int:
    """Every tube that is not placed, of the sizes of which fewer than four are."""
    return sum(size for size in _SIZES if (tubes & size).bit_count() < 4) & ~tubes


@cache
def finishers(tubes: int, tile: int, kind: str) -> int:
    """The tubes that would give a player a line, once the tile has turned."""
    turned, lacking = after_turn(tubes, tile), 0
    for line in LINES[kind]:
        if (line & ~turned).bit_count() < 2:
            lacking |= line & ~turned or _EVERY
    return after_turn(after_turn(after_turn(lacking, tile), tile), tile) & spare(tubes)


class Certificate:
    def __init__(self, text: str) -> None:
        heading, *rows = [row.split() for row in text.splitlines() if row.strip()] or [[]]
        if heading[:-1] != _HEADING.split() or heading[-1] not in _LINE_SETS:
            raise NoProofError(f"it must begin `{_HEADING} standard`, or name other lines")
        self.kind, self.plans = heading[-1], dict[int, tuple[int, int, dict[int, int]]]()
        self.checked: set[tuple[int, int, int]] = set()
        for number, row in enumerate(rows, 1):
            try:
                pairs = [word.split("=") for word in row[3:]]
                special = {TUBES[reply]: int(plan) for reply, plan in pairs}
                self.plans[int(row[0].rstrip(":"))] = TUBES[row[1]], int(row[2]), special
            except (KeyError, ValueError, IndexError):
                raise NoProofError(f"plan {number} is not written like `7: 1b3 5 2a1=6`") from None

    def wins(self, plan: int, black: int, red: int, game: tuple[int, ...]) -> None:
        """Black is to move, after the tubes of `game`, and neither side has a line."""
        tile, kind = len(game) % 4, self.kind
        turned = after_turn(red, tile)
        if finishers(black, tile, kind) & ~red and not has_line(turned, kind):
            return
        if (plan, black, red) in self.checked:
            return
        self.checked.add((plan, black, red))
        move, usual, special = self.plans.get(plan, (0, 0, {}))
        if not move & spare(black) & ~red or has_line(turned, kind):
            raise _failure(game, "Black has no win, and no plan with a sound move")
        black, red, game = after_turn(black | move, tile), turned, (*game, move)
        replies, tile = spare(red) & ~black, tile + 1
        winners, turned = finishers(red, tile, kind), after_turn(black, tile)
        for reply in [tube for tube in TUBES.values() if tube & replies]:
            if reply & winners or (len(game) == 31 and not has_line(turned, kind)):
                raise _failure((*game, reply), "Red has won or drawn")
            if not has_line(turned, kind):
                after = after_turn(red, tile) | after_turn(reply, tile)
                self.wins(special.get(reply, usual), turned, after, (*game, reply))


def _failure(game: tuple[int, ...], cause: str) -> NoProofError:
    names = {tube: name for name, tube in TUBES.items()}
    moves = " ".join(f"{names[tube]}/{'ABCD'[at % 4]}+" for at, tube in enumerate(game))
    return NoProofError(f"after `{moves}`, {cause}")


def main(paths: list[str]) -> str | None:
    for path in paths:
        try:
            proof = Certificate(Path(path).read_text("utf-8-sig"))
            proof.wins(max(proof.plans, default=0), 0, 0, ())
        except (NoProofError, OSError, UnicodeError) as error:
            return f"{path} proves nothing: {error}"
        print(f"{path}: Black wins with {proof.kind} lines ({len(proof.checked):,} positions)")
    return None if paths else "name the certificates to check"


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
