"""A pin that gives a square wave."""

import _wires
from microcontroller import Pin

_FULL = 0xFFFF


class PWMOut:
    def __init__(
        self,
        pin: Pin,
        *,
        duty_cycle: int = 0,
        frequency: int = 500,
        variable_frequency: bool = False,
    ) -> None:
        self._number = pin._claim()
        self._pin = pin
        self._variable = variable_frequency
        self._set(frequency, duty_cycle)

    def deinit(self) -> None:
        self.duty_cycle = 0
        self._pin._release()

    def _set(self, hz: int, duty: int) -> None:
        if not isinstance(hz, int) or hz < 1:
            raise ValueError("Invalid frequency")
        if not 0 <= duty <= _FULL:
            raise ValueError("duty_cycle must be 0-65535")
        self._hz, self._duty = hz, duty
        _wires.sound(self._number, hz if 0 < duty < _FULL else 0)

    @property
    def duty_cycle(self) -> int:
        return self._duty

    @duty_cycle.setter
    def duty_cycle(self, duty: int) -> None:
        self._set(self._hz, duty)

    @property
    def frequency(self) -> int:
        return self._hz

    @frequency.setter
    def frequency(self, hz: int) -> None:
        if not self._variable:
            raise AttributeError("Invalid variable_frequency")
        self._set(hz, self._duty)
