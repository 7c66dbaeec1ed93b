"""All that the study takes from the firmware: its calibration, and what it makes of a reading."""

from collections.abc import Sequence

import numpy as np

from fourfold_board.sensing import bands
from fourfold_board.sensing.calibration import Calibration
from fourfold_games.grid import TILE_CELLS
from kit.dimensions import SHAPES, TUBES
from kit.study.magnets import Floats


def nominal_steps() -> dict[str, int]:
    """The µT that the firmware expects of each kind of piece that it has a figure for."""
    return dict(zip(TUBES, bands.STEP_UT, strict=True)) | {SHAPES[-1]: bands.ANY4_UT}


def sizes(steps: Floats) -> tuple[Floats, Floats]:
    """The size that each step of a tube is taken for, and whether that is sure."""
    read = np.array([bands.classify(round(step)) for step in steps])
    return read[:, 0], read[:, 1].astype(bool)


def is_piece(steps: Floats) -> Floats:
    return np.array(steps >= bands.ANY4_LEAST_UT)


def is_change(steps: Floats) -> Floats:
    return np.array(np.abs(steps) >= bands.SAME_UT)


def is_change_in_a_turn(levels: Floats, changes: Floats) -> Floats:
    return np.array(np.abs(changes) >= [bands.carry_tolerance(round(level)) for level in levels])


def is_askew(degrees: Floats) -> Floats:
    return np.array(np.round(10 * np.abs(degrees)) > bands.SEATED)


class Reader:
    """Turns a tile's six readings into levels and an angle, with a row for each trial."""

    def __init__(self, detents: Floats, steps: Sequence[float]) -> None:
        self._calibration = Calibration.measure(detents.tolist(), steps)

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
