"""The upright field of the kit's magnets, from magpylib. Lengths are mm and fields µT."""

from dataclasses import dataclass
from functools import cache
from math import hypot, radians

import magpylib
import numpy as np
from numpy.typing import NDArray
from scipy.ndimage import map_coordinates
from scipy.spatial.transform import Rotation

from kit.dimensions import BOARD, CELLS, HUB, MAGNETS, RINGS, magnet_places

Floats = NDArray[np.float64]
Places = NDArray[np.complex128]  # x + iy, seen from above

# A disc's field is tabulated once, over distance from its axis and height, finely where it is near.
_OUT = np.linspace(0, np.arcsinh(500 / 4), 600)
_UP = np.linspace(3.0, 21.0, 361)
SOCKET_RADIUS = hypot(*CELLS[0])


def disc(magnet: dict[str, float], way: tuple[float, float, float]) -> magpylib.magnet.Cylinder:
    """A magpylib magnet of that shape, magnetised that way. Magpylib works in metres and teslas."""
    return magpylib.magnet.Cylinder(
        polarization=np.multiply(way, MAGNETS["polarisation_t"]),
        dimension=(magnet["diameter"] / 1000, magnet["height"] / 1000),
    )


def piece(kind: str, dx: float = 0, dy: float = 0, lift: float = 0) -> magpylib.Collection:
    """The nominal magnets of a black tube or light piece, whose seat is the origin."""
    ring, discs = RINGS[kind], []
    z = ring["raised"] + ring["height"] / 2 + lift
    for x, y in magnet_places(kind):
        one = disc(ring, (0, 0, 1))
        if ring["lying"]:
            one.orientation = Rotation.from_euler("yz", (np.pi / 2, np.arctan2(y, x)))
        discs.append(one.move(np.array([x + dx, y + dy, z]) / 1000))
    return magpylib.Collection(discs)


@cache
def piece_field(kind: str, dx: float = 0, dy: float = 0, lift: float = 0) -> float:
    sensor = (0, 0, -BOARD["sensor_depth"] / 1000)
    return float(piece(kind, dx, dy, lift).getB(sensor)[2] * 1e6)


def off_detent(kind: str, degrees: float) -> tuple[float, float]:
    """A piece's least and most field with its tile so far out, whichever way the piece faces."""
    ways = SOCKET_RADIUS * radians(degrees) * np.exp(1j * np.linspace(0, np.pi, 25))
    found = [piece_field(kind, way.real, way.imag) for way in ways]
    return min(found), max(found)


def hub_peak() -> float:
    """The field at a hub sensor when the nominal magnet faces it."""
    magnet = HUB["magnet"]
    below = BOARD["sensor_depth"] + magnet["raised"] + magnet["height"] / 2
    sensor = np.array([HUB["sensor_radius"], 0, -below]) / 1000
    return float(disc(magnet, (-1, 0, 0)).getB(sensor)[2] * 1e6)


@cache
def _tables(diameter: float, height: float) -> tuple[Floats, Floats]:
    """The field below a disc magnetised upwards, and below one magnetised towards the sensor."""
    out, up = np.meshgrid(4 * np.sinh(_OUT), _UP, indexing="ij")
    sensors = np.stack([out, np.zeros_like(out), -up], axis=-1) / 1000
    shape = {"diameter": diameter, "height": height}
    along, across = (disc(shape, way).getB(sensors)[..., 2] * 1e6 for way in ((0, 0, 1), (1, 0, 0)))
    return along, across


@dataclass(frozen=True)
class Discs:
    """Magnets of one shape. Each array has a row for each trial and a column for each magnet.

    A lying disc is taken as an upright one that is magnetised across. The lying ones are as high as
    they are wide, so that is within 1%.
    """

    shape: dict[str, float]
    places: Places
    heights: Floats  # of their centres above the feet
    upright: Floats  # magnetisation, as a share of the nominal one
    level: Places  # likewise, the part that lies in the table's plane

    def field(self, sensors: Places, depths: Floats) -> Floats:
        """Their field at each sensor, with a row for each trial."""
        places, heights, upright, level = np.broadcast_arrays(
            self.places, self.heights, self.upright, self.level
        )
        there = (upright != 0) | (level != 0)  # most sockets of a trial get no new piece
        towards = sensors - places[there, None]
        out = np.abs(towards)
        up = heights[there, None] + depths
        at = [np.arcsinh(out / 4) / _OUT[1], (up - _UP[0]) / (_UP[1] - _UP[0])]
        along, across = (
            map_coordinates(table, np.broadcast_arrays(*at), order=1, cval=np.nan)
            for table in _tables(self.shape["diameter"], self.shape["height"])
        )
        if np.isnan(along).any():
            raise ValueError(f"the study's tables reach from {_UP[0]:g} to {_UP[-1]:g} mm below")
        facing = (level[there, None] * towards.conj()).real / np.maximum(out, 1e-9)
        each = np.zeros((*there.shape, len(sensors)))
        each[there] = upright[there, None] * along + facing * across
        total: Floats = each.sum(axis=1)
        return total
