"""CircuitPython's `keypad`, which a timer's interrupt runs whatever the program is doing."""

from collections import deque
from collections.abc import Sequence

from fourfold.virtual.chips.circuit import Buttons

_INTERVAL_US = 20e6 / 1024  # 20 ticks, the default
_MOST_EVENTS = 64  # later ones are dropped


class KeyScanner:
    def __init__(self, buttons: Buttons, names: Sequence[str | None], us: float) -> None:
        """`names` has the button that is wired to each key's pin, if any is."""
        self._buttons, self._names = buttons, names
        self.events: deque[tuple[int, bool, float]] = deque()  # the key, if it went down, and when
        self._down = [False] * len(names)
        self._due_us = us

    def reset(self, us: float) -> None:
        """Take every key as released, and scan at once."""
        self._down, self._due_us = [False] * len(self._names), us
        self.catch_up(us)

    def catch_up(self, us: float) -> None:
        """Make the scans up to this time. No hand has moved since the last call."""
        while self._due_us <= us:
            self._scan(self._due_us)
            alike = 0 if self._buttons.bouncing(self._due_us) else us - self._due_us
            self._due_us += (1 + alike // _INTERVAL_US) * _INTERVAL_US

    def _scan(self, us: float) -> None:
        for key, name in enumerate(self._names):
            down = name is not None and self._buttons.closed(name, us)
            if down != self._down[key] and len(self.events) < _MOST_EVENTS:
                self.events.append((key, down, us))
            self._down[key] = down
