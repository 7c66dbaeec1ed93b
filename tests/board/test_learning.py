"""Lessons, rules and help, as a person meets them at the board with no host."""

import re

import pytest

from fourfold.cards.card import Card
from fourfold_games import any4
from tests.scene import THREE_TALL
from tests.screens import NEARLY, menu_pages, screens

CODES = re.compile(r"\b([TS][LD][RQ][HF]|[KR]?[1-4][a-d][1-4]|[KR][1-4])\b")
# What a learner must find alone, and how the game then ends.
QUIZZES = {
    "Any4": ("put TDRH d1", "player1"),
    "Quest": ("turn C +90", "player1"),
    "Cards": ("put K3 c2", "matched"),
}


def obey(scene):
    """Do what the lights ask until they ask nothing, and give each screen that was shown."""
    shown = []
    while scene["steps"]:
        assert scene.lit(), scene.screen
        shown.append(scene.screen)
        scene.do(scene["steps"][0])
    return shown


@pytest.mark.parametrize("title", QUIZZES)
def test_a_lesson_leads_to_a_win_in_two_minutes_and_is_not_recorded(stage, title):
    scene = stage("wait 2500", host=True).choose(title)
    shown = [*obey(scene), scene.screen]
    assert (scene["lesson"], scene["result"]) == (True, "unfinished")
    shown += [*obey(scene.do(QUIZZES[title][0])), scene.screen]
    assert scene["result"] == QUIZZES[title][1]
    assert not [screen for screen in shown if CODES.search(screen) or "(1/" in screen]
    # At 150 words a minute, and four seconds for each thing done.
    assert len(" ".join(shown).split()) * 0.4 + 4 * len(shown) < 150
    scene.do("press ok", "follow")
    assert (scene["lesson"], scene["moves"], scene["problem"], scene.games()) == (
        False,
        "",
        None,
        [],
    )


def test_a_learner_who_is_stuck_or_wrong_is_shown_the_way(stage):
    scene = stage("wait 2500").choose("Any4").do("pad SDQF")
    assert (scene["moves"], scene["guide"]) == ("", "mishap")
    obey(scene.do("follow"))
    assert ("d1" in scene.lit(), scene.do("put TDRH d4")["guide"]) == (False, "mishap")
    assert scene.do("take d4", "press right").lit()["d1"] == "DO"


def test_a_lesson_outlives_a_power_cut_and_stays_in_the_menu(stage):
    scene = stage("new any4 medium human").choose("Learn", "Quest").do("put K1 a1", "turn A +90")
    said = scene["status"]
    assert (scene.do("powercut")["status"], scene["lesson"]) == (said, True)


@pytest.mark.parametrize("new", ["any4 expert human", "quest advanced human", "cards 1"])
def test_the_rules_start_with_the_goal_and_each_fits_the_display(stage, new):
    scene, pages = stage("new " + new).choose("Rules"), 1
    assert scene.screen.startswith("The goal")
    while "Next" in scene["menu"]["options"]:
        assert scene.choose("Next")["menu"]["text"] in scene.screen
        pages += 1
    assert (pages >= 4, scene.choose("Close")["menu"]) == (True, None)


def test_every_option_has_a_line_of_help_that_fits(stage):
    seen = {}
    for scene in menu_pages(stage):
        menu = scene["menu"]
        seen[menu["options"][menu["at"]]] = menu["help"]
        assert menu["help"] and menu["help"] in scene.screen, menu
    assert len(seen) > 50


def test_no_screen_speaks_in_codes_or_of_a_missing_host(stage):
    shown = {name: scene.screen for name, scene in screens(stage)}
    assert len(shown) > 25
    assert not {name: s for name, s in shown.items() if CODES.search(s) or "no host" in s}


def test_a_hint_tells_its_cost_then_where_to_look_then_the_move_and_why(stage):
    scene = stage("new any4 medium human").play(THREE_TALL + " TDRH").do("press right")
    assert ("assisted" in scene.screen, scene["assisted"]) == (True, False)
    assert scene.do("press right").lit() == dict.fromkeys(["pad", "a1", "b1", "c1"], "DO")
    assert (scene["assisted"], scene["hint"]) == (True, None)
    assert "Put it on d1: it makes four tall" in scene.do("press right").screen
    assert scene.lit()["d1"] == "DO"
    assert "Assisted" in scene.do("put TDRH d1")["status"]


def test_a_hint_that_is_not_taken_up_costs_nothing(stage):
    scene = stage("new any4 medium human", "press right", "wait 9000", "press right")
    assert (scene["assisted"], scene["tip"]) == (False, False)


def test_the_hinted_offer_is_safe(stage):
    scene = stage("new any4 medium human").play(THREE_TALL).do(*["press right"] * 3)
    assert scene["hint"][0] == "S"
    assert any4.describe(any4.PIECES.index(scene["hint"])) in scene["status"]


def test_a_hint_in_quest_leads_to_the_win(stage):
    scene = stage("new quest basic human").play(NEARLY).do("press right", "press right")
    assert "You can win now" in scene.screen
    scene.do("press right")
    turn = re.search(r"([A-D]) (anti)?clockwise", scene["status"])
    scene.do(f"put {scene['hint']}", f"turn {turn[1]} {'-' if turn[2] else '+'}90")
    assert (scene["result"], scene["assisted"]) == ("player1", True)


def test_coach_shows_a_win_that_the_player_holds(stage):
    scene = stage("new any4 medium human").play(THREE_TALL + " TDRH").set("Coach: off")
    assert (scene["winning"], scene.lit()["d1"]) == (["d1"], "WIN")
    scene.do("new quest basic human", "follow").play(NEARLY[:-7]).do("put R4 c4", "turn B +90")
    scene.do("press ok")  # Coach holds that turn
    assert ("Gold wins" in scene.screen, "WIN" in scene.lit().values()) == (True, True)


def test_undo_in_quest_says_its_cost_first(stage):
    scene = stage("new quest basic human").play("3b2/A+ 1c4/B-").choose("Undo")
    assert "assisted" in scene.screen
    assert (scene.do("press ok")["moves"], scene["assisted"]) == ("3b2/A+ 1c4/B-", False)
    scene.choose("Undo", "Yes, undo it").do("follow")
    assert (scene["moves"], scene["assisted"], scene["problem"]) == ("3b2/A+", True, None)


def test_undo_at_beginner_is_free(stage):
    scene = stage("new any4 beginner human").play("TLRH a1").choose("Undo").do("follow")
    assert (scene["moves"], scene["assisted"]) == ("TLRH", False)


def test_a_spoiling_move_is_taken_back_and_the_library_keeps_one_game(stage):
    scene = stage("new cards 1", host=True).play("K1b3/A+")
    assert scene.games() == [("K1b3/A+", "missed")]
    scene.do("press right").choose("Yes, undo it").do("follow").play("K1b4/A+ R1c2/B+")
    assert (scene.games(), scene["assisted"]) == ([("K1b4/A+ R1c2/B+", "matched")], True)
    assert scene.library.best_times() == {}


def test_the_first_card_says_that_tubes_travel_and_ok_deals_the_next(stage):
    scene = stage("new cards 1")
    assert "Tubes travel" in scene.screen
    assert "will end on b3" in scene.do("put K1 b4")["status"]
    first = scene.do("turn A +90", "put R1 c2", "turn B +90")["card"]
    assert (first, scene.do("press ok", "follow")["card"]) == tuple(
        c.text for c in Card.of_deck()[:2]
    )
