"""Spoils the printed parts, to show that each check can fail.

It needs the CAD tools, so `make hardware` runs it and `make test` does not collect it.
"""

import struct
from itertools import combinations

import numpy as np
import pytest
import trimesh
from build123d import import_step

from kit.dimensions import BOARD, CELLS, ENVELOPE, PRINTED, light_places
from kit.plates import PLATES, Plate
from kit.printed import fits, meshes, printable, project, resting, slicer
from kit.printed.assembly import put
from kit.printed.catalogue import CATALOGUE
from kit.printed.meshes import column, slab, surface


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("printed")


@pytest.fixture(scope="module")
def exported(folder):
    return {name: meshes.export(name, entry, folder) for name, entry in CATALOGUE.items()}


@pytest.fixture(scope="module")
def parts(exported):
    return {name: meshes.solid(drawn) for name, (_, drawn) in exported.items()}


def torn(body):
    mesh = surface(body)
    return trimesh.Trimesh(mesh.vertices, mesh.faces[1:])


BLOCK = slab(20, 20, 0, 10)
UNPRINTABLE = {
    "not watertight": torn(BLOCK),
    "in 2 pieces": surface(BLOCK + put(BLOCK, (30, 0))),
    "1 closed pockets": surface(BLOCK - slab(4, 4, 2, 6)),
    "the bed is 220": surface(slab(221, 20, 0, 10)),
    "0.30 mm thick": surface(BLOCK + slab(0.3, 2, 10, 11)),
    "thinner than 0.8": surface(BLOCK - slab(18.8, 18.8, 2, 11)),
    "needs support at [": surface(BLOCK + slab(30, 20, 10, 12)),
    "needs support": surface(slab(60, 20, 0, 10) - slab(45, 30, -1, 5)),
}


@pytest.mark.parametrize("words", UNPRINTABLE)
def test_an_unprintable_mesh_is_refused(words):
    assert printable.faults(surface(BLOCK), 0) == []
    assert any(words in fault for fault in printable.faults(UNPRINTABLE[words], 0))


def wider(share):
    return lambda body: body.scale((share, share, 1))


def plus(lump):
    return lambda body: body + lump


def ring(inner, outer, low, high, at=(0, 0)):
    return column(2 * outer, low, high, at) - column(2 * inner, low - 1, high + 1, at)


SPOILED = [
    (fits.tubes_nest, "tube-3", wider(1.03), "rubs"),
    (fits.tubes_nest, "tube-4", lambda body: body.scale((1, 1, 0.85)), "gripped"),
    (fits.grooves_centre, "tube-1", wider(0.98), "does not seat"),
    (fits.grooves_centre, "tube-4", wider(0.95), "can move"),
    (fits.grooves_centre, "any4-short-square-solid", plus(column(30, 0, 1.5)), "does not seat"),
    (fits.tubes_slide_home, "tube-2", plus(ring(12.5, 16.3, -0.4, 2)), "tube-2 rests on a ridge"),
    (fits.tubes_slide_home, "tile-A", plus(ring(12, 12.4, -1, 1.8, CELLS[0])), "tube-3 rests"),
    (
        fits.tubes_slide_home,
        "tile-A",
        lambda body: body - ring(20, 26, -0.4, 3, CELLS[0]),
        "tube-1",
    ),
    (fits.magnets_in_place, "tube-2", lambda body: put(body, lift=0.2), "no pocket"),
    (fits.magnets_in_place, "tile-A", plus(column(9, 6, 10)), "no pocket"),
    (fits.tiles_turn, "tile-A", wider(1.006), "another tile"),
    (fits.tiles_turn, "any4-tall-square-solid", plus(slab(34, 34, 20, 30)), "another tile"),
    (fits.tiles_turn, "tile-A", plus(column(3, -1.7, 0, (20, 0))), "circuit's parts"),
    (fits.tiles_turn, "base-A", plus(column(2, -3, -1, (50, 52))), "strikes base"),
    (fits.tiles_turn, "pad-lid", plus(slab(4, 10, -2, 2, (-46, 0))), "strikes pad-lid"),
    (fits.tiles_turn, "base-A", plus(column(6.4, -5, 2)), "binds"),
    (fits.tiles_turn, "tile-A", lambda body: body - column(6.6, -2, 5.4), "more play"),
    (fits.tiles_turn, "base-A", plus(column(3, -12, -3, (72, 32))), "spring strikes"),
    (fits.tiles_turn, "cover-far", plus(column(8, -1, 2, (-4, 108))), "its cover"),
    (fits.detents_seat, "tile-A", lambda body: put(body, turn=2), "no notch"),
    (fits.detents_seat, "tile-A", wider(0.98), "loose"),
    (fits.sensors_under_sockets, "tile-A", lambda body: put(body, turn=0.5), "no socket"),
    (
        fits.lights_under_windows,
        "tile-A",
        plus(column(6, 0, 1, light_places(CELLS[2])[1])),
        "hides",
    ),
    (fits.lights_under_windows, "shelf-far", lambda body: put(body, (0, 2)), "hides"),
    (fits.lights_under_windows, "pad-lid", lambda body: put(body, (2, 0)), "hides"),
    (fits.parts_fit, "key", wider(1.1), "overlaps key"),
    (fits.parts_fit, "base-A", plus(column(4, -18, -10, (0, -36))), "plug"),
    (fits.parts_fit, "base-A", plus(slab(40, 2, -20, -4, (0, -74))), "blocks cable A"),
]


