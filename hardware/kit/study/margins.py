"""How far apart the trials keep the pieces, and how often the firmware reads them wrongly."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from kit.dimensions import SENSOR, SHAPES, SIZES, TOLERANCES, TUBES, WORLD
from kit.study import firmware
from kit.study.forces import Push
from kit.study.magnets import Floats, piece_field
from kit.study.trials import Trials

RARE = 0.001
ANGLE_AIM = 3.0
# A few angles miss that aim. This much may, and the study says how many did.
MOST_ANGLES_OFF = 0.01
LEAST_NOTICED = 0.95
# An Any4 piece is questioned when its step is so many deviations from the one learned for it. A
# deviation is made of the noise in four levels, and of this share of the step.
DEVIATIONS, SPREAD = 4.0, 0.013


@dataclass(frozen=True)
class Share:
    count: int
    of: int

    @classmethod
    def among(cls, *outcomes: np.ndarray) -> "Share":
        return cls(sum(int(some.sum()) for some in outcomes), sum(some.size for some in outcomes))

    @property
    def rate(self) -> float:
        return self.count / self.of

    def __str__(self) -> str:
        return f"{self.count:,} of {self.of:,}" + (f" ({100 * self.rate:.2g}%)" * bool(self.count))


@dataclass(frozen=True)
class Margins:
    ranges: dict[int, tuple[float, float]]  # by size: its least and most step, seated or high
    wrong: Share  # read as another size or color and sure of it, or not seen at all
    doubtful: Share
    stirred: Share  # placements in which another cell seemed to change
    false_alarms: Share  # turns after which untouched tubes seemed to have changed
    askew: Share  # seated tiles that seemed not to be
    caught: dict[int, float]  # by size: the share of tubes lost in a turn that the check notices
    angles_off: Share
    questioned: Share  # right Any4 pieces
    unnoticed: Share  # wrong ones, over all ordered pairs
    alike: Share  # pairs of one color whose windows overlap
    sets_with_alike: Share


def _any4(trials: Trials) -> tuple[Share, Share, Share, Share]:
    learned, same = trials.learned, np.eye(16, dtype=bool)
    window = DEVIATIONS * np.hypot(SPREAD * learned, 2 * trials.noises[:, None])
    # Axes: board, the piece offered, the piece placed, its seating.
    off = np.abs(trials.any4_steps[:, None] - learned[:, :, None, None])
    passes = off < window[:, :, None, None]
    overlap = np.abs(learned[:, None] - learned[..., None]) < window[:, None] + window[..., None]
    one_color = np.triu(np.kron(np.eye(2), np.ones((8, 8))), 1).astype(bool)
    return (
        Share.among(~passes[:, same]),
        Share.among(passes[:, ~same]),
        Share.among(overlap[:, one_color]),
        Share.among(overlap[:, one_color].sum(axis=1) > 0),
    )


def measure(trials: Trials) -> Margins:
    steps: Floats = np.concatenate([trials.tube_steps, trials.high_steps])
    sizes = np.tile(trials.sizes, 2)
    read, sure = firmware.sizes(steps)
    wrong = np.logical_and(sure, read * np.sign(steps) != sizes)
    pieces = trials.any4_steps * np.repeat([1, -1], 8)[:, None]
    moved = trials.carried_to - trials.carried_from
    noticed = firmware.is_change_in_a_turn(trials.carried_from, moved - trials.carried_steps)
    return Margins(
        {size: (steps[sizes == size].min(), steps[sizes == size].max()) for size in SIZES},
        Share.among(wrong, np.logical_not(firmware.is_piece(pieces))),
        Share.among(np.logical_not(sure)),
        Share.among(firmware.is_change(trials.bystanders)),
        Share.among(firmware.is_change_in_a_turn(trials.carried_from, moved)),
        Share.among(firmware.is_askew(trials.seated_errors)),
        {size: float(noticed[trials.sizes == size].mean()) for size in SIZES},
        Share.among(np.abs(trials.angle_errors) > ANGLE_AIM),
        *_any4(trials),
    )


def highest_reading() -> float:
    """Of a full stack of one color or the strongest Any4 piece, with every limit against it."""
    errors = TOLERANCES["depth"] + TOLERANCES["tile_warp"] + TOLERANCES["magnet_depth"]
    aside = sum(TOLERANCES[play] for play in ("groove_play", "bearing_play", "sensor_place"))
    field = max(
        sum(piece_field(kind, aside, 0, lift) for kind in kinds)
        for kinds in (TUBES, SHAPES[-1:])
        for lift in (-errors, 0, errors)
    )
    field *= WORLD["magnets"][1] * (1 + TOLERANCES["magnet_strength"])
    field *= 1 + TOLERANCES["sensor_gain"] + TOLERANCES["gain_drift"]
    zero = sum(TOLERANCES[part] for part in ("sensor_offset_ut", "earth_ut", "drift_ut"))
    return float(field + zero + WORLD["all_zeros"][1] + WORLD["passing"][1])


def faults(margins: Margins) -> Iterator[str]:
    """Where the pieces are too much alike, or the firmware's thresholds disagree with them."""
    for size, larger in pairwise(SIZES):
        if margins.ranges[size][1] >= margins.ranges[larger][0]:
            yield f"sizes {size} and {larger} overlap"
    if highest_reading() > 1000 * SENSOR["range_mt"]:
        yield f"a sensor can meet {highest_reading():.0f} µT, which is beyond its range"
    if margins.unnoticed.rate > 1 - LEAST_NOTICED:
        yield f"{margins.unnoticed} wrong Any4 pieces are not noticed"
    for kind, held in firmware.nominal_steps().items():
        if abs(held / piece_field(kind) - 1) > 0.01:
            yield f"the firmware takes {kind} to be {held} µT, and it is {piece_field(kind):.0f}"
    if margins.wrong.count:
        yield f"{margins.wrong} placements are read wrongly"
    for share, words in (
        (margins.doubtful, "placements are doubtful"),
        (margins.stirred, "placements stir another cell"),
        (margins.false_alarms, "turns raise a false alarm"),
        (margins.askew, "seated tiles are read as askew"),
        (margins.questioned, "right Any4 pieces are questioned"),
    ):
        if share.rate >= RARE:
            yield f"{share} {words}"
    if min(margins.caught[size] for size in SIZES[1:]) < 1 - RARE or margins.caught[1] < 0.8:
        yield "the check after a turn misses lost tubes"
    if margins.angles_off.rate >= MOST_ANGLES_OFF:
        yield f"{margins.angles_off} angles are more than {ANGLE_AIM:g} degrees off"


def pushed_about(pushes: list[Push]) -> Iterator[str]:
    for push in pushes:
        if push.sideways >= push.hold or push.passing >= push.weight:
            yield f"the other tubes' magnets can move size {push.size}"
