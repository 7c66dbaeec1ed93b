"""Every cable and its way. The wiring diagram draws these, and the printed parts are checked
against them. Places are mm from the middle of the board, as in fourfold.toml."""

import math
from itertools import pairwise
from typing import NamedTuple

from kit.dimensions import Point

_TO_PANEL: list[Point] = [(112, -76), (158, -76)]
_UNDER_C: list[Point] = [(40, -76), (62, -92), (90, -92), *_TO_PANEL]
_ENDS = 120  # to rise to a plug at each end, and to lift a lid or a board with it plugged in


class Cable(NamedTuple):
    name: str
    bought: int  # its length
    way: list[Point]  # to the panel

    @property
    def needed(self) -> float:
        return _ENDS + sum(math.dist(a, b) for a, b in pairwise(self.way))


CABLES = (
    Cable("A", 500, [(-76, 20), (-76, -40), (-40, -76), *_UNDER_C]),
    Cable("B", 500, [(20, 76), (40, 76), (76, 40), (76, -40), *_TO_PANEL]),
    Cable("C", 500, [(76, -20), (76, -40), *_TO_PANEL]),
    Cable("D", 500, [(-20, -76), *_UNDER_C]),
    Cable(
        "SHELF",
        700,
        [(-198, -138), (-198, -76), (-112, -76), (-90, -92), (-62, -92), (-40, -76), *_UNDER_C],
    ),
    Cable("READER", 300, [(192, 60), (180, 20), (180, -6)]),
    Cable("PAD LIGHTS", 300, [(216, 16), (180, 16), (180, -6)]),
)
