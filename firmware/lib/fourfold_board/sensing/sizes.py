"""The step that each size of the builder's own tubes makes: one of the journal's notes.

Magnets from one seller are all weak or all strong together. So every level is first scaled by their
common `strength`, and a step is then evened for what is left between the sizes.
"""

import struct

from fourfold_board.sensing import bands

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

_VERSION = 1
_FIELDS = "<B4H"
# The sizes are learned on one cell, which by itself reads them up to so many thousandths out.
_CELLS_OWN = (140, 80, 100, 60)


class Sizes:
    """`learned` is each size's step in µT, or 0 if it was not measured."""

    def __init__(self, learned: "Sequence[int]" = (0, 0, 0, 0)) -> None:
        self.learned = list(learned)
        shares = [1000 * step // usual for step, usual in zip(learned, bands.STEP_UT)]
        known = [share for share in shares if share]
        self.strength = sum(known) // len(known) if known else 1000  # in thousandths of nominal
        self._own = []
        for share, usual, room in zip(shares, bands.STEP_UT, _CELLS_OWN):
            own = 1000 * share // self.strength
            self._own.append(usual * own // 1000 if own and abs(own - 1000) > room else usual)

    def evened(self, step: int) -> int:
        """A scaled step as nominal tubes would have made it."""
        size, low, usual_low = 0, 0, 0
        while size < 3 and abs(step) > self._own[size]:
            size, low, usual_low = size + 1, self._own[size], bands.STEP_UT[size]
        span = max(1, self._own[size] - low)
        even = usual_low + (abs(step) - low) * (bands.STEP_UT[size] - usual_low) // span
        return even if step > 0 else -even

    def pack(self) -> bytes:
        return struct.pack(_FIELDS, _VERSION, *self.learned)

    @classmethod
    def unpack(cls, data: bytes) -> "Sizes":
        """The sizes that `pack` gave. Raises ValueError for anything else."""
        if len(data) != struct.calcsize(_FIELDS) or data[0] != _VERSION:
            raise ValueError("the tubes' sizes are damaged, or from a newer firmware")
        return cls(struct.unpack(_FIELDS, data)[1:])
