"""The build guide's pictures, made from the meshes that were checked."""

from collections.abc import Callable
from pathlib import Path

from manifold3d import Manifold
from PIL import Image

from fourfold_games.any4 import PIECES
from kit.dimensions import (
    CELLS,
    CIRCUIT_TOP,
    ENVELOPE,
    HUB,
    HUBS,
    RINGS,
    SIZES,
    TUBES,
    Point,
    light_places,
    nose_radius_seated,
)
from kit.plates import shape_of
from kit.printed import assembly, sides
from kit.printed.assembly import SIDE_PLACES, Placed, Solids, put
from kit.printed.camera import Label, draw
from kit.printed.meshes import column, pockets, slab, solid, surface, union
from kit.printed.turntable import KEY_PLACES

# By the start of a body's name.
_COLORS = {
    "tile": "#e9dfc8",
    "jig": "#e9dfc8",
    "fitted": "#f08a24",
    "key": "#f08a24",
    "cable SHELF": "#d1261c",
    "cable": "#4c8fe0",
    "plugs": "#c9c9c9",
    "carrier": "#2f8f55",
    "circuit": "#2f8f55",
    "pico": "#1c6b3c",
    "reader": "#c8382e",
    "display": "#16223a",
    "button": "#d9d9d9",
    "strip": "#ffe27a",
    "pad-strip": "#ffe27a",
    "light": "#ffffff",
    "sensor": "#222222",
    "black": "#45454d",
    "red": "#d2443a",
    "pale": "#f6f1e4",
    "dark": "#45454d",
    "north": "#e23b3b",
    "south": "#2f6fe0",
    "tag": "#ffc400",
    "": "#6b7480",
}


def _painted(placed: list[Placed]) -> list[tuple[Manifold, str]]:
    return [
        (body, next(color for start, color in _COLORS.items() if name.startswith(start)))
        for name, body in placed
    ]


def _circuit_parts() -> list[Placed]:
    sensors = ENVELOPE["cell_sensors"] + ENVELOPE["hub_sensors"]
    lights = [at for cell in CELLS for at in light_places(cell)]
    return [
        Placed(name, union([slab(*size, CIRCUIT_TOP, CIRCUIT_TOP + 1.1, at) for at in places]))
        for name, size, places in (("sensor", (2.9, 1.6), sensors), ("light", (2.4, 2.4), lights))
    ]


def _springs(parts: Solids) -> list[Manifold]:
    return assembly.springs(assembly.bent(parts["spring"], nose_radius_seated()))


def _frame(parts: Solids) -> list[Placed]:
    placed = assembly.fixed(parts)
    for name, body in _circuit_parts() + [Placed("spring", spring) for spring in _springs(parts)]:
        placed += assembly.quadrant(name, body)
    return placed


def _piece(parts: Solids, name: str, at: Point, lift: float = 0) -> Placed:
    return Placed("pale" if "L" in name else "dark", put(parts[shape_of(name)], at, lift=lift))


def _stack(parts: Solids, colors: str, at: tuple[float, float]) -> list[Placed]:
    """Tubes from a letter for each size: K, R or a space."""
    return [
        Placed("black" if color == "K" else "red", put(parts[f"tube-{size}"], at))
        for size, color in enumerate(colors, 1)
        if color != " "
    ]


def _table(parts: Solids) -> Image.Image:
    placed = _frame(parts) + assembly.own(parts, "tile")
    cells = [(hub[0] + cell[0], hub[1] + cell[1]) for hub in HUBS for cell in CELLS]
    game = {
        1: "K R ",
        2: "RKKR",
        4: "R   ",
        7: "   K",
        8: " RK ",
        10: "K  R",
        13: " K  ",
        14: "RR K",
    }
    for cell, colors in game.items():
        placed += _stack(parts, colors, cells[cell])
    for half, far in ("shelf-near", False), ("shelf-far", True):
        for name, (x, y), _ in sides.shelf_slots(far):
            if name not in ("SDQH", "SLRF", "SDRF", "TLRH"):  # so that some slots show
                at = (SIDE_PLACES[half][0] + x, SIDE_PLACES[half][1] + y)
                placed.append(_piece(parts, name, at, sides.SLOT_FLOOR))
    x, y = SIDE_PLACES["pad-lid"]
    placed.append(_piece(parts, "SLRF", (x + sides.PAD_MIDDLE[0], y), sides.PAD_TOP))
    return draw(_painted(placed), 10, 52, 1200)


def _exploded(parts: Solids) -> Image.Image:
    placed = [Placed("base", parts["base-A"]), Placed("tile", put(parts["tile-A"], lift=150))]
    placed += [Placed("key", put(parts["key"], (76, y), lift=-30)) for y in KEY_PLACES]
    placed += [Placed("fitted", put(spring, lift=35)) for spring in _springs(parts)]
    board = [Placed("circuit", assembly.circuit()), *_circuit_parts()]
    placed += [Placed(name, put(body, lift=78)) for name, body in board]
    placed += [
        Placed(name, put(body, lift=176 + 9 * size * size))
        for size, (name, body) in enumerate(_stack(parts, "KRKR", CELLS[1]))
    ]
    placed.append(_piece(parts, "TLQH", CELLS[0], 190))
    labels = (
        Label("Quest tubes, sizes 1 to 4", (46, 38, 228)),
        Label("tile, with a magnet in its hub", (66, 10, 152.4)),
        Label("quadrant circuit board", (44, 0, 74)),
        Label("detent spring", (67, 30, 35)),
        Label("base module", (72, 60, -2)),
        Label("cable tunnel", (76, 0, -14)),
        Label("key", (82, -52, -46)),
    )
    return draw(_painted(placed), 24, 27, 520, labels)


