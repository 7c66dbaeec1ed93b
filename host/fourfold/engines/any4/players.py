"""Strengths 7 and 8. The rest are the board's."""

import random
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from fourfold.engines.any4.decision import Decision, Turn
from fourfold.engines.any4.solver import SpentError
from fourfold.engines.any4.traps import most_dangerous
from fourfold.engines.compact import boards_move
from fourfold_games.catalog import rung_of

_SIGHT = 4  # placements after its own offer
# Once a best turn is proved, these shares of what is left go to finding its equals, and then to
# comparing them. The rest is not used: a quick answer matters more than a finer choice.
_EQUALS_SHARE, _TRAPS_SHARE = 0.2, 0.4
_TRAPS_FROM_MOVES = 14  # with more moves than this to choose from, hardly a reply can go wrong
_MOST_EQUALS = 90  # all there can be once six pieces are placed


def _seventh(decision: Decision, chance: random.Random) -> int:
    """Any move that is best as far as strength 7 sees, or as far as the budget lets it."""
    moves = [move for move, _, _ in decision.turns()]
    moves = sorted(set(moves)) or decision.moves
    empties = decision.position.empties - (decision.piece is not None)
    with suppress(SpentError):
        for ahead in range(2, min(_SIGHT, empties) + 1):
            score = empties + 1 - ahead
            winning = ahead % 2 == 0
            found = [m for m in moves if decision.move_reaches(m, score if winning else 1 - score)]
            moves = found or moves
            if found and winning:
                break
    return chance.choice(moves)


def best_move(decision: Decision, chance: random.Random) -> tuple[int, int]:
    """The quickest win, a draw, or else the longest defence, with its score."""
    moves = sorted(chance.sample(decision.moves, len(decision.moves)), key=decision.freedom_after)
    # Most positions are drawn, and this is the cheapest way to prove a move in one.
    holding = next((move for move in moves if decision.move_reaches(move, 0)), None)
    if holding is not None and not decision.reaches(1):
        return holding, 0
    score = decision.score()
    return next(move for move in moves if decision.move_reaches(move, score)), score


def _equals(decision: Decision, score: int, chance: random.Random) -> Iterator[Turn]:
    """The turns that keep the score, in any order."""
    turns = decision.turns()
    chance.shuffle(turns)
    for move, board, offer in turns:
        if decision.solver.offers_reach(board, 1 << offer, score):
            yield move, board, offer


def _expert(decision: Decision, chance: random.Random) -> int:
    """A best move, however long its proof takes. The budget limits the choice among its equals."""
    solver, budget = decision.solver, decision.solver.budget
    with budget.waived():
        move, score = best_move(decision, chance)
    if score > 0 or len(decision.moves) > _TRAPS_FROM_MOVES:
        return move
    equals: list[Turn] = []
    with suppress(SpentError), budget.share(_EQUALS_SHARE):
        for turn in islice(_equals(decision, score, chance), _MOST_EQUALS):
            equals.append(turn)
    if len({move for move, _, _ in equals}) < 2:
        return equals[0][0] if equals else move
    with budget.share(_TRAPS_SHARE):
        offers = [(board, offer) for _, board, offer in equals]
        return equals[most_dangerous(solver, offers, 1 if score < 0 else 0, chance)][0]


def move_of(strength: str, decision: Decision, chance: random.Random) -> int:
    if (move := boards_move(decision.game, strength, chance.getrandbits(24))) is not None:
        return move
    if wins := decision.wins_at_once():
        return chance.choice(wins)
    return (_expert if rung_of(strength) == 8 else _seventh)(decision, chance)
