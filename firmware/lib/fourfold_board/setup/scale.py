"""Weighs pieces one at a time on one cell: what each adds to its field, once it is seated."""

from fourfold_board.pins import CHANNELS, HUB_CHANNEL, RAIL_UT, SENSORS
from fourfold_board.sensing.calibration import Calibration
from fourfold_board.sensing.tiles import off_detent
from fourfold_board.setup.activity import YES
from fourfold_board.setup.findings import NOISE_UT
from fourfold_board.setup.parts import sensor_name
from fourfold_board.setup.rest import Rest, slack_of
from fourfold_board.ui import lights
from fourfold_games import grid

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator, Iterator

    from fourfold_board.chips.layout import Picture
    from fourfold_board.setup.activity import Activity

_FELT_UT = 70  # under half of any set's weakest tube, and four times the noise of a step
_EMPTY_UT = 350  # more than a zero moves or a neighbour adds, and less than any Any4 piece
_CENTRED = 25  # tenths of a degree from its detent, within which a tile leaves a level true
_LISTEN_SCANS = 64
_NEAR_HAND = 2 * CHANNELS  # the sensor of d1, at the edge of the board


class Scale:
    """It needs to `listen`, and then to `find` or `pick` its cell; or else to be given one."""

    def __init__(self, activity: "Activity") -> None:
        self._activity, self._fields = activity, activity.chips.hall.fields
        # Without one, a level is only this sensor's, and must not be learned.
        self.calibration: Calibration | None = None
        self.slack = 0  # by how many µT noise may have put a step out
        self._rest = Rest()
        self._sensor = self._zero = 0

    @property
    def cell(self) -> str:
        return sensor_name(self._sensor)

    def listen(self) -> "Generator[None, None, bool]":
        """Watch the cells whose sensors are steady, if any are: an absent one may read anything."""
        self._activity.show("Leave the board still.")
        yield
        calibration = self._activity.health.calibration
        self.calibration = calibration if calibration.pack() != Calibration().pack() else None
        fields, swings = self._fields, [0] * SENSORS
        for _ in range(_LISTEN_SCANS):
            last = list(fields)
            yield
            for sensor in range(SENSORS):
                swings[sensor] += abs(fields[sensor] - last[sensor])
        noise = [swing * 8 // (9 * _LISTEN_SCANS) for swing in swings]
        cells = [sensor for sensor in range(SENSORS) if sensor % CHANNELS < HUB_CHANNEL]
        cells = [s for s in cells if noise[s] <= NOISE_UT and abs(fields[s]) < RAIL_UT]
        most = max([0] + [noise[sensor] for sensor in cells])
        self._rest, self.slack = Rest(most), slack_of(most)
        self._rest.watched = cells
        return bool(cells)

    def find(self, piece: str) -> "Iterator[None]":
        """Use whichever cell feels this piece, so that one quadrant board is enough."""
        empty = yield from self._next_mean()
        self._activity.show(f"Set {piece} on any cell.")
        step = 0
        while step < _EMPTY_UT:
            mean = yield from self._next_mean()
            step, sensor = max([(abs(mean[s] - empty[s]), s) for s in self._rest.watched])
        self.use(self._rest, sensor, empty[sensor])
        yield from self.clear(step)

    def pick(self) -> "Iterator[None]":
        """Use an empty cell of a calibrated board."""
        assert self.calibration
        mean, levels = (yield from self._next_mean()), [0] * 16
        self.calibration.cell_levels(mean, levels)
        ranks = []
        for sensor in self._rest.watched:
            level = levels[grid.TILE_CELLS[sensor // CHANNELS][sensor % CHANNELS]]
            ranks.append((abs(level) // _EMPTY_UT, abs(sensor - _NEAR_HAND), sensor))
        sensor = min(ranks)[2]
        self.use(self._rest, sensor, mean[sensor])
        yield from self._seat(mean)

    def use(self, rest: Rest, sensor: int, zero: int) -> None:
        self._rest = rest
        self._sensor = sensor
        self._zero = zero
        rest.watched = [sensor]

    def weigh(
        self, text: str, footer: str, picture: "Picture" = None
    ) -> "Generator[None,None,int]":
        """The step that the next piece makes, or 0 if OK is pressed first. It stays on the cell."""
        activity, last = self._activity, 0
        activity.show(text, footer, picture)
        activity.light(lights.cell(grid.CELLS.index(self.cell), lights.DO, lights.STEADY))
        while True:
            mean = yield from activity.mean(self._rest)
            if not mean:
                return 0
            step = mean[self._sensor] - self._zero
            # Twice alike, so that a piece that is held over the cell has time to arrive.
            if abs(step) > _FELT_UT and abs(step - last) < _FELT_UT // 2:
                return self.calibration.gained(self._sensor, step) if self.calibration else step
            last = step

    def clear(self, step: int) -> "Iterator[None]":
        """Have the piece that made this step taken off, and read the empty cell anew."""
        activity = self._activity
        activity.light()
        if not step:
            yield from activity.tell("Take it off.")
            return
        activity.chips.piezo.play(YES)
        activity.show("Take it off.")
        within, empty = min(_EMPTY_UT, max(_FELT_UT * 2 // 3, abs(step) // 3)), 0
        while empty < 2:  # the first mean may have begun before the piece had gone
            mean = yield from self._next_mean()
            empty = empty + 1 if abs(mean[self._sensor] - self._zero) < within else 0
        yield from self._seat(mean)

    def _seat(self, mean: "list[int]") -> "Iterator[None]":
        """Take the empty cell's zero in a detent: 3 degrees out, a piece can read a fifth more."""
        tile = self._sensor // CHANNELS
        while self.calibration and off_detent(self.calibration.angle(tile, mean)) > _CENTRED:
            self._activity.show(f"Seat tile {grid.TILES[tile]} in its detent.")
            yield from self._next_mean()  # the hub's readings are those from a mean's start
            mean = yield from self._next_mean()
        self._zero = mean[self._sensor]

    def _next_mean(self) -> "Generator[None, None, list[int]]":
        mean = None
        while not mean:
            mean = yield from self._activity.mean(self._rest)
        return mean
