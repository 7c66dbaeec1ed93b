"""Work that waits for a disk or a lock, kept off the loop that serves a board."""

from collections.abc import Callable, Hashable
from concurrent.futures import Executor, Future, wait
from typing import Any, NamedTuple

_PARTING_S = 2.0


class _Task(NamedTuple):
    topic: Hashable
    values: tuple[Any, ...]
    future: Future[Any]
    then: Callable[[Any], object] | None


class StorageThread:
    """`worker` has one thread, so tasks are done in order. With none, each is done at once."""

    def __init__(self, worker: Executor | None) -> None:
        self._worker = worker
        self._open: list[_Task] = []

    def add(
        self,
        topic: Hashable,
        work: Callable[..., Any],
        *values: Any,
        then: Callable[[Any], object] | None = None,
    ) -> None:
        """Have `work(*values)` done, in place of any that still waits on the same topic."""
        if self._worker is None:
            outcome = work(*values)
            if then:
                then(outcome)
            return
        alike = [task for task in self._open if task.topic == topic]
        if alike and alike[-1].values == values:
            return
        for task in alike:
            task.future.cancel()
        self._open.append(_Task(topic, values, self._worker.submit(work, *values), then))

    def step(self) -> None:
        """Pass on what has come of each, on the caller's thread."""
        for task in [task for task in self._open if task.future.done()]:
            self._open.remove(task)
            if not task.future.cancelled():
                outcome = task.future.result()
                if task.then:
                    task.then(outcome)

    def close(self) -> None:
        """Wait a moment for what is open, and drop what has not begun by then."""
        wait([task.future for task in self._open if not task.future.done()], _PARTING_S)
        for task in self._open:
            task.future.cancel()
        self._open.clear()
