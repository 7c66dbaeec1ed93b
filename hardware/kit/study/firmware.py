"""All that the study takes from the firmware: what its set-up learns, and what its cells read."""

from collections.abc import Sequence

import numpy as np

from fourfold_board.sensing import events, levels, tiles
from fourfold_board.sensing.cells import Cells
from fourfold_board.sensing.scans import MOST_EVIDENCE
from fourfold_board.setup import kit, measuring, pieces
from fourfold_board.setup.rest import slack_of
from fourfold_games import any4, grid
from fourfold_games.grid import TILE_CELLS
from kit.dimensions import TUBES
from kit.study.magnets import Floats

# The shape and color (1 or -1) of each Any4 piece, in the firmware's order.
ANY4 = [(name[0] + name[2:], 1 if name[1] == "L" else -1) for name in any4.PIECES]
_TILE = 0
_CELL = TILE_CELLS[_TILE][0]
_ELSEWHERE = 1  # the tube that a move put on another cell: a black size 1


def nominal_steps() -> list[tuple[str, int]]:
    """The µT that the set-up expects of each size of tube, and of each Any4 piece."""
    kinds = [*TUBES, *(shape for shape, _ in ANY4)]
    return list(zip(kinds, [*kit.TUBE_UT, *kit.PIECE_UT], strict=True))


def magnet_counts() -> dict[str, int]:
    return dict(zip(TUBES, kit.TUBE_MAGNETS, strict=True))


def sags() -> dict[str, int]:
    """The hundredths of its field that a tube is allowed to lose by sitting high."""
    return dict(zip(TUBES, levels.SAG, strict=True))


def seated_degrees() -> float:
    return tiles.SEATED / 10


def is_askew(degrees: Floats) -> Floats:
    return np.array(np.round(10 * np.abs(degrees)) > tiles.SEATED)


def stacks(colors: Floats) -> Floats:
    """The firmware's name for each stack, from a last axis with the colors of sizes 1 to 4."""
    bits = 1 << np.arange(4)
    return np.array((colors > 0) @ bits + (colors < 0) @ (bits << 4))


def is_unknown(stacks: Floats) -> Floats:
    return np.array(stacks == levels.UNKNOWN)


class Tracker:
    """One board's cells, after its set-up has weighed every piece.

    A *change* is a row of three: what a socket is known to hold, its level, and its next level.
    """

    def __init__(self, tubes: Floats, any4_steps: Floats, scan_noise: float, noise: float) -> None:
        """`tubes` has a row of steps for each size: four black, and then four red."""
        weighed: list[list[int]] = tubes.round().astype(int).tolist()
        means = [pieces.usual([abs(step) for step in steps]) for steps in weighed]
        strays, slack = pieces.fit(means, kit.TUBE_SETS)[1], slack_of(round(scan_noise))
        spans, refused = [], []
        for size, steps in enumerate(weighed):
            sound, _ = pieces.of_size(size, steps, kit.TUBE_MAGNETS[size], slack)
            sound = [] if size in strays else sound
            spans += pieces.span(sound, slack) if sound else [0, 0]
            refused += [abs(step) not in sound for step in steps]
        own = {piece: round(step) for piece, step in enumerate(any4_steps)}
        wrong = pieces.of_any4(own)
        self._levels = levels.Levels(spans, [0 if p in wrong else abs(own[p]) for p in own])
        self._noise = round(noise)
        self.refused = np.array(refused + [piece in wrong for piece in own])
        self.codes = np.array(self._levels.code[:16])  # what a cell reads with each Any4 piece

    def reads(
        self,
        changes: Floats,
        *,
        tubes: bool = True,
        felt: bool = False,
        turned: bool = False,
        moves: bool = False,
    ) -> Floats:
        """What each socket is taken to hold, after its change and the turn that ends a move.

        With `felt`, a piece was plainly felt on its way down. Otherwise the step gives no sign of
        whether a hand made it. With `turned`, the second level is read a quarter turn further on.
        With `moves`, the change is the move's own tube. Otherwise that was put on another cell.
        """
        cells = Cells(events.Log(), tiles.Tiles(), self._levels)
        cells.expect(tubes)
        doubt = cells.doubts[_CELL]
        cell, read = grid.carried(_CELL, _TILE, turned), []
        for stack, before, after in changes.round().astype(int).tolist():
            cells.unread = cells.unrested = 0
            # An empty cell's zero is followed. Under a stack it is as it was calibrated.
            zero = 0 if stack else before
            for each in _CELL, cell:
                cells.zeros[each], cells.doubts[each] = zero, doubt
                cells.recall(each, stack, before - zero)
            if turned:
                cells.carry(_TILE, 1)
            cells.reads(cell, after, self._noise, MOST_EVIDENCE * felt, creep=0, rests=True)
            if tubes:
                cells.sockets[cell].turned(gained=0 if moves else _ELSEWHERE)
            read.append(cells.sockets[cell].stack)
        return np.array(read)


class Reader:
    """Turns a tile's six readings into levels and an angle, with a row for each trial."""

    def __init__(self, detents: Floats, steps: Sequence[float]) -> None:
        self._calibration = measuring.measure(detents.tolist(), steps)

    def levels(self, tile: int, readings: Floats) -> Floats:
        out, rows = [0] * 16, []
        for fields in _scans(tile, readings):
            self._calibration.cell_levels(fields, out)
            rows.append([out[cell] for cell in TILE_CELLS[tile]])
        return np.array(rows, float)

    def angles(self, tile: int, readings: Floats) -> Floats:
        """In degrees, with NaN where the firmware found none."""
        tenths = np.array([self._calibration.angle(tile, f) for f in _scans(tile, readings)])
        return np.where(tenths < 0, np.nan, tenths / 10)


def _scans(tile: int, readings: Floats) -> list[list[int]]:
    fields = np.zeros((len(readings), 24), int)
    fields[:, 6 * tile : 6 * tile + 6] = readings.round()
    rows: list[list[int]] = fields.tolist()
    return rows
