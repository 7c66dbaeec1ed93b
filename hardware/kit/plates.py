"""What is printed together, in which order, and which way its magnets go."""

from typing import NamedTuple

from fourfold_games.any4 import PIECES, describe
from kit.dimensions import SIZES, TUBES

EDGES = ("far", "right", "near", "left")
STAGES = {1: "the trial", 2: "Any4", 3: "Quest and cards", 0: "extras"}


def shape_of(piece: str) -> str:
    """The part that an Any4 piece is printed from, such as `any4-tall-round-hollow`."""
    height, _, *rest = describe(PIECES.index(piece)).split()
    return "-".join(["any4", height, *rest])


# For each part that is a piece, its key in `[magnets.rings]`.
KIND_OF = {f"tube-{size}": kind for size, kind in zip(SIZES, TUBES, strict=True)}
KIND_OF |= {shape_of(piece): piece[0] + piece[2:] for piece in PIECES}


class Plate(NamedTuple):
    name: str
    stage: int
    filament: str  # its key among the toml's parts
    parts: tuple[str, ...]


def north_up(part: str, filament: str) -> bool:
    """Or outwards, if the magnets lie. Black tubes and light pieces raise a sensor's voltage."""
    return filament == ("pla_white" if part.startswith("any4") else "pla_black")


_TUBES = tuple(f"tube-{size}" for size in SIZES)
_SHAPES = tuple(dict.fromkeys(map(shape_of, PIECES)))
_BLACK, _WHITE = "pla_black", "pla_white"
PLATES = (
    Plate("01-base-A", 1, _BLACK, ("base-A",)),
    Plate("02-springs", 1, "petg_black", ("spring",) * 8),
    Plate("03-tile-A-and-jig", 1, _WHITE, ("tile-A", "jig")),
    # Its Any4 piece is the strongest, with which a board is calibrated.
    Plate("04-trial-pieces", 1, _BLACK, (*_TUBES, _SHAPES[-1])),
    Plate("05-base-B-and-keys", 2, _BLACK, ("base-B", *("key",) * 16)),
    Plate("06-base-C", 2, _BLACK, ("base-C",)),
    Plate("07-base-D", 2, _BLACK, ("base-D",)),
    Plate("08-tile-B-and-light-pieces", 2, _WHITE, ("tile-B", *_SHAPES)),
    Plate("09-tile-C", 2, _WHITE, ("tile-C",)),
    Plate("10-tile-D", 2, _WHITE, ("tile-D",)),
    Plate("11-dark-pieces-and-covers", 2, _BLACK, (*(f"cover-{e}" for e in EDGES), *_SHAPES[:-1])),
    Plate("12-shelf", 2, _BLACK, ("shelf-near", "shelf-far")),
    Plate("13-boxes", 2, _BLACK, ("pad-box", "panel-box")),
    Plate("14-lids", 2, _BLACK, ("pad-lid", "panel-lid")),
    Plate("15-black-tubes", 3, _BLACK, tuple(sorted(_TUBES * 3))),
    Plate("16-red-tubes", 3, "pla_red", tuple(sorted(_TUBES * 4))),
    Plate("extra-trays", 0, _WHITE, ("tray", "tray")),
    Plate("extra-large-lid", 0, _BLACK, ("panel-lid-large",)),
)
