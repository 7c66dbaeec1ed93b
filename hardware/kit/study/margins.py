"""Holds the trials against the firmware's thresholds, and says how often it reads them wrongly."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from fourfold_board.sensing import bands
from kit.dimensions import SIZES
from kit.study import magnets
from kit.study.forces import Push
from kit.study.trials import Trials

MOST_DOUBTFUL = 0.001
MOST_FALSE_ALARMS = 0.001
ANGLE_AIM = 3.0
# A few angles miss that aim. This much may, and the study says how many did.
MOST_ANGLES_OFF = 0.01


@dataclass(frozen=True)
class Margins:
    placements: int
    wrong: int  # read as another size or color and sure of it, or not seen at all
    doubtful: int
    stirred: int  # placements in which another cell seemed to change
    turns: int
    false_alarms: int  # turns after which untouched tubes seemed to have changed
    unseated: int  # turns after which a seated tile seemed not to be
    caught: dict[int, float]  # by size: the share of tubes lost in a turn that the check notices
    angles: int
    angles_off: int
    worst_angle: float


def measure(trials: Trials) -> Margins:
    read = np.array([bands.classify(round(step)) for step in np.abs(trials.tube_steps)])
    sizes, sure = read[:, 0] * np.sign(trials.tube_steps), read[:, 1].astype(bool)
    tolerance = np.array([bands.carry_tolerance(round(level)) for level in trials.carried_from])
    moved = trials.carried_to - trials.carried_from
    noticed = np.abs(moved - trials.carried_steps) >= tolerance
    errors = np.abs(trials.angle_errors)
    return Margins(
        placements=len(trials.tube_steps) + len(trials.any4_steps),
        wrong=int(
            np.sum(sure & (sizes != trials.sizes)) + np.sum(trials.any4_steps < bands.ANY4_LEAST_UT)
        ),
        doubtful=int(np.sum(~sure)),
        stirred=int(np.sum(trials.bystanders >= bands.SAME_UT)),
        turns=len(moved),
        false_alarms=int(np.sum(np.abs(moved) >= tolerance)),
        unseated=int(np.sum(np.round(10 * np.abs(trials.seated_errors)) > bands.SEATED)),
        caught={size: float(noticed[trials.sizes == size].mean()) for size in SIZES},
        angles=len(errors),
        angles_off=int(np.sum(errors > ANGLE_AIM)),
        worst_angle=float(errors.max()),
    )


def faults(margins: Margins) -> Iterator[str]:
    """Where the firmware's thresholds disagree with the magnets."""
    for kind, held in zip(magnets.KINDS, (*bands.STEP_UT, bands.ANY4_UT), strict=True):
        if abs(held / (nominal := magnets.piece_field(kind)) - 1) > 0.01:
            yield f"the firmware takes {kind} to be {held} µT, and it is {nominal:.0f}"
    if margins.wrong:
        yield f"{margins.wrong} placements are read wrongly"
    if margins.doubtful + margins.stirred >= MOST_DOUBTFUL * margins.placements:
        yield f"{margins.doubtful} placements are doubtful, and {margins.stirred} stir another cell"
    if margins.false_alarms >= MOST_FALSE_ALARMS * margins.turns:
        yield f"{margins.false_alarms} turns raise a false alarm"
    if margins.unseated >= MOST_FALSE_ALARMS * margins.turns:
        yield f"{margins.unseated} seated tiles are read as askew"
    if min(margins.caught[3], margins.caught[4]) < 0.999 or margins.caught[2] < 0.8:
        yield "the check after a turn misses lost tubes"
    if margins.angles_off >= MOST_ANGLES_OFF * margins.angles:
        yield f"{margins.angles_off} angles are more than {ANGLE_AIM:g} degrees off"


def pushed_about(pushes: list[Push]) -> Iterator[str]:
    for push in pushes:
        if push.sideways >= push.hold or push.passing >= push.weight:
            yield f"the other tubes' magnets can move size {push.size}"


def _share(count: int, of: int) -> str:
    return f"{count:,} of {of:,}" + (f" ({100 * count / of:.2g}%)" if count else "")


def tables(trials: Trials, margins: Margins, pushes: list[Push]) -> str:
    """The results in Markdown, as docs/reference/field-study.md has them."""
    placements, errors = margins.placements, np.abs(trials.angle_errors)
    caught = ", ".join(f"{share:.1%}" for share in margins.caught.values())
    rows = [
        "| simulated | result |",
        "|---|---|",
        f"| placements read wrongly | {_share(margins.wrong, placements)} |",
        f"| placements that are doubtful | {_share(margins.doubtful, placements)} |",
        f"| placements that seem to change another cell | {_share(margins.stirred, placements)} |",
        f"| angles more than {ANGLE_AIM:g}° off | {_share(margins.angles_off, margins.angles)} |",
        f"| angle error: median, worst | {np.median(errors):.1f}°, {margins.worst_angle:.1f}° |",
        f"| stacks that seem changed after a turn "
        f"| {_share(margins.false_alarms, margins.turns)} |",
        f"| seated tiles read as over {bands.SEATED / 10:g}° askew "
        f"| {_share(margins.unseated, margins.turns)} |",
        f"| a tube of size 1, 2, 3, 4 lost in a turn is noticed | {caught} |",
        f"| an empty cell among full ones reads {bands.SAME_UT} µT or more | "
        + _share(
            int(np.sum(np.abs(trials.empty_levels) >= bands.SAME_UT)), len(trials.empty_levels)
        )
        + " |",
        "",
        "| piece | nominal step, µT | simulated, least to most | the firmware is sure |",
        "|---|--:|--:|--:|",
    ]
    for size, kind, (_, low, high) in zip(SIZES, magnets.TUBES, bands.BANDS, strict=True):
        seen = trials.tube_steps[trials.sizes == size]
        rows.append(
            f"| size {size} | {magnets.piece_field(kind):.0f} "
            f"| {seen.min():.0f} to {seen.max():.0f} | {low} to {high} |"
        )
    rows += [
        f"| Any4 | {magnets.piece_field('any4'):.0f} | {trials.any4_steps.min():.0f} to "
        f"{trials.any4_steps.max():.0f} | from {bands.ANY4_LEAST_UT} |",
        "",
        "| tube | pushed sideways, gf | its groove holds | pulled up as others pass | it weighs |",
        "|---|--:|--:|--:|--:|",
    ]
    rows += [
        f"| size {p.size} | {p.sideways:.1f} | {p.hold:.1f} | {p.passing:.1f} | {p.weight:.1f} |"
        for p in pushes
    ]
    return "\n".join(rows) + "\n"
