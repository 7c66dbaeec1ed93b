"""Hands that do anything at all never crash the referee, and the guide always leads back."""

from contextlib import suppress
from random import Random

import pytest

from fourfold.errors import FourfoldError
from fourfold.records.moves import game_of
from fourfold_games import any4, grid, tubes
from tests.soak.clumsy import draw_game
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


@pytest.mark.seeds(30, 2000)
def test_whatever_hands_have_done_the_table_can_be_put_right(seed):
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
    for _ in range(200):
        state = rig.state
        if state["warning"] or (state["question"] and state["question"]["options"][0] == "yes"):
            rig.press_ok()
        elif state["problem"]:
            rig.do(state["steps"][0], "wait 700")  # until the table has rested
        else:
            break
    else:
        pytest.fail(f"The board is stuck: {state}")
    if state["result"] == "unfinished" and not state["open"]:
        assert rig.world.snapshot()["cells"] == game_of(state).board()
