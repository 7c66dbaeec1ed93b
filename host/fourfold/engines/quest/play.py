"""Chooses a move: a proved win if there is one, else the best-looking move not proved to lose."""

import random
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count

from fourfold.engines.quest.certificate import planned_move
from fourfold.engines.quest.plan import WON
from fourfold.engines.quest.position import OutOfBudgetError, Position
from fourfold_games.catalog import rung_of

# Each stage's share of what is left of the budget. The check for losses has the rest.
_FULL_WIDTH, _THREATS, _PLANS = 0.2, 0.3, 0.5
_CANDIDATES = 24
_NOISE = {7: 160, 8: 16}  # for each strength, in points of the score


@contextmanager
def stage(position: Position, share: float) -> Iterator[None]:
    """A block that ends quietly when its share of the budget is spent."""
    with position.budget.share(share), suppress(OutOfBudgetError):
        yield


def shortest_win(position: Position, moves: list[int], most: int) -> tuple[int, int] | None:
    """The first move to start the shortest win of up to `most` turns, and its length."""
    for reach in range(2, min(most, position.turns_left) + 1):
        for move in moves:
            if position.forces_win(move, reach):
                return move, reach
    return None


def win_by_threats(position: Position, moves: list[int]) -> int | None:
    """A move that wins by force, however slowly. None means that there is no such move."""
    for reach in count():
        unsettled = []
        for index, move in enumerate(moves):
            # As within the search, the further down the list a move is, the less it is given.
            left = reach - index.bit_length()
            if left >= 0 and position.forces_win(move, left, threats=True):
                return move
            if left < 0 or not position.settled:
                unsettled.append(move)
        moves = unsettled
        if not moves:
            break
    return None


def first_win(position: Position, moves: list[int]) -> tuple[int | None, int | None]:
    """A winning move if part of the budget finds one, and its length if that is the shortest."""
    if position.wins:
        return position.wins[0], 1
    with stage(position, _FULL_WIDTH):
        return shortest_win(position, moves, position.turns_left) or (None, None)
    with stage(position, _THREATS):
        return win_by_threats(position, moves), None
    return None, None


def _put_in_order(position: Position, moves: list[int]) -> None:
    """Bring the best move to the front at each depth, so that the runners-up follow it."""
    for depth in range(1, position.turns_left):
        best = -WON
        for move in moves[:_CANDIDATES]:
            worth = position.worth(move, depth, best)
            if worth > best:
                best = worth
                moves.insert(0, moves.pop(moves.index(move)))


def _longest_defence(position: Position, moves: list[int]) -> int:
    """Of safe moves that all lose, the first that lasts as long as any, as far as can be seen."""
    with stage(position, 1):
        for reach in range(3, position.turns_left + 1):
            lasting = next((m for m in moves if not position.allows_win(m, reach)), None)
            if lasting is None:
                break
            moves = moves[moves.index(lasting) :]
    return moves[0]


def soundest(position: Position, moves: list[int]) -> int:
    """The best-looking move not proved to lose, else a draw, else the longest defence."""
    with stage(position, _PLANS):
        _put_in_order(position, moves)
    first = 0
    with stage(position, 1):
        for reach in count():
            stubborn = first
            while position.allows_win(moves[first], reach, threats=True):
                first += 1
                if first == len(moves):
                    if position.draws:
                        return position.draws[0]
                    return _longest_defence(position, moves[stubborn:] + moves[:stubborn])
            if position.settled:
                break
    return moves[first]


def best_move(position: Position, strength: str, seed: int) -> int:
    """The move of strength 7 or 8."""
    dice, rung = random.Random(seed * 64 + position.played), rung_of(strength)
    if position.wins or not position.safe:
        return dice.choice(position.wins or position.draws or position.exposes or position.hands)
    if rung == 8 and (move := planned_move(position.game)) is not None:
        return move
    taste = {move: position.guess[move] + dice.random() * _NOISE[rung] for move in position.safe}
    moves = position.distinct(sorted(taste, key=taste.__getitem__, reverse=True))
    if len(moves) == 1 and not position.draws:
        return moves[0]
    if rung == 7:
        with stage(position, 1):
            if found := shortest_win(position, moves, 3):
                return found[0]
            return next((move for move in moves if not position.allows_win(move, 4)), moves[0])
        return moves[0]
    winner, length = first_win(position, moves)
    if winner is None:
        return soundest(position, moves)
    if length is None:  # threats find a win sooner, but not always the quickest
        with stage(position, _PLANS):
            winner, _ = shortest_win(position, moves, position.turns_left) or (winner, None)
    return winner
