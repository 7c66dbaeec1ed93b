"""A step that a tube and a mishap explain about as well: the board waits, drops it or asks."""

from dataclasses import replace

import pytest

from tests.scene import THREE_BLACK

OPENING = "4b2/A+ 3b2/B+"
HIGH_4 = " 4d1/A+ 1a4/A+"


@pytest.fixture
def weak(stage):
    """A size 1 is hardly more than a zero may jump."""
    return stage("new quest basic human", magnets=0.7, noise=20).play(OPENING)


def with_a_high_4(scene, mm):
    scene.do("put K4 d1 !").lodge("K4", mm).do("wait 1000", "turn A +90")
    return scene.play(OPENING + HIGH_4)


def unfelt(scene, *lines):
    """The loop stalls, so the board cannot tell whether a hand made the last change."""
    scene.do(*lines).board._clock.charge(150_000)
    return scene.do("wait 300")


def test_a_doubtful_tube_of_the_other_color_is_dropped_at_a_turn_that_has_its_own(weak):
    assert unfelt(weak, "drift -330 d1 !").do("wait 700")["problem"] is None
    weak.play(OPENING + " 2a4/A+ 1d1/D+")


@pytest.mark.parametrize("ut", [375, -385])
def test_a_doubtful_tube_from_the_dark_is_dropped_at_a_turn_that_has_its_own(weak, ut):
    assert weak.do("powercut !", f"drift {ut} d1", "wait 1500")["problem"] is None
    weak.play(OPENING + " 2a4/A+ 1d1/D+")


def test_a_doubtful_tube_is_not_dropped_at_a_turn_that_nobody_saw(stage):
    scene = stage("new quest basic human", magnets=0.7, noise=0).play(OPENING)
    scene.board.power_off()
    scene.do("drift -380 a3 !", "put K2 a4 !", "turn A +90 !").board.power_on()
    assert scene.do("wait 1500").pick("black 2 on a4, A clockwise")["problem"] == "What is on a3?"


def test_a_tube_that_was_put_back_does_not_put_the_next_in_doubt(stage):
    scene = stage("new quest basic human").play("1b4/C+ 2a1/C+")
    assert scene.do("take K1 b4", "put K1 b4", "put K4 b4")["open"] == "K4 b4"


def test_a_doubtful_tube_of_the_movers_color_is_asked_about_as_it_may_have_been_the_move(weak):
    unfelt(weak, "drift 345 d1 !").do("wait 700", "put K2 a4", "turn A +90")
    assert (weak["moves"], weak["question"]["text"]) == (OPENING, "Which move came next?")


def test_a_tube_that_settles_and_a_knock_make_no_move(weak):
    with_a_high_4(weak, 1.75).lodge("K4", 0)
    unfelt(weak).do("wait 700", "turn B +90")
    assert (weak["moves"], bool(weak["question"])) == (OPENING + " 4d1/A+ 1a4/A+", True)


def test_a_doubtful_tube_from_the_dark_and_a_knock_make_no_move(weak):
    weak.do("powercut !", "drift 390 d1", "wait 1500", "turn A +90")
    assert (weak["moves"], bool(weak["question"])) == (OPENING, True)


def test_a_zero_that_jumped_stays_behind_when_its_tile_turns(weak):
    unfelt(weak, "drift -340 d1 !").do("wait 700").play(OPENING + " 2a4/C+")
    assert weak["open"] is None


@pytest.mark.parametrize("ut", [570, -570])
def test_a_move_that_a_wrong_zero_holds_back_goes_in_once_the_player_says_what_is_there(stage, ut):
    scene = stage("new quest basic human").play("1d1/A+ 2a4/A+")
    scene.do("put K3 a1", "turn C +50 !", f"drift {ut} {'d1' if ut > 0 else 'c1'} !", "turn C +40")
    assert (scene["moves"], scene["steps"][0].split()[1]) == ("1d1/A+ 2a4/A+", "K1")
    scene.pick("nothing" if ut > 0 else "black 1").play("1d1/A+ 2a4/A+ 3a1/C+")
    scene.play("1d1/A+ 2a4/A+ 3a1/C+ 4a2/C+ 2b2/C+")


