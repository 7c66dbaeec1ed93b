"""Runs the engines beside a game. Importing this does not import Numba.

Every answer is a `concurrent.futures.Future`. Cancelling one ends its thinking. If no answer can be
had, it holds a FourfoldError.
"""

import math
import random
from abc import ABC, abstractmethod
from concurrent.futures import Future
from threading import Thread
from typing import Any

from fourfold.engines.available import TITLES, Question, Task, check_engine, strength_named
from fourfold.engines.budget import Budget
from fourfold.engines.process import EngineProcess, Job
from fourfold.engines.verdict import Verdict
from fourfold.engines.waiting import AT_ONCE
from fourfold.errors import FourfoldError
from fourfold_board import drive
from fourfold_games import compact
from fourfold_games.errors import IllegalError, RuleError
from fourfold_games.game import Game

# The most that each task may take. A move leaves room, within its second, for the pipes and link.
# A task that is not listed takes what its proof needs, and so does Expert's move at Any4.
# A Quest hint judges up to four positions, and mostly two, each for as long as a review does.
SECONDS: dict[str, dict[Task, float]] = {
    "any4": {"choose": 0.9, "losing_moves": 5.0},
    "quest": {"choose": 0.9, "advise": 4.0, "losing_moves": 1.5, "judge": 1.0},
}
NODES: dict[str, dict[Task, int]] = {
    "any4": {"choose": 4_000_000, "losing_moves": 40_000_000},
    "quest": {"choose": 200_000, "advise": 1_600_000, "losing_moves": 400_000, "judge": 400_000},
}
_STAND_IN_SECONDS = 0.2  # CPython does more in this time than a Pico 2 does in its 2 s


class _Asker(ABC):
    """The questions that both thinkers take."""

    def __init__(self, seed: int | None) -> None:
        self._seed = random.getrandbits(30) if seed is None else seed

    def choose(self, game: Game, strength: str) -> Future[int]:
        """A move for the player to act."""
        return self._ask(game, "choose", strength)

    def advise(self, game: Game) -> Future[Verdict]:
        """A hint: the verdict has a best move, and need not weigh the others."""
        return self._ask(game, "advise")

    def winning_moves(self, game: Game, within: int) -> Future[list[int]]:
        """Every move that forces a win in at most so many of its player's own placements."""
        return self._ask(game, "winning_moves", within=within)

    def losing_moves(self, game: Game) -> Future[list[int]]:
        """The moves that lose by force, but not at once."""
        return self._ask(game, "losing_moves")

    def judge(self, game: Game) -> Future[Verdict]:
        return self._ask(game, "judge")

    def _ask(
        self, game: Game, task: Task, strength: str = "expert", within: int = 0
    ) -> Future[Any]:
        self._seed = random.Random(self._seed).getrandbits(30)
        try:
            check_engine(game.name)
            if task in ("choose", "advise", "winning_moves") and game.over:
                raise IllegalError("the game is over")
            strength = strength_named(strength)
            return self._think(Question.about(game, task, strength, self._seed, within))
        except (FourfoldError, RuleError) as error:
            refused: Future[Any] = Future()
            refused.set_exception(FourfoldError(str(error)))
            return refused

    @abstractmethod
    def _think(self, question: Question) -> Future[Any]: ...


class Thinker(_Asker):
    """Thinks in a worker process for each game, so that one's compiling never holds up the other.

    A move interrupts Coach's work and analysis, which start again after it. A worker that dies is
    replaced. A move asked for while its worker is not ready comes from the compact engine.
    """

    def __init__(self, seed: int | None = None, games: tuple[str, ...] = tuple(TITLES)) -> None:
        super().__init__(seed)
        self._processes = {name: EngineProcess(name, _stand_in) for name in games}
        self._second_processes: dict[str, EngineProcess] = {}
        self._open: set[Future[Any]] = set()

    def ready(self, game_name: str) -> bool:
        return game_name in self._processes and self._processes[game_name].ready

    @property
    def note(self) -> str | None:
        """What to tell the player while an engine is missing."""
        for process in self._processes.values():
            if process.failure:
                return f"The board's own engine plays, as {process.failure}."
        titles = [TITLES[name] for name, process in self._processes.items() if not process.ready]
        if not titles:
            return None
        return (
            f"Compiling the strong engine for {' and '.join(titles)}, which is slow only the first"
            " time. The board's own engine plays meanwhile."
        )

    def stop(self) -> None:
        """Cancel every open question."""
        for future in list(self._open):
            future.cancel()

    def close(self) -> None:
        self.stop()
        for process in (*self._processes.values(), *self._second_processes.values()):
            process.close()

    def _think(self, question: Question) -> Future[Any]:
        if question.game_name not in self._processes:
            raise FourfoldError(f"the engine for {question.game_name} was not started")
        job = Job(question, SECONDS[question.game_name].get(question.task, math.inf))
        self._open.add(job.future)
        job.future.add_done_callback(self._open.discard)
        self._process_for(question).submit(job)
        return job.future

    def _process_for(self, question: Question) -> EngineProcess:
        """Analysis gets a second worker, which is started when it would first have had to wait."""
        name = question.game_name
        process = self._processes[name]
        if question.task != "judge" or AT_ONCE == 1 or not (process.ready and process.busy):
            return process
        if name not in self._second_processes:
            self._second_processes[name] = EngineProcess(name, _stand_in)
        second = self._second_processes[name]
        return second if second.ready and not second.busy else process


def _stand_in(job: Job) -> None:
    def think() -> None:
        question, budget = job.question, Budget(_STAND_IN_SECONDS)
        search = compact.search(question.game(), question.strength, question.seed)
        search.read = drive.strategy

        def late() -> bool:
            return budget.spent and not search.counted

        while not (search.step() or job.future.done() or (search.sound and late())):
            pass
        job.settle(search.move)

    Thread(target=think, name="compact engine", daemon=True).start()


class InlineThinker(_Asker):
    """Answers before it returns, within a fixed count of nodes, so that a seed repeats."""

    note: str | None = None

    def __init__(self, seed: int = 0) -> None:
        super().__init__(seed)

    def ready(self, game_name: str) -> bool:
        return game_name in TITLES

    def stop(self) -> None:
        """Nothing is ever left open."""

    def close(self) -> None:
        """Nothing is held."""

    def _think(self, question: Question) -> Future[Any]:
        future: Future[Any] = Future()
        nodes = NODES[question.game_name].get(question.task)
        future.set_result(question.answer(Budget(nodes=nodes)))
        return future
