"""Checks of how the parts go together, made on their meshes. Each yields what is wrong."""

from collections.abc import Iterator
from itertools import combinations, pairwise, product

import numpy as np
from manifold3d import Manifold

from fourfold_games.grid import TILES
from kit.dimensions import (
    BOARD,
    CELLS,
    CIRCUIT_TOP,
    ENVELOPE,
    HUB,
    HUBS,
    PRINTED,
    RINGS,
    SIZES,
    TOLERANCES,
    light_places,
    magnet_places,
    nose_radius_seated,
    tube_radii,
)
from kit.plates import KIND_OF
from kit.printed import assembly, resting, sides
from kit.printed.assembly import Placed, Solids, put
from kit.printed.detent import detent
from kit.printed.meshes import clear_width, column, pockets, surface, union
from kit.printed.turntable import BORE_TOP

_TOUCH = 0.02  # mm³ of overlap that is only rounding between faces that rest on each other
_REST = 0.002  # mm by which a part is lifted off what it rests on
_GRIP = 8.0  # mm of each tube that must show above the next wider one
_RUNNING_GAP = 0.3  # mm between a tile and whatever it passes over
_HOLDERS = (("tile-A", CELLS[0]), ("tray", sides.TRAY_SOCKETS[0]))


def _collide(one: Manifold, other: Manifold, rounding: float = _TOUCH) -> bool:
    a, b = np.array(one.bounding_box()), np.array(other.bounding_box())
    apart = np.any(np.minimum(a[3:], b[3:]) - np.maximum(a[:3], b[:3]) < _REST)
    return not apart and bool((one ^ other).volume() > rounding)


def _tubes(parts: Solids) -> list[Placed]:
    return [Placed(f"tube-{size}", parts[f"tube-{size}"]) for size in SIZES]


def _pieces(parts: Solids) -> list[Placed]:
    return [Placed(*part) for part in parts.items() if part[0] in KIND_OF]


def tubes_nest(parts: Solids) -> Iterator[str]:
    for wide, narrow in pairwise(_tubes(parts)):
        # Sampled all the way down, as either may be put on first.
        gap = min(
            wide.body.min_gap(put(narrow.body, lift=lift), 1.0) for lift in (-15.0, 0.0, 10.0)
        )
        if gap < 2 * TOLERANCES["groove_play"] or _collide(wide.body, narrow.body):
            yield f"{narrow.name} rubs in {wide.name}: the gap is {gap:.2f} mm"
        if narrow.body.bounding_box()[5] - wide.body.bounding_box()[5] < _GRIP:
            yield f"{narrow.name} cannot be gripped inside {wide.name}"


def grooves_centre(parts: Solids) -> Iterator[str]:
    """Every piece reaches the floor of its groove, and has no more play than the study allows."""
    play = TOLERANCES["groove_play"]
    for holder, (x, y) in _HOLDERS:
        socket = (parts[holder] ^ column(46, -5, 5, (x, y))).translate((-x, -y, 0))
        for name, piece in _pieces(parts):
            if _collide(socket, put(piece, lift=_REST)):
                yield f"{name} does not seat in the {holder}"
            elif not _collide(socket, put(piece, (play, 0), lift=_REST)):
                yield f"{name} can move over {play} mm in the {holder}"


def tubes_slide_home(parts: Solids) -> Iterator[str]:
    """A tube that is set down aside, in any direction, has no place to rest but its own."""
    for holder, at in _HOLDERS:
        for name, tube in _tubes(parts):
            for aside in resting.places(surface(parts[holder]), at, surface(tube)):
                yield f"{name} rests on a ridge of the {holder} when it is {aside:g} mm aside"


def magnets_in_place(parts: Solids) -> Iterator[str]:
    """The closed pockets hold the magnets where the field study has them."""
    wanted = {f"tile-{name}": (HUB["magnet"], [(0.0, 0.0)]) for name in TILES}
    wanted |= {name: (RINGS[kind], magnet_places(kind)) for name, kind in KIND_OF.items()}
    for name, (magnet, places) in wanted.items():
        hollows = [
            (*one.center_mass[:2], one.bounds[0, 2], clear_width(one), one.extents[2])
            for one in pockets(surface(parts[name]))
        ]
        size = magnet["diameter"] + 0.2, magnet["height"] + 0.2
        for x, y in places:
            due = (x, y, magnet["raised"], *size)
            if not any(np.allclose(hollow, due, 0, 0.06) for hollow in hollows):
                yield f"{name} has no pocket for the magnet at ({x:.1f}, {y:.1f})"


def _sweep(parts: Solids) -> Manifold:
    """All the room that a tile passes through in a turn, with any pieces on it and any play."""
    tile = surface(parts["tile-A"]).vertices
    reach, low, high = np.hypot(tile[:, 0], tile[:, 1]).max(), tile[:, 2].min(), tile[:, 2].max()
    for _, piece in _pieces(parts):
        points = surface(piece).vertices
        widest = np.hypot(points[:, 0], points[:, 1]).max() + TOLERANCES["groove_play"]
        reach, high = max(reach, np.hypot(*CELLS[0]) + widest), max(high, points[:, 2].max())
    sweep = column(2 * (reach + TOLERANCES["bearing_play"]), low - _RUNNING_GAP, high)
    # The post and the track are its bearing, and may touch it.
    resting = PRINTED["tile"]["underside"] + _REST
    inner, outer = PRINTED["bearing"]["track"]
    track = column(2 * outer + 0.2, low - 1, resting) - column(2 * inner - 0.2, low - 1, resting)
    post = column(PRINTED["bearing"]["post"] + PRINTED["fit"], low - 1, BORE_TOP - _RUNNING_GAP)
    return sweep - track - post


