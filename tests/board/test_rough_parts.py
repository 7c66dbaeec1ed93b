"""Noise, weak and strong magnets, zeros that move, and tubes that do not seat."""

import json

import pytest

from fourfold.cli.main import main
from fourfold.virtual import provision
from fourfold_board.sensing.levels import Levels
from fourfold_board.sensing.table import Table
from fourfold_board.storage import journal
from tests.soak.clumsy import truth_of_cell
from tests.soak.game import Memory

OPENING = "4b2/A+ 3b2/B+"
EVERY_SIZE = "1a1/A+ 1a2/B+ 2a1/A+ 2b1/B+ 3c1/A+ 3a1/C+ 4d2/D+ 4d4/B-"


@pytest.fixture
def scene(stage):
    return stage("new quest basic human").play(OPENING)


def quiet(scene):
    return (scene["open"], scene["problem"], scene["question"]) == (None, None, None)


@pytest.mark.parametrize(
    "parts", [(60, 1), (22, 0.7), (22, 1.2), (60, 0.7), (140, 1), (0, 1)], ids=str
)
@pytest.mark.short("(22, 1.2)", "(60, 0.7)", "(140, 1)")
def test_every_size_is_read_with_noise_and_with_weak_or_strong_magnets(stage, parts):
    noise, magnets = parts
    scene = stage("new quest basic human", rough=True, noise=noise, magnets=magnets).play(
        EVERY_SIZE
    )
    slow = scene["rest_ms"] > 400
    assert slow == (noise == 140) == any("let each piece rest" in f for f in scene["faults"])
    scene.do("new any4 medium human", "follow").play("TLRH a1 SDQF b2")


@pytest.mark.parametrize("noise", [30, 45, 60])
@pytest.mark.short("60")
def test_a_slow_turn_under_heavy_stacks_makes_no_tube_on_a_noisy_board(stage, noise):
    """With the most noise, about one such turn in twenty draws a question."""
    asked = 0
    for seed in range(noise, noise + 3):
        scene = stage("new quest basic human", rough=True, noise=noise, seed=seed)
        scene.play("4a1/A+ 3a1/A+ 4b2/A+ 4a2/A+")
        for put in ("K2 c1", "R2 c2", "K2 d2", "R2 d1", "K3 c3", "R3 c4"):
            scene.do(f"put {put}", "turn D +45 2500 !", "turn D +45 2500")
            if scene["question"]:
                asked += 1
                color = "black" if put[0] == "K" else "red"
                scene.pick(f"{color} {put[1]} on {put[3:]}, D clockwise")
            if scene["question"]:
                scene.pick(truth_of_cell(scene["question"], scene.world))
            assert (scene["moves"].endswith(f"{put[1]}{put[3:]}/D+"), quiet(scene)) == (True, True)
    assert asked <= 2  # of 18


@pytest.mark.parametrize(("size", "seed"), [(1, 8), (4, 0)])
def test_a_tube_rides_its_own_tile_unquestioned_on_a_noisy_board(stage, size, seed):
    """The hub's average sees a turn late, and one scan's noise can be half of a size 1."""
    scene = stage("new quest basic human", rough=True, noise=60, magnets=0.7, seed=seed)
    for _ in range(10):
        assert scene.do(f"put K{size} b2", "turn D +90")["moves"] == f"{size}b2/D+"
        assert scene.do("turn D -90", f"take K{size} b2")["moves"] == ""


def test_a_weak_tube_is_believed_when_it_is_put_back_as_the_guide_asks(stage):
    scene = stage("new quest basic human", rough=True, noise=60, magnets=0.6, seed=1)
    scene.play("1d3/A+").do("put R3 a1", "turn B +90 &", "wait 60", "take K1 d3", "wait 1500")
    assert scene["steps"] == ["put K1 c3"]
    assert (scene.do("put K1 c3")["moves"], scene["problem"]) == ("1d3/A+ 3a1/B+", None)


def test_a_shift_of_every_zero_by_a_size_3_is_absorbed_by_sensors_that_differ(stage):
    scene = stage("new quest basic human", rough=True, seed=121000).play(OPENING)
    scene.do("powercut !", "drift 2200", "wait 1500").play(OPENING + " 1d1/C+")


def test_sizes_that_differ_from_the_kits_are_learned(stage, monkeypatch):
    real = "fourfold.virtual.chips.hall.Hall._strength"
    monkeypatch.setattr(real, lambda _, name, n: {"1": 1.2, "2": 0.9, "3": 1.3}.get(name[-1], 1))
    stage("new quest basic human", rough=True).play(EVERY_SIZE)