def test_a_turn_that_loses_its_tube_does_not_speak_for_a_doubtful_one(stage):
    scene = stage("new quest basic human", magnets=0.7, noise=0).play(OPENING)
    unfelt(scene.do("put K2 d1"), "drift 350 a4 !").do("wait 700")
    scene.do("turn C +90 &", "wait 60", "take K2 d1", "wait 1500")
    assert (scene["moves"], bool(scene["question"])) == (OPENING, True)


def test_a_step_that_was_taken_for_the_zero_and_goes_round_with_its_stack_loses_no_tube(weak):
    weak.play(OPENING + HIGH_4).lodge("K4", 1)  # as if an overlooked size 1 had been taken off
    if unfelt(weak).do("wait 700")["problem"]:
        weak.vouch()
    weak.play(OPENING + HIGH_4 + " 1d1/C-")


def test_a_magnet_that_hides_a_high_size_1_draws_no_complaint(weak):
    weak.do("put K1 d1 !").lodge("K1", 2)
    weak.do("wait 500", "turn A +90")
    assert unfelt(weak, "drift -300 d1 !").do("wait 2500")["problem"] is None
    weak.do("drift 300 d1").play(OPENING + " 1d1/A+ 2a1/C+")


@pytest.mark.parametrize("ut", [280, 300, 320])
def test_a_size_1_on_a_zero_that_has_just_jumped_is_never_a_size_2(weak, ut):
    unfelt(weak, f"drift {ut} d1 !").do("put K1 d1 !", "wait 300", "turn A +90")
    assert weak.pick("black 1 on d1, A clockwise")["moves"] == OPENING + " 1d1/A+"


def test_a_size_1_that_is_only_near_the_moves_tube_stops_the_board(weak):
    weak.do("put K4 d1", "hover K1 d1 9", "turn A +90")
    assert (weak["moves"], bool(weak["problem"])) == (OPENING, True)


def test_a_tube_that_sinks_a_little_before_the_turn_is_weighed_again(stage):
    scene = stage("new quest basic human", "hover K2 d1 5.3", magnets=0.7, noise=20)
    assert scene["open"] == "K1 d1"
    scene.lodge("K2", 3.9)
    assert scene.do("wait 900")["open"] != "K1 d1"
    assert scene.do("turn A +90")["moves"] in ("", "2d1/A+")


def test_a_tube_that_lands_on_a_heavy_stack_as_its_tile_turns_is_not_a_size_small(stage):
    scene = stage("new quest basic human").play("4d2/A+ 1a4/A+ 3d2/A+ 2a4/A+")
    assert scene.do("hover K2 d2 6")["open"] == "K1 d2"
    scene.do("turn C +50 !").lodge("K2", 2)
    assert scene.do("turn C +40").pick("black 2 on d2, C clockwise")["moves"].endswith("2d2/C+")


def test_a_tube_that_lands_on_a_heavy_stack_as_the_turn_begins_is_not_a_size_small(stage):
    scene = stage("new quest basic human").play("1a4/A+ 4d2/A+ 3d2/A+")
    assert scene.do("hover R2 d2 7")["open"] == "R1 d2"
    # The next sensor reads the stack a little low, which hides half of the tube's last step.
    # The board has one scan in which to see that step, and too few for a pause.
    scene.lodge("R2", 0).do("wait 45 !", "turn C -50 150 !", "drift 290 c2 !", "turn C -40 120")
    assert (scene["moves"], bool(scene["problem"])) == ("1a4/A+ 4d2/A+ 3d2/A+", True)


def test_a_tube_that_was_coming_down_as_the_tile_clicked_is_not_a_size_small(stage):
    scene = stage("new quest basic human", "put K4 a4", "turn A -90", "put R1 d4", magnets=0.82)
    pieces = scene.do("turn A +50 !").world.pieces
    pieces.append(replace(pieces[0], name="K2", lift=10, lodged=True))
    scene.do("turn A +40 !", "wait 200").lodge("K2", 0)
    scene.do("wait 1300", "turn C -90").pick("black 2 on a4, C anticlockwise")
    assert scene["moves"] == "4a4/A- 1d4/A+ 2a4/C-"


def test_clearing_the_last_games_tube_does_not_date_the_next_on_that_cell(stage):
    scene = stage("new quest basic human").play("1d4/A+ 2c1/A+")
    scene.do("new quest basic human", "take d4", "take c1", "turn A +50 !", "put K2 c1 !")
    scene.do("wait 300", "turn A +40")
    assert scene["moves"] == ""


