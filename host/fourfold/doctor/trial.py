"""The builder's trial of one quadrant, four tubes and one piece: go or no-go, with its margins."""

from collections.abc import Iterator
from statistics import median
from typing import NamedTuple

from tabulate import tabulate

from fourfold.doctor.examination import PATIENCE_MS, Examination
from fourfold.messages import Readings
from fourfold.resources import hardware
from fourfold_board.parts import sensor_name
from fourfold_board.pins import CHANNELS
from fourfold_board.sensing import bands
from fourfold_board.setup.rest import Rest

_SENSOR = 2  # under the cell of tile A that is nearest the middle
_CELL = sensor_name(_SENSOR)
_FELT_UT = bands.STEP_UT[0] // 4
_QUICK_UT = 25
_TAG_BYTES = 7


class Task(NamedTuple):
    prompt: str
    deed: str  # the same for virtual hands


_CLEAR = Task("Take it off.", f"stack {_CELL}")
_SETTINGS = (
    *(Task(f"Set the black size {n} tube on {_CELL}.", f"put K{n} {_CELL}") for n in range(1, 5)),
    Task(f"Set the dark Any4 piece on {_CELL}.", f"put SDQF {_CELL}"),
)
_PAD = Task("Hold that piece 3 mm over the reader, foot down.", "pad SDQF")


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

    def __init__(self) -> None:
        super().__init__(True, "A")
        self.task: Task | None = None
        self._steps: list[int] = []
        self._tag = ""
        self._script: Iterator[None] | None = self._tasks()
        self._rest, self._mean = Rest(), 0
        self._rested = False

    @property
    def prompt(self) -> str:
        return super().prompt or (self.task.prompt if self.task else "")

    @property
    def finished(self) -> bool:
        return self._script is None

    def take(self, reading: Readings) -> None:
        before = self.ms
        super().take(reading)
        if self._script and not super().prompt:
            mean = self._rest.feed(self.ms - before, reading["fields"])
            self._rested, self._mean = bool(mean), mean[_SENSOR] if mean else self._mean
            if next(self._script, self) is self:
                self._script = self.task = None

    def margins(self) -> list[Margin]:
        """Each size is judged as the board will judge it, once it has learned their strength."""
        world, (*tubes, piece) = hardware()["world"], self._steps
        strength = median(step / due for step, due in zip(tubes, bands.STEP_UT, strict=True))
        least, most = (round(100 * share) for share in world["magnets"])
        noise = round(median(self.survey.noise[:CHANNELS]))
        remedy = "a magnet is flipped, missing or high: print that one again"
        return [
            Margin(
                "noise, uT", noise, 0, round(world["noise"][1]), "try another USB cable and port"
            ),
            Margin(
                "magnets, % of the design's",
                round(100 * strength),
                least,
                most,
                "see that the tile lies flat and north is as drawn, or buy other magnets",
            ),
            *(
                Margin(
                    f"size {n}, uT at that strength",
                    round(step / max(strength, 0.1)),
                    *band[1:],
                    remedy,
                )
                for n, (step, band) in enumerate(zip(tubes, bands.BANDS, strict=True), 1)
            ),
            Margin("dark piece, uT", piece, -2 * bands.ANY4_UT, -bands.ANY4_LEAST_UT, remedy),
            Margin(
                "its tag, bytes read",
                len(self._tag) // 2,
                _TAG_BYTES,
                _TAG_BYTES,
                "if a bare tag is read, lower any4.tag_raised; if not, change the reader",
            ),
        ]

    @property
    def go(self) -> bool:
        return self.finished and not self.faults() and all(one.met for one in self.margins())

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
        if margins[0].met and margins[0].value > _QUICK_UT:
            yield f"With noise above {_QUICK_UT} uT, each piece must rest for about a second."
        yield "GO: print the rest." if self.go else "NO-GO: mend what is named, and try again."

    def _tasks(self) -> Iterator[None]:
        survey = self.survey
        self._rest = Rest(survey.usual_noise)
        self._rest.watched, empty = [_SENSOR], survey.empty[_SENSOR]
        for task in _SETTINGS:
            yield from self._ask(task)
            while self._waiting(abs(self._mean - empty) > _FELT_UT):
                yield
            self._steps.append(self._mean - empty)
            yield from self._ask(_CLEAR)
            while self._waiting(abs(self._mean - empty) <= _FELT_UT):
                yield
        yield from self._ask(_PAD)
        while not self._tag and survey.asked_ms <= PATIENCE_MS:
            self._tag = (self.reading and self.reading.get("uid")) or ""
            yield

    def _ask(self, task: Task) -> Iterator[None]:
        self.task, self.survey.asked_ms = task, 0
        self.survey.progress += 1
        yield

    def _waiting(self, done: bool) -> bool:
        return not (done and self._rested) and self.survey.asked_ms <= PATIENCE_MS
