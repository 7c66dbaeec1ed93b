"""Pins as digital inputs and outputs."""

import _wires
from microcontroller import Pin

_drive = _wires.drive
_DEINITIALIZED = "Object has been deinitialized and can no longer be used. Create a new object."


class Direction:
    INPUT = "digitalio.Direction.INPUT"
    OUTPUT = "digitalio.Direction.OUTPUT"


class Pull:
    UP = "digitalio.Pull.UP"
    DOWN = "digitalio.Pull.DOWN"


class DigitalInOut:
    __slots__ = ("_level", "_number", "_output", "_pin", "_pull")

    def __init__(self, pin: Pin) -> None:
        self._number = pin._claim()
        self._pin: Pin | None = pin
        self._output = self._level = False
        self._pull: str | None = None

    def __enter__(self) -> "DigitalInOut":
        return self

    def __exit__(self, *_: object) -> None:
        self.deinit()

    def deinit(self) -> None:
        if self._pin:
            self.switch_to_input()
            self._pin._release()
        self._pin = None

    def _check(self) -> None:
        if self._pin is None:
            raise ValueError(_DEINITIALIZED)

    def switch_to_output(self, value: bool = False) -> None:
        self._check()
        self._output = True
        self.value = value

    def switch_to_input(self, pull: "str | None" = None) -> None:
        self._check()
        self._output, self._pull = False, pull
        _drive(self._number, True)

    @property
    def direction(self) -> str:
        return Direction.OUTPUT if self._output else Direction.INPUT

    @direction.setter
    def direction(self, direction: str) -> None:
        if direction == Direction.OUTPUT:
            self.switch_to_output()
        else:
            self.switch_to_input()

    @property
    def pull(self) -> "str | None":
        return self._pull

    @pull.setter
    def pull(self, pull: "str | None") -> None:
        if self._output:
            raise AttributeError("Pull not used when direction is output.")
        self.switch_to_input(pull)

    @property
    def value(self) -> bool:
        if self._output:
            return bool(self._level)
        self._check()
        level = _wires.sense(self._number)
        return self._pull == Pull.UP if level is None else bool(level)

    @value.setter
    def value(self, level: bool) -> None:
        if not self._output:
            self._check()
            raise AttributeError("Cannot set value when direction is input.")
        self._level = level
        _drive(self._number, level)
