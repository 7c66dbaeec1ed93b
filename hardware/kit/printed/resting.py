"""Where a tube can come to rest in a socket, from the two meshes.

Set down aside, a tube sinks and tilts until its middle is as low as it can go. It stays there
unless that height falls steeply enough towards home to beat friction, or its tilt topples it.
"""

from collections.abc import Iterator
from math import atan, pi, tan
from typing import NamedTuple

import numpy as np
import trimesh
from scipy.spatial import ConvexHull

from kit.dimensions import PRINTED, Point

_STEP = 0.5  # mm between the places that are tried
_WAYS = np.exp(2j * pi * np.arange(8) / 8)
_AROUND = np.exp(2j * pi * np.arange(120) / 120)
_FAR = 100.0


class Pose(NamedTuple):
    height: float  # of the tube's axis above its seat
    tilt: float  # as a slope


def _surface_at(mesh: trimesh.Trimesh, points: np.ndarray, looking: float) -> np.ndarray:
    """The height of the mesh's top (looking down, -1) or underside (1). NaN where it has none."""
    starts = np.column_stack([points.real, points.imag, np.full(len(points), -_FAR * looking)])
    ways = np.tile((0, 0, looking), (len(points), 1))
    met, rays, _ = mesh.ray.intersects_location(starts, ways, multiple_hits=False)
    heights = np.full(len(points), np.nan)
    heights[rays] = met[:, 2]
    return heights


def _lowest(points: np.ndarray, needed: np.ndarray) -> Pose:
    """Of the planes that lift each point as much as it needs, the lowest at the tube's axis."""
    cloud = np.column_stack([points.real, points.imag, needed])[~np.isnan(needed)]
    facets = ConvexHull(np.vstack([cloud, (0, 0, -_FAR)])).equations
    x, y, z, offset = facets[facets[:, 2] > 0.5].T
    under_axis = np.argmin(-offset / z)
    return Pose((-offset / z)[under_axis], (np.hypot(x, y) / z)[under_axis])


def _least_slope() -> float:
    """A share of the weight lies on a 45 degree flank and pushes; the rest lies level and drags.

    That share is also the slope of the tube's height. This is the least at which it slides.
    """
    friction: float = PRINTED["plastic"]["friction"]
    return friction / (friction + tan(pi / 4 - atan(friction)))


def places(holder: trimesh.Trimesh, socket: Point, tube: trimesh.Trimesh) -> Iterator[float]:
    """Each distance aside, up to the socket's capture, at which the tube would stay."""
    radii = np.arange(0.02, tube.bounds[1, 0], 0.1)
    radii = radii[~np.isnan(_surface_at(tube, radii + 0j, 1))]
    points = (radii[:, None] * _AROUND).ravel()
    underside = _surface_at(tube, points, 1)
    toe = np.abs(points[underside < np.nanmin(underside) + 0.01]).max()
    toppling = toe / (tube.center_mass[2] - tube.bounds[0, 2])
    asides = np.arange(0, PRINTED["groove"]["capture"] + _STEP / 2, _STEP)
    for way in _WAYS:
        grounds = (_surface_at(holder, complex(*socket) + d * way + points, -1) for d in asides)
        heights, tilts = np.array([_lowest(points, ground - underside) for ground in grounds]).T
        stays = (np.diff(heights) < _least_slope() * _STEP) & (tilts[1:] < toppling)
        yield from asides[1:][stays].tolist()
