"""Noise, weak and strong magnets, zeros that move, and tubes that do not seat."""

import json

import pytest

from fourfold.cli.main import main
from fourfold_board.sensing.sizes import Sizes
from fourfold_board.storage import journal
from fourfold_games.quest import Quest
from tests.link.engines import Mute
from tests.soak.rests import Memory

OPENING = "4b2/A+ 3b2/B+"
EVERY_SIZE = "1a1/A+ 1a2/B+ 2a1/A+ 2b1/B+ 3c1/A+ 3a1/C+ 4d2/D+ 4d4/B-"


@pytest.fixture
def scene(stage):
    return stage("new quest basic human").play(OPENING)


def quiet(scene):
    return (scene["open"], scene["problem"], scene["question"]) == (None, None, None)


@pytest.mark.parametrize("parts", [(60, 1), (22, 0.7), (22, 1.2), (60, 0.7), (0, 1)], ids=str)
def test_every_size_is_read_with_noise_and_with_weak_or_strong_magnets(stage, parts):
    noise, magnets = parts
    scene = stage("new quest basic human", rough=True, noise=noise, magnets=magnets).play(
        EVERY_SIZE
    )
    slow = scene["rest_ms"] > 400
    assert slow == (noise == 60) == any("let each piece rest" in f for f in scene["faults"])
    scene.do("new any4 medium human", "follow").play("TLRH a1 SDQF b2")


@pytest.mark.parametrize("noise", [30, 45, 60])
def test_a_slow_turn_under_heavy_stacks_makes_no_tube_on_a_noisy_board(stage, noise):
    scene = stage("new quest basic human", rough=True, noise=noise, seed=noise)
    scene.play("4a1/A+ 3a1/A+ 4b2/A+ 4a2/A+")
    for put in ("K2 c1", "R2 c2", "K2 d2", "R2 d1", "K3 c3", "R3 c4"):
        scene.do(f"put {put}", "turn D +45 2500 !", "turn D +45 2500")
        assert (scene["moves"].endswith(f"{put[1]}{put[3:]}/D+"), quiet(scene)) == (True, True)


def test_sizes_that_differ_from_each_other_are_evened(stage, monkeypatch):
    real = "fourfold.virtual.chips.hall.Hall._strength"
    monkeypatch.setattr(real, lambda _, name, n: {"1": 1.4, "2": 0.75, "3": 1.4}.get(name[-1], 1))
    stage("new quest basic human", rough=True).play(EVERY_SIZE)


@pytest.mark.parametrize("ut", [120, 250, -300])
@pytest.mark.parametrize("cut", [[], ["powercut !"]], ids=["in play", "while off"])
def test_a_shift_of_every_zero_is_absorbed_in_silence(scene, cut, ut):
    assert quiet(scene.do(*cut, f"drift {ut}", "wait 1500"))
    scene.play(OPENING + " 1c1/A+ 1d2/D+")


@pytest.mark.parametrize("cell", ["c2", "b2"], ids=["empty", "under a stack"])
@pytest.mark.parametrize(
    "lines", ["drift 150 {}", "powercut !; drift 300 {}", "powercut !; drift -200 {}"]
)
def test_a_lone_weak_step_is_asked_about_and_the_answer_gives_the_zero(scene, cell, lines):
    scene.do(*lines.format(cell).split("; "), "wait 1500")
    assert (scene["open"], scene["question"]["text"]) == (None, f"Which one tube is new on {cell}?")
    assert quiet(scene.pick("none"))
    scene.play(OPENING + " 1c2/C+ 1b2/D+ 2a1/C+ 2d4/D+")


def test_a_size_1_that_lands_during_a_pause_of_the_loop_is_not_doubted(stage):
    scene = stage("new quest basic human", noise=0)
    for ms in range(300, 440, 10):
        scene.do("put K1 d2 &", f"wait {ms} !").board._clock.charge(150_000)
        assert (scene.do("wait 1000")["question"], ms) == (None, ms)
        scene.do("take K1 d2")


def test_a_size_1_that_was_set_down_while_the_power_was_off_is_asked_about(scene):
    scene.do("powercut !", "put K1 c2", "wait 1000").pick("black 1").do("turn A +90")
    assert scene["moves"] == OPENING + " 1c2/A+"


