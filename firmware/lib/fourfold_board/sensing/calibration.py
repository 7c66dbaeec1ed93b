"""Turns the sensors' fields into each cell's level and each tile's angle."""

import struct

from fourfold_board.pins import CHANNELS, HUB_CHANNEL
from fourfold_games.grid import TILE_CELLS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import MutableSequence, Sequence

_VERSION = 1
# For each tile: its hub's two readings in each detent, then for each of its cells the empty
# reading, the gain, and the share of each hub reading that leaks into the cell.
_TILE = "<8h" + "hHbb" * 4
_TILE_BYTES = 40
ONE = 4096  # gains and leaks are in 4096ths, so that the arithmetic stays in small integers
HUB_UT = 7900  # a nominal hub magnet at its sensors, calculated
_NOMINAL = (HUB_UT, 0, 0, HUB_UT, -HUB_UT, 0, 0, -HUB_UT) + (0, ONE, 0, 0) * 4


class Calibration:
    """With no arguments, that of nominal parts."""

    def __init__(self, tiles: "Sequence[Sequence[int]]" = (_NOMINAL,) * 4) -> None:
        self._packed = bytes((_VERSION,)) + b"".join([struct.pack(_TILE, *t) for t in tiles])
        self._hubs = [hub_of(numbers) for numbers in tiles]
        self._cells = [
            [
                (TILE_CELLS[tile][place], CHANNELS * tile + place)
                + tuple(tiles[tile][8 + 4 * place : 12 + 4 * place])
                for place in range(4)
            ]
            for tile in range(4)
        ]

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


def _arc(past: int, short: int) -> int:
    """`atan2` in tenths of a degree, to within 1.5, and in small integers."""
    if past > short:
        return 900 - _arc(short, past)
    slope = past // ((short >> 10) + 1)
    return slope * (450 * 1024 + (1024 - slope) * (140 + (38 * slope >> 10))) + (1 << 19) >> 20


def hub_of(numbers: "Sequence[int]") -> "tuple[int, int, list[tuple[int, ...]]]":
    """The middle of a hub's four readings, and the sectors between them."""
    middle_x = (numbers[0] + numbers[2] + numbers[4] + numbers[6]) // 4
    middle_y = (numbers[1] + numbers[3] + numbers[5] + numbers[7]) // 4
    sectors: "list[tuple[int, ...]]" = []
    for at in (0, 2, 4, 6):
        from_x, from_y = numbers[at] - middle_x, numbers[at + 1] - middle_y
        to_x, to_y = numbers[at + 2 & 7] - middle_x, numbers[at + 3 & 7] - middle_y
        sectors.append((450 * at, from_x, from_y, to_x, to_y, from_x * to_y - from_y * to_x))
    return middle_x, middle_y, sectors
