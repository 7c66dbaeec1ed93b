"""What is on the table: pieces, the pad, the tiles' angles and the buttons."""

from dataclasses import dataclass
from math import floor
from typing import Any
from zlib import crc32

from fourfold_board.pins import CHANNELS, SENSORS
from fourfold_games import any4, grid, tubes

BUTTONS = ("left", "right", "ok", "back")
UNKNOWN = "unknown"  # a tag that belongs to no piece


@dataclass(frozen=True, slots=True)
class Piece:
    """A piece in or above a socket. It goes round with its tile."""

    name: str
    tile: int
    socket: int  # 0 to 3, clockwise from the one that began at the board's corner
    number: int = 0  # which of the four tubes of its name
    lift: float = 0.0  # mm above its seat
    aside: tuple[float, float] = (0.0, 0.0)  # mm off centre, along x and y
    lodged: bool = False  # it rests at that height, as on a crumb, and no hand holds it

    @property
    def in_hand(self) -> bool:
        return bool(self.lift) and not self.lodged


def _uid(name: str) -> bytes:
    """Seven bytes that begin with NXP's code, the same on every board."""
    return b"\x04" + crc32(name.encode()).to_bytes(4, "big") + b"\x61\x80"


class World:
    def __init__(self) -> None:
        self.pieces: list[Piece] = []  # in the order in which they were put down
        self.pad: list[str] = []
        self.tags = {name: _uid(name) for name in (*any4.PIECES, UNKNOWN)}
        self.angles = [0.0] * 4  # degrees clockwise, unwrapped
        self.zeros = [0.0] * SENSORS  # µT by which each sensor has been moved since the set-up
        self.buttons: set[str] = set()  # those held down

    def drift(self, ut: float, cell: int | None = None) -> None:
        """Move the zero of every cell's sensor, or of one."""
        for tile, cells in enumerate(grid.TILE_CELLS):
            for place, there in enumerate(cells):
                self.zeros[CHANNELS * tile + place] += ut * (cell in (None, there))

    def quarters(self, tile: int) -> int:
        """The detent that a tile is nearest to."""
        return floor(self.angles[tile] / 90 + 0.5)

    def socket_at(self, cell: int) -> tuple[int, int]:
        """The tile and the socket that is nearest to a cell."""
        tile = grid.TILE_OF[cell]
        return tile, (grid.TILE_CELLS[tile].index(cell) - self.quarters(tile)) % 4

    def cell_of(self, piece: Piece) -> int:
        return grid.TILE_CELLS[piece.tile][(piece.socket + self.quarters(piece.tile)) % 4]

    def on(self, cell: int) -> list[Piece]:
        """The pieces in or above a cell."""
        return [piece for piece in self.pieces if self.cell_of(piece) == cell]

    def snapshot(self) -> dict[str, Any]:
        """The seated pieces by cell (tubes widest first), the piece on the pad, and the angles."""
        cells: dict[str, list[str]] = {}
        for piece in sorted(self.pieces, key=lambda piece: piece.name[1]):
            if not piece.in_hand:
                cells.setdefault(grid.CELLS[self.cell_of(piece)], []).append(piece.name)
        pad = next((name for name in self.pad if name != UNKNOWN), None)
        return {"cells": cells, "pad": pad, "tiles": list(self.angles)}


def is_tube(name: str) -> bool:
    return name in tubes.TUBES