def _step(parts: Solids, *kinds: str, around: float = 0, above: float = 65) -> Image.Image:
    """The parts whose names begin so. The last kind is the one that this step fits."""
    placed = _frame(parts) + assembly.cables()
    placed += assembly.quadrant("plugs", next(assembly.plugs()))
    shown = [
        Placed("fitted" if name.startswith(kinds[-1]) and kinds[-1] in _MARKED else name, body)
        for name, body in placed
        if name.startswith(kinds)
    ]
    return draw(_painted(shown), around, above, 800)


def _magnets(kind: str) -> list[Placed]:
    """The two poles of each magnet in a black tube or a light piece."""
    ring, placed = RINGS[kind], []
    half = ring["height"] / 2
    for n in range(ring["count"]):
        for pole, span in (("south", (-half, 0.0)), ("north", (0.0, half))):
            body = column(ring["diameter"], *span).rotate((0, 90 * ring["lying"], 0))
            body = body.translate((ring["radius"], 0, ring["raised"] + half))
            placed.append(Placed(pole, body.rotate((0, 0, 360 * n / ring["count"]))))
    return placed


def _section(parts: Solids) -> Image.Image:
    """A cut from the hub through one cell, with a black stack on it."""
    cell = CELLS[1]
    placed = [Placed(name, parts[name]) for name in ("base-A", "tile-A")]
    placed += [Placed("circuit", assembly.circuit()), *_circuit_parts()]
    placed = [Placed(name, put(body, turn=-45)) for name, body in placed]
    at = (abs(complex(*cell)), 0.0)
    placed += _stack(parts, "KKKK", at)
    for kind in TUBES:
        placed += [Placed(name, put(body, at)) for name, body in _magnets(kind)]
    hub = HUB["magnet"]
    placed.append(
        Placed("tag", column(hub["diameter"], hub["raised"], hub["raised"] + hub["height"]))
    )
    keep = slab(100, 0.1, -30, 60, (34, 0.05))
    cut = [Placed(name, body ^ keep) for name, body in placed]
    labels = (
        Label("these lie, north (red) outwards", (at[0] + 19.6, 0, 11)),
        Label("size 4's stand, north up", (at[0] + 5, 0, 2.4)),
        Label("cell's sensor", (at[0] + 2.4, 0, -3.1)),
        Label("hub, with its magnet (yellow)", (0, 0, 14)),
        Label("bearing post", (0, 0, -9)),
        Label("room for the cables", (30, 0, -12)),
    )
    return draw(_painted([one for one in cut if not one.body.is_empty()]), 0, 0.01, 860, labels)


def _pieces(parts: Solids) -> Image.Image:
    """The eight shapes of Any4, the tubes, their tray, the jig, and two pieces cut open."""
    placed = [Placed("tray", put(parts["tray"], (345, 35)))]
    for at in sides.TRAY_SOCKETS:
        placed += _stack(parts, "RRRR", (345 + at[0], 35 + at[1]))
    for n, name in enumerate(PIECES[:4] + PIECES[12:]):
        placed.append(_piece(parts, name, (36.0 * n, 70)))
    placed.append(Placed("jig", put(parts["jig"], (330, -40))))
    for size in SIZES:
        placed.append(Placed("black", put(parts[f"tube-{size}"], (44.0 * size - 38, -40))))
    far_half = slab(60, 30, -1, 60, (0, 15))
    tag = solid(pockets(surface(parts[shape_of("SLRH")]))[0].invert())
    inside = [Placed("tag", tag), *_magnets("SRH")]
    for name, body in [_piece(parts, "SLRH", (0, 0)), *inside]:
        placed.append(Placed(name, put(body ^ far_half, (190, -40))))
    ring = RINGS["size3"]
    paused = parts["tube-3"] ^ slab(60, 60, -1, ring["raised"] + ring["height"] - 0.4)
    placed.append(Placed("black", put(paused, (240, -40))))
    placed += [Placed(name, put(body, (240, -40))) for name, body in _magnets("size3")]
    return draw(_painted(placed), 0, 35, 1200)


_MARKED = ("spring", "cover")
_JOINED = ("base", "spring", "shelf", "pad-box", "panel-box")
_WIRED = (*_JOINED, "carrier", "pico", "plugs", "pad-strip")
_COVERED = (*_WIRED, "circuit", "sensor", "light", "pad-lid", "panel-lid", "display", "button")
VIEWS: dict[str, Callable[[Solids], Image.Image]] = {
    "table": _table,
    "exploded": _exploded,
    "step-springs": lambda parts: _step(parts, "base", "spring"),
    "step-shelf": lambda parts: _step(parts, "shelf-near", "strip", around=90, above=50),
    "step-keys": lambda parts: _step(parts, *_JOINED, "key", above=-65),
    "step-cables": lambda parts: _step(parts, *_WIRED, "cable", above=80),
    "step-boards": lambda parts: _step(parts, *_WIRED, "circuit", "sensor", "light", "cable"),
    "step-lids": lambda parts: _step(parts, *_COVERED, "cover"),
    "section": _section,
    "pieces": _pieces,
}


def save(parts: Solids, folder: Path) -> None:
    for name, view in VIEWS.items():
        picture = view(parts).quantize(255, Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE)
        picture.save(folder / f"kit-{name}.png", optimize=True)
