"""Who plays, who starts, how a game is ended or kept for later, and the computer's strength."""

import pytest

from fourfold_games.catalog import rung_of
from tests.scene import THREE_TALL

WON = THREE_TALL + " TDRH d1"


def tags(scene):
    scene.drain()
    return [entry.record.tags for entry in scene.library.entries()]


def named(stage, *more):
    scene = stage("new any4 medium human", host=True)
    for name in more:
        scene.library.players.add(name)
    scene.library.players.choose("Ada", "Bo")
    return scene.do("wait 2500")


@pytest.mark.parametrize(
    ("new", "labels", "ending"),
    [
        ("any4 computer", ("Resign", "Yes"), ("player2", "resigned")),
        ("any4 human", ("Resign", "Yes, Player 2"), ("player1", "resigned")),
        ("any4 human", ("Agree a draw", "Yes, a draw"), ("draw", "agreed")),
    ],
)
def test_a_game_is_resigned_or_drawn_only_after_a_question(stage, new, labels, ending):
    scene = stage(f"new {new}", "pad TLRH", "follow", host=True)
    assert scene.choose(labels[0]).do("press ok")["result"] == "unfinished"
    assert (scene.choose(*labels)["result"], scene["termination"]) == ending
    assert [(t["Result"], t["Termination"]) for t in tags(scene)] == [ending]


def test_two_people_can_agree_a_draw_at_quest(stage):
    scene = stage("new quest human", host=True).play("3b2/A+").choose("Agree a draw", "Yes, a draw")
    assert scene.games() == [("3b2/A+", "draw")]


@pytest.mark.parametrize("labels", [("Any4", "Medium"), ("Quest", "Basic", "Standard")])
def test_the_computer_can_start(stage, labels):
    scene = stage("new any4 human").choose("New game", *labels, "Computer starts").do("follow")
    assert (scene["seats"], len(scene["moves"].split()), scene["to_act"]) == (
        ["computer", "human"],
        1,
        2,
    )


def test_play_again_changes_who_starts_and_keeps_the_score_through_a_power_cut(stage):
    scene = named(stage).play(WON)
    assert "Ada wins" in scene["status"]
    scene.do("press ok", "follow", "powercut")
    assert "Bo: put a piece" in scene["status"]
    assert "Score: Bo 1-1 Ada" in scene.play(WON)["status"]
    scene.choose("Play Again", "Keep seats").do("follow").play(WON)
    assert "Score: Bo 2-1 Ada" in scene["status"]
    assert [t["Player1"] for t in tags(scene)] == ["Ada", "Bo", "Bo"]


def test_players_are_chosen_on_the_board_while_the_host_is_away(stage):
    scene = named(stage, "Zoë Ångström-Lindqvist").do("unplug", "powercut")
    scene.choose("New game", "Any4", "Medium", "Two people", "Zoe Angstrom", "Ada")
    assert "Zoe Angstrom wins" in scene.play(WON)["status"]
    [game] = tags(scene.do("plug"))
    assert (game["Player1"], game["Player2"]) == ("Zoë Ångström-Lindqvist", "Ada")


def test_a_game_put_aside_comes_back_as_the_same_unassisted_game(stage):
    scene = stage("new any4 medium human", host=True).play(THREE_TALL)
    identity = scene.state["id"]
    scene.choose("Put aside").do("new quest human", "follow").play("3b2/A+").do("powercut")
    scene.choose("Resume a game", "Any4, move 7").do("follow").play(WON)
    assert (scene.state["id"], scene["assisted"]) == (identity, False)
    scene.choose("Resume a game", "Quest, move 2").do("follow").play("3b2/A+ 1c4/B-")
    assert scene.games() == [(WON, "player1"), ("3b2/A+ 1c4/B-", "unfinished")]
    assert not [t for t in tags(scene) if "Assisted" in t or "Setup" in t]
    assert "Resume a game" not in scene.do("press back")["menu"]["options"]


def test_a_fourth_game_aside_is_refused_and_nothing_is_lost(stage):
    scene = stage("new any4 medium human")
    for piece in ("TLRH", "TLRF", "TLQH", "TLQF"):
        scene.do("follow").play(piece).choose("Put aside")
    assert ("three games are aside" in scene.screen, scene["moves"]) == (True, "TLQF")


def test_each_strength_is_chosen_in_the_menu_and_kept_in_the_record(stage):
    scene = stage("new any4 medium computer", host=True)
    scene.choose("Settings", "All 8 strengths", "Strength 3").do("powercut", "pad TLRH", "follow")
    assert [t["Strength"] for t in tags(scene.choose("Resign", "Yes"))] == ["3"]


def test_the_adaptive_strength_follows_the_results(stage):
    scene = stage("new any4 medium computer", host=True).command("set", strength="adaptive")
    rungs = []
    for result in ("player1", "player1", "draw", "player2", "player2", "player2", "player2"):
        scene.do("follow", "pad TLRH").command("end", id=scene.state["id"], result=result)
        rungs.append(rung_of(scene.do("powercut", "wait 1500").command("again")["strength"]))
    assert rungs == [3, 4, 4, 3, 2, 1, 1]
    assert scene.do("new quest computer")["strength"] == "beginner"
