"""Races too close to set up through the pins, given to the explaining logic as bare events."""

import pytest

from fourfold_board.any4.history import Offers
from fourfold_board.game.state import NOTHING
from fourfold_board.sensing.events import FOUND, LEAVES, READS, SEATS, STIRS, TAG, TAG_LEAVES, since
from fourfold_board.sensing.levels import UNKNOWN, Levels
from fourfold_board.tubes.guesses import guesses
from fourfold_board.tubes.history import Turns
from fourfold_games.catalog import new_game

LIGHT, K1, K2, K3, K4, R1 = 0x01, 0x01, 0x02, 0x04, 0x08, 0x10
A1, B1, TILE_D = 0, 1, 3
LEVELS = Levels([550, 600, 1050, 1150, 2100, 2300, 5000, 5500])


def offers(*events, wanted=bytes(16)):
    found = Offers(bytearray(17))
    found.begin(wanted, wanted, 0)
    found.hear([(kind, place, value, 0, ms) for ms, kind, place, value in events])
    return found


@pytest.mark.parametrize(("seen", "tapped"), [(500, [7]), (900, [])])
def test_a_tag_that_was_seen_just_before_a_landing_is_not_that_piece(seen, tapped):
    (put,) = offers((seen, TAG, 0, 7), (1000, READS, A1, LIGHT), (1100, TAG_LEAVES, 0, 7)).puts
    assert [tap.piece for tap in put.left_pad()] == tapped


@pytest.mark.parametrize(("seen", "stray"), [(1400, True), (1800, False)])
def test_a_tag_that_is_seen_just_after_a_piece_has_gone_was_meant_to_follow_it(seen, stray):
    (tap,) = offers((1000, READS, A1, LIGHT), (1300, READS, A1, 0), (seen, TAG, 0, 7)).taps
    assert tap.stray == stray


@pytest.mark.parametrize(("gone", "doubted"), [(950, False), (1050, True)])
def test_a_piece_has_moved_only_if_it_left_before_it_arrived(gone, doubted):
    events = sorted([(1000, READS, B1, LIGHT), (gone, READS, A1, 0)])
    (put,) = offers(*events, wanted=bytes([LIGHT] + [0] * 15)).puts
    assert (put.amid, put.doubted) == (1 << A1, doubted)


@pytest.mark.parametrize(
    ("before", "jump", "after", "waited", "sure"),
    [
        (0, 1000, K2, 0, True),
        (0, 0, K2, 0, False),
        (0, 500, K2, 0, False),
        (0, 1000, K2, 100, False),
        (K1, 1100, K1 | K3, 0, False),
    ],
    ids=["seen landing", "not seen", "seen smaller", "read late", "read while it hovered"],
)
def test_a_tube_that_lands_as_its_tile_leaves_is_sure_only_if_all_agrees(
    before, jump, after, waited, sure
):
    turns, before, after = Turns(LEVELS, lambda socket: False), K4 | before, K4 | after
    turns.begin(bytes([K4] + [0] * 15), bytes([K4] + [0] * 15))
    events = [(READS, A1, before, 0, 500), (STIRS, A1, 0, jump, 1000), (LEAVES, TILE_D, 0, 0, 1000)]
    turns.hear([*events, (FOUND, A1, after, 0, 1500), (SEATS, TILE_D, 1, waited, 1500)])
    assert [turn.sure for turn in turns.turns] == [sure]


@pytest.mark.parametrize(("reread", "sure"), [(1100, True), (1300, False)])
def test_a_tube_that_reads_as_another_long_after_the_turn_began_is_in_doubt(reread, sure):
    turns = Turns(LEVELS, lambda socket: False)
    turns.hear([(READS, A1, K1, 0, 500), (LEAVES, 0, 0, 0, 1000), (READS, A1, K3, 0, reread)])
    turns.hear([(SEATS, 0, 1, 0, 1500)])
    assert [(turn.changes, turn.sure) for turn in turns.turns] == [([(A1, 0, K3)], sure)]


@pytest.mark.parametrize(("quarters", "sure"), [(1, True), (2, False)])
def test_a_move_behind_turns_that_may_be_two_missed_moves_is_in_doubt(quarters, sure):
    turns = Turns(LEVELS, lambda socket: False)
    turns.hear([(SEATS, 0, quarters, 0, 0), (READS, A1, K1, 0, 500), (LEAVES, 1, 0, 0, 1000)])
    turns.hear([(SEATS, 1, 1, 0, 1500), (SEATS, 0, 4 - quarters, 0, 3000)])
    assert [turn.sure for turn in turns.turns] == [sure]


