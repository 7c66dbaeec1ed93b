"""A short run of the field study, and the firmware and virtual board held against it."""

import itertools

import magpylib
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.spatial.transform import Rotation

from fourfold.virtual.chips import field
from fourfold_board.sensing import bands
from fourfold_games.any4 import PIECES
from kit import plates
from kit.dimensions import BOARD, HUB, RINGS, SENSOR, SHAPES, TOLERANCES, TUBES, WORLD
from kit.study import forces, magnets, margins, trials
from kit.study.board import Dice, draw_pieces

BOARDS = 12


@pytest.fixture(scope="module")
def study():
    return trials.run(BOARDS, seed=5)


def faults(study):
    return " ".join(margins.faults(margins.measure(study)))


def test_the_firmware_reads_the_study_rightly(study):
    assert faults(study) == ""


def test_the_study_covers_every_tube_onto_every_stack_every_pair_and_every_angle(study):
    assert len(set(trials.TUBE_CASES)) == 8 * 3**3
    assert len(study.tube_steps) == len(study.high_steps) == BOARDS * len(trials.TUBE_CASES)
    assert margins.measure(study).unnoticed.of == BOARDS * 240 * trials.SEATINGS
    assert set(study.angles.astype(int)) == set(range(360))


def test_no_tube_up_to_2_mm_high_comes_near_another_size_with_each_a_tenth_out():
    for kind, larger in itertools.pairwise(TUBES):
        own, theirs = (
            [field.piece_field(k, lift=lift) for lift in np.linspace(0, 2, 9)]
            for k in (kind, larger)
        )
        assert 0.9 * min(theirs) > 1.35 * 1.1 * max(own)


def test_no_two_any4_shapes_come_near_each_other_with_each_a_tenth_out():
    assert set(SHAPES) == {field.kind_of(piece) for piece in PIECES}
    for shape, stronger in itertools.pairwise(SHAPES):
        assert 0.9 * field.piece_field(stronger) > 1.1 * 1.1 * field.piece_field(shape)
        assert sum(a != b for a, b in zip(shape, stronger, strict=True)) >= 2


def test_each_printed_piece_has_the_magnets_of_its_virtual_one():
    for piece in PIECES:
        assert plates.KIND_OF[plates.shape_of(piece)] == field.kind_of(piece)


@pytest.mark.parametrize(
    ("holder", "name", "value", "words"),
    [
        (bands, "STEP_UT", (600, *bands.STEP_UT[1:]), "takes size1 to be 600"),
        (bands, "BANDS", (*bands.BANDS[:2], (1100, 1100, 2750), bands.BANDS[3]), "read wrongly"),
        (bands, "BANDS", (*bands.BANDS[:2], (1490, 2000, 2750), bands.BANDS[3]), "doubtful"),
        (bands, "ANY4_LEAST_UT", 1200, "read wrongly"),
        (bands, "SAME_UT", 40, "stir another cell"),
        (bands, "SEATED", 20, "askew"),
        (bands, "carry_tolerance", lambda level: 150, "false alarm"),
        (bands, "carry_tolerance", lambda level: 900, "misses lost tubes"),
        (margins, "DEVIATIONS", 1.5, "right Any4 pieces are questioned"),
        (margins, "DEVIATIONS", 25, "wrong Any4 pieces are not noticed"),
    ],
)
def test_a_threshold_that_disagrees_with_the_magnets_fails(
    study, monkeypatch, holder, name, value, words
):
    monkeypatch.setattr(holder, name, value)
    assert words in faults(study)


@pytest.mark.parametrize(
    ("table", "name", "value", "words"),
    [
        (TOLERANCES, "magnet_strength", 0.5, "sizes 1 and 2 overlap"),
        (WORLD, "high", [0.0, 5.0], "sizes 3 and 4 overlap"),
        (TOLERANCES, "depth", 1.5, "false alarm"),
        (TOLERANCES, "bearing_play", 0.6, "angles"),
    ],
)
def test_looser_parts_fail_the_study(monkeypatch, table, name, value, words):
    monkeypatch.setitem(table, name, value)
    assert words in faults(trials.run(boards=2, seed=5))


