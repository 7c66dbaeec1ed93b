"""The study's results in Markdown, as docs/reference/field-study.md has them."""

from collections.abc import Iterable, Sequence

import numpy as np

from kit.dimensions import FITTINGS, HUB, PITCH, PRINTED, RINGS, SHAPES, SIZES, TUBES
from kit.study import forces
from kit.study.magnets import SOCKET_RADIUS, off_detent, piece_field
from kit.study.margins import ANGLE_AIM, Margins, highest_reading
from kit.study.trials import Trials, steps

_LIFTS = (0, 0.5, 1, 1.5, 2, 3, 5, 9, 20)
_ASIDES = (4, 6, 8, 10, 12)
_DEGREES = (1, 2, 3, 4)


def _table(heading: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [f"| {' | '.join(row)} |" for row in (heading, *rows)]
    lines.insert(1, "|---|" + "--:|" * (len(heading) - 1))
    return "\n".join(lines) + "\n"


def _name(kind: str) -> str:
    return kind.replace("size", "size ")


def _by_size(shares: dict[int, float]) -> str:
    return ", ".join(f"{share:.1%}" for share in shares.values())


def _results(trials: Trials, margins: Margins) -> str:
    errors = np.abs(trials.angle_errors)
    moved = steps(trials.turned) / trials.strengths
    rows = {
        "sound pieces that the set-up refuses": margins.refused,
        "readings of a tube, seated or high, that are sure of another size": margins.wrong,
        "or of an empty cell, as the tube cancels its stack": margins.emptied,
        "seated tubes that are doubtful": margins.doubtful,
        "high tubes that are doubtful": margins.high_doubtful,
        "either, if the tube is not felt on its way down": margins.unfelt_doubtful,
        "placements that seem to change another cell": margins.stirred,
        "right Any4 pieces that are questioned": margins.questioned,
        "wrong Any4 pieces that are not noticed": margins.unnoticed,
        "pairs of Any4 pieces of one color that are alike": margins.alike,
        "sets that have such a pair": margins.sets_with_alike,
        f"angles more than {ANGLE_AIM:g}° off": margins.angles_off,
        "angle error: median, worst": f"{np.median(errors):.1f}°, {errors.max():.1f}°",
        "seated tiles read as askew": margins.askew,
        "a stack's change in a turn, µT: deviation, worst": (
            f"{moved.std():.0f}, {np.abs(moved).max():.0f}"
        ),
        "stacks that seem changed after a turn": margins.false_alarms,
        "a tube of size 1, 2, 3, 4 lost in a turn is noticed": _by_size(margins.lost),
        "a tube of size 1, 2, 3, 4 added in a turn is noticed": _by_size(margins.added),
        "the most that an empty cell reads among full ones, µT": (
            f"{np.abs(trials.empty_levels).max():.0f}"
        ),
    }
    return _table(("simulated", "result"), ((words, str(value)) for words, value in rows.items()))


def _tubes(trials: Trials, margins: Margins) -> str:
    rows = []
    for size, kind in zip(SIZES, TUBES, strict=True):
        seated = trials.scaled(trials.seated, size)
        spans = ((seated.min(), seated.max()), margins.ranges[size])
        ranges = (f"{least:.0f} to {most:.0f}" for least, most in spans)
        rows.append((_name(kind), f"{piece_field(kind):.0f}", *ranges))
    return _table(("tube", "nominal step, µT", "seated", "up to 2 mm high"), rows)


def _any4(trials: Trials) -> str:
    rows = []
    for shape in SHAPES:
        off = trials.any4_shares(shape) - 1
        figures = f"{piece_field(shape):.0f}", f"{off.std():.1%}", f"{np.abs(off).max():.1%}"
        rows.append((shape, *figures))
    return _table(("Any4 shape", "nominal step, µT", "from the learned: deviation", "worst"), rows)


def _lifted() -> str:
    rows = ((_name(k), *(f"{piece_field(k, 0, 0, mm):.0f}" for mm in _LIFTS)) for k in RINGS)
    return _table(("µT when lifted by, mm", *(f"{mm:g}" for mm in _LIFTS)), rows)


def _perched() -> str:
    crest = PRINTED["groove"]["flank"]
    rows = ((_name(k), *(f"{piece_field(k, mm, 0, crest):.0f}" for mm in _ASIDES)) for k in TUBES)
    return _table(("µT on the ridges, aside by, mm", *(f"{mm:g}" for mm in _ASIDES)), rows)


def _aside() -> str:
    rows = []
    for kind in RINGS:
        fields = [
            piece_field(kind, apart) for apart in (PITCH, SOCKET_RADIUS - HUB["sensor_radius"])
        ]
        row = [_name(kind), *(str(round(field)) for field in fields)]
        for degrees in _DEGREES:
            least, most = (field / piece_field(kind) for field in off_detent(kind, degrees))
            row.append(f"{least:.2f} to {most:.2f}")
        rows.append(row)
    turned = (f"share with its tile {degrees}° off" for degrees in _DEGREES)
    return _table(("piece", "µT at the next cell", "at the nearer hub sensor", *turned), rows)


def _forces(pushes: list[forces.Push]) -> str:
    heading = ("tube", "pushed sideways, gf", "its groove holds", "pulled up as others pass")
    rows = (
        (f"size {p.size}", *(f"{grams:.1f}" for grams in (p.sideways, p.hold, p.passing, p.weight)))
        for p in pushes
    )
    return _table((*heading, "it weighs"), rows)


def _extremes() -> str:
    rows = [("at a sensor, with its offsets, µT", f"{highest_reading():.0f}")]
    for where, apart in (("on the shelf", FITTINGS["strip"]["pitch"]), ("on the board", PITCH)):
        rows.append((f"between two Any4 pieces {where}, gf", f"{forces.between_pieces(apart):.2f}"))
    return _table(("the most", "calculated"), rows)


def results(trials: Trials, margins: Margins, pushes: list[forces.Push]) -> str:
    simulated = _results(trials, margins), _tubes(trials, margins), _any4(trials)
    return "\n".join([*simulated, _lifted(), _perched(), _aside(), _forces(pushes), _extremes()])
