"""Measures the cells' noise as the board runs, and says how long to average for it."""

from math import sqrt

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

REST_MS = 400
_SCAN_MS = 22
# The mean of a pause may have this part of the weakest piece's level as noise.
_PAUSE_SHARE, _LEAST_PAUSE = 11, 3
# Smoothing by a half, a quarter, an eighth or a sixteenth begins past each of these, so that what
# is smoothed has at most 16 of noise left. A hub's are in µT, and a cell's in 226ths of that level.
_SMOOTHED_FROM = (14, 28, 42, 62)
_FLOOR_UT = 10  # what averaging leaves: the converter's steps, and the supply
_FIRST_SCANS = 12  # in which every cell is heard. Then one a scan will do
_MEMORY = 128  # scans
_MOST_UT = 400


class Noise:
    def __init__(self, weakest: int) -> None:
        self._weakest = weakest
        self._scans = 0
        self._mean = 0  # of the difference between one scan and the next, times _MEMORY
        self._tune(25)

    @property
    def slow(self) -> bool:
        """Whether pieces must lie still for longer than quick players leave them."""
        return self.pause > _LEAST_PAUSE

    def hear(self, levels: "Sequence[int]", last: "Sequence[int]", busy: int) -> None:
        """Take in two scans in a row. `busy` has a bit for each cell that hands may be at."""
        scans = self._scans = self._scans + 1
        if 1 < scans <= _FIRST_SCANS:
            total = 0
            for cell in range(16):
                total += min(abs(levels[cell] - last[cell]), _MOST_UT)
            self._mean += (total * _MEMORY // 16 - self._mean) // (scans - 1)
        elif scans > _FIRST_SCANS and not busy >> (scans & 15) & 1:
            usual = self._mean // _MEMORY
            self._mean += min(abs(levels[scans & 15] - last[scans & 15]), 3 * usual + 10) - usual
        if scans & 15 == _FIRST_SCANS or scans == _LEAST_PAUSE:  # before any cell is read
            self._scans = min(scans, 16 + _FIRST_SCANS)
            self._tune(self._mean * 8 // (9 * _MEMORY))  # for a normal distribution

    def of_mean(self, scans: int) -> int:
        """The standard deviation that is left in a mean of so many scans."""
        return int(sqrt(_FLOOR_UT**2 + self.ut * self.ut // scans))

    def _tune(self, ut: int) -> None:
        self.ut = ut  # one scan's standard deviation
        self.shift = self.hub_shift = 0
        for least in _SMOOTHED_FROM:
            self.shift += 226 * ut > least * self._weakest
            self.hub_shift += ut > least
        self.pause = max(_LEAST_PAUSE, (_PAUSE_SHARE * ut) ** 2 // self._weakest**2)
        self.rest_ms = max(REST_MS, 5 * self.pause * _SCAN_MS)
