"""The engines' answers as a program wants them: in tokens, from one call."""

from dataclasses import dataclass
from functools import partial

from fourfold.engines.available import engine_for, strength_named
from fourfold.engines.budget import Budget
from fourfold.engines.verdict import Value
from fourfold.engines.waiting import interruptible
from fourfold.errors import FourfoldError
from fourfold_games.cards import Cards
from fourfold_games.game import Game


@dataclass(frozen=True)
class Solution:
    """Exact, and all from the side of the player to act.

    `distance` counts the placements, by both players, to the end of a won or lost game.
    """

    value: Value
    distance: int | None
    best: str | None
    moves: dict[str, Value]


def solve(game: Game, *, each_move: bool = True) -> Solution:
    """Solve a position of Any4. Without `each_move` it is quicker, and names no moves."""
    _check(game)
    if game.name != "any4":
        raise FourfoldError(f"only Any4 can be solved; for {game.title}, use fourfold.best(game)")
    think = partial(engine_for(game.name).solve, game, each_move=each_move)
    verdict = interruptible(think, Budget())
    token = None if verdict.best is None else game.token(verdict.best)
    moves = {game.token(move): value for move, value in verdict.moves.items()}
    return Solution(verdict.value, verdict.distance, token, moves)


def best(game: Game, strength: str | int = "expert", seconds: float = 1, seed: int = 0) -> str:
    """The host's move, within about so many seconds. The seed picks among equal moves."""
    _check(game)
    name = strength_named(strength)
    if not seconds > 0:
        raise FourfoldError("seconds must be above 0")
    if isinstance(game, Cards):
        if not (moves := game.good_moves()):
            raise FourfoldError("the card is spoiled: pop() the moves back to the one that did it")
        return game.token(moves[0])
    engine = engine_for(game.name)
    limit = Budget(None if seconds == float("inf") else seconds)
    return game.token(interruptible(lambda budget: engine.choose(game, name, budget, seed), limit))


def _check(game: Game) -> None:
    if not isinstance(game, Game):
        raise TypeError(f"give a game, such as fourfold.Any4(), not {game!r}")
    if game.over:
        raise FourfoldError(f"the game is over, with the result {game.result}: pop() a move first")
