"""Quest and cards with two pairs of hands that do not wait."""

import pytest

from tests.link.engines import Careless
from tests.scene import THREE_BLACK, lines_for

OPENING = "4b2/A+ 3b2/B+"


def quick(moves, done=""):
    """A tile turns 150 ms after its tube lands, and a hand reaches 250 ms before that ends."""
    lines = list(lines_for(f"{done} {moves}"))[2 * len(done.split()) :]
    for put, turn in zip(lines[::2], lines[1::2], strict=True):
        yield from (put + " !", "wait 150", turn + " &", "wait 200")


@pytest.fixture
def scene(stage):
    return stage("new quest basic human").play(OPENING)


def test_a_whole_game_is_recorded_at_speed_and_its_result_waits_for_rest(stage):
    moves = THREE_BLACK + " 1c4/A+"
    scene = stage("new quest basic human", *quick(moves), "wait 500")
    assert (scene["moves"], scene["result"]) == (THREE_BLACK, "unfinished")
    assert (scene.do("wait 1400")["moves"], scene["result"]) == (moves, "player1")


def test_a_card_is_matched_at_speed(stage):
    scene = stage("new cards K3b2 R1b2 R4d4", *quick("K3b2/A+ R4c4/B+ R1b2/C+"), "wait 1200")
    assert scene["result"] == "matched"


def test_the_next_tube_may_land_while_the_tile_still_turns(scene):
    scene.do("put K2 d1", "turn A +90 1500 &", "put R1 c4")
    assert (scene["moves"], scene["open"]) == (OPENING + " 2d1/A+", "R1 c4")


@pytest.mark.parametrize("size", "1234")
def test_a_tube_may_be_turned_away_as_it_lands(scene, size):
    scene.do(f"put K{size} a1 !", "turn D +90")
    assert (scene["moves"], scene["problem"]) == (OPENING + f" {size}a1/D+", None)


def test_a_turn_that_is_taken_back_at_once_is_none(scene):
    scene.do("put K2 d1", "turn A +90 !", "wait 200", "turn A -90 !", "turn B -90")
    assert (scene["moves"], scene["problem"]) == (OPENING + " 2d1/B-", None)


@pytest.mark.parametrize("tube", ["K2", "K3"])
def test_a_ring_that_is_lowered_slowly_is_not_a_tube_of_the_other_color(scene, tube):
    scene.do(f"hover {tube} d1 12 !", "wait 300", f"put {tube} d1")
    assert (scene["open"], scene["problem"]) == (f"{tube} d1", None)


@pytest.mark.parametrize("hover", ["K4 d1 10", "K4 d1 20", "K3 d1 9", "K3 d1 2"])
def test_a_tube_that_is_held_over_its_cell_and_then_lowered_is_that_tube(scene, hover):
    scene.do(f"hover {hover}", f"put {hover[:5]} !", "wait 150", "turn A +90")
    assert (scene["moves"], scene["problem"]) == (f"{OPENING} {hover[1]}d1/A+", None)


@pytest.mark.parametrize("ms", range(20, 160, 20))
@pytest.mark.short("20", "80", "140")
def test_a_tube_held_high_and_set_down_as_its_tile_turns_is_not_the_smaller_one(scene, ms):
    scene.do("hover K2 d1 8")
    assert scene["open"] == "K1 d1"
    scene.do("put K2 d1 !", f"wait {ms}", "turn C +90 360")
    assert scene["moves"] == f"{OPENING} 2d1/C+" or (
        scene["moves"] == OPENING and scene["question"]
    )


def test_two_tubes_dropped_quickly_into_one_cell_are_not_one(scene):
    scene.do("put K2 d1 !", "put K3 d1 !", "wait 150", "turn A +90")
    assert (scene["moves"], bool(scene["problem"])) == (OPENING, True)


def test_a_tile_that_creeps_from_its_detent_makes_no_tube(stage):
    scene = stage("new quest basic human").play("4a1/A+ 3a2/A+ 4b1/A+ 4b2/A+")
    scene.world.angles[3] = 0.75
    scene.do("wait 600", "put K2 d1", "turn D +90 9000")
    assert (scene["moves"].endswith("2d1/D+"), scene["problem"]) == (True, None)


