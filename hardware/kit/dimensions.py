"""The tables of `fourfold.toml`, and the few dimensions that follow from them. Lengths are mm."""

from math import atan2, cos, hypot, radians, sin, tau

from fourfold.resources import hardware

BOARD = hardware()["board"]
ENVELOPE = hardware()["envelope"]
FITTINGS = hardware()["fittings"]
HUB = hardware()["hub"]
MAGNETS = hardware()["magnets"]
RINGS = MAGNETS["rings"]
PRINTED = hardware()["printed"]
SENSOR = hardware()["sensor"]
TOLERANCES = hardware()["tolerances"]
WORLD = hardware()["world"]
CARRIER = hardware()["carrier"]

Point = tuple[float, float]

SIZES = (1, 2, 3, 4)
TUBES = tuple(f"size{size}" for size in SIZES)
SHAPES = tuple(kind for kind in RINGS if kind not in TUBES)  # of Any4, weakest first
PITCH: float = BOARD["pitch"]
MODULE = 2 * PITCH
# From a hub to its cells 0 to 3, as under tile A; and from the board's middle to hubs A to D.
CELLS = tuple((x * PITCH / 2, y * PITCH / 2) for x, y in ((-1, 1), (1, 1), (1, -1), (-1, -1)))
HUBS = tuple((2 * x, 2 * y) for x, y in CELLS)
CIRCUIT_TOP: float = -BOARD["sensor_depth"] - ENVELOPE["element_height"]
CIRCUIT_UNDERSIDE: float = CIRCUIT_TOP - ENVELOPE["thickness"]


def tube_radii(size: int) -> tuple[float, float]:
    """A tube's inner and outer radius. Its magnets lie midway, but size 4 is a solid rod."""
    tubes = PRINTED["tubes"]
    if size == 4:
        return 0.0, tube_radii(3)[0] - tubes["gap"]
    middle = RINGS[f"size{size}"]["radius"]
    return middle - tubes["wall"] / 2, middle + tubes["wall"] / 2


def magnet_places(kind: str) -> list[Point]:
    """Where a piece's magnets lie about its axis."""
    radius, count = RINGS[kind]["radius"], RINGS[kind]["count"]
    return [(radius * cos(tau * n / count), radius * sin(tau * n / count)) for n in range(count)]


def light_places(cell: Point, radius: float = ENVELOPE["light_radius"]) -> list[Point]:
    """Where the lights for sizes 1 to 4 lie, from the hub, for the cell at that place."""
    x, y = cell
    rays = [atan2(-y, -x) - radians(angle) for angle in ENVELOPE["light_angles"]]
    return [(x + radius * cos(ray), y + radius * sin(ray)) for ray in rays]


def nose_radius_seated() -> float:
    """From the hub to the middle of a spring's nose, when that lies in a notch."""
    notch, nose = PRINTED["notch"], PRINTED["spring"]["nose"] / 2
    half = notch["width"] / 2
    tip: float = PRINTED["tile"]["radius"] - notch["depth"]
    return tip + float(nose * hypot(half, notch["depth"]) / half)
