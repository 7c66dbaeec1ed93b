"""Writes a part's files, and reads its STL back, so that what is checked is what gets printed."""

from pathlib import Path

import numpy as np
import trimesh
from build123d import Pos, Rot, export_step, export_stl
from manifold3d import Manifold, Mesh, OpType
from OCP.BRepMesh import BRepMesh_IncrementalMesh

from kit.dimensions import Point
from kit.printed.catalogue import Entry

_CHORD = 0.02  # mm that a facet may lie from the true surface: a fifth of the fit
_FACET_RADIANS = 0.7


def _mended(mesh: trimesh.Trimesh) -> trimesh.Trimesh:
    """Without the slivers that the mesher leaves along lettering, which a slicer would repair."""
    return surface(solid(mesh).simplify(0.002)) if mesh.is_volume else mesh


def export(name: str, entry: Entry, folder: Path) -> tuple[trimesh.Trimesh, trimesh.Trimesh]:
    """The part's mesh as it lies on the bed, and the same mesh where the part was drawn."""
    flip = Rot(0, 180 if entry.face_down else 0, 0)
    shape = flip * entry.make()
    box = shape.bounding_box()
    shift = (-box.center().X, -box.center().Y, -box.min.Z)
    shape = Pos(*shift) * shape
    stl, step = folder / "stl" / f"{name}.stl", folder / "step" / f"{name}.step"
    for path in stl, step:
        path.parent.mkdir(parents=True, exist_ok=True)
    if not (shape.is_valid and export_step(shape, step)):
        raise ValueError(f"{name} is not a sound solid")
    # export_stl's own tolerance is relative to each edge; it keeps a finer mesh if it finds one.
    BRepMesh_IncrementalMesh(shape.wrapped, _CHORD, False, _FACET_RADIANS)
    export_stl(shape, stl, tolerance=1.0, angular_tolerance=1.0)
    _mended(trimesh.load_mesh(stl)).export(stl)
    on_bed = trimesh.load_mesh(stl)
    drawn = on_bed.copy()
    drawn.apply_translation(np.negative(shift))
    if entry.face_down:
        drawn.apply_transform(np.diag([-1.0, 1.0, -1.0, 1.0]))
    return on_bed, drawn


def solid(mesh: trimesh.Trimesh) -> Manifold:
    return Manifold(Mesh(np.asarray(mesh.vertices, np.float32), np.asarray(mesh.faces, np.uint32)))


def surface(body: Manifold) -> trimesh.Trimesh:
    mesh = body.to_mesh()
    return trimesh.Trimesh(mesh.vert_properties[:, :3], mesh.tri_verts, process=False)


def column(diameter: float, low: float, high: float, at: Point = (0, 0)) -> Manifold:
    return Manifold.cylinder(high - low, diameter / 2, quality=180).translate((*at, low))


def slab(wide: float, long: float, low: float, high: float, at: Point = (0, 0)) -> Manifold:
    return Manifold.cube((wide, long, high - low), True).translate((*at, (low + high) / 2))


def union(bodies: list[Manifold]) -> Manifold:
    return Manifold.batch_boolean(bodies, OpType.Add)


def clear_width(pocket: trimesh.Trimesh) -> float:
    """The diameter of the widest upright rod that stands in the middle of a pocket."""
    sides = np.abs(pocket.face_normals[:, 2]) < 0.5
    spokes = pocket.triangles_center[sides] - pocket.center_mass
    return float(2 * np.abs(np.sum(spokes * pocket.face_normals[sides], axis=1)).min())


def pockets(mesh: trimesh.Trimesh) -> list[trimesh.Trimesh]:
    """The closed hollows inside a mesh, lowest first."""
    shells = [shell for shell in mesh.split(only_watertight=False) if shell.volume < 0]
    return sorted(shells, key=lambda shell: float(shell.bounds[0, 2]))
