"""The four buttons. CircuitPython scans them by interrupt, so a long pass loses no press."""

import board
from adafruit_ticks import ticks_diff
from keypad import Event, Keys

from fourfold_board.pins import BUTTONS

_STUCK_MS = 20_000
# An OK that has waited this long may have been meant for what the display no longer shows.
_STALE_MS = 500


class Buttons:
    def __init__(self) -> None:
        self.fault: "str | None" = None
        self._keys = Keys([getattr(board, wire) for _, wire in BUTTONS], value_when_pressed=False)
        self._event = Event()
        self._down: dict[str, int] = {}  # since when
        # A button that is down from the start, perhaps stuck, was not pressed.
        self._keys.reset()
        while self._next():
            pass

    def step(self, now: int) -> "str | None":
        """The name of the next button that went down. Later ones wait for the next call."""
        while name := self._next():
            if name != "ok" or ticks_diff(now, self._down[name]) < _STALE_MS:
                return name
        for name, wire in BUTTONS if self._down and not self.fault else ():
            if abs(ticks_diff(now, self._down.get(name, now))) > _STUCK_MS:
                self.fault = f"The {name} button ({wire}) is stuck."
        return None

    def held(self, name: str) -> bool:
        return name in self._down

    def _next(self) -> "str | None":
        event = self._event
        while self._keys.events.get_into(event):
            name = BUTTONS[event.key_number][0]
            if event.pressed:
                self._down[name] = event.timestamp
                return name
            self._down.pop(name, None)
            self.fault = None
        return None
