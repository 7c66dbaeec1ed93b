"""Sixteen 49E Hall sensors behind two multiplexers. A sensor's number is its cell's."""

import board
from analogio import AnalogIn

from fourfold_board import pins
from fourfold_board.chips.wires import output

MV_PER_MT = 9.24  # a typical 49E at 3.3 V
_MIDDLE = 8 * 32768
_UT_PER_SUM = int(3300_000 / MV_PER_MT) >> 7  # in 4096ths, which keeps the product within 30 bits
# A 49E's output stays 1 V from each rail, which is 70 mT from the middle. With no sensor, the
# resistor on the converter's pin pulls the wire to ground.
_RAIL_UT = 110_000


class Hall:
    def __init__(self) -> None:
        self.fields = [0] * pins.SENSORS  # as many as the link carries; those past 16 stay 0
        self.dead = 0
        if hasattr(board, pins.REGULATOR_MODE):
            self._regulator = output(pins.REGULATOR_MODE, True)  # for a third of the ripple
        self._converter = AnalogIn(getattr(board, pins.MUX_OUT))
        self._enables = [output(name, True) for name in pins.MUX_ENABLE[:2]]
        selects = [output(name, False) for name in pins.MUX_SELECT]
        # Each channel, and the one select line that leads to it from the last: a closed Gray code.
        self._walk = [
            (channel, selects[bit], bool(channel >> bit & 1))
            for channel, bit in zip((0, 1, 3, 2, 6, 7, 5, 4), (2, 0, 1, 0, 2, 0, 1, 0))
        ]

    def scan(self) -> None:
        """Refresh `fields`, in µT from mid-supply for a typical sensor, and `dead`."""
        adc, fields = self._converter, self.fields
        first = dead = 0
        for enable in self._enables:
            enable.value = False
            for channel, line, level in self._walk:
                line.value = level
                _ = adc.value  # the converter's capacitor still holds the channel before
                total = adc.value + adc.value + adc.value + adc.value
                total += adc.value + adc.value + adc.value + adc.value
                field = (total - _MIDDLE) * _UT_PER_SUM >> 12
                if not -pins.SPAN_UT < field < pins.SPAN_UT:
                    dead |= (abs(field) > _RAIL_UT) << first + channel
                    field = pins.SPAN_UT if field > 0 else -pins.SPAN_UT
                fields[first + channel] = field
            enable.value = True
            first += 8
        self.dead = dead