def test_a_zero_that_hides_a_size_1_while_the_power_is_off_is_taken_from_the_player(scene):
    scene.play(OPENING + " 1d1/A+").do("powercut !", "drift -226 d1", "wait 1500")
    assert scene["steps"] == ["put K1 d1"]
    assert quiet(scene.pick("yes"))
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


def test_what_barely_passed_for_a_tube_is_gone_when_most_of_it_is(stage):
    scene = stage("new quest basic human", noise=0).play(OPENING)
    assert not quiet(scene.do("drift 125 b2", "wait 1500"))
    assert quiet(scene.do("drift -85 b2", "wait 1500"))


def test_a_moved_zero_and_a_turn_make_no_move(scene):
    assert scene.do("drift 150 c2", "wait 1500", "turn A +90")["moves"] == OPENING


def test_the_table_is_right_takes_the_zero_and_keeps_no_phantom(scene):
    scene.do("drift 150 c2", "wait 1500").hands.menu("The table is right")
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


def test_a_zero_that_moved_during_any4_is_asked_about_when_tubes_come(stage):
    scene = stage("new any4 medium human", "drift 200 c2", "new quest basic human", "follow")
    assert quiet(scene.pick("none"))
    scene.play("2a1/A+ 1c2/A+")


@pytest.mark.parametrize(("tube", "mm", "seemed"), [("K3", 1, 2), ("K3", 2, 1), ("K4", 2, 3)])
def test_a_tube_that_settles_after_its_move_has_its_size_put_right(scene, tube, mm, seemed):
    scene.do(f"hover {tube} d1 {mm}", "turn A +90", "put R2 a4", "turn B +90")
    assert scene["moves"] == f"{OPENING} {seemed}d1/A+ 2a4/B+"
    scene.do(f"put {tube} d1").pick(f"black {seemed} was a {tube[1]}")
    scene.play(f"{OPENING} {tube[1]}d1/A+ 2a4/B+ {seemed}d1/C+")
    assert scene.do("powercut")["moves"].startswith(f"{OPENING} {tube[1]}d1/A+")


def test_a_size_4_that_settles_is_not_a_second_tube(scene):
    scene.do("hover K4 d1 0.8", "turn A +90", "put R2 a4", "turn B +90", "put K4 d1")
    assert quiet(scene.pick("none"))
    scene.play(f"{OPENING} 4d1/A+ 2a4/B+ 1a1/C+ 1a2/C+")


def test_the_computers_tube_is_not_made_another_by_settling(stage):
    engines = Mute()
    scene = stage("new quest basic computer red", host=True, engines=engines)
    scene.until(lambda: engines.futures)
    engines.futures[-1].set_result(Quest().parse("2d1/A+"))
    scene.do("wait 500", "hover K3 d1 1", "turn A +90", "put K3 d1").pick("black 2 was a 3")
    assert (scene["moves"], scene["steps"]) == ("2d1/A+", ["take K3 d1", "put K2 d1"])


def test_a_calibration_with_no_learned_sizes_plays_as_it_did(stage):
    book = journal.Journal(Memory(stage().board.memory))
    memory = journal.image({key: book.get(key) for key in (journal.CALIBRATION, journal.TAGS)})
    assert stage("new quest basic human", memory=memory).play(EVERY_SIZE)["faults"] == []


def test_the_sizes_as_version_1_keeps_them_are_read_and_a_newer_note_is_refused():
    assert Sizes.unpack(bytes.fromhex("01b500bc01d203d908")).learned == [181, 444, 978, 2265]
    with pytest.raises(ValueError, match="newer"):
        Sizes.unpack(bytes.fromhex("02b500bc01d203d908"))


def test_sim_takes_the_parts_and_refuses_impossible_ones(tmp_path, capsys):
    script = tmp_path / "script"
    script.write_text("new quest basic human\ndrift -40 c2\nput K1 b2\nturn A +90\nlook")
    sim = ["sim", str(script), "--no-host"]
    assert main([*sim, "--noise", "60", "--magnets", "0.8"]) == 0
    look = json.loads(capsys.readouterr().out)
    assert (look["moves"], look["rest_ms"] > 400) == ("1b2/A+", True)
    for words in (["--noise", "-1"], ["--noise", "nan"], ["--magnets", "0"]):
        assert (main([*sim, *words]), "must be from" in capsys.readouterr().err) == (2, True)