def test_a_heavy_stack_at_the_edge_of_its_detent_is_not_misread(stage):
    scene = stage("new quest basic human").play("4a1/A+ 1d1/A+ 3a1/A+ 2d1/A+ 2a1/A+")
    scene.do("put R1 c4").world.angles[3] += 86.2
    scene.do("wait 1000").world.angles[3] += 3.8
    scene.do("wait 1000")
    assert (scene["moves"].endswith("1c4/D+"), scene["problem"]) == (True, None)


def test_the_guide_takes_a_knocked_tile_back_and_not_on_to_a_move(scene):
    scene.do("put K2 d1", "turn B +55", "follow")
    assert (scene["moves"], scene["open"], scene["problem"]) == (OPENING, "K2 d1", None)


def test_half_of_the_way_back_is_no_move_unless_the_player_says_so(scene):
    scene.do("put K2 d1", "turn B +180", "turn B -90")
    assert (scene["moves"], scene["steps"]) == (OPENING, ["turn B -90"])
    assert scene.pick("black 2 on d1, B clockwise")["moves"] == OPENING + " 2d1/B+"


def test_turning_back_the_other_of_two_tiles_is_asked_about(scene):
    scene.do("put K2 d1", "turn A +90 !", "turn B +90", "turn A -90")
    assert scene["moves"] == OPENING
    assert scene["question"]["options"] == ["no move", "black 2 on d1, B clockwise"]


def test_moves_made_around_a_knocked_tile_stay(scene):
    scene.do("turn B +90", *quick("2d1/A+ 1a1/C-", OPENING), "wait 1500")
    assert (scene["moves"], scene["steps"][0]) == (OPENING, "turn B -90")
    assert (scene.do("follow")["moves"], scene["problem"]) == (OPENING + " 2d1/A+ 1a1/C-", None)


def test_moves_made_around_a_knocked_tube_stay(scene):
    scene.do("take R3 b2", *quick("2d1/A+ 1a4/C-", OPENING), "wait 1500")
    assert (scene["moves"], scene["steps"]) == (OPENING, ["put R3 b2"])
    assert (scene.do("follow")["moves"], scene["problem"]) == (OPENING + " 2d1/A+ 1a4/C-", None)


@pytest.mark.parametrize("ms", [0, 30, 60])
def test_a_tube_that_drops_from_the_hand_as_its_tile_leaves_is_not_taken_for_a_smaller(scene, ms):
    scene.do("hover K2 d1 5", "put K2 d1 &", f"wait {ms}", "turn C +90")
    assert (scene["moves"], scene["problem"]) == (OPENING + " 2d1/C+", None)


def test_a_tube_that_was_held_at_another_sizes_level_until_its_tile_left_is_asked_about(scene):
    scene.do("hover K2 d1 7.5", "put K2 d1 &", "wait 30", "turn C +90")
    assert scene["moves"] == OPENING
    assert scene.pick("black 2 on d1, C clockwise")["moves"] == OPENING + " 2d1/C+"


def test_a_doubtful_tube_costs_two_questions_however_long_play_goes_on(scene):
    scene.do("put K4 d1 !").lodge("K4", 3.5)
    later = "2a4/B- 1c3/A+ 3a1/D+"
    scene.do("wait 150", "turn A +90 !", *quick(later, OPENING + " 4d1/A+"), "wait 1500")
    assert (scene["moves"], scene["problem"]) == (OPENING, "Which move came next?")
    assert scene.lit() == {"d1": "SEEN"}
    scene.pick("black 4 on d1, A clockwise").pick("black 4")  # no black 4 alone reads so weak
    assert (scene["moves"], scene["problem"]) == (f"{OPENING} 4d1/A+ {later}", None)


def test_moves_made_while_the_power_was_off_are_asked_for_one_by_one(scene):
    scene.do("powercut !", *quick("2d1/A+ 4c4/B-", OPENING), "wait 8000")
    scene.do(*quick("1a1/C+", OPENING + " 2d1/A+ 4c4/B-"), "wait 1500")
    assert (scene["moves"], scene["question"]["options"][0]) == (OPENING, "no move")
    scene.pick("black 2 on d1, A clockwise").pick("red 4 on c4, B anticlockwise")
    assert (scene["moves"], scene["problem"]) == (OPENING + " 2d1/A+ 4c4/B- 1a1/C+", None)


