"""The watchdog, which on this chip can only reset."""

import _wires

_LONGEST_S = 8


class WatchDogMode:
    RAISE = "watchdog.WatchDogMode.RAISE"
    RESET = "watchdog.WatchDogMode.RESET"


class WatchDogTimer:
    def __init__(self) -> None:
        self._timeout = 0.0
        self._mode: str | None = None

    @property
    def timeout(self) -> float:
        return self._timeout

    @timeout.setter
    def timeout(self, seconds: float) -> None:
        if not 0 <= seconds <= _LONGEST_S:
            raise ValueError(f"timeout must be 0-{_LONGEST_S}")
        self._timeout = seconds
        self.mode = self._mode

    @property
    def mode(self) -> "str | None":
        return self._mode

    @mode.setter
    def mode(self, mode: "str | None") -> None:
        if mode == WatchDogMode.RAISE:
            raise NotImplementedError
        self._mode = mode
        _wires.set_watchdog(int(self._timeout * 1e6) if mode else None)

    def feed(self) -> None:
        _wires.feed()
