"""The 24 Hall sensors, behind four multiplexers that share one converter pin."""

import board
from analogio import AnalogIn

from fourfold_board import pins
from fourfold_board.chips.wires import output
from fourfold_board.pins import RAIL_UT

_MIDDLE = 8 * 32768
_UT_PER_SUM = (pins.SPAN_UT + 16) // 32  # in 16384ths, which keeps the product within 30 bits


class Hall:
    def __init__(self) -> None:
        self.fields = [0] * pins.SENSORS
        self.dead = 0
        if hasattr(board, pins.REGULATOR_MODE):
            # High keeps the regulator out of its power-saving mode, which has thrice the ripple.
            self._regulator = output(pins.REGULATOR_MODE, True)
        self._converter = AnalogIn(getattr(board, pins.MUX_OUT))
        self._enables = [output(name, True) for name in pins.MUX_ENABLE]
        low, middle, high = [output(name, False) for name in pins.MUX_SELECT]
        # Each channel, and the one select line that leads to it from the last: a closed Gray code.
        self._walk = (
            (0, high, False),
            (2, middle, True),
            (3, low, True),
            (1, middle, False),
            (5, high, True),
            (4, low, False),
        )

    def scan(self) -> None:
        """Refresh `fields`, in µT from mid-supply, and `dead`."""
        adc, fields = self._converter, self.fields
        first = dead = 0
        for enable in self._enables:
            enable.value = False
            for channel, line, level in self._walk:
                # The carrier's R2 drains a selected sensor's filter by 49 µT in 200 µs, and USB's
                # work can run wherever a loop jumps. So nothing may jump from here to the reading.
                line.value = level
                _ = adc.value  # the converter's capacitor still holds the channel before
                total = adc.value + adc.value + adc.value + adc.value
                total += adc.value + adc.value + adc.value + adc.value
                fields[first + channel] = (total - _MIDDLE) * _UT_PER_SUM + 8192 >> 14
            enable.value = True
            first += pins.CHANNELS
        if max(fields) > RAIL_UT or min(fields) < -RAIL_UT:
            for sensor in range(pins.SENSORS):
                # A missing board's first channel shows what the last board left on the wire.
                if not sensor % pins.CHANNELS and max(fields[sensor + 1 : sensor + 4]) < -RAIL_UT:
                    fields[sensor] = fields[sensor + 1]
                if abs(fields[sensor]) > RAIL_UT:
                    dead |= 1 << sensor
        self.dead = dead
