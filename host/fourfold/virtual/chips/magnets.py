"""Where the sensors are, and the field that each magnet on the table makes at all 24."""

from functools import cache, lru_cache
from math import cos, hypot, radians, sin, sqrt

import numpy as np
from numpy.typing import NDArray

from fourfold.resources import hardware
from fourfold.virtual.chips.field import hub_field, kind_of, piece_field
from fourfold.virtual.world import Piece, is_tube

Fields = NDArray[np.float64]

_PITCH: float = hardware()["board"]["pitch"]
_HUB = hardware()["hub"]
CELL_CHANNELS: list[int] = hardware()["quadrant"]["cell_channels"]
HUB_CHANNELS: list[int] = hardware()["quadrant"]["hub_channels"]
CHANNELS = len(CELL_CHANNELS + HUB_CHANNELS)
SENSORS = 4 * CHANNELS
_SOCKET_RADIUS = _PITCH / sqrt(2)

# Beyond this distance a piece's field is small and smooth, and is remembered on a coarse grid.
_NEAR_MM = 40
_GRID_MM, _GRID_LIFT_MM = _PITCH / 20, 10


def place(tile: int, degrees: float, radius: float = _SOCKET_RADIUS) -> tuple[float, float]:
    """The point so far from a tile's hub, and so far clockwise from the ray to its corner."""
    corner = radians(90 * tile - 45)
    bearing, out = corner + radians(degrees), _PITCH * sqrt(2)
    return out * sin(corner) + radius * sin(bearing), out * cos(corner) + radius * cos(bearing)


def _sensor_place(sensor: int) -> tuple[float, float]:
    tile, channel = divmod(sensor, CHANNELS)
    if channel in CELL_CHANNELS:
        return place(tile, 90 * CELL_CHANNELS.index(channel))
    return place(tile, _HUB["sensor_bearings"][HUB_CHANNELS.index(channel)], _HUB["sensor_radius"])


SENSOR_PLACES = [_sensor_place(sensor) for sensor in range(SENSORS)]


@lru_cache(maxsize=20_000)
def _far(kind: str, column: int, row: int, level: int) -> tuple[Fields, list[int]]:
    """The fields from a point of the grid, and the sensors that are too near for that to do."""
    x, y = column * _GRID_MM, row * _GRID_MM
    apart = [(x - at_x, y - at_y) for at_x, at_y in SENSOR_PLACES]
    fields = np.array([piece_field(kind, dx, dy, level * _GRID_LIFT_MM) for dx, dy in apart])
    return fields, [sensor for sensor, gap in enumerate(apart) if hypot(*gap) < _NEAR_MM]


def piece_fields(piece: Piece, angle: float, errors: list[tuple[float, float, float]]) -> Fields:
    """A nominal piece's µT at each sensor. `errors` is how far each is off: x, y, down."""
    kind = kind_of(piece.name)
    x, y = place(piece.tile, angle + 90 * piece.socket)
    x, y = x + piece.aside[0], y + piece.aside[1]
    far, near = _far(
        kind, round(x / _GRID_MM), round(y / _GRID_MM), round(piece.lift / _GRID_LIFT_MM)
    )
    fields = far.copy()
    for sensor in near:
        (at_x, at_y), (off_x, off_y, down) = SENSOR_PLACES[sensor], errors[sensor]
        fields[sensor] = piece_field(kind, x - at_x - off_x, y - at_y - off_y, piece.lift + down)
    raises = piece.name[0] == "K" if is_tube(piece.name) else piece.name[1] == "L"
    return fields if raises else -fields


@cache
def _hub_leak() -> float:
    """A hub magnet's field at a cell's sensor over that at its own, taking it as a dipole."""
    magnet, own = _HUB["magnet"], _HUB["sensor_radius"]
    z = hardware()["board"]["sensor_depth"] + magnet["raised"] + magnet["height"] / 2
    return float(_SOCKET_RADIUS / own * (hypot(own, z) / hypot(_SOCKET_RADIUS, z)) ** 5)


def hub_fields(tile: int, angle: float) -> Fields:
    """A nominal hub magnet's µT at each sensor of its tile."""
    fields = np.zeros(SENSORS)
    for index, channel in enumerate(HUB_CHANNELS):
        fields[CHANNELS * tile + channel] = hub_field(angle, index)
    for socket, channel in enumerate(CELL_CHANNELS):
        facing = angle - 90 * socket + _HUB["sensor_bearings"][0]
        fields[CHANNELS * tile + channel] = hub_field(facing, 0) * _hub_leak()
    return fields
