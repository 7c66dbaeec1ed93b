"""The Hall sensors, their multiplexers and the Pico's converter."""

from collections.abc import Iterator, Sequence
from copy import deepcopy
from functools import lru_cache
from itertools import cycle
from math import pi, sin, sqrt
from random import Random
from typing import Any

import numpy as np

from fourfold.resources import hardware
from fourfold.virtual.chips.field import kind_of
from fourfold.virtual.chips.magnets import CHANNELS, SENSORS, Fields, hub_fields, piece_fields
from fourfold.virtual.clock import Clock
from fourfold.virtual.faults import Faults
from fourfold.virtual.world import Piece, World
from fourfold_games import grid

NOTHING = SENSORS  # what is selected while no sensor alone reaches the converter: 0 V
CONVERSION_US = 2.0
_TYPICAL = 0.25  # of each tolerance
_SENSOR = hardware()["sensor"]
_COUNTS_PER_UT = _SENSOR["mv_per_mt"] / 1000 / _SENSOR["supply_mv"] * 65536
_RANGE_UT = _SENSOR["range_mt"] * 1000
_MIDDLE = 32768
KIT_NOISE_UT: float = _SENSOR["quiet_noise_ut"]
MOST_NOISE_UT = 500
_MARGIN = 8192  # counts of room for noise, beyond each rail
_NOISE_DRAWS = 65521  # a prime, so that no sensor meets the same draws in each scan
_DRIFT_PERIODS_US = (20 * 60e6, 60 * 60e6)  # a room warming and cooling
_DRIFT_STEP_US = 4e6
_BURST = 8  # conversions that the firmware takes of one sensor
_RIPPLE_RATE = (
    2 * pi * 1730 / 1e6
)  # radians a µs: assumed, and slow enough that no burst averages it
_POWER_SAVE = _SENSOR["ripple_mv"]["power_save"] / _SENSOR["ripple_mv"]["pwm"]
_MOST_MAGNETS = 64  # whose fields are remembered; a full table has 32 tubes and 4 hubs
_KNOT_CODES = 8  # the converter's error is drawn anew every so many codes


def _codes() -> list[int]:
    """For each count, the 12-bit result as CircuitPython gives it: its top bits repeat below."""
    beyond = _MARGIN >> 4
    codes = []
    for result in [0] * beyond + list(range(4096)) + [4095] * beyond:
        codes += [result << 4 | result >> 8] * 16
    return codes


_CODES = _codes()


