"""Any4 with hands that do not wait: taps, missed offers and changes of mind."""

import pytest

from tests.link.engines import Mute
from tests.scene import THREE_TALL, in_words

OPENING = "TLRH a1 SDQF c3"


def tap(piece):
    return [f"pad {piece} !", "wait 250", "lift !"]


def quick(moves):
    """Each piece is on the pad for 250 ms, and the next is there 150 ms after it lands."""
    tokens = moves.split()
    for piece, cell in zip(tokens[::2], tokens[1::2], strict=True):
        yield from (f"pad {piece} !", "wait 250", f"put {piece} {cell} &", "wait 300")


@pytest.fixture
def scene(stage):
    return stage("new any4 medium human").play(OPENING)


def test_a_whole_game_is_recorded_at_speed_and_its_result_waits_for_rest(stage):
    scene = stage("new any4 medium human", *quick(THREE_TALL + " TDRH d1"), "wait 350")
    assert scene["result"] == "unfinished"
    assert (scene.do("wait 1400")["moves"], scene["result"]) == (THREE_TALL + " TDRH d1", "player1")


def test_a_winning_piece_that_is_snatched_back_wins_nothing_though_the_pad_is_tapped(stage):
    scene = stage("new any4 medium human").play(THREE_TALL + " TDRH")
    scene.do("put TDRH d1 &", "wait 160", "pad SLRF !", "wait 220", "take d1 !", "lift")
    assert (scene["moves"], scene["result"]) == (THREE_TALL + " TDRH", "unfinished")


def test_a_tap_stands_for_five_seconds(scene):
    scene.do(*tap("TDRH"), "wait 4200")
    assert scene["moves"] == OPENING
    assert (scene.do("put TDRH b2")["moves"], scene["problem"]) == (OPENING + " TDRH b2", None)


@pytest.mark.parametrize(
    ("lines", "first"),
    [
        ([*tap("TDRH"), "wait 5500"], "TDRH on b2"),
        (tap("SLRF"), "no move"),
        ([], "no move"),
    ],
    ids=["too long ago", "another color", "no tap"],
)
def test_otherwise_the_board_asks_which_piece_it_is(scene, lines, first):
    scene.do(*lines, "put TDRH b2")
    assert (scene["moves"], scene["question"]["options"][0]) == (OPENING, in_words(first))
    assert all("dark" in option for option in scene["question"]["options"] if option != "no move")
    assert scene.pick("TDRH on b2")["moves"].startswith(OPENING + " TDRH b2")
    assert scene["problem"] is None


@pytest.mark.parametrize(
    "lines",
    [[*tap("SDRH"), *tap("TDRH")], [*tap("TDRH"), *tap("SDRH")], [*tap("TDRH"), "pad SLRF &"]],
    ids=["the last of two", "the first of two", "another on the pad"],
)
def test_the_cell_says_which_of_the_tapped_pieces_it_holds(scene, lines):
    scene.do(*lines, "wait 150", "put TDRH b2")
    assert (scene["moves"].startswith(OPENING + " TDRH b2"), scene["problem"]) == (True, None)


def test_a_tapped_piece_is_asked_about_if_another_has_rested_on_the_pad_since(scene):
    scene.do(*tap("TLRF"), "pad TLQH", "put TLRF d1")
    assert (scene["moves"], scene["problem"] is None) == (OPENING + " TLQH", False)
    assert scene.pick("TLRF on d1")["moves"] == OPENING + " TLRF d1 TLQH"


def test_a_missed_offer_costs_one_question_however_long_play_goes_on(scene):
    scene.do("put TDRH b2 !", *quick("SLRF d4 TLQF a3 SDRH d1"), "wait 1000")
    assert (scene["moves"], scene["problem"].startswith("The board lost track")) == (OPENING, True)
    scene.pick("TDRH on b2")
    assert (scene["moves"], scene["problem"]) == (
        OPENING + " TDRH b2 SLRF d4 TLQF a3 SDRH d1",
        None,
    )


def test_no_move_leads_to_the_guide_and_ok_asks_again(scene):
    scene.do(*tap("TDRH"), "wait 5500", "put TDRH b2").pick("no move")
    assert (scene["question"], scene["steps"], scene["ok"]) == (None, ["take b2"], "ask")
    assert scene.do("press ok").pick("TDRH on b2")["moves"] == OPENING + " TDRH b2"


