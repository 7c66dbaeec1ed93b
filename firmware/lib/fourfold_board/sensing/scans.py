"""The last scans of every cell, to tell a tube that a hand brought from a step that just came.

A ring of magnets on its way down first pulls the level the other way, and then takes a scan or two
to arrive. A zero that jumps does neither, and nor does a tube that drops the last millimetre into
its groove.
"""

from array import array

from fourfold_board.sensing.bands import BANDS
from fourfold_board.sensing.contents import FAINT_UT

_KEPT = 32
_BEFORE = 6  # scans, in which a tube is near enough to be felt
_LEAST_ROOM_UT = 168  # the noise is only estimated, and no hand is the same twice
_STRONG_UT = 760  # from size 3 on, the pull before a tube arrives is as large as its step
_PAUSE_MS = 30  # between two scans, as for a collection of garbage


class Scans:
    def __init__(self) -> None:
        self._rows = [array("i", bytes(64)) for _ in range(_KEPT)]
        self._at = 0
        self._paused = 0  # a bit for each recent scan that came after a pause, the last lowest

    @property
    def last(self) -> "array[int]":
        return self._rows[self._at - 1]

    def next(self, elapsed: int) -> "array[int]":
        """The row to fill with this scan's levels, `elapsed` milliseconds after the last."""
        self._paused = (self._paused & 0xFFFFFFF) << 1 | (elapsed > _PAUSE_MS)
        self._at = (self._at + 1) % _KEPT
        return self._rows[self._at]

    def sudden(self, cell: int, old: int, new: int, noise_ut: int) -> bool:
        """Whether a cell went from one steady level to another with no sign of a hand."""
        way, step = 1 if new > old else -1, abs(new - old)
        seen = [(self._rows[self._at - back][cell] - old) * way for back in range(_KEPT)]
        # The step is where the scans since then fit the new level best.
        at = best = total = 0
        for back, level in enumerate(seen):
            total += 2 * level - step
            if total > best:
                at, best = back, total
        if not at or at + _BEFORE >= _KEPT:
            return False
        late = step - seen[at] + (step - seen[at - 1]) * 3 // 10
        early = max(seen[at + 1], -seen[at + 1] * 4 // 10) + abs(seen[at + 2]) // 2
        sign = late + early - sum(seen[at + 3 : at + _BEFORE]) // 2
        # With simulated hands a tube gives about its step, and noise alone about itself. Either
        # spreads by 1.6 times the noise.
        if step < FAINT_UT:  # so it needs a clear approach to pass for a tube
            return sign < min(step * 9 // 10, 6 * noise_ut)
        if step < BANDS[1][0] and 0 < self._paused >> at - 1 & 7 < 3:
            return False  # a size 1 is felt so briefly that one pause can hide its coming
        room = max(_LEAST_ROOM_UT, 7 * noise_ut)
        return sign < min(step * (4 if step < _STRONG_UT else 7) // 10, step - room)