@pytest.mark.parametrize("ut", [120, 250, -300])
@pytest.mark.parametrize("cut", [[], ["powercut !"]], ids=["in play", "while off"])
@pytest.mark.short("in play-120", "in play--300", "while off-250")
def test_a_shift_of_every_zero_is_absorbed_in_silence(scene, cut, ut):
    assert quiet(scene.do(*cut, f"drift {ut}", "wait 1500"))
    scene.play(OPENING + " 1c1/A+ 1d2/D+")


@pytest.mark.parametrize("cell", ["c2", "b2"], ids=["empty", "under a stack"])
@pytest.mark.parametrize(
    "lines", ["drift 300 {}", "powercut !; drift 300 {}", "powercut !; drift -300 {}"]
)
def test_one_zero_that_moves_is_absorbed_in_silence(scene, cell, lines):
    assert quiet(scene.do(*lines.format(cell).split("; "), "wait 1500"))
    scene.play(OPENING + " 1c2/C+ 1b2/D+ 2a1/C+ 2d4/D+")


@pytest.mark.parametrize(("cell", "truth"), [("c2", "nothing"), ("b2", "red 3, black 4")])
def test_a_zero_that_moves_as_far_as_a_tube_is_asked_about_and_then_taken(scene, cell, truth):
    scene.do("powercut !", f"drift 650 {cell}", "wait 1500")
    assert (scene["open"], scene["question"]["text"]) == (None, f"What is on {cell}?")
    assert quiet(scene.pick(truth))
    scene.play(OPENING + " 1c2/C+ 1b2/C+ 2a1/D+ 2d4/D+")


def test_a_size_1_that_lands_during_a_pause_of_the_loop_is_not_doubted(stage):
    scene = stage("new quest basic human", noise=0)
    for ms in range(300, 440, 10):
        scene.do("put K1 d2 &", f"wait {ms} !").board._clock.charge(150_000)
        assert (scene.do("wait 1000")["question"], ms) == (None, ms)
        scene.do("take K1 d2")


def test_a_size_1_that_was_set_down_while_the_power_was_off_is_asked_about(scene):
    scene.do("powercut !", "put K1 c2", "wait 1000").pick("black 1").do("turn A +90")
    assert scene["moves"] == OPENING + " 1c2/A+"


def test_a_zero_that_nearly_hides_a_weak_size_1_while_the_power_is_off_is_absorbed(stage):
    scene = stage("new quest basic human", magnets=0.7).play(OPENING + " 1d1/A+")
    assert quiet(scene.do("powercut !", "drift -300 d1", "wait 1500"))
    scene.play(OPENING + " 1d1/A+ 2a1/C+ 1d1/C+ 2c2/C+")


@pytest.mark.parametrize("cell", ["c2", "b2"], ids=["empty", "under a stack"])
def test_small_moves_of_a_zero_while_the_power_is_off_do_not_add_up(scene, cell):
    for _ in range(3):
        assert quiet(scene.do("powercut !", f"drift 70 {cell}", "wait 2000"))
    scene.play(OPENING + " 2d4/D+ 2d3/C+")


def test_a_zero_that_crept_far_under_a_stack_is_taken_once_the_cell_is_empty(stage):
    scene = stage("new quest basic human", noise=0).play("1a1/C+ 3b2/C+")
    scene.do("drift -68 b2", "wait 40000", "drift -68 b2", "wait 40000")
    scene.play("1a1/C+ 3b2/C+ 2d4/D+").do("wait 40000")
    assert quiet(scene.play("1a1/C+ 3b2/C+ 2d4/D+ 2d3/D+"))
    assert scene.world.snapshot()["cells"]["b2"] == ["K1"]


@pytest.mark.parametrize("seed", range(3))
def test_a_noisy_board_absorbs_a_shift_of_every_zero_too(stage, seed):
    scene = stage("new quest basic human", noise=60, magnets=0.7, seed=seed).play(OPENING)
    assert quiet(scene.do("powercut !", "drift 220", "wait 2500"))


def test_a_moved_zero_and_a_turn_make_no_move(scene):
    assert scene.do("drift 300 c2", "wait 1500", "turn A +90")["moves"] == OPENING


def test_the_table_is_right_takes_the_zero_and_keeps_no_phantom(scene):
    scene.do("drift 570 c2", "wait 1500").vouch()
    assert quiet(scene)
    scene.play(OPENING + " 3d4/C+ 1c2/C+")


def test_a_passing_magnet_leaves_no_trace(scene):
    assert quiet(scene.do("drift 200 c2", "wait 3000", "drift -200 c2", "wait 1500"))
    scene.play(OPENING + " 1c2/C+")