def test_a_tube_that_undoes_a_settling_is_offered_at_its_turn(weak):
    weak.do("put K4 d1 !").lodge("K4", 1.75)
    weak.do("wait 1000", "turn A +90").lodge("K4", 0)
    unfelt(weak).do("wait 700", "put R2 d1", "turn A +90").pick("red 2 on d1, A clockwise")
    assert (weak["moves"], weak["problem"]) == (OPENING + " 4d1/A+ 2d1/A+", None)


def test_turns_count_in_the_order_in_which_they_began(stage):
    """A tile that creeps into its detent is read later than one that snaps into its own."""
    scene = stage("new quest basic human", "put K3 d2", "turn A -90")
    scene.do("turn A +90 3000 !", "turn D +90 200")
    assert (scene["moves"], scene["problem"]) == ("3d2/D+", None)


def test_a_cell_that_rests_while_its_tile_creeps_is_read_before_the_board_settles(stage):
    scene = stage("new any4 medium human", "pad SLQF", "put SLQF a2 !", "wait 100", noise=0)
    scene.do("drift 120 a2 !", "wait 200").world.angles[3] += 0.7
    scene.do("wait 100").until(lambda: scene.state["settled"])
    assert scene.state["moves"] == "SLQF a2"


def test_a_tube_in_the_hand_that_hides_a_size_1_does_not_lose_it(stage):
    scene = stage("new quest basic human").play("1a2/C+")
    scene.do("hover R4 a2 12.7", "wait 1000", "put R4 a2", "turn C +90")
    assert (scene["moves"], scene["problem"]) == ("1a2/C+ 4a2/C+", None)


def test_a_tube_that_is_likely_but_not_sure_counts_once_a_turn_follows(stage):
    scene = stage("new quest basic human", magnets=0.7, noise=0).play(OPENING)
    assert scene.do("slide K1 d1 !").lodge("K1", 1.5).do("wait 700")["open"] is None
    assert (scene.do("turn A +90")["moves"], scene["problem"]) == (OPENING + " 1d1/A+", None)


@pytest.mark.parametrize(
    "then",
    [[], ["turn A -90", "turn A +90"], ["powercut"]],
    ids=["at once", "turned back and again", "after a power cut"],
)
def test_such_a_tube_is_asked_about_if_it_would_end_the_game(stage, then):
    scene = stage("new quest basic human", magnets=0.7, noise=20).play(THREE_BLACK)
    assert scene.do("slide K1 c4 !").lodge("K1", 1).do("wait 700")["open"] is None
    scene.do("turn A +90", "wait 1500", *then, "wait 1500")
    assert (scene["result"], scene["question"]["text"]) == ("unfinished", "Which move came next?")
    assert scene["problem"] == "Which move came next?" or then == ["powercut"]  # or else the guide
    assert scene.pick("black 1 on c4, A clockwise")["result"] == "player1"


def test_a_tube_that_is_sure_enough_for_a_move_may_not_be_for_a_result(stage):
    scene = stage("new quest basic human", magnets=0.7, noise=0).play(THREE_BLACK)
    assert unfelt(scene, "drift 365 c4 !").do("wait 700")["open"] == "K1 c4"
    scene.do("turn A +90", "wait 1500")
    assert (scene["result"], scene["problem"]) == ("unfinished", "Which move came next?")


def test_such_a_tube_is_sure_if_it_has_just_left_another_cell(stage):
    scene = stage("new quest basic human", magnets=0.7, noise=0).play(OPENING)
    scene.do("put K1 c1", "slide K1 c1 d1 !").lodge("K1", 1.5)
    assert scene.do("wait 900")["open"] == "K1 d1"


def test_a_doubtful_tube_that_goes_round_with_its_tile_was_there_before_the_turn(weak):
    assert weak.do("slide K1 d1 !").lodge("K1", 2).do("wait 700")["open"] is None
    weak.do("turn C +50 !").lodge("K1", 0).do("turn C +40")
    assert (weak["moves"], weak["problem"]) == (OPENING + " 1d1/C+", None)


def test_a_tube_that_was_plainly_high_settles_without_a_question(weak):
    with_a_high_4(weak, 1.75)
    unfelt(weak.lodge("K4", 0)).do("wait 700").play(OPENING + HIGH_4 + " 2a1/A+")