def test_half_a_repair_is_no_move(scene):
    scene.do("pad TDRH", "take c3", "put TDRH b2", "put SDRH d4", "put SDQF c3", "take b2")
    assert (scene["moves"], scene["steps"]) == (OPENING + " TDRH", ["take d4"])


def test_unwinding_leaves_no_offer_behind(scene):
    scene.do("put TDRH b2", "pad SLRF", "put SLRF d4", "pad TLQF", "follow")
    assert (scene["moves"], scene["problem"], scene.world.pad) == (OPENING, None, [])


def test_a_placement_made_around_a_knocked_piece_stays(scene):
    scene.do("pad TDRH", "put TDRH b2 !", "wait 200", "take c3")
    assert (scene["moves"], scene["steps"]) == (OPENING + " TDRH", ["put SDQF c3"])
    assert scene.do("follow")["moves"] == OPENING + " TDRH b2"


def test_pieces_put_on_a_knocked_tile_are_not_taken_in_the_wrong_order(scene):
    scene.do("pad TDRH", "turn A +25", "put TDRH a4", *quick("SDRH d1"), "follow")
    assert scene["moves"] == OPENING + " TDRH"
    assert scene.pick("TDRH on a4").pick("SDRH on d1")["moves"] == OPENING + " TDRH a4 SDRH d1"


def test_moves_made_while_the_power_was_off_are_asked_for_one_by_one(scene):
    scene.do("pad TDRH", "powercut !", "put TDRH b2 !", *quick("SLRF d4"), "wait 8000")
    scene.do(*quick("TLQF a3"), "wait 1000")
    assert scene["question"]["options"] == ["no move", in_words("TDRH on b2")]
    scene.pick("TDRH on b2").pick("SLRF on d4")
    assert (scene["moves"], scene["problem"]) == (OPENING + " TDRH b2 SLRF d4 TLQF a3", None)


def test_the_last_of_the_pieces_that_came_unseen_is_no_move_by_being_left(scene):
    scene.do("pad TDRH", "powercut !", "put TDRH d4 !", *quick("SDRH b2"), "wait 9000", "take d4")
    assert (scene["moves"], scene["steps"]) == (OPENING + " TDRH", ["take b2"])


def test_a_wrong_piece_does_not_become_a_move_in_a_power_cut(scene):
    scene.do("pad TDRH", "put SDRH b2", "lift", "powercut")
    assert (scene["moves"], scene["steps"]) == (OPENING + " TDRH", ["take b2"])


def test_the_computers_offer_need_not_visit_the_pad(stage):
    scene = stage("new any4 medium computer", "pad TLRH")
    scene.until(lambda: scene["steps"])
    scene.do(scene["steps"][0]).until(lambda: scene["steps"])
    moves, piece = scene["moves"], scene["steps"][0].split()[1]
    cell = "a1" if "a1" not in moves else "a2"
    assert scene.do(f"put {piece} {cell}")["moves"] == f"{moves} {piece} {cell}"


def test_a_piece_placed_before_the_computer_has_chosen_is_not_its_offer(stage):
    scene = stage("new any4 medium computer", "pad TLRH", host=True, engines=Mute())
    answer = scene.client.connection.send
    answer("move", {"ask": scene["ask"], "move": "a1"})
    scene.do("wait 300", "put TLRH a1", "put SDQF b2")
    answer("move", {"ask": scene["ask"], "move": "TDRH"})
    assert (scene.do("wait 500")["moves"], scene["steps"][0]) == ("TLRH a1", "take b2")


def test_the_tap_of_a_piece_that_was_guided_off_stands_for_no_other(scene):
    scene.do(*tap("TDRH"), "put SLRF b2", "take b2", "put SDRH d4")
    assert (scene["moves"], bool(scene["question"])) == (OPENING, True)


def test_a_risky_tap_spends_one_warning_and_placing_the_piece_is_offer_anyway(stage):
    scene = stage("new any4 beginner human").play(THREE_TALL).do(*tap("TDRH"), "wait 1500")
    assert (scene["warning"], scene["warnings"], scene.lit()["d1"]) == (True, [2, 1], "RISK")
    scene.do(*tap("TDRH"), "put TDRH a4")
    assert (scene["moves"], scene["warnings"]) == (THREE_TALL + " TDRH a4", [2, 1])


def test_a_risky_piece_that_was_taken_back_stands_for_no_other(stage):
    scene = stage("new any4 beginner human").play(THREE_TALL).do("pad TDRH", "put SLRF a4")
    assert scene.do("take a4", "put SDRH a3")["moves"] == THREE_TALL