def test_a_turn_whose_own_tube_has_been_off_its_cell_is_in_doubt():
    turns = Turns(LEVELS, lambda socket: False)
    turns.hear([(READS, A1, K1, 0, 0), (LEAVES, 0, 0, 0, 500), (SEATS, 0, 1, 0, 900)])
    turns.hear([(READS, A1, 0, 0, 2000), (READS, A1, K1, 0, 3000)])
    assert [turn.sure for turn in turns.turns] == [False]


def test_times_are_compared_across_the_wrap_of_the_clock():
    last = (1 << 29) - 1
    assert (since(5, last), since(last, 5)) == (6, -6)


@pytest.mark.parametrize(("seems", "sure"), [(0, False), (K2, True)])
def test_after_a_turn_is_undone_whose_tube_seemed_gone_the_next_is_asked_about(seems, sure):
    turns = Turns(LEVELS, lambda socket: False)
    turns.hear([(READS, A1, K2, 555, 0), (LEAVES, TILE_D, 0, 0, 500), (SEATS, TILE_D, 1, 0, 900)])
    turns.hear([(READS, A1, seems, 0, 1000), (LEAVES, TILE_D, 0, 0, 2000)])
    turns.hear([(SEATS, TILE_D, 3, 0, 2400), (READS, A1, 0, 0, 3000), (READS, B1, K4, 2832, 4000)])
    turns.hear([(LEAVES, TILE_D, 0, 0, 4500), (SEATS, TILE_D, 1, 0, 4900)])
    assert [turn.sure for turn in turns.turns] == [sure]


@pytest.mark.parametrize(("step", "sure"), [(330, True), (-330, False)], ids=["doubted", "lifted"])
def test_a_tube_that_a_longer_look_put_in_doubt_came_before_its_turn(step, sure):
    turns = Turns(LEVELS, lambda socket: False)
    turns.hear([(READS, A1, K1, 360, 500), (READS, A1, 0, step, 800), (LEAVES, 0, 0, 0, 1000)])
    turns.hear([(READS, A1, K1, 330, 1500), (SEATS, 0, 1, 0, 1500)])
    assert [(turn.changes, turn.sure) for turn in turns.turns] == [([(A1, 0, K1)], sure)]


def test_every_size_is_offered_for_a_tube_whose_cell_has_become_doubtful_since_its_turn():
    turns, game = Turns(LEVELS, lambda socket: False), new_game("quest")
    read = [(READS, A1, K3, 2200, 0), (LEAVES, TILE_D, 0, 0, 500), (SEATS, TILE_D, 1, 0, 900)]
    turns.hear([*read, (READS, A1, UNKNOWN, -1600, 1100)])
    offered = [game.token(move) for move in guesses(turns, game, [0] * 4)]
    assert offered == ["3a1/D+", "1a1/D+", "2a1/D+", "4a1/D+"]


def test_a_piece_on_the_pad_may_have_followed_one_that_came_unseen():
    found = offers((300, TAG, 0, 7))
    found.begin(bytes(16), bytes([LIGHT] + [0] * 15), 1100)
    found.hear([(READS, A1, 0, 0, 2000)])
    assert [tap.stray for tap in found.taps] == [True]


@pytest.mark.parametrize(("steps", "sure"), [({A1: 2200}, True), ({A1: 2200, B1: 400}, False)])
def test_a_turn_after_the_dark_is_sure_only_once_every_step_from_then_is_explained(steps, sure):
    turns = Turns(LEVELS, lambda socket: False)
    turns.begin(bytes(16), bytes([K3] + [0] * 15))
    turns.lump([1, 0, 0, 0], NOTHING, False, steps)
    turns.hear([(READS, 15, R1, -600, 100), (LEAVES, 1, 0, 0, 500), (SEATS, 1, 1, 0, 900)])
    turns.tell(new_game("quest").parse("3a1/A+"), 0, [0] * 4)
    assert [turn.sure for turn in turns.turns] == [True, sure]


@pytest.mark.parametrize(("seen", "resting"), [(620, [7]), (850, [])])
def test_a_tag_may_have_rested_before_the_board_has_watched_it_for_a_whole_rest(seen, resting):
    (put,) = offers((seen, TAG, 0, 7), (1000, READS, A1, LIGHT)).puts
    assert [tap.piece for tap in put.resting()] == resting
