"""Whenever the host is missing, slow or wrong, the board's own engine moves, and says so."""

import pytest

from fourfold.errors import FourfoldError
from fourfold_games.any4 import Any4
from tests.link.engines import Compiling, Mute, Wrong


@pytest.mark.parametrize(
    ("engines", "lines", "why"),
    [
        (Mute, [], "the host is slow"),
        (Wrong, [], "the host's move was wrong"),
        (Compiling, [], "the host is not ready"),
        (Mute, ["unplug"], "Computer's move"),
    ],
)
def test_the_compact_engine_stands_in(stage, engines, lines, why):
    scene = stage("new any4 medium computer", "pad TLRH", *lines, host=True, engines=engines())
    scene.until(lambda: scene["steps"])
    assert (why in scene["status"], scene["engine"]) == (True, "board")


def waiting_for_expert(stage):
    engines = Mute()
    scene = stage("new any4 expert computer", "pad TLRH", "wait 8000", host=True, engines=engines)
    assert (scene["steps"], scene["engine"]) == ([], "host")
    return scene, engines.futures[0]


def test_the_board_waits_for_experts_proof_at_any4(stage):
    scene, move = waiting_for_expert(stage)
    move.set_result(Any4().parse("c3"))
    assert (scene.do("wait 400")["steps"], scene["engine"]) == (["put TLRH c3"], "host")


@pytest.mark.parametrize("mishap", ["the engine fails", "the host goes"])
def test_but_not_for_one_that_will_never_come(stage, mishap):
    scene, move = waiting_for_expert(stage)
    if mishap == "the engine fails":
        move.set_exception(FourfoldError(mishap))
    else:
        scene.do("unplug")
    scene.until(lambda: scene["steps"])
    assert scene["engine"] == "board"


def test_thinking_stops_when_the_game_does(stage):
    engines = Mute()
    scene = stage("new any4 beginner computer", "pad TLRH", host=True, engines=engines)
    assert not engines.futures[0].done()
    scene.command("undo")
    assert engines.futures[0].cancelled()


@pytest.mark.parametrize("verb", ["undo", "again"])
def test_an_answer_to_an_old_question_is_ignored(stage, verb):
    scene = stage("new any4 beginner computer", "pad TLRH", host=True, engines=Mute())
    old = scene["ask"]
    scene.command(verb).do("lift", "pad TLRH")
    scene.client.connection.send("move", {"ask": old, "move": "a1"})
    assert scene.do("wait 300")["steps"] == []
    scene.client.connection.send("move", {"ask": scene["ask"], "move": "a2"})
    assert scene.do("wait 400")["steps"] == ["put TLRH a2"]


def test_a_remote_player_is_never_replaced_by_the_engine(stage):
    scene = stage(host=True).command("set", coach=True)
    scene.command("new", game="any4", level="medium", seats=["human", "remote"], online=True)
    scene.do("pad TLRH", "unplug", "wait 10000", "powercut")
    assert (scene["steps"], scene["status"], scene["assisted"]) == (
        [],
        "Opponent is thinking.",
        False,
    )
