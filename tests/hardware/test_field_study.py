"""A short run of the field study, and the firmware and virtual board held against it."""

import itertools

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fourfold.virtual.chips import field
from fourfold_board.sensing import bands
from kit.dimensions import BOARD, HUB, TOLERANCES
from kit.study import forces, magnets, margins, trials
from kit.study.board import Dice, draw_pieces


@pytest.fixture(scope="module")
def study():
    return trials.run(boards=18, seed=5)


def faults(study):
    return " ".join(margins.faults(margins.measure(study)))


def test_the_firmware_reads_the_study_rightly(study):
    assert faults(study) == ""


def test_the_study_covers_every_tube_onto_every_stack_and_every_angle(study):
    assert len(set(trials.TUBE_CASES)) == 8 * 3**3
    assert len(study.tube_steps) == 18 * len(trials.TUBE_CASES)
    assert len(study.any4_steps) == 18 * 16
    assert set(study.angles.astype(int)) == set(range(360))


@pytest.mark.parametrize(
    ("name", "value", "words"),
    [
        ("STEP_UT", (240, *bands.STEP_UT[1:]), "takes size1 to be 240"),
        ("BANDS", (*bands.BANDS[:2], (600, 600, 1800), bands.BANDS[3]), "read wrongly"),
        ("BANDS", (*bands.BANDS[:2], (765, 1100, 1800), bands.BANDS[3]), "doubtful"),
        ("ANY4_LEAST_UT", 4200, "read wrongly"),
        ("SAME_UT", 40, "stir another cell"),
        ("SEATED", 20, "askew"),
        ("carry_tolerance", lambda level: 150, "false alarm"),
        ("carry_tolerance", lambda level: 900, "misses lost tubes"),
    ],
)
def test_a_threshold_that_disagrees_with_the_magnets_fails(study, monkeypatch, name, value, words):
    monkeypatch.setattr(bands, name, value)
    assert words in faults(study)


@pytest.mark.parametrize(
    ("name", "value", "words"),
    [
        ("magnet_strength", 0.5, "read wrongly"),
        ("depth", 1.0, "false alarm"),
        ("bearing_play", 0.6, "angles"),
    ],
)
def test_looser_parts_fail_the_study(monkeypatch, name, value, words):
    monkeypatch.setitem(TOLERANCES, name, value)
    assert words in faults(trials.run(boards=6, seed=5))


def test_magnets_do_not_push_nested_tubes_about_but_would_move_lighter_ones():
    pushes = forces.pushes()
    assert list(margins.pushed_about(pushes)) == []
    hollow = [push._replace(weight=push.weight / 2) for push in pushes]
    assert "move size 2" in " ".join(margins.pushed_about(hollow))


@pytest.mark.parametrize("kind", magnets.KINDS)
def test_the_virtual_board_has_the_fields_of_the_study(kind):
    for dx, lift in itertools.product((0, 1, 6, 10, 14.4, 19, 40, 76), (-0.3, 0, 3, 30)):
        wanted = magnets.piece_field(kind, dx, -dx / 3, lift)
        assert field.piece_field(kind, dx, -dx / 3, lift) == pytest.approx(wanted, rel=0.01, abs=2)


def test_the_virtual_hub_has_the_field_of_the_study():
    peak = magnets.hub_peak()
    for sensor, bearing in enumerate(HUB["sensor_bearings"]):
        assert field.hub_field(bearing, sensor) == pytest.approx(peak, rel=0.01)
        assert field.hub_field(bearing + 60, sensor) == pytest.approx(peak / 2, rel=0.01)


@pytest.mark.parametrize("kind", magnets.KINDS)
def test_the_tables_of_the_study_give_magpylibs_field_for_leaning_magnets(kind):
    discs = draw_pieces(Dice(1), kind, np.ones((1, 1)), np.array([0.7 + 0.2j]))
    sensors, depth = np.array([0, 40 + 20j]), BOARD["sensor_depth"]
    wanted = np.zeros(2)
    for at, height, up, level in zip(
        discs.places[0], discs.heights[0], discs.upright[0], discs.level[0], strict=True
    ):
        disc = magnets.disc(discs.shape, (level.real, level.imag, up))
        disc.position = np.array([at.real, at.imag, height]) / 1000
        wanted += (
            1e6 * disc.getB([np.array([s.real, s.imag, -depth]) / 1000 for s in sensors])[:, 2]
        )
    assert discs.field(sensors, np.full(2, depth))[0] == pytest.approx(wanted, rel=0.002)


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