def tiles_turn(parts: Solids) -> Iterator[str]:
    sweeps = assembly.quadrant("another tile", _sweep(parts))
    around = assembly.fixed(parts)
    around += assembly.quadrant("the circuit's parts", assembly.circuit(0, ENVELOPE["top_height"]))
    riding = PRINTED["tile"]["radius"] + PRINTED["spring"]["nose"] / 2
    for spring in assembly.springs(assembly.bent(parts["spring"], riding + 0.3)):
        around += assembly.quadrant("a spring", spring)
        if _collide(put(spring, HUBS[0]), parts["cover-far"] + parts["cover-left"], 3.0):
            yield "a spring strikes its cover as the tile turns"
        if _collide(put(spring, lift=_REST), parts["base-A"]):
            yield "a spring strikes the base as the tile turns"
    for tile, (_, sweep) in enumerate(sweeps):
        for name, body in around + sweeps[:tile]:
            if _collide(sweep, body):
                yield f"tile {TILES[tile]} strikes {name} as it turns"
    hub = parts["tile-A"] ^ column(24, -5, 15)
    if _collide(hub, parts["base-A"]):
        yield "the post binds in the tile"
    elif not _collide(put(hub, (TOLERANCES["bearing_play"], 0)), parts["base-A"]):
        yield "the post leaves the tile more play than the study allows"


def loaded_tile_grams(parts: Solids) -> float:
    """A tile with four full stacks, all printed solid: the most that it can weigh."""
    volume = parts["tile-A"].volume() + 4 * sum(tube.body.volume() for tube in _tubes(parts))
    return float(volume / 1000 * PRINTED["plastic"]["grams_per_cm3"])


def detents_seat(parts: Solids) -> Iterator[str]:
    seated = assembly.springs(assembly.bent(parts["spring"], nose_radius_seated() + 0.05))
    for quarter in range(4):
        if any(_collide(put(parts["tile-A"], turn=90 * quarter), nose) for nose in seated):
            yield f"a spring finds no notch at {90 * quarter} degrees"
    for off in (-BOARD["detent_play"], BOARD["detent_play"]):
        if not all(_collide(put(parts["tile-A"], turn=off), nose) for nose in seated):
            yield f"a notch leaves the tile loose at {off} degrees"
    figures = detent(loaded_tile_grams(parts))
    if figures.pull <= figures.drag:
        yield f"the springs pull with {figures.pull:.2f} N against {figures.drag:.2f} N of drag"
    if figures.strain > PRINTED["plastic"]["most_strain"]:
        yield f"a spring is strained by {figures.strain:.1%}"
    if figures.reach < BOARD["detent_reach"]:
        yield f"a detent reaches only {figures.reach:.1f} degrees"


def sensors_under_sockets(parts: Solids) -> Iterator[str]:
    rod = 2 * (tube_radii(4)[1] - PRINTED["groove"]["flank"])  # fills a socket's middle groove
    for quarter in range(4):
        tile = put(parts["tile-A"], turn=90 * quarter)
        for at in ENVELOPE["cell_sensors"]:
            if _collide(tile, column(rod, _REST - PRINTED["groove"]["toe"], 10, at)):
                yield f"no socket lies over the sensor at {at}, at {90 * quarter} degrees"
    for at, bearing in zip(ENVELOPE["hub_sensors"], HUB["sensor_bearings"], strict=True):
        ray = np.arctan2(HUBS[0][1], HUBS[0][0]) - np.radians(bearing)
        if not np.allclose(
            at, HUB["sensor_radius"] * np.array([np.cos(ray), np.sin(ray)]), 0, 0.01
        ):
            yield f"the hub sensor at {at} is not where the study has it"


def lights_under_windows(parts: Solids) -> Iterator[str]:
    side = ENVELOPE["light_side"]
    lights = [at for cell in ENVELOPE["cell_sensors"] for at in light_places(cell)]
    stack = union([tube.body for tube in _tubes(parts)])
    loaded = union([put(stack, cell, lift=_REST) for cell in CELLS]) + parts["tile-A"]
    views = [(f"tile at {90 * n}", put(loaded, turn=90 * n), lights, CIRCUIT_TOP) for n in range(4)]
    views.append(("pad", parts["pad-lid"], sides.PAD_LIGHTS, sides.PAD_STRIP))
    for name, far in ("shelf-near", False), ("shelf-far", True):
        places = [light for _, _, light in sides.shelf_slots(far)]
        views.append((name, parts[name], places, sides.SHELF_STRIP + _REST))
    for name, cover, places, low in views:
        beams = union([column(side, low, 60, at) for at in places])
        if _collide(cover, beams):
            yield f"the {name} hides a light"


def parts_fit(parts: Solids) -> Iterator[str]:
    """No two fixed parts overlap, plugs have their room, and each cable has its way."""
    for one, other in combinations(assembly.fixed(parts), 2):
        if _collide(one.body, other.body, 1.0):
            yield f"{one.name} overlaps {other.name}"
    if any(_collide(plug, parts["base-A"]) for plug in assembly.plugs()):
        yield "the base leaves no room for a plug"
    for cable, (name, body) in product(assembly.cables(), assembly.fixed(parts)):
        if _collide(cable.body, body):
            yield f"{name} blocks {cable.name}"


CHECKS = (
    tubes_nest,
    grooves_centre,
    tubes_slide_home,
    magnets_in_place,
    tiles_turn,
    detents_seat,
    sensors_under_sockets,
    lights_under_windows,
    parts_fit,
)
