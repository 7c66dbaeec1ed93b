"""The Pico's converter behind the multiplexers, with all the noise that a reading picks up.

Voltages are in counts: 65,536 of them span the supply.
"""

from collections.abc import Iterator
from itertools import cycle
from math import sin, sqrt, tau

import numpy as np

from fourfold.resources import hardware
from fourfold.virtual.chips.magnets import SENSORS, Fields
from fourfold.virtual.clock import Clock

_SENSOR = hardware()["sensor"]

NOTHING = SENSORS  # what is selected while no sensor alone reaches the converter: 0 V
CONVERSION_US = 2.0
COUNTS_PER_UT: float = _SENSOR["mv_per_mt"] / 1000 / _SENSOR["supply_mv"] * 65536
KIT_NOISE_UT: float = _SENSOR["quiet_noise_ut"]
MOST_NOISE_UT = 500

_MARGIN = 8192  # counts of room for noise, beyond each rail
_NOISE_DRAWS = 65521  # a prime, so that no sensor meets the same draws in each scan
_BURST = 8  # conversions that the firmware takes of one sensor
_RIPPLE_RATE = tau * 1730 / 1e6  # radians a µs: assumed, and too slow for a burst to average
_POWER_SAVE = _SENSOR["ripple_mv"]["power_save"] / _SENSOR["ripple_mv"]["pwm"]
_KNOTS = np.arange(0, 65537, 16 * 8)  # the converter's error is drawn anew every eight codes


def _codes() -> list[int]:
    """For each count, the 12-bit result as CircuitPython gives it: its top bits repeat below."""
    beyond = _MARGIN >> 4
    codes = []
    for result in [0] * beyond + list(range(4096)) + [4095] * beyond:
        codes += [result << 4 | result >> 8] * 16
    return codes


_CODES = _codes()


class Converter:
    """`noise` is one scan's in µT, with GP23 high. `spread` is the share of its tolerance."""

    def __init__(
        self, clock: Clock, dice: np.random.Generator, noise: float, spread: float
    ) -> None:
        self.power_save = True  # the Pico's regulator, until GP23 is driven high
        self._clock = clock
        # A scan's noise is the converter's, which a burst averages, and the rest, which it cannot.
        whole = noise * COUNTS_PER_UT
        ripple = whole * _SENSOR["ripple_share"]
        white = min(_SENSOR["noise_ut"] * COUNTS_PER_UT / sqrt(_BURST), sqrt(whole**2 - ripple**2))
        slow = sqrt(max(0, whole**2 - ripple**2 - white**2))
        floor = hardware()["tolerances"]["noise_floor_ut"] * COUNTS_PER_UT * spread
        each = dice.normal(0, white * sqrt(_BURST), _NOISE_DRAWS)
        self._bends = dice.normal(0, floor, len(_KNOTS))
        self._white: Iterator[int] = cycle(each.round().astype(int).tolist())
        self._slow: Iterator[float] = cycle(dice.normal(0, slow, _NOISE_DRAWS).tolist())
        self._ripple: float = ripple * sqrt(2)
        self._noise: Iterator[int] = self._white
        self._inputs = [_MARGIN] * (SENSORS + 1)
        self._selected = NOTHING
        self._shared = 0  # by which every conversion of this burst is out
        self._level = _MARGIN  # the selected input, with that added

    def bent(self, counts: Fields) -> Fields:
        """What a long average makes of these voltages, as the codes are not all equally wide."""
        bent: Fields = counts + np.interp(counts, _KNOTS, self._bends)
        return bent

    def set_inputs(self, counts: Fields, recorded: bool = False) -> None:
        """Give each sensor's voltage. Those that a trace `recorded` have their noise in them."""
        self._inputs[:SENSORS] = (counts.clip(0, 65535) + _MARGIN).astype(int).tolist()
        self._level = self._inputs[self._selected] + self._shared
        # Eight conversions then add up to the recorded value, and not to the nearest code.
        self._noise = cycle(range(-6, 10, 2)) if recorded else self._white

    def select(self, sensor: int) -> None:
        """Let a sensor reach the converter, which begins a burst."""
        shared = 0
        if sensor != NOTHING and self._noise is self._white:
            ripple = self._ripple * _POWER_SAVE if self.power_save else self._ripple
            shared = round(next(self._slow) + ripple * sin(_RIPPLE_RATE * self._clock.us))
        self._selected, self._shared, self._level = sensor, shared, self._inputs[sensor] + shared

    def convert(self) -> int:
        """One conversion. The firmware asks for about ten thousand a second."""
        self._clock.us += CONVERSION_US
        return _CODES[self._level + next(self._noise)]