def test_a_taps_warning_ends_with_the_tap(stage):
    scene = stage("new any4 beginner human").play(THREE_TALL).do(*tap("TDRH"), "wait 4500")
    assert scene["warning"]
    assert (scene.do("wait 1200")["warning"], scene["moves"]) == (False, THREE_TALL)


def test_at_beginner_the_last_piece_may_be_moved_until_the_next_offer(stage):
    scene = stage("new any4 beginner human", host=True).play(OPENING)
    assert scene.do("put SDQF d4")["moves"] == "TLRH a1 SDQF d4"
    assert scene.do("take d4", "put SDQF d4")["moves"] == "TLRH a1 SDQF d4"
    assert scene.do("take d4", "put SDQF b2")["moves"] == "TLRH a1 SDQF b2"
    scene.do("pad TDRH", "put SDQF c3")
    assert "has moved" in scene["problem"]
    assert (scene.games(), scene["assisted"]) == ([("TLRH a1 SDQF b2 TDRH", "unfinished")], False)


def test_at_beginner_lifting_the_last_piece_offers_undo(stage):
    scene = stage("new any4 beginner human").play(OPENING).do("take c3")
    assert "OK: Undo" in scene.screen
    assert (scene.do("press ok")["moves"], scene["problem"]) == ("TLRH a1 SDQF", None)
    assert scene.do("put SDQF d4")["moves"] == "TLRH a1 SDQF d4"


def test_the_computers_piece_may_not_be_moved_even_at_beginner(stage):
    scene = stage("new any4 beginner computer", "pad TLRH")
    scene.until(lambda: scene["steps"])
    moves = scene.do(scene["steps"][0])["moves"]
    scene.do("put TLRH " + ("a1" if "a1" not in moves else "a2"))
    assert (scene["moves"], scene["ok"], "has moved" in scene["problem"]) == (moves, None, True)


@pytest.mark.parametrize(
    ("opening", "piece", "cell", "risky"),
    [(THREE_TALL, "SDRF", "d1", False), ("TLRH a1 TDQF b1", "TLQH", "c1", True)],
)
def test_a_tap_that_beats_a_placement_is_judged_with_that_piece_in_place(
    stage, opening, piece, cell, risky
):
    """The piece blocks the line that the next would win on, or makes it."""
    scene = stage("new any4 beginner human").play(opening)
    scene.do(f"pad {piece} !", "wait 100", f"put {piece} {cell} &", "wait 20", "pad TDRH")
    made = f"{opening} {piece} {cell}"
    assert (scene["moves"], scene["warning"]) == (made if risky else made + " TDRH", risky)


def test_a_tap_that_another_piece_followed_does_not_come_back_when_that_is_taken_off(stage):
    scene = stage("new any4 beginner human").play(THREE_TALL).do("take a1", *tap("TDRH"))
    scene.do("pad TLRF !", "wait 250", "put TLRF a4 !", "wait 500", "take a4 !", "put TLRH a1")
    assert (scene["moves"], scene["warning"]) == (THREE_TALL, False)


def test_an_offer_that_another_piece_followed_is_not_made_when_that_is_taken_off(stage):
    scene = stage("new any4 medium human").play(OPENING).do("take a1", "pad TDRH", "lift")
    scene.do("pad SLRF !", "wait 150", "put SLRF a4", "take a4", "put TLRH a1")
    assert (scene["moves"], scene["problem"]) == (OPENING, None)


def test_no_warning_of_an_earlier_tap_shows_over_a_later_piece_that_is_on_the_pad(stage):
    scene = stage("new any4 beginner human").play(THREE_TALL).do(*tap("TDRH"), "put SLRF a4 !")
    scene.do("wait 300", "pad SDRF !", "wait 500", "take a4 !", "wait 900")
    assert (scene["moves"], scene["warning"]) == (THREE_TALL, False)


@pytest.mark.parametrize("mm", [7, 8, 9, 10, 11])
def test_an_offer_that_is_held_above_a_cell_is_not_a_weaker_piece_that_was_tapped_before(stage, mm):
    scene = stage("new any4 medium human").play(OPENING).do(*tap("SLRH"), "pad SLQF")
    assert scene.do(f"hover SLQF a3 {mm}", "wait 900")["moves"] == OPENING + " SLQF"
    assert scene.do("put SLQF a3")["moves"] == OPENING + " SLQF a3"
