"""The Quest tubes, the Any4 pieces, and the grooved socket that centres them all.

Magnets and tags lie in closed pockets: the print is paused, they are dropped in, and it goes on.
"""

from math import atan2, degrees

from build123d import Axis, Part, Pos, RectangleRounded, Rot, chamfer, extrude

from kit.dimensions import FITTINGS, HUB, MAGNETS, PRINTED, RINGS, Point, magnet_places, tube_radii
from kit.printed.solids import about, block, lathe, lettering, prism, rod

FIT, LAYER, FLANK = PRINTED["fit"], PRINTED["layer"], PRINTED["groove"]["flank"]
FLOOR = -PRINTED["groove"]["toe"]
_CREST = FLOOR + FLANK
_INSIDE_RIDGES = (4, 2)  # the sizes that have a ridge round them; the others stand round one
_FUNNEL_GAP = 0.7  # beyond size 1's toe. The funnel then still catches it when its ridge does not
_EASE = 0.6  # taken off edges that fingers touch
_FOOT_HEIGHT = 4.4
_HOLLOW = (13.0, 10.0)  # diameter and depth


def _pocket_z(magnet: dict[str, float]) -> tuple[float, float]:
    """A pocket ends on a whole layer, clear of its magnet, so that the nozzle misses that."""
    return magnet["raised"], LAYER * round((magnet["raised"] + magnet["height"]) / LAYER + 1.1)


def pocket(magnet: dict[str, float], at: Point = (0, 0)) -> Part:
    return rod(magnet["diameter"] + 2 * FIT, _pocket_z(magnet), at)


def _pockets(kind: str) -> list[Part]:
    ring = RINGS[kind]
    if not ring["lying"]:
        return [pocket(ring, at) for at in magnet_places(kind)]
    along = about(ring["radius"], ring["height"] + 2 * FIT)
    box = block(along, about(0, ring["diameter"] + 2 * FIT), _pocket_z(ring))
    return [Rot(0, 0, degrees(atan2(y, x))) * box for x, y in magnet_places(kind)]


def socket(top: float) -> Part:
    """What is cut from a tile or a tray at each cell, open up to `top`.

    There is no ridge between sizes 3 and 2. So a tube that has climbed its own ridge on one side
    is already on the next slope on the other, which also leads it home.
    """
    profile: list[Point] = [(0, top), (0, FLOOR)]
    for size in _INSIDE_RIDGES:
        near, far = tube_radii(size)[1] + FIT, tube_radii(size - 1)[0] - FIT
        profile += [(near - FLANK, FLOOR), (near, _CREST), (far, _CREST), (far + FLANK, FLOOR)]
    funnel = tube_radii(1)[1] + _FUNNEL_GAP
    return lathe([*profile, (funnel, FLOOR), (funnel + top - FLOOR, top)])


def tube(size: int) -> Part:
    inner, outer = tube_radii(size)
    height = PRINTED["tubes"]["heights"][size - 1]
    if size in _INSIDE_RIDGES:
        foot = [(inner, FLOOR), (outer - FLANK, FLOOR), (outer, _CREST)]
    else:
        foot = [(inner, _CREST), (inner + FLANK, FLOOR), (outer, FLOOR)]
    top = [(outer, height - _EASE), (outer - _EASE, height)]
    top += [(inner + _EASE, height), (inner, height - _EASE)] if inner else [(0, height)]
    return lathe(foot + top) - _pockets(f"size{size}")


def _any4_foot() -> Part:
    """A disc whose underside is grooved to sit over the inner ridge, and within the outer."""
    radius = PRINTED["any4"]["foot"] / 2
    near, far, toe = tube_radii(4)[1], tube_radii(3)[0], tube_radii(2)[1] - FLANK
    apex = ((near + far) / 2, _CREST + (far - near) / 2)
    under = [(0, FLOOR), (near - FLANK, FLOOR), apex, (far + FLANK, FLOOR), (toe, FLOOR)]
    rim = [(radius, FLOOR + radius - toe), (radius, _FOOT_HEIGHT - _EASE)]
    return lathe([*under, *rim, (radius - _EASE, _FOOT_HEIGHT), (0, _FOOT_HEIGHT)])


def any4_piece(shape: str) -> Part:
    """The piece whose height, shape and top have these three letters, such as `TRH`."""
    sizes, tag = PRINTED["any4"], FITTINGS["tag"]
    height = sizes["tall" if "T" in shape else "short"]
    if "Q" in shape:
        outline = RectangleRounded(sizes["square"], sizes["square"], 1.5)
        body = Pos(0, 0, _FOOT_HEIGHT) * extrude(outline, height - _FOOT_HEIGHT)
    else:
        body = rod(sizes["round"], (_FOOT_HEIGHT, height))
    body = chamfer(body.edges().group_by(Axis.Z)[-1], _EASE)
    tag_top = sizes["tag_raised"] + tag["height"] + LAYER
    cuts = [*_pockets(shape), rod(tag["diameter"] + 0.6, (sizes["tag_raised"], tag_top))]
    if "H" in shape:
        cuts.append(rod(_HOLLOW[0], (height - _HOLLOW[1], height)))
    return _any4_foot() + body - cuts


def jig() -> Part:
    """A wand with a magnet sealed in each end, both with north towards DOWN.

    A loose magnet clings to an end one way only: with its north up at UP, and down at DOWN.
    """
    magnet, half, top = MAGNETS["jig"], 32.0, 12.0
    side = [(-half, 2.8), (10 - half, 6), (half - 10, 6), (half, 2.8)]
    body = prism(side + [(-x, -y) for x, y in side], (0, top))
    wide, long = magnet["diameter"] + 2 * FIT, magnet["height"] + 2 * FIT
    roof = _pocket_z(HUB["magnet"])[1] - PRINTED["tile"]["underside"]  # at its tile's pause
    cuts = []
    for end, word in ((-1, "UP"), (1, "DOWN")):
        along = about(end * (half - 0.8 - long / 2), long)
        cuts.append(block(along, about(0, wide), (roof - wide, roof)))
        cuts.append(lettering(word, 7.5, (top - 0.4, top), (end * 13 - 2, 0)))
    return body - cuts
