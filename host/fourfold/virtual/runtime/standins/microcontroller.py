"""The RP2350: its pins, serial number, watchdog and reset."""

import _wires
from watchdog import WatchDogTimer


class Pin:
    def __init__(self, number: int) -> None:
        self._number = number
        self._in_use = False

    def __repr__(self) -> str:
        return f"board.GP{self._number}"

    def _claim(self) -> int:
        if self._in_use:
            raise ValueError(f"GP{self._number} in use")
        self._in_use = True
        return self._number

    def _release(self) -> None:
        self._in_use = False


class ResetReason:
    POWER_ON = "microcontroller.ResetReason.POWER_ON"
    BROWNOUT = "microcontroller.ResetReason.BROWNOUT"
    SOFTWARE = "microcontroller.ResetReason.SOFTWARE"
    RESET_PIN = "microcontroller.ResetReason.RESET_PIN"
    WATCHDOG = "microcontroller.ResetReason.WATCHDOG"
    UNKNOWN = "microcontroller.ResetReason.UNKNOWN"


class Processor:
    frequency = 150_000_000
    uid = bytearray(_wires.serial_number())
    reset_reason = getattr(ResetReason, _wires.reset_reason())


cpu = Processor()
watchdog = WatchDogTimer()


def delay_us(delay: int) -> None:
    _wires.stall(delay)


def reset() -> None:
    _wires.reset()
