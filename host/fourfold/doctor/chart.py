"""An examination as text: the readings beside the field study's margins, and the verdict."""

from collections.abc import Iterator
from functools import cache

from fourfold.doctor.examination import Examination
from fourfold_board.parts import RAIL_UT, sensor_name
from fourfold_board.pins import CHANNELS, HUB_CHANNEL
from fourfold_board.sensing import bands
from fourfold_board.sensing.calibration import HUB_UT
from fourfold_board.setup.findings import NOISE_UT, SEATING
from fourfold_games.grid import CELLS, TILES

_WIDTH = 40  # the columns are fixed, so that they stand still while the readings change
# The keys of a self-test's report, with what the design expects of each.
_FIGURES = {
    "slower": "times slower than desktop MicroPython (emulated: 110 to 131; assumed: 150)",
    "slice_us": "us for a slice of the engine (assumed: about 4000)",
    "collect_us": "us to collect the garbage (assumed: 23000)",
    "free": "bytes of heap free",
    "noise": f"uT of noise at each sensor (expected: 11; at most {NOISE_UT})",
    "steps": f"uT from one piece on a1 to d4 (Any4, calculated: {bands.ANY4_UT})",
    "tubes": "uT from sizes 1 to 4 (calculated: " + " ".join(map(str, bands.STEP_UT)) + ")",
    "hubs": f"uT at each hub (calculated: {HUB_UT})",
    "seating": f"tenths of a degree off after a full turn (at most {SEATING})",
    "shift": f"uT by which the lights move a reading (at most {bands.SAME_UT // 2})",
}


@cache
def _sure() -> list[tuple[int, int]]:
    """The least and most step that is sure for each size."""
    readings = [bands.classify(ut) for ut in range(2 * bands.ANY4_UT)]
    ranges = [
        [ut for ut, got in enumerate(readings) if got == (size, True)] for size in (1, 2, 3, 4)
    ]
    return [(band[0], band[-1]) for band in ranges]


def meaning(change: int) -> str:
    """What a cell's change of field would be taken for."""
    size, sure = bands.classify(change)
    if abs(change) > _sure()[3][1]:
        return "dark" if change < 0 else "light"
    if not size:
        return ""
    return ("red " if change < 0 else "black ") + str(size) + ("" if sure else "?")


def table(exam: Examination) -> list[str]:
    if exam.reading is None:
        return []
    heading = f"{'sensor':7}{'uT':>7}{'change':>8}{'noise':>6}  as"
    lines = [heading.ljust(_WIDTH) + heading]
    for left, right in ((0, 1), (3, 2)):  # as the tiles lie
        for channel in range(CHANNELS):
            pair = [_row(exam, CHANNELS * tile + channel) for tile in (left, right)]
            lines.append((pair[0].ljust(_WIDTH) + pair[1]).rstrip())
    ranges = ", ".join(f"{size}: {low}-{high}" for size, (low, high) in enumerate(_sure(), 1))
    buttons = exam.reading.get("buttons")
    held = " ".join(map(str, buttons)) if isinstance(buttons, list) else ""
    return [
        *lines,
        f"Sure sizes, uT  {ranges}",
        f"Any4 {bands.ANY4_UT}, at least {bands.ANY4_LEAST_UT}. "
        f"No change: under {bands.SAME_UT}. Noise: at most {NOISE_UT}.",
        f"Pad: {exam.reading.get('uid') or 'no tag'}   Buttons held: {held or 'none'}",
    ]


def _row(exam: Examination, sensor: int) -> str:
    assert exam.reading
    field = exam.reading["fields"][sensor]
    row = f"{sensor_name(sensor):7}{field:7}"
    if TILES[sensor // CHANNELS] not in exam.survey.tiles:
        return f"{sensor_name(sensor):7}" + "-".rjust(7)
    if abs(field) >= RAIL_UT:
        return row + "dead".rjust(20)
    if not exam.measured:
        return row
    change = field - exam.survey.empty[sensor]
    taken = meaning(change) if sensor % CHANNELS < HUB_CHANNEL else ""
    return f"{row}{change:+8}{exam.survey.noise[sensor]:6}  {taken}"


def verdict(exam: Examination) -> Iterator[str]:
    survey = exam.survey
    if any(survey.hubs):
        hubs = ", ".join(f"{TILES[tile]} {ut}" for tile, ut in enumerate(survey.hubs) if ut)
        yield f"Hubs, uT (calculated: {HUB_UT}): {hubs}"
    if any(survey.steps):
        yield f"The piece on each cell, uT (Any4 {bands.ANY4_UT}, size 4 {bands.STEP_UT[3]}):"
        for first in (12, 8, 4, 0):
            yield "".join(f"  {CELLS[c]}{survey.steps[c]:7}" for c in range(first, first + 4))
    if exam.report:
        yield "The board's self-test:"
        for key, words in _FIGURES.items():
            if key in exam.report:
                yield f"  {exam.report.get(key)} {words}"
    if not exam.whole:
        yield f"Only the sensors under {', '.join(survey.tiles)} were judged."
    faults = exam.faults()
    for fault in faults:
        yield "FAULT: " + fault
    if exam.walk and not exam.finished:
        yield "The walk was not finished, so not every sensor has been tried."
    elif not faults:
        yield (
            "No fault found." if exam.walk else "No fault seen. Only the walk finds a swapped one."
        )
