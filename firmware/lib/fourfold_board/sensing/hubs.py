"""Follows the tiles' angles from their hubs' sensors, and tells the table as each leaves or stops.

Every angle is in tenths of a degree.
"""

from fourfold_board.pins import CHANNELS, HUB_CHANNEL, SENSORS
from fourfold_board.sensing.noise import REST_MS
from fourfold_board.sensing.tiles import SEATED, apart, off_detent

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from fourfold_board.chips.hall import Hall
    from fourfold_board.sensing.calibration import Calibration
    from fourfold_board.sensing.noise import Noise

_STEADY = 6  # a tile that stays within this is at rest. Noise leaves about 1
_LEAVING = 25  # the strongest piece bends its tile's angle by up to 21
_FAST = 12  # in one scan
# A detent snaps its tile in. One that came more slowly than this may still be creeping, which
# changes its cells' levels, so it is not read until it rests.
_SNAP_MS = 150
_PAUSE = 3  # scans


class Hubs:
    def __init__(
        self,
        noise: "Noise",
        leaves: "Callable[[int], None]",
        stops: "Callable[[int, int, bool], None]",
    ) -> None:
        self._noise = noise
        self._leaves, self._stops = leaves, stops
        self.angles = [0] * 4
        self.moved = [0] * 4  # for how many scans each has not been at rest
        # A bit for each tile:
        self.turning = 0xF  # that is not at rest
        self.away = 0xF  # that has left the place where it last stopped
        self.lost = 0  # whose angle cannot be read
        self._fields = [0] * SENSORS  # smoothed
        self._averaged = [0] * 4  # scans, in each of those
        self._latest = [0] * 4
        self._seats = [0] * 4  # the angle at which each last stopped
        self._since_fast = [0] * 4
        self._age = [0] * 4  # the time for which each has stayed near its angle,
        self._scans = [0] * 4  # the scans in that time,
        self._total = [0] * 4  # and the sum of how far they were from it

    def creep(self, tile: int) -> int:
        """How far a tile that is not at rest may be from the middle of its detent."""
        creep = apart(self._latest[tile], self._seats[tile]) * (self.turning >> tile & 1)
        return creep + 3 * self._noise.hub_shift if creep > _STEADY else 0  # an average lags

    def step(self, elapsed: int, hall: "Hall", calibration: "Calibration") -> int:
        """Take in one scan. Returns a bit for each tile that is away, and moved just now."""
        swung = self.lost = 0
        for tile in range(4):
            bit, fast = 1 << tile, self._smooth(tile, hall.fields)
            angle = calibration.angle(tile, self._fields)
            if angle < 0 or hall.dead >> CHANNELS * tile + HUB_CHANNEL & 3:
                self.lost |= bit
                angle = self.angles[tile]
            last, self._latest[tile] = self._latest[tile], angle
            self.moved[tile] = (self.moved[tile] + 1) * (self.turning >> tile & 1)
            if apart(angle, self.angles[tile]) > _STEADY:
                self.angles[tile] = angle
                self._age[tile] = self._scans[tile] = self._total[tile] = 0
                late = min(self._since_fast[tile] + elapsed, REST_MS)
                self._since_fast[tile] = 0 if fast and apart(angle, last) > _FAST else late
                self.turning |= bit
                if not self.away & bit and apart(angle, self._seats[tile]) >= _LEAVING:
                    self._leaves(tile)
                    self.away |= bit
                swung |= self.away & bit
            elif self.turning & bit:
                self._stays(tile, angle, elapsed)
        return swung

    def _smooth(self, tile: int, fields: "list[int]") -> bool:
        """Average away the noise, but follow at once what is too much for noise.

        True if the field leapt in this scan and the last: one leap may be the average catching up.
        """
        smooth, noise = self._fields, self._noise
        first, scans = CHANNELS * tile + HUB_CHANNEL, self._averaged[tile]
        x, y = fields[first] - smooth[first], fields[first + 1] - smooth[first + 1]
        leaps = abs(x) + abs(y) >= 8 * noise.ut
        share = self._averaged[tile] = 1 if leaps else min(scans + 1, 1 << noise.hub_shift)
        smooth[first] += (x + share // 2) // share
        smooth[first + 1] += (y + share // 2) // share
        return leaps and scans == 1

    def _stays(self, tile: int, angle: int, elapsed: int) -> None:
        bit = 1 << tile
        self._age[tile] += elapsed
        self._since_fast[tile] += elapsed
        scans = self._scans[tile] = self._scans[tile] + 1
        self._total[tile] += (angle - self.angles[tile] + 1800) % 3600 - 1800
        rests = self._age[tile] >= REST_MS
        if rests:
            angle = (self.angles[tile] + (self._total[tile] + scans // 2) // scans) % 3600
            self.angles[tile] = angle
            self.turning &= ~bit
        elif not (scans == _PAUSE and self.away & bit and self._snapped(tile, angle)):
            return
        self._stops(tile, -1 if self.lost & bit else angle, rests)
        self.away &= ~bit
        self._seats[tile] = angle

    def _snapped(self, tile: int, angle: int) -> bool:
        return self._since_fast[tile] - self._age[tile] <= _SNAP_MS and off_detent(angle) <= SEATED
