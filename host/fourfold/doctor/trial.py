"""The builder's trial of one quadrant, four tubes and one piece: go or no-go, with its margins."""

from collections import deque
from collections.abc import Iterator, Sequence
from statistics import fmean, median
from typing import NamedTuple

from tabulate import tabulate

from fourfold.doctor.examination import PATIENCE_MS, Examination
from fourfold.messages import Readings
from fourfold.resources import hardware
from fourfold_board.pins import CHANNELS
from fourfold_board.setup import kit
from fourfold_board.setup.parts import sensor_name
from fourfold_board.setup.pieces import OFF_ALONE
from fourfold_board.setup.rest import Rest
from fourfold_board.setup.survey import Survey
from fourfold_games.any4 import PIECES

SENSOR = 2  # under the cell of tile A that is nearest the middle
_CELL = sensor_name(SENSOR)
_FELT_UT = kit.TUBE_UT[0] // 4
_RECENT = 8  # readings, whose mean tells whether anything is on the cell
_PIECE = "SDQF"
_TAG_BYTES = 7
FLIPPED = "a magnet is flipped, missing or high: print that one again"


class Task(NamedTuple):
    prompt: str
    deed: str  # the same for virtual hands


def put(piece: str) -> str:
    return f"put {piece} {_CELL}"


_CLEAR = Task("Take it off.", f"stack {_CELL}")
_SETTINGS = (
    *(Task(f"Set the black size {n} tube on {_CELL}.", put(f"K{n}")) for n in range(1, 5)),
    Task(f"Set the dark Any4 piece on {_CELL}.", put(_PIECE)),
)
_PAD = Task("Hold that piece 3 mm over the reader, foot down.", f"pad {_PIECE}")
_DUE = {f"size {n}": ut for n, ut in enumerate(kit.TUBE_UT, 1)}
_DUE["dark piece"] = -kit.PIECE_UT[PIECES.index(_PIECE)]


class Margin(NamedTuple):
    what: str
    value: int
    least: int
    most: int
    remedy: str

    @property
    def met(self) -> bool:
        return self.least <= self.value <= self.most


class Trial(Examination):
    """After the walk round tile A, it has each piece set down alone."""

    name = "trial"
    carried = "K4"  # the trial has no light piece
    next_step = "print the rest"

    def __init__(self) -> None:
        super().__init__(True, "A")
        self.survey = Survey("A", "the black size 4 tube")
        self.task: Task | None = None
        self.steps: list[int] = []  # µT, of each of the settings so far
        self._settings: Sequence[Task] = _SETTINGS
        self._pad: Task | None = _PAD
        self._tag = ""
        self._script: Iterator[None] | None = self._tasks()
        self._rest, self._mean = Rest(), 0
        self._recent: deque[int] = deque(maxlen=_RECENT)
        self._felt = self._rested = False

    @property
    def prompt(self) -> str:
        if self.finished:
            return ""
        return self.task.prompt if self.task else super().prompt

    @property
    def finished(self) -> bool:
        return self._script is None

    def take(self, reading: Readings) -> None:
        before = self.ms
        super().take(reading)
        if self._script and self.measured and not (self.walk and self.survey.prompt):
            self.survey.asked_ms += 0 if self.walk else self.ms - before
            self._recent.append(reading["fields"][SENSOR] - self.survey.empty[SENSOR])
            if self._felt != (abs(fmean(self._recent)) > _FELT_UT):
                # A small step can hide in the noise, and no mean may begin before it.
                self._felt = not self._felt
                self._begin_rest()
            mean = self._rest.feed(self.ms - before, reading["fields"])
            self._rested, self._mean = bool(mean), mean[SENSOR] if mean else self._mean
            if next(self._script, self) is self:
                self._script = self.task = None

    def margins(self) -> list[Margin]:
        """Each piece is judged at the strength of all five, as the board learns any strength."""
        steps = dict(zip(_DUE, self.steps, strict=True))
        strength = median(steps[name] / due for name, due in _DUE.items())
        return [
            *self._world_margins(
                strength, "see that the tile lies flat and north is as drawn, or buy other magnets"
            ),
            *(
                Margin(
                    f"{name}, uT at that strength",
                    round(steps[name] / max(strength, 0.1)),
                    due - abs(due) * OFF_ALONE // 100,
                    due + abs(due) * OFF_ALONE // 100,
                    FLIPPED,
                )
                for name, due in _DUE.items()
            ),
            Margin(
                "its tag, bytes read",
                len(self._tag) // 2,
                _TAG_BYTES,
                _TAG_BYTES,
                "if a bare tag is read, lower any4.tag_raised; if not, change the reader",
            ),
        ]

    @property
    def failed(self) -> bool:
        return not self.finished or super().failed or not all(one.met for one in self.margins())

    def verdict(self) -> Iterator[str]:
        if not self.finished:
            yield "NO-GO so far: the trial was not finished."
            return
        margins = self.margins()
        rows = [
            (m.what, m.value, f"{m.least} to {m.most}", "" if m.met else f"OUT: {m.remedy}")
            for m in margins
        ]
        yield tabulate(rows, ("", "found", "allowed", ""), "plain")
        if self.failed:
            yield "NO-GO: mend what is named, and try again."
        else:
            yield f"GO: {self.next_step}."

    def _world_margins(self, strength: float, remedy: str) -> list[Margin]:
        """The noise and the magnets' strength, against those that the board is designed for."""
        world = hardware()["world"]
        least, most = (round(100 * share) for share in world["magnets"])
        noise = round(median(self.survey.noise[:CHANNELS]))
        return [
            Margin(
                "noise, uT", noise, 0, round(world["noise"][1]), "try another USB cable and port"
            ),
            Margin("magnets, % of the design's", round(100 * strength), least, most, remedy),
        ]

    def _tasks(self) -> Iterator[None]:
        survey = self.survey
        self._begin_rest()
        for task in self._settings:
            yield from self._ask(task)
            while self._waiting(self._felt and self._rested):
                yield
            self.steps.append(self._mean - survey.empty[SENSOR])
            if task is self._settings[-1] and not self._pad:
                return
            yield from self._ask(_CLEAR)
            while self._waiting(not self._felt):
                yield
        if self._pad:
            yield from self._ask(self._pad)
            while not self._tag and survey.asked_ms <= PATIENCE_MS:
                self._tag = (self.reading and self.reading.get("uid")) or ""
                yield

    def _begin_rest(self) -> None:
        self._rest = Rest(self.survey.usual_noise)
        self._rest.watched = [SENSOR]

    def _ask(self, task: Task) -> Iterator[None]:
        self.task, self.survey.asked_ms = task, 0
        self.survey.progress += 1
        yield

    def _waiting(self, done: bool) -> bool:
        return not done and self.survey.asked_ms <= PATIENCE_MS
