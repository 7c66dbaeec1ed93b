"""Script lines that end in `&`: several hands at once, and what they cannot do to each other."""

import pytest

from fourfold.errors import FourfoldError


def test_two_hands_take_the_time_of_one(stage):
    scene = stage("new quest basic human")
    start = scene.board.now_ms
    scene.do("put K1 a1 &", "put K1 d4 !")
    assert scene.board.now_ms - start == 450
    assert scene.world.snapshot()["cells"] == {"a1": ["K1"], "d4": ["K1"]}
    assert len({piece.number for piece in scene.world.pieces}) == 2


def test_a_plain_line_waits_for_every_hand_and_then_for_the_board(stage):
    scene = stage("new quest basic human", "put K1 a1", "turn A +90 3000 &", "press left")
    assert (scene.hands.busy, scene["moves"]) == (False, "1a1/A+")


def test_a_tube_waits_for_its_tile_to_stop_and_lands_on_the_cell_that_was_named(stage):
    scene = stage("new quest basic human", "put K1 a1", "turn D +90 900 &", "put R1 a1")
    assert scene.world.snapshot()["cells"] == {"a1": ["R1"], "a2": ["K1"]}


@pytest.mark.parametrize(
    ("lines", "reason"),
    [
        (["wait 100 &"], "only these can go on beside other lines"),
        (["&"], "hands cannot '&'"),
        (["take a1 &"], "there is no piece on a1"),
        (["turn A +90 &", "turn A -90"], "another hand is turning tile A"),
        (["put K1 a1 &", "put R1 a1"], "a1 already holds K1"),
        (["put R1 a1 &", "put K1 a1 &", "wait 900"], "meanwhile, `put K1 a1 &`: a1 already holds"),
        (["put TLRH a1 &", "put TLRH b1"], "there is only one TLRH"),
        (["put K1 a1 &", "wait 330", "take a1"], "another hand has taken the K1"),
        ([f"turn {tile} +9 &" for tile in "ABCD"] + ["put K1 a1 &"], "all 4 hands are busy"),
    ],
)
def test_what_hands_cannot_do_together_is_refused_with_its_reason(stage, lines, reason):
    with pytest.raises(FourfoldError, match=reason):
        stage(*lines)
