"""The last scans of every cell, to tell a piece that a hand brought from a step that just came.

A piece is felt for a few scans on its way down or up. A zero that jumps is not, and nor is a tube
that drops the last millimetres into its groove.
"""

from array import array

_KEPT = 16
_NEAR = 4  # scans on either side of a step, in which a piece is felt
_STALL_MS = 60  # between two scans, in which all of a piece's coming could be missed
# In hundredths of a step, how much lies between its two levels, summed over those scans. With
# simulated hands that is over 65, and otherwise under 35.
_BY_HAND = 45
MOST_EVIDENCE = 70  # as a cost of the tracker's


class Scans:
    def __init__(self) -> None:
        self._rows = [array("i", bytes(64)) for _ in range(_KEPT)]
        self._at = 0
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
        """The evidence that a hand took a cell from one steady level to another."""
        way, step = 1 if new > old else -1, abs(new - old)
        # The step is where the scans since then fit the new level best.
        since = best = total = 0
        for back in range(_KEPT):
            total += 2 * way * (self._rows[self._at - back][cell] - old) - step
            if total > best:
                since, best = back + 1, total
        if since + _NEAR > _KEPT or self._stalled & (1 << since + _NEAR) - 1:
            return 0
        between = 0
        for back in range(max(0, since - _NEAR), since + _NEAR):
            between += way * (self._rows[self._at - back][cell] - old) * (-1 if back < since else 1)
            between += step if back < since else 0
        spread = 3 * noise_ut + step // 10 + 1
        evidence = (between - _BY_HAND * step // 100) * 9 // spread * step // spread
        return max(-MOST_EVIDENCE, min(MOST_EVIDENCE, evidence))
