"""What help costs, a clock that has missed some of a card, and a game that is brought back."""

import pytest

from fourfold.cards.card import Card
from fourfold.errors import FourfoldError
from fourfold_games import deck
from fourfold_games.cards import Cards

TWINS = Card.named("Twins")
SOLUTION = TWINS.solved().text()
NEW = f"new cards {TWINS.number}"


def summary(scene):
    scene.do("wait 1500").drain()
    return TWINS.summary(scene.library.best_times())


def test_a_card_that_outlives_the_power_is_matched_with_no_time(stage):
    scene = stage(NEW, "wait 5000", "powercut", host=True).play(SOLUTION)
    assert (scene["seconds"], scene["clock_ms"], "No time" in scene["status"]) == (0, None, True)
    assert (summary(scene)["matched"], summary(scene)["best"]) == (True, None)
    assert "Seconds" not in scene.library.entry(1).record.tags
    scene.do(NEW, "follow", "wait 5000").play(SOLUTION)
    assert summary(scene)["best"] == scene["seconds"] > 5


def test_coach_costs_a_card_nothing(stage):
    scene = stage(NEW, host=True).set("Coach: off").play(SOLUTION)
    assert (scene["assisted"], summary(scene)["matched"]) == (False, True)


@pytest.mark.parametrize("lines", [["powercut"], []], ids=["a power cut", "a setting"])
def test_a_first_hint_says_its_cost_and_nothing_gives_that_back(stage, lines):
    scene = stage(NEW, "wait 500")
    assert "hint, no best" in " ".join(scene.screen.split())
    assert "No best time" in scene.do("press right", "wait 300").screen
    assert scene.do(*lines).set("Sound: on")["assisted"]


@pytest.mark.parametrize("tube", ["K1", "R1"])
def test_a_hint_is_for_the_tube_in_hand(stage, tube):
    scene = stage(NEW, host=True).command("cue", show="hint", piece=tube)
    hinted, game = scene["hint"], Cards(deck.pattern(TWINS.number - 1))
    assert game.parse(hinted.replace(" ", "") + "/A+") in game.good_moves()
    assert hinted.startswith(tube)
    assert scene.do(f"put {tube} c1", "press right")["hint"] == hinted
    assert scene.do("take c1", f"put {hinted}", "turn A +90")["hint"] is None


def test_the_board_hears_of_help_that_the_library_knows_of(stage):
    scene = stage("new any4 medium human", host=True).play("TLRH a1").do("wait 500")
    scene.library.assist(1)
    assert scene.play("TLRH a1 TDQF").do("wait 500", "powercut")["assisted"]


def test_the_menu_says_when_a_strength_applies(stage):
    scene = stage("new any4 medium computer", "pad TLRH", "follow")
    scene.hands.menu("Settings", "Strength: level")
    assert (scene["menu"]["text"], scene["strength"]) == ("Strength: next game", "medium")


@pytest.mark.parametrize(
    "keys",
    [{"setup": 2}, {"setup": "0"}, {"seconds": -1}, {"warnings": [1]}, {"warnings": [1, 999]}],
)
def test_a_game_that_cannot_have_been_is_not_brought_back(stage, keys):
    scene = stage("new quest basic human", host=True)
    with pytest.raises(FourfoldError, match="setup"):
        scene.command("new", game="any4", moves="TLRH", **{"setup": 0} | keys)
    assert scene["game"] == "quest"