def test_a_magnet_beyond_the_tables_is_refused(monkeypatch):
    monkeypatch.setitem(WORLD, "high", [20.0, 30.0])
    with pytest.raises(ValueError, match="tables reach"):
        trials.run(boards=1, seed=5)


def test_a_sensor_with_less_range_fails_the_study(study, monkeypatch):
    monkeypatch.setitem(SENSOR, "range_mt", 20.0)
    assert "beyond its range" in faults(study)


def test_magnets_do_not_push_nested_tubes_about_but_would_move_lighter_ones():
    pushes = forces.pushes()
    assert list(margins.pushed_about(pushes)) == []
    hollow = [push._replace(weight=push.weight / 2) for push in pushes]
    assert "move size 2" in " ".join(margins.pushed_about(hollow))


@pytest.mark.parametrize(("kind", "other", "lift"), [("size2", "size3", 1), ("size4", "size3", 0)])
def test_the_forces_of_the_study_are_magpylibs(kind, other, lift):
    theirs = magnets.piece(other, 0.4, 0, lift)
    newtons, _ = magpylib.getFT(theirs, magnets.piece(kind).children, meshing=100)
    wanted = newtons.sum(axis=0) / 0.00981
    found = forces.force(kind, other, 0, np.array([[0.4, 0, lift]]))[0]
    assert np.linalg.norm(found - wanted) < 0.03 * np.linalg.norm(wanted)


@pytest.mark.parametrize("kind", RINGS)
def test_the_virtual_board_has_the_fields_of_the_study(kind):
    near = field.piece_field(kind) / 500
    for dx, lift in itertools.product((0, 1, 6, 10, 14.4, 19, 40, 76), (-0.3, 0, 3, 30)):
        wanted = pytest.approx(magnets.piece_field(kind, dx, -dx / 3, lift), rel=0.01, abs=near)
        assert field.piece_field(kind, dx, -dx / 3, lift) == wanted


def test_the_virtual_hub_has_the_field_of_the_study():
    peak = magnets.hub_peak()
    for sensor, bearing in enumerate(HUB["sensor_bearings"]):
        assert field.hub_field(bearing, sensor) == pytest.approx(peak, rel=0.01)
        assert field.hub_field(bearing + 60, sensor) == pytest.approx(peak / 2, rel=0.01)


@pytest.mark.parametrize("kind", RINGS)
def test_the_tables_of_the_study_give_magpylibs_field_for_leaning_magnets(kind):
    discs = draw_pieces(Dice(1), kind, np.ones((1, 1)), np.array([0.7 + 0.2j]))
    sensors, depth = np.array([0, 40 + 20j]), BOARD["sensor_depth"]
    wanted, lying = np.zeros(2), RINGS[kind]["lying"]
    for at, height, up, level in zip(
        discs.places[0], discs.heights[0], discs.upright[0], discs.level[0], strict=True
    ):
        turn = Rotation.from_euler("yz", (lying * np.pi / 2, np.angle(level)))
        disc = magnets.disc(discs.shape, turn.inv().apply((level.real, level.imag, up)))
        disc.position, disc.orientation = np.array([at.real, at.imag, height]) / 1000, turn
        wanted += (
            1e6 * disc.getB([np.array([s.real, s.imag, -depth]) / 1000 for s in sensors])[:, 2]
        )
    found = discs.field(sensors, np.full(2, depth))[0]
    assert found == pytest.approx(wanted, rel=0.01 if lying else 0.002)


def test_each_nominal_step_is_surely_its_size():
    assert [bands.classify(step) for step in bands.STEP_UT] == [(n, True) for n in (1, 2, 3, 4)]
    assert bands.classify(bands.SAME_UT - 1) == (0, True)
    assert not bands.classify(bands.ANY4_UT)[1]


@settings(derandomize=True)
@given(st.integers(0, 22_000), st.integers(0, 500))
def test_a_larger_step_is_never_a_wider_tube_and_color_does_not_matter(step, more):
    assert bands.classify(step) == bands.classify(-step)
    assert bands.classify(step + more)[0] >= bands.classify(step)[0]
    assert bands.carry_tolerance(-step - more) >= bands.carry_tolerance(step) >= bands.SAME_UT
