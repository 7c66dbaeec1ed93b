"""A walk round all 24 sensors: the empty board, each detent of each tile, a piece on each cell.

It sees only readings, so calibration, the self-test and `fourfold doctor` share it.
"""

from math import sqrt

from fourfold_board.pins import CHANNELS, HUB_CHANNEL, RAIL_UT, SENSORS
from fourfold_board.sensing.calibration import HUB_UT
from fourfold_board.setup import findings, kit
from fourfold_board.setup.parts import sensor_name
from fourfold_board.setup.rest import Rest
from fourfold_games.any4 import PIECES, describe
from fourfold_games.grid import TILE_CELLS, TILES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator, Iterator, Sequence

    Fields = list[int]

_LISTEN_MS = 2000
_LISTEN_READINGS = 30
_PIECE = "the " + describe(PIECES.index(kit.STRONGEST)) + " piece"
_PIECE_UT = kit.TUBE_UT[3] // 4  # a size 4 of any set gives more, and a neighbour gets far less
_TURN_UT = HUB_UT * 3 // 4  # a quarter turn moves a hub's pair of readings by 1.4 times its field
_READING_RESTS = 6  # time to read a prompt that asks for no movement
_TURNS = ("a quarter turn clockwise", "a second quarter", "a third quarter", "a last quarter")


