"""The 12-bit converter, scaled to 16 bits."""

import _wires
from microcontroller import Pin


def _deinitialized() -> int:
    raise ValueError("Object has been deinitialized and can no longer be used.")


class AnalogIn:
    __slots__ = ("_convert", "_pin")
    reference_voltage = 3.3

    def __init__(self, pin: Pin) -> None:
        if pin._number < 26:
            raise ValueError("Invalid pin")
        self._convert = _wires.convert if _wires.is_sensor_input(pin._claim()) else int
        self._pin = pin

    def deinit(self) -> None:
        self._pin._release()
        self._convert = _deinitialized

    @property
    def value(self) -> int:
        return self._convert()
