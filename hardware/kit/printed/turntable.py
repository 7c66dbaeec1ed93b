"""A tile, the base module that it turns on, and the springs that seat it. The hub is the origin.

The tile rests on a raised track near its rim and is centred by a post that comes up through the
circuit board. Nothing holds it down, so it lifts off. One print carries both the track and the
circuit board's bosses, so the sensors' depth does not depend on how the parts are put together.
"""

from math import atan2, degrees

from build123d import Location, Part, Pos, Rot

from fourfold_games.grid import TILES
from kit.dimensions import (
    CELLS,
    CIRCUIT_UNDERSIDE,
    ENVELOPE,
    HUB,
    HUBS,
    PITCH,
    PRINTED,
    light_places,
    nose_radius_seated,
)
from kit.printed import pieces
from kit.printed.solids import PILOT, SCREW_HOLE, about, block, foot, lathe, lettering, prism, rod

FIT, TABLE, DECK = PRINTED["fit"], PRINTED["table"], PRINTED["deck"]
TILE, BEARING = PRINTED["tile"], PRINTED["bearing"]
NOTCH, SPRING = PRINTED["notch"], PRINTED["spring"]
QUARTERS = [Rot(0, 0, 90 * n) for n in range(4)]

RIB_TOP = TABLE + 5.0
BORE_TOP = HUB["magnet"]["raised"] - PRINTED["least_wall"]
TUNNEL = (24.0, 10.0)  # width and height: a plug passes through
KEY_PLACES = (-52.0, 52.0)  # along each side of a module
KEY_HEIGHT = 3.0
_GRIP_TOP = 7.6
_COVER = 1.2
_LABEL = (46.0, 68.5)  # from a hub: along an outer edge, and towards it

# A spring is drawn with its nose on the x axis, and its arm running along y to its root.
SPRING_PLACES = [Rot(0, 0, NOTCH["bearing"] + half) for half in (0, 180)]
SPRING_REST = nose_radius_seated() - SPRING["preload"]
_SPRING_Z = (DECK - 0.2 - SPRING["height"], DECK - 0.2)
_ROOT = (about(SPRING_REST, 7.0), (SPRING["length"], SPRING["length"] + 9.0))
_ROOT_SCREW = (SPRING_REST, sum(_ROOT[1]) / 2)


def tile(letter: str) -> Part:
    radius, low, top = TILE["radius"], TILE["underside"], TILE["top"]
    over_magnet = HUB["magnet"]["raised"] + HUB["magnet"]["height"] + 1.4
    cap = [(0, top), (11, top), (8.4, over_magnet), (0, over_magnet)]
    grip = block((44, 71), about(0, 4.0), (top, _GRIP_TOP))
    body = rod(2 * radius, (low, top)) + lathe(cap) + [turn * grip for turn in QUARTERS]

    half, tip = NOTCH["width"] / 2, radius - NOTCH["depth"]
    notch = Rot(0, 0, NOTCH["bearing"]) * prism(
        [(tip, 0), (radius, -half), (radius, half)], (low, top)
    )
    cuts = [turn * notch for turn in QUARTERS]
    cuts += [rod(BEARING["post"] + 2 * FIT, (low, BORE_TOP)), pieces.pocket(HUB["magnet"])]
    cuts.append(
        lettering(letter, 14, (over_magnet - 0.4, over_magnet), turn=90 * TILES.index(letter))
    )
    for cell in CELLS:
        cuts.append(Pos(*cell) * pieces.socket(top))
        cuts += [rod(TILE["window"], (low, top), at) for at in light_places(cell)]
        upright = degrees(atan2(cell[1], cell[0])) - 90
        for size, at in enumerate(light_places(cell, ENVELOPE["light_radius"] + 6), 1):
            cuts.append(lettering(str(size), 5.5, (top - 0.4, top), at, upright))
    return body - cuts


def spring() -> Part:
    """A flat arm, which bends along its layers, with an upright nose that rides the tile's rim."""
    arm = block(about(SPRING_REST, SPRING["thickness"]), (0, SPRING["length"]), _SPRING_Z)
    nose = rod(SPRING["nose"], (_SPRING_Z[0], TILE["top"]), (SPRING_REST, 0))
    head = rod(4.4, (_SPRING_Z[0] + 2.4, _SPRING_Z[1]), _ROOT_SCREW)
    return arm + nose + block(*_ROOT, _SPRING_Z) - [head, rod(SCREW_HOLE, _SPRING_Z, _ROOT_SCREW)]


