import pytest

from fourfold.virtual.runtime.micro import find_micropython


def calibrating(builder):
    builder.hands.menu("Set up", "Calibrate")
    return builder


@pytest.mark.parametrize("seed", [1, 2])
def test_a_new_board_leads_from_its_first_power_to_its_first_move(build, seed):
    builder = build(calibrated=False, rough=True, seed=seed)
    builder.board.world.angles[:] = [90.0, 270.0, 0.0, 180.0]
    builder.until("Calibrate Take")
    builder.board.longest_pass_ms = 0
    builder.until("Calibrated")
    assert builder.board.longest_pass_ms <= 25
    builder.until("Learn a game?")
    for line in ("powercut", "new any4 medium human", "pad SDQF", "put SDQF c2"):
        builder.hands.do(line)
    assert (builder.board.state()["moves"], builder.board.state()["faults"]) == ("SDQF c2", [])


def test_a_new_board_is_set_up_on_micropython(build):
    builder = build(calibrated=False, micropython=find_micropython())
    builder.until("Enrol 3 of 16")
    assert "Calibrate Calibrated. OK: go on" in builder.seen


def test_a_quest_player_calibrates_with_a_tube_and_puts_enrolment_off_for_good(build):
    builder = build(calibrated=False, rough=True)
    builder.piece = "K4"
    builder.until("Any4 needs the tags")
    for line in ("press back", "powercut", "new quest basic human"):
        builder.hands.do(line)
    for line in ("put K1 b2", "turn A +90", "put R3 d4", "turn B -90"):
        builder.hands.do(line)
    assert builder.board.state()["moves"] == "1b2/A+ 3d4/B-"


def test_a_stop_between_detents_has_the_tile_turned_again(build):
    builder = calibrating(build())
    builder.until("tile A a second")
    builder.do("turn A +60", "wait 1500", "turn A +30")
    builder.until("Once more")
    assert builder.until("Calibrated|detents. Check").startswith("Calibrate Calibrated")


def test_a_piece_on_the_wrong_cell_and_a_habit_of_pressing_ok_do_no_harm(build):
    builder = calibrating(build())
    builder.until("tile B a second")
    builder.do("press ok", "wait 1200")
    builder.until("piece to b3")
    builder.do("put TLRH d1", "wait 1000")
    assert "d1 feels it, not b3" in builder.read()
    builder.do("put TLRH b3")
    assert builder.until("Calibrated|Sensor") == "Calibrate Calibrated. OK: go on"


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
    builder.do("put K2 a4")
    assert "goes round with tile A" in builder.until("OK: go on")
