"""Which games have an engine on the host, and what may be asked of one."""

from dataclasses import dataclass
from functools import cache
from importlib import import_module
from typing import Any, Literal

from fourfold.engines.budget import Budget
from fourfold.errors import FourfoldError
from fourfold_games.catalog import LADDER, kind_of, new_game, rung_of
from fourfold_games.errors import RuleError
from fourfold_games.game import Game

# Each has a package beside this file. A game that has none is left to the board's engine.
TITLES = {name: kind_of(name).title for name in ("any4", "quest")}

# Most urgent first.
Task = Literal["choose", "advise", "winning_moves", "losing_moves", "judge"]
TASKS: tuple[Task, ...] = ("choose", "advise", "winning_moves", "losing_moves", "judge")


def strength_named(strength: str | int) -> str:
    """A strength as settings and records spell it, given its name or its number."""
    try:
        return LADDER[rung_of(strength) - 1]
    except RuleError:
        raise FourfoldError(
            "the strength must be one of: 1 to 8, beginner (2), medium (5), expert (8)"
        ) from None


def check_engine(game_name: str) -> None:
    if game_name not in TITLES:
        raise FourfoldError(f"there is no engine for {game_name}")


@cache
def engine_for(game_name: str) -> Any:
    """A game's engine, prepared. The first call imports Numba, and may have to compile."""
    check_engine(game_name)
    engine = import_module(f"fourfold.engines.{game_name}")
    engine.prepare()
    return engine


@dataclass(frozen=True)
class Question:
    """A task and its position. It is a copy, so the game may go on meanwhile."""

    task: Task
    game_name: str
    options: dict[str, str]
    moves: tuple[int, ...]
    strength: str = "expert"
    seed: int = 0
    within: int = 0

    @staticmethod
    def about(
        game: Game, task: Task, strength: str = "expert", seed: int = 0, within: int = 0
    ) -> "Question":
        return Question(task, game.name, game.options(), tuple(game.moves), strength, seed, within)

    def game(self) -> Game:
        game = new_game(self.game_name, **self.options)
        for move in self.moves:
            game.play(move)
        return game

    def answer(self, budget: Budget) -> Any:
        engine = engine_for(self.game_name)
        if self.task == "choose":
            return engine.choose(self.game(), self.strength, budget, self.seed)
        if self.task == "winning_moves":
            return engine.winning_moves(self.game(), budget, self.within)
        return getattr(engine, self.task)(self.game(), budget)
