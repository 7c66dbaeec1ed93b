"""Has every tube and Any4 piece set on one cell, names those that are wrong, and learns the sizes.

It uses whichever cell feels the first piece, so one quadrant board is enough.
"""

from fourfold_board.parts import RAIL_UT, sensor_name
from fourfold_board.pins import CHANNELS, HUB_CHANNEL, SENSORS
from fourfold_board.sensing.bands import STEP_UT
from fourfold_board.sensing.sizes import Sizes
from fourfold_board.setup import pieces
from fourfold_board.setup.activity import NO, YES, Activity
from fourfold_board.setup.findings import NOISE_UT
from fourfold_board.setup.rest import Rest
from fourfold_board.ui import lights
from fourfold_games import any4, grid, tubes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator, Iterator

_FELT_UT = 70  # under half of the weakest size 1, and four times the noise of a step
_LISTEN_SCANS = 64
_FIRST_UT = STEP_UT[3] // 3


class Check(Activity):
    title = "Check the pieces"

    def script(self) -> "Iterator[None]":
        kinds = yield from self.choose("Which pieces?", ("All", "Tubes", "Any4 pieces"))
        faults: list[str] = []
        yield from self.tell("Clear the board. Line the tubes up as they are checked.")
        if not (yield from self._listen()):
            yield from self.tell("No cell's sensor is steady. Run the self-test.", "OK: done")
            return
        yield from self._find_cell("a black 4" if kinds < 2 else "any Any4 piece")
        if kinds < 2:
            yield from self._tubes(faults)
        for piece in range(16) if kinds != 1 else ():
            step = yield from self._weigh("the " + any4.describe(piece) + " piece", piece)
            step = step * 1000 // self.health.sizes.strength
            yield from self._say(
                pieces.of_any4(any4.describe(piece), piece & any4.DARK > 0, step), faults
            )
        count = f"{len(faults)} to mend. Then check again." if faults else "All are sound."
        yield from self.tell(count, "OK: done")

    def _tubes(self, faults: "list[str]") -> "Iterator[None]":
        learned = [0] * 4
        for size in (3, 2, 1, 0):
            steps = []
            for index in range(2 * tubes.SUPPLY):
                name = tubes.describe(size + tubes.RED * (index // tubes.SUPPLY))
                steps.append((yield from self._weigh(f"the {pieces.ORDINALS[index & 3]} {name}")))
            learned[size], found = pieces.of_size(size, steps, self._slack)
            yield from self._say(found, faults)
        yield from self._say(pieces.of_sizes(learned), faults)
        if any(learned):
            sizes = Sizes(learned)
            self.health.keep_sizes(sizes)
            yield from self.tell(f"Learned: the magnets are at {sizes.strength // 10}%.")

    def _say(self, found: "list[str]", faults: "list[str]") -> "Iterator[None]":
        for fault in found:
            faults.append(fault)
            self.chips.piezo.play(NO)
            yield from self.tell(fault)

    def _mean(self) -> "Generator[None, None, list[int] | None]":
        """The next mean at rest, or None if OK is pressed first."""
        while True:
            yield
            mean = self._rest.feed(self.elapsed, self.chips.hall.fields)
            if mean or self.press == "ok":
                return mean

    def _listen(self) -> "Generator[None, None, bool]":
        """Watch the cells whose sensors are there: one that is not may read anything."""
        self.show("Leave the board still.")
        fields, swings = self.chips.hall.fields, [0] * SENSORS
        for _ in range(_LISTEN_SCANS):
            last = list(fields)
            yield
            for sensor in range(SENSORS):
                swings[sensor] += abs(fields[sensor] - last[sensor])
        noise = [swing * 8 // (9 * _LISTEN_SCANS) for swing in swings]
        cells = [sensor for sensor in range(SENSORS) if sensor % CHANNELS < HUB_CHANNEL]
        cells = [s for s in cells if noise[s] <= NOISE_UT and abs(fields[s]) < RAIL_UT]
        most = max([0] + [noise[sensor] for sensor in cells])
        self._rest, self._slack = Rest(most), most // 2  # over twice the noise of a step
        self._rest.watched = cells
        return bool(cells)

    def _find_cell(self, piece: str) -> "Iterator[None]":
        empty = None
        while not empty:
            empty = yield from self._mean()
        self.show(f"Set {piece} on any cell.")
        step = 0
        while step < _FIRST_UT:
            mean = (yield from self._mean()) or empty
            step, self._sensor = max([(abs(mean[s] - empty[s]), s) for s in self._rest.watched])
        self._rest.watched, self._zero = [self._sensor], empty[self._sensor]
        self._cell = grid.CELLS.index(sensor_name(self._sensor))
        yield from self._await_empty(_FIRST_UT)

    def _await_empty(self, within: int) -> "Iterator[None]":
        self.chips.piezo.play(YES)
        self.show("Take it off.")
        self.light()
        empty = 0
        while empty < 2:  # the first mean may have begun before the piece had gone
            mean = yield from self._mean()
            empty = empty + 1 if mean and abs(mean[self._sensor] - self._zero) < within else 0
        assert mean
        self._zero = mean[self._sensor]

    def _weigh(self, name: str, piece: int = -1) -> "Generator[None, None, int]":
        """The step that a piece makes, or 0 if the builder says that it is there, unfelt."""
        text = f"Set {name} on {grid.CELLS[self._cell]}."
        self.show(text, "No beep? OK", ("piece", piece) if piece >= 0 else None)
        self.light(lights.cell(self._cell, lights.DO, lights.STEADY))
        last = 0
        while True:
            mean = yield from self._mean()
            if not mean:
                yield from self.tell("Take it off.")
                return 0
            step = mean[self._sensor] - self._zero
            # Twice alike, so that a tube held over the cell, or on a ridge, has time to arrive.
            if abs(step) > _FELT_UT and abs(step - last) < _FELT_UT // 2:
                yield from self._await_empty(max(_FELT_UT * 2 // 3, abs(step) // 3))
                return int(self.health.calibration.gained(self._sensor, step))
            last = step
