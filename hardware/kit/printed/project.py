"""Lays a plate's parts on the bed, and writes them as a 3MF project with its pauses."""

from collections.abc import Iterator, Mapping
from itertools import product
from pathlib import Path
from typing import NamedTuple
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

import numpy as np
import trimesh

from kit.dimensions import PRINTED, Point
from kit.plates import Plate
from kit.printed.catalogue import CATALOGUE
from kit.printed.meshes import clear_width, pockets

Meshes = Mapping[str, trimesh.Trimesh]

_MARGIN, _GAP = 5.0, 5.0
# They go with each part, so that a project leaves the builder's own printer and filament alone.
_SETTINGS = {
    "layer_height": PRINTED["layer"],
    "perimeters": 2,
    "top_solid_layers": 4,
    "bottom_solid_layers": 3,
    "support_material": 0,
    "fill_density": "10%",
    "fill_pattern": "rectilinear",
}
_SOLID = {"perimeters": 5, "fill_density": "100%"}
_SCHEMAS = "http://schemas.openxmlformats.org/package/2006/"
_MODEL = "3D/3dmodel.model"


class Laid(NamedTuple):
    part: str
    at: Point  # of its middle, from the bed's corner


class Pocket(NamedTuple):
    part: str
    at: Point
    width: float
    floor: float
    roof: float


def lay_out(plate: Plate, meshes: Meshes) -> list[Laid]:
    """Each part goes as near to the front, and then to the left, as there is room."""
    boxes: list[tuple[float, float, float, float]] = []
    for part in plate.parts:
        wide, long = meshes[part].extents[:2]
        xs, ys = ([_MARGIN, *(box[axis] + _GAP for box in boxes)] for axis in (2, 3))
        for y, x in sorted(product(ys, xs)):
            free = all(
                x >= c + _GAP or y >= d + _GAP or x + wide + _GAP <= a or y + long + _GAP <= b
                for a, b, c, d in boxes
            )
            if free and max(x + wide, y + long) <= PRINTED["bed"] - _MARGIN:
                boxes.append((x, y, x + wide, y + long))
                break
        else:
            raise ValueError(f"plate {plate.name} has no room for {part}")
    spare = [(PRINTED["bed"] - _MARGIN - max(box[axis] for box in boxes)) / 2 for axis in (2, 3)]
    return [
        Laid(part, (round((a + c) / 2 + spare[0], 2), round((b + d) / 2 + spare[1], 2)))
        for part, (a, b, c, d) in zip(plate.parts, boxes, strict=True)
    ]


def pockets_of(laid: list[Laid], meshes: Meshes) -> Iterator[Pocket]:
    for part, at in laid:
        for pocket in pockets(meshes[part]):
            (x, y), (floor, roof) = pocket.center_mass[:2] + at, pocket.bounds[:, 2].round(2)
            yield Pocket(part, (x, y), clear_width(pocket), floor, roof)


def pauses(laid: list[Laid], meshes: Meshes) -> list[float]:
    """The heights at which a pocket is about to be roofed over."""
    return sorted({float(pocket.roof) for pocket in pockets_of(laid, meshes)})


def _object(number: int, name: str, mesh: trimesh.Trimesh) -> str:
    points = "".join(
        f'<vertex x="{x:g}" y="{y:g}" z="{z:g}"/>' for x, y, z in np.round(mesh.vertices, 3)
    )
    faces = "".join(f'<triangle v1="{a}" v2="{b}" v3="{c}"/>' for a, b, c in mesh.faces)
    body = f"<mesh><vertices>{points}</vertices><triangles>{faces}</triangles></mesh>"
    return f'<object id="{number}" name="{name}" type="model">{body}</object>'


def _settings(number: int, name: str, mesh: trimesh.Trimesh) -> str:
    chosen = {"name": name} | _SETTINGS | (_SOLID if CATALOGUE[name].solid else {})
    keys = "".join(f'<metadata type="object" key="{k}" value="{v}"/>' for k, v in chosen.items())
    volume = f'<volume firstid="0" lastid="{len(mesh.faces) - 1}"/>'
    return f'<object id="{number}">{keys}{volume}</object>'


def write(path: Path, laid: list[Laid], meshes: Meshes, heights: list[float]) -> None:
    """PrusaSlicer pauses before the layer that it is told, so that is the one above each height."""
    numbers = {part: n for n, part in enumerate(dict.fromkeys(one.part for one in laid), 1)}
    objects = "".join(_object(n, part, meshes[part]) for part, n in numbers.items())
    items = "".join(
        f'<item objectid="{numbers[part]}" transform="1 0 0 0 1 0 0 0 1 {x} {y} 0"/>'
        for part, (x, y) in laid
    )
    stops = "".join(
        f'<code print_z="{height + PRINTED["layer"]:.1f}" type="1" extruder="1" color="" '
        'extra="Put in what the guide lists" gcode="M601"/>'
        for height in heights
    )
    settings = "".join(_settings(n, part, meshes[part]) for part, n in numbers.items())
    files = {
        "[Content_Types].xml": f'<Types xmlns="{_SCHEMAS}content-types"><Default Extension="rels" '
        'ContentType="application/vnd.openxmlformats-package.relationships+xml"/><Default '
        'Extension="model" ContentType="application/vnd.ms-package.3dmanufacturing-3dmodel+xml"/>'
        "</Types>",
        "_rels/.rels": f'<Relationships xmlns="{_SCHEMAS}relationships"><Relationship Id="rel-1" '
        f'Target="/{_MODEL}" Type="http://schemas.microsoft.com/3dmanufacturing/2013/01/3dmodel"/>'
        "</Relationships>",
        _MODEL: '<model unit="millimeter" '
        'xmlns="http://schemas.microsoft.com/3dmanufacturing/core/2015/02">'
        f"<resources>{objects}</resources><build>{items}</build></model>",
        "Metadata/Slic3r_PE_model.config": f"<config>{settings}</config>",
        "Metadata/Prusa_Slicer_custom_gcode_per_print_z.xml": "<custom_gcodes_per_print_z>"
        f'{stops}<mode value="SingleExtruder"/></custom_gcodes_per_print_z>',
    }
    path.parent.mkdir(parents=True, exist_ok=True)
    with ZipFile(path, "w") as archive:
        for name, text in files.items():
            archive.writestr(
                ZipInfo(name), '<?xml version="1.0" encoding="UTF-8"?>\n' + text, ZIP_DEFLATED, 9
            )
