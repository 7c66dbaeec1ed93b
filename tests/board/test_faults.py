"""A board whose parts fail says so, carries on where it can, and recovers by itself."""

import pytest

from fourfold.station.board_client import CRASH_LOG
from tests.scene import THREE_TALL


@pytest.mark.parametrize("fault", ["absent", "hung", "garbled"])
def test_with_no_pad_a_piece_is_picked_with_the_buttons(stage, fault):
    scene = stage("new any4 medium human").play("TLRH a1")
    scene.board.faults.pad = fault
    scene.until(lambda: scene["faults"])
    assert "reader" in scene.do("wait 300").screen
    assert scene.pick("TLQH").do("put TLQH b2")["moves"] == "TLRH a1 TLQH b2"
    scene.board.faults.pad = None
    scene.until(lambda: not scene["faults"])
    scene.play("TLRH a1 TLQH b2 SDQF c3")


def test_a_risky_pick_is_warned_of_too(stage):
    scene = stage("new any4 beginner human").play(THREE_TALL)
    scene.board.faults.pad = "absent"
    scene.until(lambda: scene["question"])
    assert scene.pick("TLRF").do("wait 3000")["warning"]
    assert not scene.do("press left")["warning"]
    assert scene.pick("TLRF").do("press ok")["moves"] == THREE_TALL + " TLRF"


def test_a_placement_on_a_dead_sensor_is_told_with_the_buttons(stage):
    scene = stage("new any4 medium human", "pad TLRH")
    scene.board.faults.dead_sensors.add(0)
    scene.until(lambda: scene["faults"])
    assert "a4" in scene["faults"][0]
    scene.do("put TLRH a4").pick("a4").play("TLRH a4 SDQF b2")
    scene.do("new any4 medium human", "take a4", "take b2")
    assert scene["problem"] is None


def test_a_tube_on_a_dead_sensor_is_carried_on_to_a_live_one(stage):
    scene = stage("new quest basic human")
    scene.board.faults.dead_sensors.add(0)
    scene.until(lambda: scene["question"])
    scene.do("put K3 a4").pick("black 3 on a4").do("turn A +90").play("3a4/A+ 1b4/A-")


def test_play_goes_on_in_light_with_a_dead_display(stage):
    scene = stage("new any4 medium human")
    scene.board.faults.dead_display = True
    assert "display" in scene.play("TLRH a1")["faults"][0]
    scene.board.faults.dead_display = False
    assert "Player 2: put a piece" in scene.do("wait 2000").screen


def test_moves_made_while_the_memory_is_dead_are_saved_when_it_is_back(stage):
    scene = stage("new any4 medium human").play("TLRH a1")
    scene.board.faults.dead_memory = True
    assert "not saved" in scene.play("TLRH a1 SDQF b2")["faults"][0]
    scene.board.faults.dead_memory = False
    scene.do("wait 2000", "powercut")
    assert (scene["moves"], scene["faults"]) == ("TLRH a1 SDQF b2", [])


def test_a_memory_that_wakes_late_brings_its_game_back(stage):
    scene = stage("new any4 medium human").play("TLRH a1")
    scene.board.faults.dead_memory = True
    assert "memory" in scene.do("powercut", "wait 1000")["faults"][0]
    scene.board.faults.dead_memory = False
    scene.do("wait 8000")
    assert (scene["moves"], scene["problem"], scene["faults"]) == ("TLRH a1", None, [])


def test_a_game_played_before_the_memory_woke_follows_those_in_it(stage):
    scene = stage("unplug", "new any4 medium human", host=True).play("TLRH a1").do("take a1")
    scene.board.faults.dead_memory = True
    scene.do("powercut", "new any4 medium human").pick("TLRF")
    scene.board.faults.dead_memory = False
    scene.do("wait 8000", "plug")
    assert sorted(scene.games()) == [("TLRF", "unfinished"), ("TLRH a1", "unfinished")]


def test_an_error_restarts_the_board_into_its_game_and_reaches_the_host(stage, tmp_path):
    scene = stage("new quest basic human", host=True, may_crash=True).play("3b2/A+").do("put R1 b2")
    scene.board.faults.exception = ZeroDivisionError("a bug")
    scene.do("wait 3000", "turn D +90")
    assert scene["moves"] == "3b2/A+ 1b2/D+"
    assert "ZeroDivisionError: a bug" in (tmp_path / "data" / CRASH_LOG).read_text()


def test_the_watchdog_brings_a_hung_board_back_into_its_game(stage, tmp_path):
    scene = stage("new any4 medium human", host=True).play("TLRH a1")
    scene.board.faults.hang = True
    scene.do("wait 12000").play("TLRH a1 SDQF b2")
    assert scene.board.resets == 1
    assert "watchdog" in (tmp_path / "data" / CRASH_LOG).read_text()