class Survey:
    """`tiles` names those whose quadrant boards are there, and `piece` the one to carry round."""

    def __init__(self, tiles: str = TILES, piece: str = _PIECE) -> None:
        self.tiles, self._piece = tiles, piece
        self.usual_noise = 0
        self.prompt = ""  # what the hands should do; empty at the end
        self.tile = self.cell = -1  # the one that the prompt is about
        self.progress = 0  # rises with each thing done
        self.asked_ms = 0  # for how long the hands have had time to do it
        self.empty = [0] * SENSORS
        self.noise = [0] * SENSORS  # the standard deviation of each reading, in µT
        self.detents = [[0] * SENSORS for _ in range(4)]
        self.hubs = [0] * 4  # each hub's field in µT
        self.seating = [0] * 4  # tenths of a degree between the start and the end of a full turn
        self.steps = [0] * 16  # µT, a1 to d4
        self.answers: "dict[int, int]" = {}  # the sensor asked for, and the one that answered or -1
        self.idle_faults: "list[str]" = []
        self.hub_faults: "list[str]" = []
        self._rest = Rest()
        self._fields: "Sequence[int]" = self.empty
        self._mean = self.empty  # of the latest rest
        self._elapsed = 0
        self._insisted = False
        self._script = self._walk()
        next(self._script)

    def feed(self, elapsed: int, fields: "Sequence[int]") -> None:
        """Take in a reading, `elapsed` milliseconds after the last."""
        self._elapsed, self._fields = elapsed, fields
        self.asked_ms += elapsed if self.progress else 0
        for _ in self._script:
            return

    def insist(self) -> None:
        """The hands have done as asked, so whatever the sensors say next is their answer."""
        self._insisted = True

    def faults(self) -> "list[str]":
        """All that has been found wrong so far."""
        found = self.idle_faults + self.hub_faults + findings.of_cells(self.answers, self.steps)
        return [fault for at, fault in enumerate(found) if fault not in found[:at]]

    def _walk(self) -> "Iterator[None]":
        yield from self._listen()
        for tile in range(4):
            if self._watches(CHANNELS * tile + HUB_CHANNEL, CHANNELS * tile + HUB_CHANNEL + 1):
                yield from self._turn(tile)
        self.tile = -1
        cells = [s for s in range(SENSORS) if s % CHANNELS < HUB_CHANNEL and self._watches(s)]
        for sensor in cells:
            yield from self._visit(sensor)
        self.cell = -1
        self._ask("Take the piece off.")
        while any(self._holders((yield from self._settle()))) and not self._insisted:
            pass
        self.prompt = ""

    def _ask(self, prompt: str) -> None:
        self.prompt = prompt
        self._insisted = False
        self.asked_ms = 0
        self.progress += 1

    def _watches(self, *sensors: int) -> bool:
        return all(sensor in self._rest.watched for sensor in sensors)

    def _settle(self) -> "Generator[None, None, Fields]":
        """The next mean at rest, or the readings as they are if the hands insist in vain."""
        waited = 0
        while waited < _LISTEN_MS:
            yield
            mean = self._rest.feed(self._elapsed, self._fields)
            if mean:
                self._mean = mean
                yield  # what the caller makes of it gets a pass of its own
                return mean
            waited += self._elapsed * self._insisted
        return list(self._fields)

    def _listen(self) -> "Iterator[None]":
        """Measure each sensor's zero and noise. A hand may be to blame, but not three times."""
        self.prompt = "Leave the board empty and still."
        for _ in range(3):
            yield
            first = list(self._fields)
            sums = [0] * SENSORS
            squares = [0] * SENSORS
            age = count = 0
            while age < _LISTEN_MS or count < _LISTEN_READINGS:
                yield
                age = age + self._elapsed
                count = count + 1
                fields = self._fields
                for sensor in range(SENSORS):
                    change = fields[sensor] - first[sensor]
                    sums[sensor] += change
                    squares[sensor] += change * change
            yield
            for sensor in range(SENSORS):
                mean = sums[sensor] / count
                self.empty[sensor] = first[sensor] + round(mean)
                self.noise[sensor] = round(sqrt(max(0, squares[sensor] / count - mean * mean)))
            there = [s for s in range(SENSORS) if TILES[s // CHANNELS] in self.tiles]
            live = [s for s in there if abs(self.empty[s]) < RAIL_UT]
            noise = sorted([self.noise[s] for s in live])
            limit = findings.noise_limit(noise)
            if not noise or noise[-1] <= limit:
                break
        yield
        self.idle_faults = findings.of_idle(self.empty, self.noise, self.tiles)
        self.usual_noise = min(limit, noise[len(noise) // 2]) if noise else 0
        self._rest = Rest(self.usual_noise)
        self._rest.watched = [s for s in live if self.noise[s] <= limit * 3 // 2]

    def _turn(self, tile: int) -> "Iterator[None]":
        self.tile, name = tile, "tile " + TILES[tile]
        for again in (False, True):
            if again:
                self._ask("Once more, and stop only in the detents. Seat " + name + " in one.")
                for _ in range(_READING_RESTS):
                    yield from self._settle()
            stops = [self._mean]
            for turn in _TURNS:
                self._ask("Turn " + name + " " + turn + ".")
                while True:
                    mean = yield from self._settle()
                    if findings.hub_move(tile, stops[-1], mean) > _TURN_UT:
                        break
                    if self._insisted:
                        self.hub_faults.append(
                            findings.of_still_hub(tile, stops + [mean], self.tiles)
                        )
                        return
                stops.append(mean)
            self.hubs[tile], self.seating[tile], fault = findings.of_turn(tile, stops)
            if not fault:
                break
        else:
            self.hub_faults.append(fault or "")
        first = CHANNELS * tile
        for detent in range(4):
            self.detents[detent][first : first + CHANNELS] = stops[detent][first : first + CHANNELS]

    def _holders(self, mean: "Fields") -> "list[int]":
        """What the piece adds at each sensor: nothing, at all but one."""
        return [
            step if abs(step) > _PIECE_UT and sensor in self._rest.watched else 0
            for sensor, step in enumerate([now - was for now, was in zip(mean, self.empty)])
        ]

    def _visit(self, sensor: int) -> "Iterator[None]":
        name = sensor_name(sensor)
        if self.cell < 0:
            # A tile may have been left in another detent, which its hub's sensors feel.
            for hub in range(SENSORS):
                if hub % CHANNELS >= HUB_CHANNEL:
                    self.empty[hub] = self._mean[hub]
            ask = f"Set {self._piece} on {name}."
        else:
            ask = "Move the piece to " + name + "."
        self.cell = cell = TILE_CELLS[sensor // CHANNELS][sensor % CHANNELS]
        self._ask(ask)
        while True:
            held = self._holders((yield from self._settle()))
            known = list(self.answers.values())
            fresh = [s for s in self._rest.watched if held[s] and s not in known]
            if not fresh and any(held[s] for s in known if s >= 0):
                self.asked_ms, self._insisted = 0, False  # the piece is still on its last cell
            found = sensor if sensor in fresh else fresh[0] if fresh else -1
            step = held[found] if fresh else 0
            usual = 1 if sum(self.steps) >= 0 else -1
            if found != sensor and self.answers.get(found) == -1:  # it was only slow to arrive
                self.answers[found] = found
                self.steps[TILE_CELLS[found // CHANNELS][found % CHANNELS]] = step
            elif self._insisted or (found == sensor and step * usual > 0):
                self.answers[sensor], self.steps[cell] = found, step
                return
            elif found == sensor:
                self.prompt = f"The piece on {name} reads as the wrong color."
            else:
                self.prompt = f"{sensor_name(found)} feels it, not {name}." if fresh else ask
