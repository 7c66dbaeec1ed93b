"""Waits for an engine without going deaf."""

import os
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from fourfold.engines.budget import Budget

Result = TypeVar("Result")

# The positions of a game that are judged at once. Each has a table of its own.
AT_ONCE = min(os.cpu_count() or 1, 2)


def interruptible(think: Callable[[Budget], Result], budget: Budget) -> Result:
    """Think in another thread, since compiled code in this one would not hear Ctrl-C."""
    with ThreadPoolExecutor(1) as pool:
        try:
            return pool.submit(think, budget).result()
        finally:
            budget.stop()


def side_by_side(
    thoughts: Iterable[Callable[[Budget], Result]], seconds: float | None
) -> Generator[Result, None, None]:
    """Each answer in order, from several cores. A thought's time runs from when it starts."""
    budgets: list[Budget] = []
    ended = False

    def think(thought: Callable[[Budget], Result]) -> Result:
        budgets.append(budget := Budget(seconds))
        if ended:
            budget.stop()
        return thought(budget)

    with ThreadPoolExecutor(AT_ONCE) as pool:
        try:
            yield from pool.map(think, thoughts)
        finally:
            ended = True
            for budget in budgets:
                budget.stop()
