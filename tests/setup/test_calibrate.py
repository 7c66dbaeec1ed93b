import pytest

from fourfold.virtual import VirtualBoard
from fourfold.virtual.runtime.micro import find_micropython
from tests.setup.stored import levels_in


def calibrating(builder):
    builder.hands.menu("Set up", "Calibrate")
    return builder


@pytest.mark.seeds(1, 4)
def test_a_new_board_leads_from_its_first_power_to_its_first_move(build, seed):
    parts = {"noise": 60, "magnets": 0.7} if seed % 2 else {"magnets": 1.2}
    builder = build(calibrated=False, rough=True, seed=seed, **parts)
    builder.board.world.angles[:] = [90.0, 270.0, 0.0, 180.0]
    builder.until("Calibrate Take")
    builder.board.longest_pass_ms = 0
    builder.until("Calibrated")
    assert builder.board.longest_pass_ms <= 25
    builder.until("Any4 needs")
    builder.board.longest_pass_ms = 0
    builder.until("16 of 16: SDQF Take it off")
    assert builder.board.longest_pass_ms <= 25
    builder.until("Learn a game?")
    assert not builder.said("wrong piece")
    sound = VirtualBoard(rough=True, seed=seed, **parts)
    with sound:
        assert levels_in(builder.board).pieces == pytest.approx(levels_in(sound).pieces, rel=0.05)
    for line in ("powercut", "new any4 medium human", "pad SDQF", "put SDQF c2"):
        builder.hands.do(line)
    state = builder.board.state()
    assert state["moves"] == "SDQF c2"
    assert [fault for fault in state["faults"] if not (seed % 2 and "noisy" in fault)] == []


def test_a_new_board_is_set_up_on_micropython(build, soak):
    builder = build(calibrated=False, micropython=find_micropython())
    builder.until("Learn a game?" if soak else "Enrol 2 of 16")
    assert "Calibrate Calibrated. OK: go on" in builder.seen
    if soak:
        builder.hands.menu("Set up", "Check the pieces")
        builder.answers["Which pieces"] = ["press ok"]
        assert "All are sound" in builder.until("OK: done")


def test_a_quest_player_calibrates_with_a_tube_and_puts_the_rest_off_for_good(build):
    builder = build(calibrated=False, rough=True)
    builder.piece = "K4"
    builder.until("must learn your tubes")
    builder.do("press right")
    builder.until("Which pieces")
    builder.do("press back")
    builder.until("Any4 needs the tags")
    for line in ("press back", "powercut", "new quest basic human", "wait 600"):
        builder.hands.do(line)
    state = builder.board.state()
    assert (state["activity"], state["game"]) == (None, "quest")
    assert state["faults"] == ["The pieces are not learned yet: choose Set up, Check the pieces."]


def test_a_stop_between_detents_a_wrong_cell_and_a_habit_of_pressing_ok_do_no_harm(build):
    builder = calibrating(build())
    builder.until("tile A a second")
    builder.do("turn A +60", "wait 1500", "turn A +30")
    builder.until("Once more")
    builder.until("tile B a second")
    builder.do("press ok", "wait 1200")
    builder.until("piece to b3")
    builder.do("put SLQF d1", "wait 1000")
    assert "d1 feels it, not b3" in builder.read()
    builder.do("put SLQF b3")
    assert builder.until("Calibrated|Sensor|Check") == "Calibrate Calibrated. OK: go on"


@pytest.mark.parametrize(
    ("fault", "part", "said"),
    [
        ("dead_sensors", 13, "Sensor c1 (board C, channel 1, enable GP11) is dead."),
        ("dead_multiplexers", 3, "Board D is dead. Check its cable, and enable GP12."),
        ("missing_magnets", "A", "The hub magnet of tile A is missing"),
        ("reversed_sensors", 5, "Tile A reads as turning anticlockwise"),
        ("swapped_sensors", (1, 4), "Sensor b4 (board A, channel 1, enable GP9) reads"),
        ("reversed_sensors", 0, "Sensor a4 (board A, channel 0, enable GP9) is reversed."),
    ],
)
def test_a_faulty_part_is_named_and_the_old_calibration_stands(build, fault, part, said):
    builder = calibrating(build())
    getattr(builder.board.faults, fault).add(part)
    before = bytes(builder.board.memory)
    builder.until("Leave the board")
    assert said in builder.until("OK: go on")
    assert builder.board.memory == before


def test_a_tube_left_on_a_tile_is_noticed(build):
    builder = calibrating(build())
    builder.until("Leave the board")
    builder.do("put K1 a4")
    assert "goes round with tile A" in builder.until("OK: go on")
