"""Quest on the table: turns of every manner, the open placement, doubt, and Coach."""

from dataclasses import replace

import pytest

from tests.known import rows
from tests.scene import THREE_BLACK

OPENING = "3b2/A+ 1b2/B+"
TILE_D = dict.fromkeys(["a1", "a2", "b1", "b2"], "WRONG")


@pytest.fixture
def scene(stage):
    return stage("new quest basic human").play(OPENING)


@pytest.mark.parametrize(
    "lines",
    [
        ["turn D +90 12000"],
        ["turn D +90 80"],
        ["turn D +125 !", "turn D -35"],
        ["turn D +94 !", "turn D -8 !", "turn D +6 !", "turn D -2"],
        ["turn D -60 !", "turn D +60", "turn D +90"],
        ["turn D +45", "turn D +45"],
    ],
    ids=["slow", "fast", "overshooting", "wobbling", "begun and taken back", "in two goes"],
)
def test_a_turn_counts_when_the_tile_rests_a_quarter_on(scene, lines):
    scene.do("put K4 b2", *lines)
    assert (scene["moves"], scene["problem"]) == (OPENING + " 4b2/D+", None)


def test_quick_hands_may_turn_another_tile_before_the_tube_has_rested(scene):
    assert scene.do("put K2 d1 !", "turn A +90")["moves"] == OPENING + " 2d1/A+"


def test_a_tube_that_follows_its_turn_at_once_is_still_too_late(scene):
    assert "before the turn" in scene.do("turn A +90 !", "put K2 d1")["problem"]


def test_each_size_is_read_onto_three_other_tubes(stage):
    for size in "1234":
        first, second, third = (other for other in "1234" if other != size)
        moves = f"{first}b2/A+ {second}b2/A+ {third}b2/A+ {size}b2/D-"
        assert stage("new quest basic human").play(moves)["to_act"] == 1


def test_a_placement_can_be_changed_until_its_tile_turns(scene):
    assert scene.do("put K2 b2")["open"] == "K2 b2"
    assert scene.do("take K2 b2 !", "put K4 d1")["open"] == "K4 d1"
    assert scene.do("turn C -90")["moves"] == OPENING + " 4d1/C-"


def test_a_size_4_that_pauses_on_its_way_down_is_a_size_4(scene):
    scene.do("hover K4 d1 8", "hover K4 d1 4", "put K4 d1", "turn A +90")
    assert scene["moves"] == OPENING + " 4d1/A+"


MISHAPS = {
    "turn before the placement": (["turn D +90"], "Place a tube before the turn", TILE_D),
    "half turn": (["put K2 d1", "turn D +180"], "half turn", TILE_D),
    "askew": (["put K2 d1", "turn D +35"], "askew", TILE_D),
    "two tiles": (["put K2 d1", "turn A +90 !", "turn D +90"], "Two tiles", TILE_D),
    "second tube": (["put K2 d1", "put R2 a1"], "second tube", {"a1": "WRONG"}),
    "second tube in the cell": (["put K3 d1", "put R2 d1"], "second tube", {"d1": "WRONG"}),
    "second tube, then a turn": (["put K2 d1", "put K4 a1", "turn D +90"], "not right", TILE_D),
    "turn, then the placement": (["turn D +90", "put K2 d1"], "before the turn", TILE_D),
    "wrong color": (["put R2 d1"], "Wrong color: it is black's move", {"d1": "WRONG"}),
    "knocked off": (["take R1 b2"], "Put red 1 on b2", {"b2": "DO"}),
}


@pytest.mark.parametrize(("lines", "words", "lit"), MISHAPS.values(), ids=MISHAPS)
def test_a_mishap_is_named_and_the_lights_show_the_way_back(scene, lines, words, lit):
    scene.do(*lines)
    assert (scene["moves"], words in scene["problem"]) == (OPENING, True)
    assert scene.lit().items() >= lit.items()
    assert words in scene.screen
    assert scene.do("follow")["problem"] is None


@pytest.mark.parametrize(
    ("level", "turn", "words"),
    [("intermediate", "turn B -90", "Wrong way"), ("advanced", "turn B +90", "Wrong tile")],
)
def test_a_turn_that_the_level_forbids_is_sent_back(stage, level, turn, words):
    scene = stage(f"new quest {level} human", "put K1 a1", turn)
    assert (scene["moves"], scene["problem"].startswith(words)) == ("", True)
    assert scene.do("follow", "turn A +90")["moves"] == "1a1/A+"


def test_a_turn_is_recorded_only_once_the_cells_agree_with_it(scene):
    scene.do("put K2 d1", "turn D +50 !", "take K3 b1 !", "turn D +40")
    assert (scene["moves"], scene["steps"]) == (OPENING, ["put K3 b1"])
    assert (scene.do("put K3 b1")["problem"], scene["moves"]) == (None, OPENING + " 2d1/D+")


