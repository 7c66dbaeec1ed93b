"""Hands that do anything at all never crash the referee, and the table can be put right."""

from contextlib import suppress
from random import Random

import pytest

from fourfold.errors import FourfoldError
from fourfold.records.moves import game_of
from fourfold_games import any4, grid, tubes
from tests.soak.clumsy import draw_game, truth_of_cell
from tests.soak.pauses import Pauses


def antic(dice, rig, pieces, lies):
    pick = dice.choice
    piece, cell, tile = pick(pieces), pick(grid.CELLS[:6]), pick(grid.TILES)
    question = rig.state and rig.state["question"]
    if question and lies and dice.random() < 0.4:
        return rig.answer(dice.randrange(len(question["options"])))
    if rig.state and dice.random() < 0.04:
        correct = rig.board.session.correct if rig.state["correct"] else rig.press_ok
        return None if question else pick([rig.press_ok, correct])()
    lines = [f"put {piece} {cell}"] * 3 + [f"take {cell}"] * 2 + [f"stack {cell}", f"square {tile}"]
    lines += [f"turn {tile} {pick([90, 90, 90, -90, 180, 40, -5])}"] * (
        1 + 3 * (piece in tubes.TUBES)
    )
    lines += [f"hover {piece} {cell} {pick([2, 9])}", *[f"pad {piece}", "lift"] * 2]
    with suppress(FourfoldError):  # what cannot be done is left undone
        rig.do("powercut !" if dice.random() < 0.01 else pick(lines) + " !")
    return rig.do(f"wait {pick([0, 100, 300, 900])}")


def overrule(rig):
    """The board asks for what is so already, or cannot be done. Say what is true."""
    question = rig.state["question"]
    if question and (truth := truth_of_cell(question, rig.world)) in question["options"]:
        rig.answer(question["options"].index(truth))
        return "random hands: boards that had to ask"
    if rig.state["open"]:  # the table is right only without the tube that waits for its turn
        with suppress(FourfoldError):
            rig.do(f"take {rig.state['open']}", "wait 700")
    rig.vouch()
    return "random hands: boards with a false complaint"


@pytest.mark.seeds(30, 2000)
def test_whatever_hands_have_done_the_table_can_be_put_right(seed, record_property):
    dice, rig = Random(seed), Pauses(seed)
    options, seats = draw_game(dice)
    rig.start(options, seats)
    for _ in range(120):
        antic(dice, rig, any4.PIECES if options["game"] == "any4" else tubes.TUBES, seed % 2)
    rig.world.pieces.clear()
    rig.world.pad.clear()
    rig.do("wait 9000", *(f"square {tile}" for tile in grid.TILES), "wait 6000")
    if seed % 2 and not rig.board.referee.state.game.over:
        # After false answers the board believes in tubes that are not there, until it is told.
        rig.board.session.again()
        rig.vouch()
    counts = {"random hands: boards": 1}
    for _ in range(200):
        state = rig.state
        if state["warning"]:
            rig.press_ok()
        elif state["problem"]:
            before = rig.world.snapshot()
            with suppress(FourfoldError):
                rig.do(state["steps"][0], "wait 700")  # until the table has rested
            if rig.world.snapshot() == before and rig.state["problem"] == state["problem"]:
                counts[overrule(rig)] = 1
        else:
            break
    else:
        pytest.fail(f"The board is stuck: {state}")
    record_property("counts", counts)
    if state["result"] == "unfinished" and not state["open"]:
        assert rig.world.snapshot()["cells"] == game_of(state).board()


@pytest.mark.parametrize("case", [36, 7026, 7180])
def test_a_cell_that_reads_as_its_zero_is_not_said_to_hold_a_tube(case):
    told = {}
    test_whatever_hands_have_done_the_table_can_be_put_right(case, lambda _, n: told.update(n))
    assert "random hands: boards with a false complaint" not in told


def test_a_tile_that_stirs_again_and_again_keeps_its_stacks():
    """It is no fresh board, so it stays out of the campaign's counts."""
    test_whatever_hands_have_done_the_table_can_be_put_right(121754, lambda *_: None)