def test_the_zeros_are_taken_again_at_each_empty_table(stage):
    scene = stage("new quest basic human")
    for _ in range(4):
        scene.do("drift 65 c2", "new quest basic human", "wait 2000")
    scene.play("2a1/A+ 1c2/A+")


@pytest.mark.parametrize("tube", ["K1", "K2", "K3", "K4"])
@pytest.mark.parametrize("mm", [1, 2])
@pytest.mark.short("2-K1", "2-K2", "2-K3", "2-K4")
def test_a_tube_that_sits_high_is_its_own_size_and_may_settle_later(stage, tube, mm):
    scene = stage("new quest basic human", f"put {tube} d1 !", rough=True)
    scene.lodge(tube, mm).do("wait 500", "turn A +90").play(f"{tube[1]}d1/A+ 2a4/C+")
    assert quiet(scene.lodge(tube, 0).do("wait 1500"))
    scene.play(f"{tube[1]}d1/A+ 2a4/C+ 2b1/A+ {int(tube[1]) % 4 + 1}c1/C+")


def test_a_tube_that_was_held_up_through_its_turn_has_its_size_put_right(scene):
    assert scene.do("hover K4 d1 5", "turn A +90")["moves"] == OPENING + " 3d1/A+"
    scene.do("put K4 d1").pick("black 4").pick("black 4 on d1, A clockwise")
    scene.play(OPENING + " 4d1/A+ 3d1/C+")


def test_a_calibration_with_no_learned_levels_asks_and_never_guesses(stage):
    book = journal.Journal(Memory(stage().board.memory))
    memory = provision.image({key: book.get(key) for key in (journal.CALIBRATION, journal.TAGS)})
    scene = stage("new quest basic human", "put K2 b2", memory=memory)
    assert "Check the pieces" in scene["faults"][0]
    assert scene.pick("black 2").do("turn A +90")["moves"] == "2b2/A+"


def test_the_levels_as_version_1_keeps_them_are_read_and_a_newer_note_is_refused():
    levels = Levels.unpack(bytes.fromhex("01b500bc01d203d908"))
    assert [levels.usual(1 << size) for size in range(4)] == [180, 443, 977, 2264]
    assert (set(levels.code[:16]), Levels.unpack(levels.pack()).tubes) == ({1, 16}, levels.tubes)
    with pytest.raises(ValueError, match="newer"):
        Levels.unpack(b"\3" + levels.pack()[1:])


def test_sim_takes_the_parts_and_refuses_impossible_ones(tmp_path, capsys):
    script = tmp_path / "script"
    script.write_text("new quest basic human\ndrift -40 c2\nput K1 b2\nturn A +90\nlook")
    sim = ["sim", str(script), "--no-host"]
    assert main([*sim, "--noise", "120", "--magnets", "0.8"]) == 0
    look = json.loads(capsys.readouterr().out)
    assert (look["moves"], look["rest_ms"] > 400) == ("1b2/A+", True)
    for words in (["--noise", "-1"], ["--noise", "nan"], ["--magnets", "0"]):
        assert (main([*sim, *words]), "must be from" in capsys.readouterr().err) == (2, True)


WEAK = {"noise": 60, "magnets": 0.7, "rough": True}


@pytest.mark.parametrize("first", ["K3", "K4"])
@pytest.mark.parametrize("seed", range(2))
def test_a_size_1_that_joins_the_moves_tube_is_never_taken_for_it_settling(stage, first, seed):
    scene = stage("new quest basic human", seed=seed, **WEAK)
    scene.do(f"put {first} b2 !", "hover K1 b2 9 !", "wait 300", "put K1 b2 !", "wait 400")
    assert (scene.do("turn C +90")["moves"], bool(scene["problem"])) == ("", True)


def test_a_tube_that_may_be_another_settling_is_asked_about_at_the_turn(stage):
    scene = stage("new quest basic human", noise=0).do("put K4 b2 !").lodge("K4", 1.2)
    scene.do("wait 1000", "turn A +90", "put R1 d4", "turn A +90")
    scene.do("put K1 b2 &", "wait 310 !").board._clock.charge(150_000)  # its coming is not felt
    assert quiet(scene.do("wait 1000"))
    scene.do("turn A +90").pick("black 1 on b2, A clockwise")
    assert (scene["moves"], scene["problem"]) == ("4b2/A+ 1d4/A+ 1b2/A+", None)


def test_the_doubt_in_a_zero_outlives_the_power_and_a_newer_note_is_passed_over():
    table, again = Table(Levels()), Table(Levels())
    table.cells.doubts[3] = 170
    again.unpack(b"\6" + table.pack()[1:])
    assert again.cells.doubts[3] != 170
    again.unpack(table.pack())
    assert again.cells.doubts == table.cells.doubts
