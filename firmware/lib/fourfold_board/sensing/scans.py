"""The last scans of every cell, to tell a piece that a hand brought from a step that just came.

A piece is felt for a few scans on its way down or up. A zero that jumps is not, and nor is a tube
that drops the last millimetres into its groove.
"""

from array import array

_KEPT = 16
# A hand is taken to bring a piece evenly over so many scans. Simulated hands take about 110 ms
# from a tenth of a size 1's field to nine tenths. Other sizes are felt from less high.
_RAMP, _SIZE_1_RAMP = 4, 5
_UNEVEN_UT = 24  # no hand makes just that ramp
_STALL_MS = 60  # between two scans, in which all of a piece's coming could be missed
# As costs of the tracker's. A hand can be sudden, as when it drops a piece that it held just above.
MOST_EVIDENCE, _LEAST_EVIDENCE = 70, -45
_UNWATCHED = -20  # so that not even a turn makes a tube of a step that could be a settling


class Scans:
    def __init__(self, weakest: int) -> None:
        self._size_1_ut = 3 * weakest // 2  # the most
        self._rows = [array("i", bytes(64)) for _ in range(_KEPT)]
        self._at = 0
        self._fits = [0] * (_KEPT + 1)
        self._stalled = 0  # a bit for each recent scan that came after a stall, the last lowest

    def row(self, back: int) -> "array[int]":
        """The levels of so many scans ago."""
        return self._rows[self._at - min(back, _KEPT - 1)]

    def next(self, elapsed: int) -> "array[int]":
        """The row to fill with this scan's levels, `elapsed` milliseconds after the last."""
        self._stalled = (self._stalled & 0xFFFF) << 1 | (elapsed > _STALL_MS)
        self._at = (self._at + 1) % _KEPT
        return self._rows[self._at]

    def hand(self, cell: int, old: int, new: int, noise_ut: int) -> int:
        """The evidence that a hand took a cell from one steady level to another.

        That is how much better the scans fit a ramp than a step, each where it fits best.
        """
        way, step = 1 if new > old else -1, abs(new - old)
        fits, scans = self._fits, _RAMP if step > self._size_1_ut else _SIZE_1_RAMP
        back = since = ramp = ramps = 0
        while back <= since + scans // 2:  # scans further back may be of a tile that was turning
            if back == _KEPT or self._stalled >> back & 1:
                return _UNWATCHED
            # How well a step fits, so many scans ago. A ramp is the mean of steps in a row.
            fit = fits[back] + 2 * way * (self._rows[self._at - back][cell] - old) - step
            back += 1
            fits[back], since = fit, back if fit > fits[since] else since
            ramp += fit - (fits[back - scans] if back > scans else 0)
            ramps = max(ramps, ramp)
        better = (ramps + step * (scans * scans - 1) // 6) // scans - fits[since]
        spread = noise_ut + _UNEVEN_UT
        return max(_LEAST_EVIDENCE, min(MOST_EVIDENCE, 5 * better // spread * step // spread))
