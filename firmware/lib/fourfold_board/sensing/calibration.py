"""Turns the sensors' fields into each cell's level and each tile's angle."""

import struct

from fourfold_board.pins import CHANNELS, HUB_CHANNEL
from fourfold_games.grid import TILE_CELLS, TILES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import MutableSequence, Sequence

_VERSION = 1
# For each tile: its hub's two readings in each detent, then for each of its cells the empty
# reading, the gain, and the share of each hub reading that leaks into the cell.
_TILE = "<8h" + "hHbb" * 4
_TILE_BYTES = 40
_ONE = 4096  # gains and leaks are in 4096ths, so that the arithmetic stays in small integers
HUB_UT = 7900  # a nominal hub magnet at its sensors, calculated
_NOMINAL = (HUB_UT, 0, 0, HUB_UT, -HUB_UT, 0, 0, -HUB_UT) + (0, _ONE, 0, 0) * 4


class Calibration:
    """With no arguments, that of nominal parts."""

    def __init__(self, tiles: "Sequence[Sequence[int]]" = (_NOMINAL,) * 4) -> None:
        self._packed = bytes((_VERSION,)) + b"".join([struct.pack(_TILE, *t) for t in tiles])
        self._hubs = [_hub(numbers) for numbers in tiles]
        self._cells = [
            [
                (TILE_CELLS[tile][place], CHANNELS * tile + place)
                + tuple(tiles[tile][8 + 4 * place : 12 + 4 * place])
                for place in range(4)
            ]
            for tile in range(4)
        ]

    @classmethod
    def measure(
        cls, detents: "Sequence[Sequence[float]]", steps: "Sequence[float] | None" = None
    ) -> "Calibration":
        """A calibration from readings. Raises ValueError if they cannot be a working board's.

        `detents` are four sets of 24 fields of the empty board, with the tiles turned 0, 1, 2 and
        3 quarters clockwise. `steps` is what one and the same piece adds on each cell, a1 to d4.
        """
        return cls([measure_tile(tile, detents, steps) for tile in range(4)])

    def cell_levels(self, fields: "Sequence[int]", out: "MutableSequence[int]") -> None:
        """Fill `out`, a1 to d4, with the µT by which each cell differs from an empty one."""
        hub = HUB_CHANNEL
        for cells in self._cells:
            x = fields[hub]
            y = fields[hub + 1]
            hub += CHANNELS
            for cell, sensor, empty, gain, leak_x, leak_y in cells:
                out[cell] = (fields[sensor] - empty - (leak_x * x + leak_y * y >> 12)) * gain >> 12

    def gained(self, sensor: int, step: int) -> int:
        """A step at a cell's sensor as a usual sensor would read it, whatever the magnets are."""
        return self._cells[sensor // CHANNELS][sensor % CHANNELS][3] * step >> 12

    def angle(self, tile: int, fields: "Sequence[int]") -> int:
        """Tenths of a degree clockwise from the first detent, or -1 with no hub magnet."""
        middle_x, middle_y, sectors = self._hubs[tile]
        x = fields[CHANNELS * tile + HUB_CHANNEL] - middle_x
        y = fields[CHANNELS * tile + HUB_CHANNEL + 1] - middle_y
        # The field is a mix of those in the detents on either side, so that offsets, gains and a
        # magnet off its axis all leave the detents exact.
        for start, from_x, from_y, to_x, to_y, area in sectors:
            past = from_x * y - from_y * x
            short = x * to_y - y * to_x
            if past >= 0 and short > 0:
                if not area >> 1 < past + short < area << 1:
                    break
                return (start + _arc(past, short)) % 3600
        return -1

    def pack(self) -> bytes:
        return self._packed

    @classmethod
    def unpack(cls, data: bytes) -> "Calibration":
        """The calibration that `pack` gave. Raises ValueError for anything else."""
        if data and data[0] > _VERSION:
            raise ValueError("the calibration was made by a newer firmware")
        if len(data) != 1 + 4 * _TILE_BYTES or data[0] != _VERSION:
            raise ValueError("the calibration is damaged")
        return cls([struct.unpack_from(_TILE, data, 1 + _TILE_BYTES * tile) for tile in range(4)])


def measure_tile(
    tile: int, detents: "Sequence[Sequence[float]]", steps: "Sequence[float] | None"
) -> "list[int]":
    """One tile's share of `Calibration.measure`, for a caller that must work in short slices."""
    first = CHANNELS * tile
    xs = [fields[first + HUB_CHANNEL] for fields in detents]
    ys = [fields[first + HUB_CHANNEL + 1] for fields in detents]
    numbers = [round(axis[detent]) for detent in range(4) for axis in (xs, ys)]
    if min([sector[5] for sector in _hub(numbers)[2]]) < HUB_UT * HUB_UT // 16:
        raise ValueError("the hub of tile " + TILES[tile] + " did not turn clockwise")
    x0, y0, x1, y1 = xs[0] - xs[2], ys[0] - ys[2], xs[1] - xs[3], ys[1] - ys[3]
    area = x0 * y1 - x1 * y0
    # One piece may be 10% off nominal, but the mean of sixteen sensors is not.
    usual = sum(steps) / 16 if steps else 1
    for place in range(4):
        reads = [fields[first + place] for fields in detents]
        swing0, swing1 = reads[0] - reads[2], reads[1] - reads[3]
        leak_x = _leak((swing0 * y1 - swing1 * y0) / area)
        leak_y = _leak((swing1 * x0 - swing0 * x1) / area)
        empty = (sum(reads) - (leak_x * sum(xs) + leak_y * sum(ys)) / _ONE) / 4
        step = steps[TILE_CELLS[tile][place]] if steps else 1
        if not (usual and 0.5 < step / usual < 2):
            raise ValueError("a cell of tile " + TILES[tile] + " reads unlike the others")
        numbers += [round(empty), round(_ONE * usual / step), leak_x, leak_y]
    return numbers


def _arc(past: int, short: int) -> int:
    """`atan2` in tenths of a degree, to within 1.5, and in small integers."""
    if past > short:
        return 900 - _arc(short, past)
    slope = past // ((short >> 10) + 1)
    return slope * (450 * 1024 + (1024 - slope) * (140 + (38 * slope >> 10))) + (1 << 19) >> 20


def _leak(share: float) -> int:
    return max(-127, min(127, round(share * _ONE)))


def _hub(numbers: "Sequence[int]") -> "tuple[int, int, list[tuple[int, ...]]]":
    """The middle of a hub's four readings, and the sectors between them."""
    middle_x = (numbers[0] + numbers[2] + numbers[4] + numbers[6]) // 4
    middle_y = (numbers[1] + numbers[3] + numbers[5] + numbers[7]) // 4
    sectors: "list[tuple[int, ...]]" = []
    for at in (0, 2, 4, 6):
        from_x, from_y = numbers[at] - middle_x, numbers[at + 1] - middle_y
        to_x, to_y = numbers[at + 2 & 7] - middle_x, numbers[at + 3 & 7] - middle_y
        sectors.append((450 * at, from_x, from_y, to_x, to_y, from_x * to_y - from_y * to_x))
    return middle_x, middle_y, sectors
