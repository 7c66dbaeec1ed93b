"""Every part to print: how to make its shape, and how it lies on the bed."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from build123d import Part

from fourfold_games.grid import TILES
from kit.dimensions import RINGS, SHAPES, SIZES
from kit.plates import EDGES, KIND_OF
from kit.printed import pieces, sides, turntable


@dataclass(frozen=True)
class Entry:
    make: Callable[[], Part]
    pockets: int = 0  # closed ones, for magnets and tags
    face_down: bool = False
    solid: bool = False  # for a spring's stiffness, or a tube's weight against the magnets


CATALOGUE = {
    **{f"base-{name}": Entry(partial(turntable.base, n)) for n, name in enumerate(TILES)},
    **{f"tile-{name}": Entry(partial(turntable.tile, name), pockets=1) for name in TILES},
    **{
        f"cover-{name}": Entry(partial(turntable.cover, n), face_down=True)
        for n, name in enumerate(EDGES)
    },
    "spring": Entry(turntable.spring, solid=True),
    "key": Entry(turntable.key),
    "jig": Entry(pieces.jig, pockets=2),
    "shelf-near": Entry(partial(sides.shelf, far=False)),
    "shelf-far": Entry(partial(sides.shelf, far=True)),
    "pad-box": Entry(sides.pad_box),
    "pad-lid": Entry(sides.pad_lid, face_down=True),
    "panel-box": Entry(sides.panel_box),
    "panel-lid": Entry(sides.panel_lid, face_down=True),
    "panel-lid-large": Entry(partial(sides.panel_lid, "large_display"), face_down=True),
    "tray": Entry(sides.tray),
    **{
        f"tube-{size}": Entry(partial(pieces.tube, size), RINGS[f"size{size}"]["count"], solid=True)
        for size in SIZES
    },
    # A light piece and a dark one have the same shape.
    **{
        part: Entry(partial(pieces.any4_piece, kind), RINGS[kind]["count"] + 1)
        for part, kind in KIND_OF.items()
        if kind in SHAPES
    },
}
