"""Any4's rules on the table: warnings, undo, Coach and the end."""

import pytest

from fourfold_board.sensing.levels import Levels
from fourfold_games.any4 import PIECES
from tests.known import game_of, rows
from tests.scene import THREE_TALL
from tests.setup.stored import levels_in, memory_with


def test_the_first_run_offers_a_lesson_and_is_otherwise_medium(stage):
    scene = stage("wait 2500")
    assert "Learn a game? > Any4 Quest Cards No, just play" in scene.screen
    scene.do("press left", "press ok", "pad TLRH", "powercut")
    assert (scene["level"], scene["seats"], scene["menu"]) == (
        "medium",
        ["human", "computer"],
        None,
    )


def test_the_computers_moves_are_shown_in_light_and_count_when_made(stage):
    scene = stage("new any4 medium computer", "pad TLRH")
    scene.until(lambda: scene["steps"])
    cell = scene["steps"][0].split()[-1]
    assert scene.lit() == {cell: "DO", "TLRH": "DO"}
    assert (scene["moves"], "host" in scene["status"]) == ("TLRH", False)
    scene.do(f"put TLRH {cell}").until(lambda: scene["steps"])
    piece = scene["steps"][0].split()[-1]
    assert scene.lit() == {"pad": "DO", piece: "DO"}
    assert scene.do(f"pad {piece}")["moves"] == f"TLRH {cell} {piece}"


def test_a_warning_holds_a_risky_offer_until_it_is_taken_back(stage):
    scene = stage("new any4 beginner human").play(THREE_TALL).do("pad TDRH")
    assert (scene["warning"], scene["moves"], scene["problem"]) == (True, THREE_TALL, None)
    assert scene.lit() == dict.fromkeys(["pad", "TDRH", "a1", "b1", "c1", "d1"], "RISK")
    assert "wins on d1 with four tall" in scene.screen
    scene.do("lift")
    assert (scene["warning"], scene["warnings"]) == (False, [2, 1])
    assert scene.do("pad SLRF")["moves"] == THREE_TALL + " SLRF"


def test_offer_anyway_spends_a_warning_that_undo_does_not_give_back(stage):
    scene = stage("new any4 beginner human").play(THREE_TALL).do("pad TDRH", "press ok")
    assert (scene["moves"], scene["warnings"]) == (THREE_TALL + " TDRH", [2, 1])
    scene.do("undo", "lift", "pad TDRH", "lift", "pad TDRH")
    assert (scene["warning"], scene["warnings"]) == (False, [2, 0])
    assert scene["moves"] == THREE_TALL + " TDRH"


def test_a_held_offer_costs_one_warning_across_a_power_cut(stage):
    scene = stage("new any4 beginner human").play(THREE_TALL).do("pad TDRH", "powercut")
    assert (scene["warning"], scene["warnings"]) == (True, [2, 1])


def test_medium_has_no_warning_and_no_undo(stage):
    scene = stage("new any4 medium human").play(THREE_TALL + " TDRH").do("undo")
    assert scene["moves"] == THREE_TALL + " TDRH"


def test_undo_steps_back_through_the_computers_reply_and_guides_the_pieces_off(stage):
    scene = stage("new any4 beginner computer", "pad TLRH", "follow")
    cell = scene["moves"].split()[1]
    scene.do("undo")
    assert (scene["moves"], scene["guide"]) == ("", "setup")
    assert scene.lit() == {cell: "WRONG", "pad": "WRONG"}
    assert scene.do(f"take {cell}", "lift")["problem"] is None


def test_a_piece_that_undo_took_back_does_not_count_again_by_staying(stage):
    scene = stage("new any4 beginner human").play("TLRH a1").do("undo", "powercut", "wait 2000")
    assert scene["moves"] == "TLRH"
    assert scene.do("take a1", "put TLRH b2")["moves"] == "TLRH b2"


def test_every_winning_group_and_trait_is_lit_and_described(stage):
    scene = stage("new any4 expert human").play("TLRH a1 TLQF b1 TLQH a2 TLRF b2")
    assert [win["text"] for win in scene["wins"]] == [
        "height (all tall), 2x2 square",
        "color (all light), 2x2 square",
    ]
    assert scene.lit() == dict.fromkeys(["a1", "b1", "a2", "b2"], "WIN")
    assert "Player 1 wins: height (all tall), 2x2 square" in scene.screen


def test_play_again_keeps_the_level_and_guides_the_pieces_off(stage):
    scene = stage("new any4 medium human", host=True).play(THREE_TALL + " TDRH d1").do("press ok")
    assert (scene["level"], scene["moves"], len(scene["steps"])) == ("medium", "", 4)
    scene.do("follow").play("SDQF b2")
    assert scene.games() == [(THREE_TALL + " TDRH d1", "player1"), ("SDQF b2", "unfinished")]


def test_coach_marks_every_risky_piece_and_the_game_stays_assisted(stage):
    scene = stage("new any4 medium human").play(THREE_TALL).set("Coach: off")
    tall = ["TLRF", "TLQF", "TDRH", "TDRF", "TDQH"]
    assert scene.lit() == dict.fromkeys(tall, "RISK") | {"pad": "DO"}
    scene.set("Coach: on").do("powercut")
    assert (scene["assisted"], scene["risky"]) == (True, [])


def test_with_a_host_coach_marks_what_loses_further_ahead_in_another_light(stage):
    def deeper(row):
        game = game_of("any4", row)
        losing = {move for move, value in row["move_values"].items() if value == "loss"}
        return sorted(losing - set(map(game.token, game.risky()))) if game.offered is None else []

    row = next(r for r in rows("any4-values") if deeper(r) and len(r["moves"].split()) >= 18)
    scene = stage(host=True).command("set", coach=True)
    scene.command("new", game="any4", level=row["level"], moves=row["moves"], seats=["human"] * 2)
    scene.do("follow")
    assert sorted(scene["losing"]) == deeper(row)
    assert sorted(place for place, light in scene.lit().items() if light == "DOUBT") == deeper(row)


def test_the_strength_is_a_setting_apart_from_the_level(stage):
    scene = stage("new any4 medium computer")
    scene.set("Strength: level", "Strength: beginner", "Strength: medium").do("powercut")
    assert (scene["level"], scene["strength"]) == ("medium", "expert")


@pytest.mark.parametrize(("share", "believed"), [(0.53, True), (0.55, True), (1, False)])
def test_a_piece_that_is_put_back_is_believed_if_it_reads_between_two_strengths(
    stage, share, believed
):
    pieces = levels_in(stage().board).pieces
    own = pieces[PIECES.index("SLQF")]
    weaker = pieces[PIECES.index("TLRH")] = own * 100 // 113  # as close as two are told apart
    scene = stage(
        "new any4 medium human", noise=0, memory=memory_with(levels=Levels(pieces=pieces))
    )
    scene.play("SLQF a1 TDRH c3").do("take a1", "put SLQF a1 !")
    scene.do(f"drift {-round(share * (own - weaker))} a1 !", "wait 900")
    assert (scene["problem"] is None) == believed
