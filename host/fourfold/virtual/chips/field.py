"""The field that the pieces' and hubs' magnets make at a sensor, in µT.

Each disc is the first two terms of its multipole series, which is quick and, at these distances,
within 1% of the field study's magpylib model. A test holds the two together.
"""

from functools import cache
from math import cos, pi, radians, sin, sqrt, tau
from typing import Any, NamedTuple

from fourfold.resources import hardware
from fourfold_games.tubes import TUBES


class _Disc(NamedTuple):
    moment: float  # µT mm³
    spread: float  # mm²: the weight of the second term, which the disc's shape sets
    above: float  # mm from the sensor up to the disc's centre, when seated


def _disc(magnet: dict[str, Any]) -> _Disc:
    radius, height = magnet["diameter"] / 2, magnet["height"]
    polarisation_ut = hardware()["magnets"]["polarisation_t"] * 1e6
    return _Disc(
        moment=polarisation_ut * pi * radius**2 * height / (4 * pi),
        spread=height**2 / 12 - radius**2 / 4,
        above=hardware()["board"]["sensor_depth"] + magnet["raised"] + height / 2,
    )


def kind_of(name: str) -> str:
    """A piece's key in `[magnets.rings]`: `size3` for `K3` or `R3`, `TRH` for `TLRH` or `TDRH`."""
    return f"size{name[1]}" if name in TUBES else name[0] + name[2:]


@cache
def _ring(kind: str) -> tuple[_Disc, float, bool, tuple[tuple[float, float], ...]]:
    """Its disc, its radius, whether the discs lie, and the direction of each from the axis."""
    ring = hardware()["magnets"]["rings"][kind]
    turns = (tau * n / ring["count"] for n in range(ring["count"]))
    return _disc(ring), ring["radius"], ring["lying"], tuple((cos(t), sin(t)) for t in turns)


def piece_field(kind: str, dx: float = 0.0, dy: float = 0.0, lift: float = 0.0) -> float:
    """The field of a black tube or a light piece of that kind.

    The piece's axis is `dx`, `dy` mm from the sensor, and its foot `lift` mm above its seat.
    """
    disc, radius, lying, ways = _ring(kind)
    z = disc.above + lift
    total = 0.0
    for way_x, way_y in ways:
        x, y = dx + radius * way_x, dy + radius * way_y
        r2 = x * x + y * y + z * z
        if lying:
            along = x * way_x + y * way_y
            second = 7.5 * disc.spread * (7 * along * along / r2 - 3) / r2
            shape = along * z / r2 * (3 + second)
        else:
            c2 = z * z / r2
            shape = 3 * c2 - 1 + 1.5 * disc.spread * (35 * c2 * c2 - 30 * c2 + 3) / r2
        total += shape / (r2 * sqrt(r2))
    return disc.moment * total


@cache
def _hub_peak(radius: float) -> float:
    disc = _disc(hardware()["hub"]["magnet"])
    z = disc.above
    r2 = radius**2 + z**2
    second = 7.5 * disc.spread * (7 * z**2 - 3 * r2) / r2**2
    return disc.moment * radius * z * (3 + second) / (r2 * r2 * sqrt(r2))


def hub_field(angle_degrees: float, sensor: int) -> float:
    """The field at hub sensor 0 or 1, with its tile turned so far clockwise.

    It is greatest when the angle is that sensor's bearing.
    """
    hub = hardware()["hub"]
    bearing = hub["sensor_bearings"][sensor]
    return _hub_peak(hub["sensor_radius"]) * cos(radians(angle_degrees - bearing))