def test_a_size_2_that_is_dropped_from_just_above_its_cell_is_no_size_1(weak):
    assert weak.do("hover K2 d1 7.6")["open"] == "K1 d1"
    weak.lodge("K2", 2).do("wait 700", "turn A +90")
    assert (weak["moves"], weak["problem"]) == (OPENING + " 2d1/A+", None)


def test_a_tube_that_is_put_back_high_is_no_second_tube(weak):
    weak.play(OPENING + HIGH_4).do("take K4 d1", "put K4 d1 !").lodge("K4", 2)
    assert weak.do("wait 1000")["problem"] is None


def test_a_size_1_is_felt_on_its_way_down_to_a_tile_that_has_just_stopped(stage):
    """A moment before, that sensor saw the gap between two stacks."""
    scene = stage("new quest basic human", magnets=0.7, noise=0).play("1a4/A+")
    scene.do("put R4 d1", "turn C -90 300 &", "put K1 d2 !").lodge("K1", 2)
    assert scene.do("wait 700")["open"] == "K1 d2"
    scene.do("turn A +90")
    assert (scene["moves"], scene["problem"]) == ("1a4/A+ 4d1/C- 1d2/A+", None)


@pytest.mark.parametrize("third", ["d2", "a1"])
def test_three_turns_of_a_tile_with_no_pause_between_them_are_not_one(stage, third):
    scene = stage("new quest basic human", "put K1 d1", "turn B +80 !", "put R4 a1 !", "wait 200")
    scene.do("turn B -70 !", f"put K3 {third} !", "wait 200", "turn B -100")
    assert (scene["moves"], bool(scene["problem"])) == ("", True)
    assert scene.do(f"take K3 {third}")["moves"] == ""


def test_a_size_2_that_comes_in_two_steps_is_no_settling_and_a_size_1(weak):
    with_a_high_4(weak, 1)
    weak.do("slide K2 d1 !").lodge("K2", 8.3).do("wait 300").lodge("K2", 0)
    weak.do("wait 500", "turn A +90").pick("black 2 on d1, A clockwise")
    assert weak["moves"] == OPENING + HIGH_4 + " 2d1/A+"


def test_one_tube_and_half_of_a_second_are_no_settling(weak):
    with_a_high_4(weak, 1.4)
    weak.do("put K1 d1 !").lodge("K1", 3).do("wait 200", "slide K2 d1 !").lodge("K2", 9.5)
    weak.do("wait 300").lodge("K2", 0).do("wait 500", "turn A +90")
    assert (weak["moves"], bool(weak["problem"])) == (OPENING + HIGH_4, True)


def test_a_size_1_that_is_no_more_than_a_jump_is_asked_about_if_it_would_end_the_game(stage):
    scene = stage("new quest basic human", magnets=0.6, noise=20).play(THREE_BLACK)
    assert scene.do("put K1 c4 !").lodge("K1", 1).do("wait 700")["open"] == "K1 c4"
    scene.do("turn A +90", "wait 1500")
    assert (scene["result"], scene["problem"]) == ("unfinished", "Which move came next?")
    assert scene.pick("black 1 on c4, A clockwise")["result"] == "player1"


@pytest.mark.parametrize("ut", [200, 238], ids=["as stated", "as noise may make it"])
def test_a_magnet_that_has_gone_was_no_tube_on_its_way_down(stage, ut):
    scene = stage("new quest basic human", magnets=0.7, noise=0).play(OPENING)
    for cell in ("a1", "b1", "c1", "d1", "a4", "b4", "c4", "d4"):
        scene.do(f"drift -{ut} {cell}", "wait 3000", f"drift {ut} {cell} !", "wait 200")
        assert scene.do(f"put K1 {cell}")["open"] == f"K1 {cell}"
        scene.do(f"take K1 {cell}")


def test_a_size_2_that_is_first_read_on_its_way_down_is_no_settling(stage):
    """That first reading shows no hand, and the next does."""
    scene = with_a_high_4(stage("new quest basic human", magnets=0.7, noise=0).play(OPENING), 1.5)
    scene.do("slide K2 d1 !").lodge("K2", 7).do("wait 95 !").lodge("K2", 0)
    assert scene.do("wait 500", "turn A +90")["moves"] == OPENING + HIGH_4 + " 2d1/A+"


