"""How long an engine may think: a time, a count of nodes, both or neither, and a way to stop it.

Compiled code is handed `budget.meter` and calls `compiled.spend(meter, nodes)` every thousand
nodes or so. Python code reads `budget.spent`.
"""

import math
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager

import numpy as np
from numpy.typing import NDArray

Meter = NDArray[np.int64]

# The slots of a meter. The deadline is in nanoseconds of `time.monotonic_ns`.
STOPPED, NODES, NODE_LIMIT, DEADLINE = range(4)
UNLIMITED = 2**62


class Budget:
    """A limit on thinking. Its clock starts when it is made."""

    def __init__(self, seconds: float | None = None, nodes: int | None = None) -> None:
        self.seconds = seconds
        self.meter: Meter = np.zeros(4, np.int64)
        self.meter[NODE_LIMIT] = UNLIMITED if nodes is None else nodes
        now = time.monotonic_ns()
        self.meter[DEADLINE] = (
            UNLIMITED if seconds is None or seconds == math.inf else now + int(seconds * 1e9)
        )

    @property
    def nodes(self) -> int:
        """The nodes searched so far."""
        return int(self.meter[NODES])

    @property
    def stopped(self) -> bool:
        return bool(self.meter[STOPPED])

    @property
    def spent(self) -> bool:
        """Whether thinking must end now."""
        stopped, nodes, limit, deadline = self.meter.tolist()
        return bool(stopped or nodes >= limit or time.monotonic_ns() >= deadline)

    def charge(self, nodes: int) -> None:
        """Count work that was done outside compiled code."""
        self.meter[NODES] += nodes

    def stop(self) -> None:
        """End the thinking. Any thread may call this."""
        self.meter[STOPPED] = 1

    def share(self, fraction: float) -> AbstractContextManager[None]:
        """`with budget.share(0.5):` allows only that part of what is left, inside the block."""

        def narrowed(slot: int, now: int) -> int:
            limit = int(self.meter[slot])
            return now + int((limit - now) * fraction) if now < limit < UNLIMITED else limit

        nodes, deadline = narrowed(NODE_LIMIT, self.nodes), narrowed(DEADLINE, time.monotonic_ns())
        return self._limited(nodes, deadline)

    def waived(self) -> AbstractContextManager[None]:
        """A block that only `stop` can cut short. What it uses still counts afterwards."""
        return self._limited(UNLIMITED, UNLIMITED)

    @contextmanager
    def _limited(self, nodes: int, deadline: int) -> Iterator[None]:
        before = self.meter[[NODE_LIMIT, DEADLINE]]
        self.meter[[NODE_LIMIT, DEADLINE]] = nodes, deadline
        try:
            yield
        finally:
            self.meter[[NODE_LIMIT, DEADLINE]] = before
