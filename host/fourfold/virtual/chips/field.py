"""The field that the pieces' and hubs' magnets make at a sensor, in µT.

Each disc is the first two terms of its multipole series, which is quick and, at these distances,
within 1% of the field study's magpylib model. A test holds the two together.
"""

from functools import cache
from math import cos, pi, radians, sin, sqrt, tau
from typing import Any, NamedTuple

from fourfold.resources import hardware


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


@cache
def _piece(kind: str) -> tuple[_Disc, tuple[tuple[float, float], ...]]:
    magnet = hardware()["magnets"][kind]
    disc, radius, count = _disc(magnet), magnet["radius"], magnet["count"]
    if radius:  # a ring's field at its middle opposes its magnets, so they go in upside down
        disc = disc._replace(moment=-disc.moment)
    turns = (tau * n / count for n in range(count))
    return disc, tuple((radius * cos(turn), radius * sin(turn)) for turn in turns)


def piece_field(kind: str, dx: float = 0.0, dy: float = 0.0, lift: float = 0.0) -> float:
    """The field of a black tube (`size1` to `size4`) or a light piece (`any4`).

    The piece's axis is `dx`, `dy` mm from the sensor, and its foot `lift` mm above its seat.
    """
    disc, places = _piece(kind)
    z2 = (disc.above + lift) ** 2
    total = 0.0
    for x, y in places:
        r2 = (x + dx) ** 2 + (y + dy) ** 2 + z2
        c2 = z2 / r2
        second = 1.5 * disc.spread * (35 * c2 * c2 - 30 * c2 + 3) / r2
        total += (3 * c2 - 1 + second) / (r2 * sqrt(r2))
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
