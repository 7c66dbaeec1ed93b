"""How long an engine may think: a time, a count of nodes, both or neither, and a way to stop it.

Compiled code is handed `budget.meter` and calls `compiled.spend(meter, nodes)` every thousand
nodes or so. Python code reads `budget.spent`.
"""

import math
import time
from collections.abc import Iterator
from contextlib import contextmanager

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

    def share(self, fraction: float) -> "Share":
        """`with budget.share(0.5):` allows only that part of what is left, inside the block."""
        return Share(self.meter, fraction)

    @contextmanager
    def waived(self) -> Iterator[None]:
        """A block that only `stop` can cut short. What it uses still counts afterwards."""
        limits = self.meter[[NODE_LIMIT, DEADLINE]]
        self.meter[[NODE_LIMIT, DEADLINE]] = UNLIMITED
        try:
            yield
        finally:
            self.meter[[NODE_LIMIT, DEADLINE]] = limits


class Share:
    """Narrows a meter's limits for the length of a `with` block."""

    def __init__(self, meter: Meter, fraction: float) -> None:
        self._meter = meter
        self._fraction = fraction

    def __enter__(self) -> None:
        meter = self._meter
        self._limits = meter[[NODE_LIMIT, DEADLINE]]
        for slot, now in ((NODE_LIMIT, int(meter[NODES])), (DEADLINE, time.monotonic_ns())):
            if now < meter[slot] < UNLIMITED:
                meter[slot] = now + int((int(meter[slot]) - now) * self._fraction)

    def __exit__(self, *_: object) -> None:
        self._meter[[NODE_LIMIT, DEADLINE]] = self._limits