@pytest.mark.parametrize(("mm", "stops"), [(0.5, False), (1.1, True), (1.5, True)])
def test_a_tube_that_rides_up_in_a_turn_may_stop_the_board_but_makes_no_move(scene, mm, stops):
    scene.do("put K4 d1", "turn C +50 !").lodge("K4", mm)
    scene.do("turn C +40", "put R2 a4", "turn B +90")
    made = OPENING + " 4d1/C+ 2a4/B+"
    assert made.startswith(scene["moves"])
    assert (scene["moves"] != made, bool(scene["problem"])) == (stops, stops)


def test_a_tile_held_just_short_of_its_detent_makes_no_phantom_tube(scene):
    scene.do("put K4 d1").world.angles[2] += 87.5
    scene.do("wait 1000").world.angles[2] += 2.5
    scene.do("wait 1000")
    assert (scene["moves"], scene["open"]) == (OPENING + " 4d1/C+", None)
    scene.do("press ok").play(OPENING + " 4d1/C+ 1c1/C+")


def test_a_tile_held_against_its_spring_before_the_turn_keeps_its_placement(scene):
    scene.do("put K4 d1").world.angles[2] += 3.5
    assert scene.do("wait 1000", "turn C +86.5")["moves"] == OPENING + " 4d1/C+"
    assert scene["problem"] is None


def test_a_doubtful_step_is_asked_about_and_never_guessed(scene):
    scene.do("put K4 d1 !")
    scene.world.pieces[-1] = replace(
        scene.world.pieces[-1], lift=2.9
    )  # higher than the design allows
    scene.do("wait 1200")
    assert (scene["open"], scene["question"]["options"][0]) == (None, "black 4")
    assert "What is on d1?" in scene.screen
    scene.do("press ok", "turn C +90")
    assert (scene["moves"], scene["problem"]) == (OPENING + " 4d1/C+", None)


def test_the_player_can_overrule_a_cell_that_misreads(scene):
    scene.do("put R1 d1")  # as a steel ruler under the table might look
    scene.vouch()
    assert scene.do("put K3 d1")["open"] == "K3 d1"


@pytest.mark.parametrize(("degrees", "moves"), [(84, OPENING + " 2d1/D+"), (70, OPENING)])
def test_the_player_can_overrule_a_tile_that_reads_a_little_askew(scene, degrees, moves):
    scene.do("put K2 d1").world.angles[3] += degrees
    assert "askew" in scene.do("wait 1000")["problem"]
    scene.vouch()
    assert scene["moves"] == moves


def test_a_tube_that_sits_differently_each_time_does_not_move_its_cells_zero(scene):
    scene.play(OPENING + " 4d1/A+")
    for step in range(1, 5):
        scene.do("take K4 d1 !", "put K4 d1 !")
        scene.world.pieces[-1] = replace(scene.world.pieces[-1], lift=0.1 * step)
        scene.do("wait 35000")
    assert scene.do("new quest basic human", "take d1", "follow")["problem"] is None


def test_a_power_cut_loses_neither_the_open_placement_nor_the_baselines(scene):
    assert scene.do("put K2 b2", "powercut")["open"] == "K2 b2"
    assert scene.do("take K2 b2", "put K4 b2", "powercut", "turn D -90")["moves"].endswith("4b2/D-")


def test_the_computers_move_is_shown_as_cell_and_size_and_then_tile(stage):
    scene = stage("new quest basic computer red")
    scene.until(lambda: scene["steps"])
    put, turn = scene["steps"]
    _, tube, cell = put.split()
    assert (scene.lit(), scene.sizes_lit(cell)) == ({cell: "DO"}, [int(tube[1])])
    assert scene.do(f"put K{int(tube[1]) % 4 + 1} {cell}")["problem"].startswith("Wrong size")
    scene.do(f"take {cell}", put)
    assert sum("DO" in light for light in scene.lit().values()) == 4
    assert scene.do(turn.translate(str.maketrans("+-", "-+")))["problem"].startswith("Wrong way")
    assert len(scene.do("follow")["moves"].split()) == 1


def test_a_winning_line_is_lit_and_described(stage):
    scene = stage("new quest basic human").play(THREE_BLACK + " 1c4/A+")
    assert scene["status"] == "Black wins: four black 1s, c1 to c4."
    assert scene.lit() == dict.fromkeys(["c1", "c2", "c3", "c4"], "WIN")


def test_a_win_handed_to_the_other_player_is_called_so(stage):
    def handed(row):
        return row["result"] == f"player{len(row['moves'].split()) % 2 + 1}"

    row = min(filter(handed, rows("quest-rules")), key=lambda row: len(row["moves"]))
    scene = stage(f"new quest {row['level']} human {row['lines']}").play(row["moves"])
    assert (scene["result"], "handed it over" in scene["status"]) == (row["result"], True)


def test_coach_holds_a_turn_that_leaves_the_opponent_a_win(stage):
    moves = " ".join(THREE_BLACK.split()[:5])
    scene = stage("new quest basic human").play(moves).set("Coach: off")
    scene.do("put R4 a2", "turn A +90")
    assert (scene["warning"], scene["moves"], "4a2/A+" in scene["risky"]) == (True, moves, True)
    assert not scene.do("turn A -90")["warning"]
    assert scene.do("turn A +90", "press ok")["moves"] == THREE_BLACK