class Hall:
    """`noise` is one scan's in µT, with GP23 high. `magnets` scales those of every piece."""

    def __init__(
        self,
        clock: Clock,
        faults: Faults,
        seed: int,
        rough: bool,
        noise: float | None = None,
        magnets: float = 1,
    ) -> None:
        self._selected = NOTHING
        self.power_save = True  # the Pico's regulator, until GP23 is driven high
        self._magnets = magnets
        self._shared = 0  # the counts by which every conversion of this burst is out
        self._level = _MARGIN  # the selected sensor's counts, with those added
        self.spread = 1.0 if rough else _TYPICAL
        self._clock = clock
        self._faults = faults
        self._seed = seed
        self._dice = dice = np.random.default_rng(Random(f"hall {seed}").getrandbits(64))
        self._gains = 1 + self._draw("sensor_gain")
        self._zeros = self._draw("sensor_offset_ut") + self._draw("earth_ut")[0]
        self._errors = list(
            zip(*map(self._listed, ("sensor_place",) * 2 + ("depth",)), strict=True)
        )
        self._drifts, self._gain_drifts = self._draw("drift_ut"), self._draw("gain_drift")
        self._drift_rates = 2 * np.pi / dice.uniform(*_DRIFT_PERIODS_US, SENSORS)
        # A scan's noise is the converter's, which a burst averages, and the rest, which it cannot.
        whole = (KIT_NOISE_UT if noise is None else noise) * _COUNTS_PER_UT
        ripple = whole * _SENSOR["ripple_share"]
        white = min(_SENSOR["noise_ut"] * _COUNTS_PER_UT / sqrt(_BURST), sqrt(whole**2 - ripple**2))
        slow = sqrt(max(0, whole**2 - ripple**2 - white**2))
        each = dice.normal(0, white * sqrt(_BURST), _NOISE_DRAWS)
        self._ripple = ripple * sqrt(2)
        floor = hardware()["tolerances"]["noise_floor_ut"] * _COUNTS_PER_UT * self.spread
        self._knots = np.arange(0, 65537, 16 * _KNOT_CODES)
        self._bends = dice.normal(0, floor, len(self._knots))
        self._live_noise: Iterator[int] = cycle(each.round().astype(int).tolist())
        self._slow: Iterator[float] = cycle(dice.normal(0, slow, _NOISE_DRAWS).tolist())
        self._noise = self._live_noise
        self._counts: list[int] = [_MARGIN] * (SENSORS + 1)
        self._seen: object = None
        self._magnet_faults: object = None
        # Most magnets have not moved since the last sum.
        self._magnet_fields = lru_cache(_MOST_MAGNETS)(self._work_out)
        self._strengths: dict[tuple[str, int], float] = {}

    def _draw(self, tolerance: str) -> Fields:
        limit = hardware()["tolerances"][tolerance] * self.spread
        return self._dice.uniform(-limit, limit, SENSORS)

    def _listed(self, tolerance: str) -> list[float]:
        return list(self._draw(tolerance).tolist())

    def select(self, sensor: int) -> None:
        """Let a sensor reach the converter. A trace has its noise in it already."""
        shared = 0
        if sensor != NOTHING and self._noise is self._live_noise:
            ripple = self._ripple * _POWER_SAVE if self.power_save else self._ripple
            shared = round(next(self._slow) + ripple * sin(_RIPPLE_RATE * self._clock.us))
        self._selected, self._shared, self._level = sensor, shared, self._counts[sensor] + shared

    def convert(self) -> int:
        """One conversion. The firmware asks for about ten thousand a second."""
        self._clock.us += CONVERSION_US
        return _CODES[self._level + next(self._noise)]

    def follow(self, world: World, now_us: float) -> None:
        """Work out the voltages again if the table, the drift or a fault has changed."""
        f = self._faults
        magnets = [f.reversed_magnets, f.missing_magnets, f.flipped_magnets, f.lost_magnets]
        sensors = [f.reversed_sensors, f.swapped_sensors, f.dead_sensors, f.dead_multiplexers]
        step = now_us // _DRIFT_STEP_US
        causes: list[Any] = [[step], world.pieces, world.angles, world.zeros, *sensors, *magnets]
        if causes == self._seen:
            return
        self._seen = [cause.copy() for cause in causes]
        if magnets != self._magnet_faults:
            self._magnet_faults = deepcopy(magnets)
            self._magnet_fields.cache_clear()
        fields = self._fields(world.pieces, world.angles)
        fields += np.array(world.zeros) / self._gains
        for sensor in f.reversed_sensors:
            fields[sensor] *= -1
        counts = self._bent(self._sensed(fields, step * _DRIFT_STEP_US))
        for sensor in f.dead_sensors:
            counts[sensor] = 0
        for one, other in f.swapped_sensors:
            counts[[one, other]] = counts[[other, one]]
        for tile in f.dead_multiplexers:
            counts[CHANNELS * tile : CHANNELS * (tile + 1)] = 0
        self._set(counts)
        self._noise = self._live_noise

    def impose(self, fields: Sequence[int]) -> None:
        """Give these µT, as a trace recorded them. They bring their own noise."""
        if fields is not self._seen:
            self._seen = fields
            self._set(
                np.array([max(-1e6, min(1e6, ut)) for ut in fields]) * _COUNTS_PER_UT + _MIDDLE
            )
            # Eight conversions then add up to the recorded value, and not to the nearest code.
            self._noise = cycle(range(-6, 10, 2))

    def measured(self, pieces: list[Piece], angles: list[float]) -> list[float]:
        """The µT that a long average of each sensor gives for this table, before any drift."""
        counts = self._bent(self._sensed(self._fields(pieces, angles), 0))
        return list(((counts - _MIDDLE) / _COUNTS_PER_UT).tolist())

    def _set(self, counts: Fields) -> None:
        self._counts[:SENSORS] = (counts.clip(0, 65535) + _MARGIN).astype(int).tolist()
        self._level = self._counts[self._selected] + self._shared

    def _bent(self, fields: Fields) -> Fields:
        counts = fields * _COUNTS_PER_UT + _MIDDLE
        bent: Fields = counts + np.interp(counts, self._knots, self._bends)
        return bent

    def _sensed(self, fields: Fields, now_us: float) -> Fields:
        phases = np.sin(self._drift_rates * now_us)
        gains = self._gains + self._gain_drifts * phases
        sensed: Fields = fields * gains + self._zeros + self._drifts * phases
        return sensed.clip(-_RANGE_UT, _RANGE_UT)

    def _fields(self, pieces: list[Piece], angles: list[float]) -> Fields:
        """The sum over every magnet."""
        hubs = [self._magnet_fields(tile, angle) for tile, angle in enumerate(angles)]
        others = [self._magnet_fields(piece, angles[piece.tile]) for piece in pieces]
        total: Fields = np.add.reduce(hubs + others)
        return total

    def _work_out(self, magnet: Piece | int, angle: float) -> Fields:
        """The fields of a piece, or of a tile's hub."""
        if isinstance(magnet, Piece):
            name = magnet.name
            share = self._strength(name, magnet.number) * self._sound_share(magnet)
            fields = piece_fields(magnet, angle, self._errors)
        else:
            name = grid.TILES[magnet]
            share = self._strength(name, 0)
            fields = hub_fields(magnet, angle)
        if name in self._faults.missing_magnets:
            share = 0
        return fields * (-share if name in self._faults.reversed_magnets else share)

    def _sound_share(self, piece: Piece) -> float:
        """What is left of a piece's field, if one of its magnets is flipped or lost."""
        which, faults = (piece.name, piece.number), self._faults
        wrong = 2 * (which in faults.flipped_magnets) + (which in faults.lost_magnets)
        if not wrong:
            return 1
        return float(1 - wrong / hardware()["magnets"]["rings"][kind_of(piece.name)]["count"])

    def _strength(self, name: str, number: int) -> float:
        """A piece's magnets are all strong or all weak together, which is the worst case."""
        if (name, number) not in self._strengths:
            limit = hardware()["tolerances"]["magnet_strength"] * self.spread
            own = 1 + Random(f"magnet {self._seed} {name} {number}").uniform(-limit, limit)
            self._strengths[name, number] = own * (1 if name in grid.TILES else self._magnets)
        return self._strengths[name, number]
