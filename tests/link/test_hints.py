"""With a host a hint is its engine's, and otherwise the board's."""

from random import Random

import pytest

from fourfold.engines import any4
from fourfold.engines.budget import Budget
from fourfold.engines.compact import boards_move
from fourfold.engines.thinker import InlineThinker
from fourfold.engines.verdict import Verdict
from fourfold.errors import FourfoldError
from fourfold.study import analysis
from fourfold_games.any4 import Any4
from fourfold_games.quest import Quest
from tests.engines.any4_plain import quiet_game
from tests.link.engines import Compiling, Mute
from tests.scene import THREE_BLACK, THREE_TALL


def hinted(stage, game, **options):
    scene = stage(**options)
    scene.do("new any4 medium human").play(game.text()).do(*["press right"] * 3)
    after = game.copy()
    after.push(scene["hint"].split()[-1])
    return analysis.mark(after, [None] * len(game.moves) + [any4.judge(game, Budget())])[-1].kind


def test_the_review_calls_the_hosts_hint_best_where_the_boards_is_a_fault(stage):
    game = quiet_game("medium", 12, 6)
    assert (hinted(stage, game), hinted(stage, game, host=True)) == ("threw_draw", "best")


def test_a_hint_in_quest_is_the_hosts_and_says_why(stage):
    scene = stage("new quest basic human", host=True).play(THREE_BLACK).command("cue", show="hint")
    assert ("it makes four black 1s" in scene["status"], scene["hint"][:2]) == (True, "K1")


def test_the_review_finds_no_fault_in_a_quest_hint_where_the_likeliest_move_is_refuted():
    dice, game, thinker = Random(20), Quest("advanced"), InlineThinker()
    for _ in range(dice.randrange(4, 14)):
        game.play(boards_move(game, "5", dice.getrandbits(24)))
    before, hint = thinker.judge(game).result(), thinker.advise(game).result().best
    afters = []
    for move in (before.best, hint):
        game.play(move)
        verdicts = [None] * (len(game.moves) - 1) + [before, thinker.judge(game).result()]
        mark = analysis.mark(game, verdicts)[-1]
        afters.append((mark.after, mark.kind))
        game.undo()
    assert afters == [("loss", "unproved"), (None, "unproved")]


def asked(stage, engines):
    scene = stage("new any4 medium human", host=True, engines=engines).play(THREE_TALL)
    return scene.command("cue", show="hint")


@pytest.mark.parametrize(
    ("value", "distance", "why"),
    [("win", 4, "forces a win"), ("loss", 3, "finishes no line"), ("loss", 1, "no piece is safe")],
)
def test_the_board_waits_for_the_hosts_hint_and_gives_its_reason(stage, value, distance, why):
    engines = Mute()
    scene = asked(stage, engines).do("wait 5000")
    assert (scene["status"], scene["ask"], scene["assisted"]) == ("Looking for a hint.", None, True)
    engines.futures[0].set_result(Verdict(value, distance, best=Any4().parse("SDRF")))
    assert (scene.do("wait 400")["hint"], why in scene["status"]) == ("SDRF", True)
    assert (scene["moves"], scene["hint_ask"], len(engines.futures)) == (THREE_TALL, None, 1)


@pytest.mark.parametrize("mishap", ["not ready", "gone", "failed", "illegal"])
def test_the_boards_engine_gives_the_hint_that_the_host_does_not(stage, mishap):
    engines = Compiling() if mishap == "not ready" else Mute()
    scene = asked(stage, engines)
    if mishap == "gone":
        scene.do("unplug !")
    elif mishap == "failed":
        engines.futures[0].set_exception(FourfoldError(mishap))
    elif mishap == "illegal":
        engines.futures[0].set_result(Verdict(best=Any4().parse("TLRH")))
    scene.until(lambda: scene["hint"])
    assert scene["hint"][0] == "S"


def test_a_move_withdraws_the_question(stage):
    engines = Mute()
    scene = asked(stage, engines)
    old = scene["hint_ask"]
    scene.do("pad SDRF", "wait 400")
    scene.client.connection.send("move", {"ask": old, "move": "a4"})
    assert (engines.futures[0].cancelled(), scene.do("wait 400")["hint"]) == (True, None)
