"""The check of every piece, which also learns their levels."""

import pytest

from fourfold_board.sensing.levels import Levels
from fourfold_board.setup import kit
from fourfold_board.setup.rest import slack_of
from fourfold_games.any4 import PIECES
from tests.setup.stored import give_magnets, levels_in, memory_with

FAULT = r"Check the pieces (The .*?(?= gives?|:))"


def check(builder, presses):
    """Of all pieces, of the tubes or of Any4's, by how often Right is pressed."""
    builder.hands.menu("Set up", "Check the pieces")
    builder.answers["Which pieces"] = ["press right"] * presses + ["press ok"]
    builder.until("Leave the board")
    builder.board.longest_pass_ms = 0
    text = builder.until("OK: done")
    assert builder.board.longest_pass_ms <= 25
    return text


def test_weak_tubes_are_learned_through_noise_and_the_any4_pieces_stay_as_they_were(build):
    known = Levels(pieces=kit.PIECE_UT)
    builder = build(memory=memory_with(levels=known), noise=45, magnets=0.7)
    assert "All are sound" in check(builder, 1)
    levels, true = levels_in(builder.board), levels_in(build(magnets=0.7).board)
    assert levels.pieces == known.pieces
    widened = [ut + way * slack_of(45) for ut, way in zip(true.tubes, (-1, 1) * 4, strict=True)]
    assert levels.tubes == pytest.approx(widened, rel=0.02, abs=30)
    script = "press ok; powercut; new quest basic human; put K1 a1; turn A 90; put R2 a1"
    for line in f"{script}; turn A 90; put K3 b1; turn A 90; put R4 b1; turn D 90".split("; "):
        builder.hands.do(line)
    assert builder.board.state()["moves"] == "1a1/A+ 2a1/A+ 3b1/A+ 4b1/D+"


def test_each_wrong_piece_is_named_and_spoils_no_level_that_is_known(build, monkeypatch):
    old = Levels([500, 501, 1000, 1001, 2000, 2001, 5000, 5001], [9999] * 16)
    builder = build(memory=memory_with(levels=old))
    give_magnets(monkeypatch, {"TDRF": 7517, "SLRH": 4640, "TLRF": 4900})
    wrong = builder.board.faults
    wrong.flipped_magnets |= {
        ("K1", 1),
        ("R3", 3),
        *[(n, k) for n in ("K2", "R2") for k in range(4)],
    }
    wrong.lost_magnets |= {("K3", 0)}
    builder.answers["Set the tall light round hollow"] = lambda: builder.weigh("SLQH", "b3")
    assert "5 to mend" in check(builder, 0)
    assert builder.said(FAULT) == [
        "The 1st black 3 has a magnet missing",
        "The 4th red 3 has a magnet flipped",
        "The size 2 tubes",
        "The 2nd black 1 has a magnet flipped",
        "The tall dark round solid piece",
    ]
    levels = levels_in(builder.board)
    assert levels.tubes == pytest.approx([560, 595, 1000, 1001, 2180, 2270, 5150, 5330], rel=0.04)
    assert (levels.tubes[2:4], levels.pieces[PIECES.index("TDRF")]) == ([1000, 1001], 9999)
    assert levels.pieces[0] == pytest.approx(kit.PIECE_UT[0], rel=0.05)
    assert "TLRF, SLRH" in builder.said(r"Check the pieces ([A-Z, ]+) are alike")


def test_one_quadrant_with_no_calibration_names_wrong_magnets_and_learns_nothing(build):
    builder = build(calibrated=False)
    builder.cell = "c1"
    builder.board.faults.dead_multiplexers |= {0, 1, 3}
    builder.board.faults.missing_magnets.add("TLRH")
    builder.board.faults.reversed_magnets.add("SDQF")
    for page in ("Calibrate", "Any4 needs"):
        builder.until(page)
        builder.do("press back", "wait 1500")  # or the old page is read again, and obeyed
    assert "2 to mend. Then check again. To learn them, calibrate" in check(builder, 2)
    assert builder.said(FAULT) == [
        "The tall light round hollow piece is not felt",
        "The short dark square solid piece reads as the other color",
    ]
    assert not any(levels_in(builder.board).pieces)


def test_ok_for_a_piece_that_is_not_felt_is_heard_whenever_it_is_pressed(build):
    builder = build()
    waits = iter(range(0, 2000, 20))  # some press comes just as a mean is finished
    builder.answers["No beep"] = lambda: [f"wait {next(waits)}", "press ok"]
    builder.hands.menu("Set up", "Check the pieces")
    builder.answers["Which pieces"] = ["press ok"]
    builder.until("Once more, set the short dark square solid")
    assert len(builder.said("No beep")) == 32 + 16 + 16
