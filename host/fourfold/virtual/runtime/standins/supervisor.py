"""The tick counter, and the reloading of `code.py`."""

import _wires

_PERIOD = 1 << 29
_FIRST_TICK = 0x1FFF0000  # CircuitPython wraps 65 s after power-up, to bring out mistakes


class Runtime:
    __slots__ = ("autoreload",)

    def __init__(self) -> None:
        self.autoreload = True


runtime = Runtime()


def ticks_ms() -> int:
    return _ticks_at(_wires.uptime_us())


def _ticks_at(us: int) -> int:
    return (us // 1000 + _FIRST_TICK) % _PERIOD


def reload() -> None:
    _wires.reload()