@pytest.mark.parametrize(("check", "name", "spoil", "words"), SPOILED)
def test_a_spoiled_part_is_noticed(parts, check, name, spoil, words):
    assert any(words in fault for fault in check(parts | {name: spoil(parts[name])}))


@pytest.mark.parametrize(
    ("check", "table", "key", "value", "words"),
    [
        (fits.detents_seat, PRINTED["spring"], "height", 3.0, "of drag"),
        (fits.detents_seat, PRINTED["spring"], "thickness", 4.0, "strained"),
        (fits.detents_seat, BOARD, "detent_reach", 8.0, "reaches only"),
        (fits.sensors_under_sockets, ENVELOPE, "cell_sensors", [[38, 38.5]], "no socket"),
        (fits.sensors_under_sockets, ENVELOPE, "hub_sensors", [[9, 0], [0, 9]], "hub sensor"),
    ],
)
def test_a_wrong_dimension_is_noticed(parts, monkeypatch, check, table, key, value, words):
    monkeypatch.setitem(table, key, value)
    assert any(words in fault for fault in check(parts))


def test_every_check_is_shown_to_fail():
    assert {check for check, *_ in SPOILED} == set(fits.CHECKS)


def test_a_size_4_that_does_not_slide_topples_but_a_short_one_would_stay(parts, monkeypatch):
    monkeypatch.setitem(PRINTED["plastic"], "friction", 0.3)
    tile, tube = surface(parts["tile-A"]), parts["tube-4"]
    assert list(resting.places(tile, CELLS[0], surface(tube))) == []
    assert 3.0 in resting.places(tile, CELLS[0], surface(tube ^ column(20, -1, 20)))


def test_stl_files_are_binary_and_step_files_hold_the_same_solid(folder, exported):
    for name in ("tile-A", "tube-3", "panel-lid"):
        data = (folder / "stl" / f"{name}.stl").read_bytes()
        assert len(data) == 84 + 50 * struct.unpack_from("<I", data, 80)[0]
        volume = import_step(folder / "step" / f"{name}.step").volume
        assert volume == pytest.approx(exported[name][0].volume, rel=0.005)


@pytest.mark.parametrize(
    ("heights", "higher", "words"),
    [
        ([4.0], 0, None),
        ([], 0, "no pause"),
        ([4.2], 0, "no pause"),
        ([4.2], 0.2, "closed before"),
        ([3.8], -0.2, "stays open"),
    ],
)
def test_a_pause_that_misses_its_pocket_is_noticed(folder, exported, heights, higher, words):
    on_bed = {"tube-3": exported["tube-3"][0]}
    laid = project.lay_out(Plate("one", 1, "pla_red", ("tube-3",)), on_bed)
    project.write(folder / "one.3mf", laid, on_bed, heights)
    pockets = [p._replace(roof=round(p.roof + higher, 2)) for p in project.pockets_of(laid, on_bed)]
    faults = list(slicer.missed_pockets(slicer.sliced(folder / "one.3mf"), pockets))
    assert [words in fault for fault in faults] == [True] * 4 * bool(words)


def test_the_parts_of_a_plate_keep_5_mm_apart(exported):
    on_bed = {name: mesh for name, (mesh, _) in exported.items()}
    for plate in PLATES:
        for one, other in combinations(project.lay_out(plate, on_bed), 2):
            halves = (on_bed[one.part].extents + on_bed[other.part].extents)[:2] / 2
            assert max(np.abs(np.subtract(one.at, other.at)) - halves) > 4.9, plate.name


def test_a_mesh_that_the_slicer_repairs_is_noticed(folder):
    whole = surface(BLOCK)
    sliver = trimesh.Trimesh(whole.vertices, [*whole.faces, [0, 0, 1]], process=False)
    for name, mesh, mended in (
        ("whole", whole, False),
        ("sliver", sliver, True),
        ("torn", torn(BLOCK), True),
    ):
        mesh.export(folder / f"{name}.stl")
        assert any(slicer.repairs(folder / f"{name}.stl")) == mended, name