def test_two_tubes_that_came_unseen_into_one_cell_can_be_told_apart(scene):
    scene.do("powercut !", *quick("3d1/A+ 2d1/B+", OPENING), "wait 8000")
    scene.pick("black 3 on d1, A clockwise").pick("red 2 on d1, B clockwise")
    assert (scene["moves"], scene["problem"]) == (OPENING + " 3d1/A+ 2d1/B+", None)
    assert scene.do("take R2 d1")["steps"] == ["put R2 d1"]


def test_a_tube_that_came_unseen_among_others_is_asked_about_when_it_is_turned(scene):
    scene.do("powercut !", *quick("2d1/A+", OPENING), "put R1 c4 !", "wait 9000")
    assert scene.pick("no move").do("take K2 d1", "turn A -90", "take R1 c4")["problem"] is None
    scene.do("powercut !", "put K4 d1 !", "put K3 a1 !", "wait 9000", "take K3 a1", "turn A +90")
    assert scene["moves"] == OPENING
    assert scene.pick("black 4 on d1, A clockwise")["moves"] == OPENING + " 4d1/A+"


def test_a_tube_that_is_only_moved_is_no_placement(scene):
    scene.do("put K2 d1", "turn A +90", "put R1 a1", "turn A +90", "take K2 d1 !", "put K2 d4 !")
    scene.do("wait 150", "turn A +90", "put K2 d1")
    assert scene["moves"] == OPENING + " 2d1/A+ 1a1/A+"


def test_a_tube_that_is_changed_while_the_tile_turns_is_asked_about(scene):
    scene.do("put K2 d1", "turn A +90 2500 &", "wait 400", "take K2 d1 !", "put K3 d1")
    assert (scene["moves"], bool(scene["question"])) == (OPENING, True)


def test_a_second_tube_that_is_lowered_onto_the_first_leaves_that_open(scene):
    scene.do("put K3 d1", "hover R2 d1 16 !", "wait 120", "put R2 d1")
    assert (scene["open"], scene["steps"]) == ("K3 d1", ["take R2 d1"])


def test_a_mishap_is_still_one_after_a_power_cut(scene):
    scene.do("put K2 d1", "turn B +180", "turn B -90", "powercut", "follow")
    assert (scene["moves"], scene["open"], scene["problem"]) == (OPENING, "K2 d1", None)


def test_the_board_blames_nobody_for_what_it_missed(scene):
    scene.do("powercut !", *quick("2d1/A+ 4c4/B-", OPENING), "wait 8000").pick("no move")
    while scene["steps"]:
        assert scene["problem"].startswith("The board lost track.")
        scene.do(scene["steps"][0])
    assert scene["moves"] == OPENING


def test_following_the_guide_with_a_tube_open_makes_no_move(scene):
    scene.do("turn B +90", "put K2 d1", "turn A +90", "put R1 c1", "turn A -90", "turn B -90")
    assert scene["moves"] in (OPENING, OPENING + " 2d1/A+")


def test_the_person_may_reply_while_the_computers_tile_still_turns(stage):
    scene = stage("new quest basic computer red", host=True, engines=Careless())
    scene.until(lambda: scene["steps"])
    put, turn = scene["steps"]
    scene.do(put + " !", "wait 150", turn + " &", "wait 200", f"put R{int(put[5]) % 4 + 1} a1")
    assert (len(scene["moves"].split()), scene["open"][::3], scene["problem"]) == (1, "Ra", None)


def test_playing_on_past_coachs_warning_is_to_turn_anyway(stage):
    scene = stage("new quest basic human").play(" ".join(THREE_BLACK.split()[:5])).set("Coach: off")
    assert scene.do("put R4 a2", "turn A +90")["warning"]
    assert (scene.do("put K2 d4")["moves"], scene["open"]) == (THREE_BLACK, "K2 d4")


def test_the_way_back_after_no_move_does_not_leave_a_knock_as_the_move(stage):
    scene = stage("new quest basic human", "put K2 a1", "powercut !")
    scene.do("turn B +180 100 !", "turn C -90 100 !", "wait 8000").pick("no move")
    assert scene.do("turn B +180")["moves"] == ""
    assert (scene.do("follow")["moves"], scene["problem"]) == ("", None)
