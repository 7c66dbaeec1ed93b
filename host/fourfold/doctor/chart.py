"""An examination as text: the readings beside the kit's calculated levels, and the verdict."""

from collections.abc import Iterator, Sequence

from fourfold.doctor.examination import Examination
from fourfold.doctor.one_sensor import OneSensor
from fourfold.doctor.trial import SENSOR
from fourfold.messages import Readings
from fourfold_board import fitted
from fourfold_board.pins import CHANNELS, HUB_CHANNEL, RAIL_UT, SPAN_UT
from fourfold_board.sensing.calibration import HUB_UT
from fourfold_board.setup import kit
from fourfold_board.setup.findings import NOISE_UT, SEATING, SHIFT_UT
from fourfold_board.setup.parts import sensor_name
from fourfold_board.setup.pieces import signed
from fourfold_games.any4 import PIECES
from fourfold_games.grid import CELLS, TILES
from fourfold_games.tubes import TUBES

_WIDTH = 40  # the columns are fixed, so that they stand still while the readings change
_HEADING = f"{'sensor':7}{'uT':>7}{'change':>8}{'noise':>6}  like"
_TUBE_STEPS = dict(zip(TUBES, (*kit.TUBE_UT, *(-ut for ut in kit.TUBE_UT)), strict=True))
_PIECE_STEPS = {name: signed(piece, kit.PIECE_UT[piece]) for piece, name in enumerate(PIECES)}
_LIKE = 0.15  # of a piece's calculated level: no two tubes, and no two shapes, are this near
_LEAST_UT = kit.TUBE_UT[0] // 2  # more than any neighbour adds
_CARRIED = f"{kit.STRONGEST} {_PIECE_STEPS[kit.STRONGEST]}, K4 {_TUBE_STEPS['K4']}"
# The keys of a self-test's report, with what the design expects of each.
_FIGURES = {
    "slower": "times slower than desktop MicroPython (emulated: about 65)",
    "slice_us": "us for a slice of the engine (emulated: about 1800)",
    "collect_us": "us to collect the garbage (emulated: about 11400)",
    "free": "bytes of heap free",
    "noise": f"uT of noise at each sensor (expected: 11; at most {NOISE_UT})",
    "steps": f"uT from one piece on a1 to d4 (calculated: {_CARRIED})",
    "tubes": "uT from sizes 1 to 4 (calculated: " + " ".join(map(str, kit.TUBE_UT)) + ")",
    "hubs": f"uT at each hub (calculated: {HUB_UT})",
    "seating": f"tenths of a degree off after a full turn (at most {SEATING})",
    "shift": f"uT by which the lights move a reading (at most {SHIFT_UT})",
}
# What is expected above of these two is true only of the full board's sensors.
_PLAIN = {"noise": "uT of noise at each sensor", "steps": "uT from one piece on a1 to d4"}


def meaning(change: int) -> str:
    """The tube and the Any4 piece that would change a cell's field so, with nominal magnets."""
    if abs(change) < _LEAST_UT:
        return ""
    steps = _TUBE_STEPS | _PIECE_STEPS
    return " ".join(name for name, ut in steps.items() if abs(change / ut - 1) < _LIKE) or "?"


def table(exam: Examination, can: Sequence[str]) -> list[str]:
    """The latest reading of a board with these abilities."""
    reading = exam.reading
    if reading is None:
        return []
    if isinstance(exam, OneSensor):
        return [_HEADING, "Hall".ljust(7) + _row(exam, SENSOR)[7:]]
    lines = (
        _quadrants(exam) if fitted.TUBES in can else _cells(reading) if fitted.PIECES in can else []
    )
    pad = f"Pad: {reading.get('uid') or 'no tag'}   " if fitted.PAD in can else ""
    return [*lines, f"{pad}Buttons held: {' '.join(reading.get('buttons', ())) or 'none'}"]


def _cells(reading: Readings) -> list[str]:
    """Of a board that has one sensor for each cell, in the cells' order."""
    shown = [ut if abs(ut) < SPAN_UT else "none" for ut in reading["fields"]]
    rows = [range(first, first + 4) for first in (12, 8, 4, 0)]
    return ["Each sensor, uT:", *("".join(f"  {CELLS[c]}{shown[c]:>7}" for c in r) for r in rows)]


def _quadrants(exam: Examination) -> list[str]:
    lines = [_HEADING.ljust(_WIDTH) + _HEADING]
    for left, right in ((0, 1), (3, 2)):  # as the tiles lie
        for channel in range(CHANNELS):
            pair = [_row(exam, CHANNELS * tile + channel) for tile in (left, right)]
            lines.append((pair[0].ljust(_WIDTH) + pair[1]).rstrip())
    sizes = "  ".join(f"{size}: {ut}" for size, ut in enumerate(kit.TUBE_UT, 1))
    light = sorted((ut, name) for name, ut in _PIECE_STEPS.items() if ut > 0)
    return [
        *lines,
        f"Calculated, uT  {sizes}   Noise: at most {NOISE_UT}",
        " ".join(f"{name[0]}{name[2:]} {ut}" for ut, name in light),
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


def verdict(exam: Examination, can: Sequence[str]) -> Iterator[str]:
    survey = exam.survey
    if any(survey.hubs):
        hubs = ", ".join(f"{TILES[tile]} {ut}" for tile, ut in enumerate(survey.hubs) if ut)
        yield f"Hubs, uT (calculated: {HUB_UT}): {hubs}"
    if any(survey.steps):
        yield f"The piece on each cell, uT (calculated: {_CARRIED}):"
        for first in (12, 8, 4, 0):
            yield "".join(f"  {CELLS[c]}{survey.steps[c]:7}" for c in range(first, first + 4))
    if exam.report:
        yield "The board's self-test:"
        for key, words in (_FIGURES if fitted.TUBES in can else _FIGURES | _PLAIN).items():
            if key in exam.report:
                yield f"  {exam.report.get(key)} {words}"
    for fault in exam.faults():
        yield "FAULT: " + fault
    yield from exam.verdict()
