"""The host's Quest engine, for every level and set of lines."""

from fourfold.engines.budget import Budget
from fourfold.engines.compact import boards_move
from fourfold.engines.quest import judging, play
from fourfold.engines.quest.position import Position
from fourfold.engines.verdict import Verdict
from fourfold_games.errors import IllegalError
from fourfold_games.quest import Quest

_CANDIDATES = 3  # for a hint


def prepare() -> None:
    """Compile the engine, or load it from the cache."""
    position = Position(Quest(), Budget(), entries=1)
    position.forces_win(position.safe[0], 2)
    position.worth(position.safe[0], 1, 0)


def choose(game: Quest, strength: str, budget: Budget, seed: int) -> int:
    """A move. From strength 5 up, however small the budget, it misses no win or loss in one."""
    if game.over:
        raise IllegalError("the game is over")
    move = boards_move(game, strength, seed)  # it needs no table
    return play.best_move(Position(game, budget), strength, seed) if move is None else move


def losing_moves(game: Quest, budget: Budget) -> list[int]:
    """Moves proved to lose, but for those that end the game or leave a win in one."""
    return [] if game.over else judging.losers(Position(game, budget))


def winning_moves(game: Quest, budget: Budget, within: int) -> list[int]:
    """Every move that forces a win in at most so many of its player's own placements.

    Raises OutOfBudgetError if the budget runs out.
    """
    position = Position(game, budget)
    reach = min(2 * within - 1, position.turns_left)
    return position.wins + [m for m in position.safe if reach > 1 and position.forces_win(m, reach)]


def advise(game: Quest, budget: Budget) -> Verdict:
    """A move for a hint. A review weighs a move by the position after it too, so this does.

    If each of its candidates is refuted there, it is the move that a review would name.
    """
    with budget.share(1 / (1 + _CANDIDATES)):
        verdict = judge(game, budget)
    if verdict.value or verdict.best is None:
        return verdict
    position = Position(game, budget, entries=1)
    open_moves = [move for move in position.safe if verdict.moves.get(move) != "loss"]
    for tried, move in enumerate(position.distinct([verdict.best, *open_moves])[:_CANDIDATES]):
        after = game.copy()
        after.play(move)
        with budget.share(1 / (_CANDIDATES - tried)):
            if judge(after, budget).value != "win":
                return Verdict(best=move)
    return verdict


def judge(game: Quest, budget: Budget) -> Verdict:
    """What the budget suffices to prove."""
    return Verdict() if game.over else judging.verdict(Position(game, budget))