def _spring_bay() -> Part:
    nose, length = SPRING["nose"] / 2, SPRING["length"]
    near, far = SPRING_REST - nose - 0.5, TILE["radius"] + 2 * nose + 0.8
    swing = [(near, -nose - 0.8), (far - 2, -nose - 0.8), (far, -1.3), (far, nose + 0.8)]
    swing += [(SPRING_REST + 2.2, length - FIT), (SPRING_REST - 2.2, length - FIT), (near, nose)]
    (x0, x1), (y0, y1) = _ROOT
    seat = block((x0 - FIT, x1 + FIT), (y0 - FIT, y1 + FIT), (_SPRING_Z[0], 0))
    pilot = rod(PILOT, (_SPRING_Z[0] - 4.4, 0), _ROOT_SCREW)
    return prism(swing, (_SPRING_Z[0] - 0.8, 0)) + seat + pilot


def key(clearance: float = 0.0) -> Part:
    """A butterfly key, pressed in from below across a joint that lies along the y axis."""
    reach, wide, waist = 10 + clearance, 7 + 1.3 * clearance, 4 + clearance
    side = [(-reach, wide), (0, waist), (reach, wide)]
    outline = side + [(-x, -y) for x, y in side]
    return prism(outline, (TABLE, TABLE + KEY_HEIGHT + 2 * clearance))


def key_pockets(edge: Location) -> list[Part]:
    """The two pockets of the joint whose middle is at `edge`."""
    return [edge * Pos(0, y) * key(FIT) for y in KEY_PLACES]


def _labels(tile: int, outer: bool, z: tuple[float, float]) -> list[Part]:
    """A column's letter and a row's digit, by the edges of the table, where they lie on it."""
    x, y = HUBS[tile]
    along, out = (_LABEL[0] if outer else -_LABEL[0]) / PITCH, _LABEL[1] / PITCH
    column = ("bc", "ad")[outer][x > 0]
    row = ("23", "14")[outer][y > 0]
    return [
        lettering(column, 11, z, (x * (1 + along), y * (1 + out))),
        lettering(row, 10, z, (x * (1 + out), y * (1 + along))),
    ]


def base(tile: int) -> Part:
    """It is drawn as tile A's lies, with its outer corner at the far left."""
    well, track = BEARING["track"]
    body = block((-PITCH, PITCH), (-PITCH, PITCH), (TABLE, DECK))
    body += rod(2 * track, (DECK, TILE["underside"]))
    body -= rod(2 * well, (TABLE, 0))

    post, post_top, shoulder = BEARING["post"] / 2, BORE_TOP - 0.4, CIRCUIT_UNDERSIDE - 4
    profile = [(0, TABLE), (7, TABLE), (7, RIB_TOP), (post, shoulder), (post, post_top - 0.4)]
    body += lathe([*profile, (post - 0.4, post_top), (0, post_top)])
    for x, y in ENVELOPE["mounts"]:
        body += rod(ENVELOPE["mount_keepout"], (TABLE, CIRCUIT_UNDERSIDE), (x, y))
        body += Rot(0, 0, degrees(atan2(y, x))) * block(
            (0, well + 1), about(0, 4), (TABLE, RIB_TOP)
        )

    cuts = [rod(PILOT, (CIRCUIT_UNDERSIDE - 6, 0), at) for at in ENVELOPE["mounts"]]
    cuts += [place * _spring_bay() for place in SPRING_PLACES]
    cuts += [turn * foot((PITCH - 8, PITCH - 8)) for turn in QUARTERS]
    # Two edges meet other bases, and one the shelf or a box. Only C's and D's pass cables that way.
    side = QUARTERS[2 - tile % 2]
    tunnel = block((well - 2, PITCH), about(0, TUNNEL[0]), (TABLE, TABLE + TUNNEL[1]))
    for turn in (QUARTERS[0], QUARTERS[3], side):
        cuts += key_pockets(turn * Pos(PITCH, 0))
        cuts += [turn * tunnel] if turn is not side or tile > 1 else []
    x, y = HUBS[tile]
    to_own = Rot(0, 0, 90 * tile) * Pos(-x, -y)
    return body - cuts - [to_own * label for label in _labels(tile, True, (DECK - 0.6, DECK))]


def cover(edge: int) -> Part:
    """Hides the two springs between this tile and the next, and is pegged into their roots.

    It is drawn where it lies on the table.
    """
    top = DECK + _COVER
    plate = block(about(0, 80), (PITCH + 36, 2 * PITCH), (DECK, top))
    plate -= [rod(2 * TILE["radius"] + 1.4, (DECK, top), hub) for hub in HUBS[:2]]
    peg = rod(4.2, (DECK - 2.2, DECK), _ROOT_SCREW)
    plate += Pos(*HUBS[0]) * SPRING_PLACES[0] * peg
    plate += Pos(*HUBS[1]) * Rot(0, 0, -90) * SPRING_PLACES[1] * peg
    marks = [_labels(tile % 4, False, (top - 0.4, top))[edge % 2] for tile in (edge, edge + 1)]
    return Rot(0, 0, -90 * edge) * plate - marks
