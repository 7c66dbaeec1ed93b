"""Slow and clumsy hands at Any4: what makes no move, and how each mishap is put right."""

import pytest

from tests.link.engines import Mute
from tests.scene import THREE_TALL

OPENING = "TLRH a1 SDQF c3"


@pytest.fixture
def scene(stage):
    return stage("new any4 medium human").play(OPENING)


def test_a_piece_is_placed_after_resting_400_ms_with_a_light_at_once(scene):
    scene.do("pad TDRH", "put TDRH b2 !", "wait 60")
    assert scene.lit(0)["b2"] == "SEEN"
    assert 300 <= scene.until(lambda: scene["moves"].endswith("b2")) <= 700


@pytest.mark.parametrize(
    "lines",
    [
        ["put TDRH b2 !", "wait 250", "take b2"],
        ["hover TDRH b2 8", "wait 2000", "take b2"],
        ["take a1 !", "wait 200", "put TLRH a1"],
        ["lift", "pad TDRH"],
    ],
    ids=["touching", "hovering", "lifted and put back", "back on the pad"],
)
def test_a_hesitation_makes_no_move(scene, lines):
    scene.do("pad TDRH", *lines)
    assert (scene["moves"], scene["problem"]) == (OPENING + " TDRH", None)


def test_a_piece_that_only_touches_the_pad_is_not_offered(scene):
    assert scene.do("pad TDRH !", "wait 250", "lift")["moves"] == OPENING


def test_a_slide_ends_on_its_last_cell(scene):
    assert scene.do("pad TDRH", "slide TDRH b1 b2 b3 b4")["moves"] == OPENING + " TDRH b4"


def test_quick_hands_may_offer_before_the_placement_has_rested(scene):
    assert scene.do("pad TDRH", "put TDRH b2 !", "pad SLRF")["moves"] == OPENING + " TDRH b2 SLRF"


MISHAPS = {
    "placed without an offer": (["put TDRH b2"], "must be offered", {"b2": "WRONG"}),
    "knocked off": (["take c3"], "Put short dark square solid", {"c3": "DO", "SDQF": "DO"}),
    "moved": (["put TLRH d4"], "has moved", {"d4": "WRONG", "a1": "DO", "TLRH": "DO"}),
    "unknown tag": (["pad unknown"], "unknown", {"pad": "WRONG"}),
    "two on the pad": (["pad TDRH SLRF"], "Two pieces", {"pad": "WRONG"}),
    "turned tile": (
        ["turn D +90"],
        "tile D anticlockwise",
        dict.fromkeys(["a1", "a2", "b1", "b2"], "WRONG"),
    ),
    "empty tile askew": (
        ["turn A -30"],
        "tile A until",
        dict.fromkeys(["a3", "a4", "b3", "b4"], "WRONG"),
    ),
}


@pytest.mark.parametrize(("lines", "words", "lit"), MISHAPS.values(), ids=MISHAPS)
def test_a_mishap_is_shown_and_play_goes_on_when_it_is_right(scene, lines, words, lit):
    scene.do(*lines)
    assert (scene["moves"], scene["guide"]) == (OPENING, "mishap")
    assert scene.lit() == lit
    assert words in scene.screen
    scene.do("follow").play(OPENING + " TDRH b2")


@pytest.mark.parametrize(
    ("lines", "words"),
    [
        (["put SLRF b2"], "not the offered piece"),
        (["put SDRH b2"], "not the offered piece"),
        (["put TDRH b2 &", "put SDRF d4"], "One piece at a time"),
    ],
    ids=["other color", "offer left on the pad", "two at once"],
)
def test_only_the_offered_piece_can_be_placed(scene, lines, words):
    scene.do("pad TDRH", *lines)
    assert (scene["moves"], words in scene["problem"]) == (OPENING + " TDRH", True)
    scene.do("follow", "put TDRH d1")
    assert (scene["moves"], scene["problem"]) == (OPENING + " TDRH d1", None)


def test_the_computers_piece_on_the_wrong_cell_is_sent_on(stage):
    scene = stage("new any4 medium computer", "pad TLRH")
    scene.until(lambda: scene["steps"])
    right = scene["steps"][0].split()[-1]
    wrong = "a1" if right != "a1" else "a2"
    scene.do(f"put TLRH {wrong}")
    assert scene["problem"].startswith(f"Wrong cell. Take the piece off {wrong}.")
    assert scene.lit() == {wrong: "WRONG", right: "DO", "TLRH": "DO"}
    scene.do(f"put TLRH {right}").until(lambda: scene["steps"])
    other = "SDQF" if scene["steps"] != ["pad SDQF"] else "SDQH"
    assert scene.do(f"pad {other}")["problem"].startswith("Wrong piece.")
    assert (scene.do("follow")["problem"], len(scene["moves"].split())) == (None, 3)


def test_a_piece_moved_while_the_computer_thinks_is_noticed_meanwhile(stage):
    scene = stage("new any4 medium computer", "pad TLRH", host=True, engines=Mute()).do("follow")
    _, cell, piece = scene["moves"].split()
    scene.do(
        f"put {piece} {'a1' if cell != 'a1' else 'a2'}",
        "pad " + ("SDQF" if piece != "SDQF" else "SDQH"),
    )
    moves = scene.do(f"take {cell}")["moves"]
    assert ("thinking" in scene["status"], "missing" in scene["problem"]) == (True, True)
    assert scene.do("follow")["moves"].startswith(moves + " ")


def test_tubes_left_from_quest_must_go_before_any4_starts(stage):
    scene = stage("new quest basic human", "put K1 b2", "new any4 medium human", "pad TLRH")
    assert (scene["moves"], scene["steps"][0]) == ("", "take b2")
    scene.do("follow").play("TLRH b2")


def test_a_brief_touch_does_not_revive_an_offer_that_a_warning_held(stage):
    scene = stage("new any4 beginner human").play(THREE_TALL)
    scene.do("pad TDRF", "lift", "pad TDRH", "lift", "pad TDRH !", "wait 150", "lift")
    assert (scene["moves"], scene["warning"]) == (THREE_TALL, False)
    assert scene.do("pad TDRH")["moves"] == THREE_TALL + " TDRH"
