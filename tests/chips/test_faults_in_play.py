"""The whole firmware with a broken chip: it says so, plays on, and recovers by itself."""

import pytest

from fourfold.virtual import Hands, VirtualBoard

FAULTS = [
    ("pad", "absent", None, "reader does not answer"),
    ("pad", "hung", None, "reader does not answer"),
    ("pad", "garbled", None, "bad frames"),
    ("dead_display", True, False, "display does not answer"),
    ("dead_memory", True, False, "memory does not answer"),
    ("dead_sensors", {0}, set(), "a4"),
]


@pytest.fixture
def board():
    with VirtualBoard() as board:
        yield board
        assert "Traceback" not in board.console and not board.resets


def play(board, *lines):
    hands = Hands(board)
    for line in lines:
        hands.do(line)
    return board.state()


@pytest.mark.parametrize(("part", "broken", "mended", "said"), FAULTS)
def test_quest_goes_on_through_a_fault_and_no_move_is_lost(board, part, broken, mended, said):
    play(board, "new quest basic human")
    board.longest_pass_ms = 0
    setattr(board.faults, part, broken)
    state = play(board, "put K3 c2", "turn C +90", "wait 2500")
    assert state["moves"] == "3c2/C+" and said in " ".join(state["faults"])
    setattr(board.faults, part, mended)
    assert play(board, "wait 2500")["faults"] == []
    assert board.longest_pass_ms <= 25
    assert play(board, "powercut", "put R1 d4", "turn B -90")["moves"] == "3c2/C+ 1d4/B-"


def test_two_tags_on_the_pad_offer_nothing_until_one_is_lifted(board):
    state = play(board, "new any4 medium human", "pad TLRH SDQF", "wait 1500")
    assert state["moves"] == "" and state["problem"]
    assert play(board, "pad SDQF", "wait 800")["moves"] == "SDQF"


def test_with_no_reader_a_piece_is_offered_with_the_buttons(board):
    board.faults.pad = "absent"
    state = play(board, "new any4 medium human", "wait 1500", "press right", "press ok")
    assert play(board, f"put {state['moves']} b2")["moves"] == "TLRF b2"


def test_a_board_with_no_chip_but_its_sensors_still_plays_any4(board):
    board.faults.pad = "absent"
    board.faults.dead_display = board.faults.dead_memory = True
    faults = play(board, "wait 3000")["faults"]
    assert len([fault for fault in faults if "does not answer" in fault]) == 3
    state = play(board, "new any4 medium human", "press ok", "put TLRH b2")
    assert state["question"]["text"] == "On b2: which piece?"  # with no levels, all are alike
    assert play(board, "press ok")["moves"] == "TLRH b2"