def test_a_doubtful_tube_that_came_only_with_the_turn_is_not_believed_for_that(stage):
    scene = stage("new quest basic human", magnets=0.7, noise=0).play(OPENING)
    scene.do("turn C +50 !", "drift 355 d1 !", "turn C +40")
    assert (scene["moves"], scene["problem"]) == (OPENING, "Which move came next?")


def test_a_stack_that_sways_against_its_new_tube_does_not_put_that_in_doubt(stage):
    scene = stage("new quest basic human", noise=0).play("1a4/A+ 4d2/A+")
    scene.do("put K1 d2 !", "wait 120", "drift -250 d2 !", "wait 25 !", "turn C -50 150 !")
    scene.do("drift 200 c2 !", "turn C -40 120")  # the next sensor reads the stack a little high
    assert (scene["moves"], scene["problem"]) == ("1a4/A+ 4d2/A+ 1d2/C-", None)


def test_a_size_1_that_joins_a_tube_before_its_turn_has_been_read_is_the_next_move(stage):
    """That tile did not snap into its detent, so it is read only once it has rested."""
    scene = stage("new quest basic human", noise=0)
    scene.do("put K4 d2 !", "wait 150", "turn A +90 1500 &", "wait 1250", "put R1 d2 !")
    scene.do("wait 150", "turn B +90")
    assert (scene["moves"], scene["problem"]) == ("4d2/A+ 1d2/B+", None)


def test_three_moves_in_the_dark_whose_last_two_tubes_nearly_cancel_are_not_one(stage):
    scene = stage("new quest basic human", "put K2 d3", noise=0)
    scene.board.power_off()
    scene.do("turn C -90 !", "put R2 a2 !", "turn C +90 !", "put K1 a2 !", "turn C +90 !")
    scene.do("drift 200 a2 !").board.power_on()
    scene.do("wait 2500")
    assert (scene["moves"], scene["problem"]) == ("", "Which move came next?")


def test_turns_that_cancel_and_whose_tubes_read_as_gone_are_not_skipped_in_silence(stage):
    scene = stage("new quest basic human", "put K2 d3", "put K4 a4", "turn C -90")
    scene.do("put R2 a2", "turn C +90", "take K4 a4", "take R2 a2", "turn C +90")
    assert (scene["moves"], scene["question"]["options"][1]) == ("", "black 2 on d3, C clockwise")


@pytest.mark.parametrize("seed", range(12, 18))
def test_a_second_tube_that_a_noisy_pause_misses_is_found_at_the_next(stage, seed):
    scene = stage("new quest basic human", seed=seed, noise=60, magnets=0.7)
    scene.do(f"put K{3 + seed % 2} b4 !", "hover K1 b4 9 !", "wait 300", "put K1 b4 !")
    scene.lodge("K1", 2)
    assert scene.do("wait 170", "turn C 90")["problem"]


def test_two_moves_that_cancel_among_others_in_the_dark_are_not_skipped(stage):
    scene = stage("new quest basic human", noise=0)
    scene.board.power_off()
    scene.do("put K3 a1 !", "turn A +90 !", "put R1 c1 !", "turn B +90 !", "put K2 c1 !")
    scene.do("turn B -90 !", "drift -200 c1 !").board.power_on()
    scene.do("wait 2500").pick("black 3 on a1, A clockwise").do("put R3 a4", "turn D +90")
    assert (scene["moves"], scene["question"]["text"]) == ("3a1/A+", "Which move came next?")


@pytest.mark.parametrize("dark", [False, True], ids=["turned later", "turned in the dark"])
def test_a_tube_that_was_read_on_its_way_down_as_the_power_went_is_asked_about(stage, dark):
    scene = stage("new quest basic human", magnets=0.7, noise=0)
    assert scene.do("put K1 d1")["open"] == "K1 d1"  # as a size 2 reads just above its groove
    scene.board.power_off()
    scene.do("take K1 d1 !", "put K2 d1 !", *["turn A +90 !"] * dark).board.power_on()
    scene.do("wait 12000", *["turn A +90"] * (not dark))
    assert (scene["moves"], scene["question"]["text"]) == ("", "Which move came next?")
