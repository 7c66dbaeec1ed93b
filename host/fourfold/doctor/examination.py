"""What the doctor makes of a board's messages. It keeps the board's time, so a replay agrees."""

from collections.abc import Iterator

from fourfold.messages import Readings, Report
from fourfold_board.pins import CHANNELS, HUB_CHANNEL, RAIL_UT
from fourfold_board.setup import findings, kit
from fourfold_board.setup.survey import Survey
from fourfold_games.grid import TILES

PATIENCE_MS = 15_000  # a deed that the sensors have not felt by then is taken as done
_CLEARING_MS = 3000
_LONGEST_GAP_MS = 500
_CLEAR = "Take every piece off the board, and seat each tile in a detent."
_WATCH = "Set pieces down and turn tiles as you like."


class Examination:
    """With `walk` it leads the hands round every sensor; without, it only measures and shows.

    With only some `tiles` it judges their sensors alone, as of a quadrant board on the bench.
    """

    name = "survey"  # in a trace, so that its replay is examined alike
    carried = kit.STRONGEST  # the piece that goes round the cells

    def __init__(self, walk: bool, tiles: str = TILES) -> None:
        self.walk = walk
        self.survey = Survey(tiles)
        self.whole = set(tiles) == set(TILES)
        self.reading: Readings | None = None
        self.said: list[str] = []  # the faults that the board names itself
        self.report: Report | None = None  # of a self-test that was run meanwhile
        self.ms = 0
        self._cleared = not walk

    @property
    def measured(self) -> bool:
        """Whether each sensor's zero and noise are known."""
        return bool(self.survey.progress)

    @property
    def prompt(self) -> str:
        if not self._cleared:
            return _CLEAR
        return _WATCH if self.measured and not self.walk else self.survey.prompt

    @property
    def finished(self) -> bool:
        return not self.prompt

    def faults(self) -> list[str]:
        survey, tested = self.survey, self.report.get("faults", []) if self.report else []
        found = [
            *(self.said if self.whole else ()),
            *survey.faults(),
            *findings.of_piece(survey.steps),
            *tested,
        ]
        return list(dict.fromkeys(found))

    def verdict(self) -> Iterator[str]:
        """The last words, after the faults."""
        if not self.whole:
            yield f"Only the sensors under {', '.join(self.survey.tiles)} were judged."
        if self.walk and not self.finished:
            yield "The walk was not finished, so not every sensor has been tried."
        elif self.walk and not self.faults():
            yield "No fault found."
        elif not self.faults():
            yield "No fault seen. Only the walk finds a swapped one."

    @property
    def failed(self) -> bool:
        return bool(self.faults())

    def take(self, reading: Readings) -> None:
        elapsed = self._advance(reading)
        if not self._cleared:
            self._cleared = self.ms > (
                PATIENCE_MS if _occupied(reading, self.survey.tiles) else _CLEARING_MS
            )
        elif self.walk or not self.measured:
            self.survey.feed(elapsed, reading["fields"])
            if self.survey.asked_ms > PATIENCE_MS:
                self.survey.insist()

    def _advance(self, reading: Readings) -> int:
        """Go on to this reading, and return the ms since the last."""
        gap = reading["ms"] - self.reading["ms"] if self.reading else 0
        elapsed = gap if 0 <= gap <= _LONGEST_GAP_MS else _LONGEST_GAP_MS
        self.reading, self.ms = reading, self.ms + elapsed
        return elapsed


def _occupied(reading: Readings, tiles: str) -> bool:
    return any(
        findings.EMPTY_UT < abs(ut) < RAIL_UT and sensor % CHANNELS < HUB_CHANNEL
        for sensor, ut in enumerate(reading["fields"])
        if TILES[sensor // CHANNELS] in tiles
    )
