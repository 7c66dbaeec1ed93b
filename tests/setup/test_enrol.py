import pytest

from fourfold.virtual import VirtualBoard
from fourfold_board.sensing.calibration import Calibration
from fourfold_board.storage import journal
from fourfold_games.any4 import PIECES


@pytest.fixture
def builder(build):
    """At the start of enrolment, on a board that is only calibrated."""
    builder = build(memory=journal.image({journal.CALIBRATION: Calibration().pack()}))
    builder.until("Enrol 1 of 16")
    return builder


def known(builder, names):
    """What the board takes each of these pieces for."""
    found = []
    for name in names:
        builder.board.world.pad[:] = [name]
        builder.do("wait 500")
        found.append(builder.board.state()["pad"])
    builder.do("lift", "wait 400")
    return found


def test_any_tags_will_do_and_each_is_known_after_a_restart(builder):
    builder.board.world.tags.update(TLRH=b"\x01\x02\x03\x04", SDQF=bytes(7), SLRH=b"\xff" * 7)
    builder.until("Learn a game?")
    builder.hands.do("powercut")
    assert known(builder, PIECES) == list(PIECES)


def test_a_tag_that_is_in_another_piece_is_refused(builder):
    builder.until("tall light square hollow")
    builder.do("pad TLRH", "wait 1000")
    assert (
        "Enrol 3 of 16: TLQH That tag is already in the tall light round hollow" in builder.read()
    )


def test_two_tags_at_once_enrol_neither(builder):
    builder.do("pad TLRH TLRF", "wait 1500")
    assert builder.read().startswith("Enrol 1 of 16: TLRH Two tags")


def test_a_piece_enrolled_by_mistake_is_taken_back(builder):
    builder.do("pad SDQF", "wait 1000", "press left", "wait 1000")
    assert builder.read().startswith("Enrol 1 of 16")
    builder.until("Learn a game?")
    assert known(builder, ["TLRH", "SDQF"]) == ["TLRH", "SDQF"]


def test_enrolment_names_a_dead_reader_and_goes_on_when_it_is_back(builder):
    builder.board.faults.pad = "absent"
    builder.until("reader does not answer")
    builder.board.faults.pad = None
    assert builder.until("Enrol 2 of 16")


def test_a_lost_tag_is_replaced_and_the_others_stay(build):
    builder = build()
    tags = builder.board.world.tags
    tags["unknown"], tags["TLQH"] = tags["TLQH"], b"\x04newtag"
    builder.hands.menu("Set up", "Replace a tag")
    builder.do("wait 300", "press right", "press right", "press ok")
    builder.until("Your turn")
    builder.hands.do("powercut")
    assert known(builder, ["TLQH", "unknown", "TLRH"]) == ["TLQH", "?", "TLRH"]


def test_leaving_before_the_first_tag_keeps_a_complete_table(build):
    builder = build()
    builder.hands.menu("Set up", "Enrol the pieces")
    builder.until("Enrol 1 of 16")
    builder.do("press back", "wait 500")
    assert known(builder, ["SDQF"]) == ["SDQF"]


def test_a_power_cut_at_any_byte_loses_at_most_the_tag_in_hand(builder, soak):
    builder.until("tall light square hollow")
    before, written = bytes(builder.board.memory), builder.board.memory_writes
    builder.until("tall light square solid")
    length = builder.board.memory_writes - written
    for cut in [*range(0, length - 1, 1 if soak else 19), length - 1, length]:
        with VirtualBoard(memory=before) as board:
            again = type(builder)(board)
            again.hands.menu("Set up", "Enrol the pieces")
            again.until("tall light square hollow")
            board.faults.cut_after_bytes = cut
            again.do("pad TLQH", "wait 1200", "lift")
            assert board.power_cuts == (cut < length)
            again.hands.do("powercut")
            again.hands.menu("Set up", "Enrol the pieces")
            assert f"tags of {14 if cut < length else 13} pieces" in again.until("Any4 needs")
