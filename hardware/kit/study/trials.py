"""Placements and turns on many boards, as the firmware would measure them."""

from dataclasses import dataclass, fields, replace
from itertools import product

import numpy as np

from kit.dimensions import SHAPES, SIZES, TUBES, WORLD
from kit.study import firmware
from kit.study.board import Board, Dice, draw_loose
from kit.study.magnets import Discs, Floats, piece_field

# Every tube, black (1) or red (-1), onto every stack that has room for it: its size, its color and
# the colors of sizes 1 to 4 already there.
TUBE_CASES = [
    (size, color, stack)
    for size in (1, 2, 3, 4)
    for color in (1, -1)
    for stack in product((-1, 0, 1), repeat=4)
    if not stack[size - 1]
]
SEATINGS = 8  # of each Any4 piece on each board
_AT_THE_LIMIT = 0.2  # the share of high tubes that are as high as they may be


@dataclass(frozen=True)
class Trials:
    """Each field has a row for each board. Levels and steps are µT.

    A *change* is what a socket held, its level, and its next level.
    """

    scan_noises: Floats  # standard deviations
    level_noises: Floats
    learned_tubes: Floats  # by size and tube: its step in the set-up
    learned_pieces: Floats  # and each Any4 piece's
    sizes: Floats  # of the tube in each placement
    stacks: Floats  # that each placement makes
    seated: Floats  # the change that it makes
    high: Floats  # and would make, if it rested anywhere up to 2 mm high
    beside_tubes: Floats  # the change in the cell of its tile that it stirs most
    turned: Floats  # the change in its stack, in the quarter turn that follows
    empty_levels: Floats  # of an empty cell among full ones
    any4: Floats  # by piece and seating: the change that it makes
    beside_any4: Floats  # as for tubes. What is held is a piece's number
    seated_errors: Floats  # degrees from its detent at which a full tile is read
    angles: Floats
    angle_errors: Floats  # degrees

    @property
    def strengths(self) -> Floats:
        """Of each board's tubes, as a share of nominal, in a column."""
        shares = np.abs(self.learned_tubes).mean(axis=2) / [piece_field(kind) for kind in TUBES]
        return np.array(shares.mean(axis=1, keepdims=True))

    def scaled(self, changes: Floats, size: int) -> Floats:
        """The steps of one size, as they would be with magnets of nominal strength."""
        return np.array((np.abs(steps(changes)) / self.strengths)[self.sizes == size])

    def any4_shares(self, shape: str) -> Floats:
        """The steps of a shape's two pieces, each as a share of the one learned for it."""
        shares = steps(self.any4) / self.learned_pieces[..., None]
        return np.array(shares[:, [own == shape for own, _ in firmware.ANY4]].ravel())


def steps(changes: Floats) -> Floats:
    return changes[..., 2] - changes[..., 1]


def _place(
    board: Board, tile: int, before: Floats, added: Floats, drifts: tuple[Floats, Floats]
) -> Floats:
    """The levels of a tile's cells before a piece is put down, and after."""
    quadrant, (stretch, drift) = board.quadrants[tile], drifts
    later = drift + board.dice.off("step_drift_ut", drift.shape)
    readings = quadrant.read(before, stretch, drift), quadrant.read(before + added, stretch, later)
    return np.array([board.reader.levels(tile, reading) for reading in readings])


def _drifts(dice: Dice, count: int) -> tuple[Floats, Floats]:
    return dice.off("gain_drift", (count, 6)), dice.off("drift_ut", (count, 6))


def _full_stacks(dice: Dice, count: int) -> Floats:
    """Colors by trial, socket and size. In one trial of eight, all of them are alike."""
    alike = dice.random.random((count, 1, 1)) < 1 / 8
    return np.where(alike, dice.colors((count, 1, 1)), dice.colors((count, 4, 4)))


def _changes(held: Floats, before: Floats, after: Floats) -> Floats:
    return np.stack([held, before, after], axis=-1)


def _beside(changes: Floats, cells: np.ndarray) -> Floats:
    """Of each trial's four changes, the largest that is not in its own cell."""
    moved = np.where(np.arange(4) == cells[:, None], -1, np.abs(steps(changes)))
    return np.array(changes[np.arange(len(cells)), moved.argmax(axis=1)])


def _sockets_on(quarters: np.ndarray) -> np.ndarray:
    """By trial and cell, the socket that is there."""
    return np.array((np.arange(4) - quarters[:, None]) % 4)


def _apart(read: Floats, true: Floats) -> Floats:
    """Degrees either way; a half turn where the firmware found no angle."""
    return np.nan_to_num((read - true + 180) % 360 - 180, nan=180)


def _tubes(board: Board, tile: int, cases: np.ndarray) -> dict[str, Floats]:
    dice, quadrant, count = board.dice, board.quadrants[tile], len(cases)
    sizes, colors, stacks = (np.array([TUBE_CASES[n][part] for n in cases]) for part in range(3))
    rows = np.arange(count)
    sockets, quarters = dice.random.integers(4, size=(2, count))
    cells = (sockets + quarters) % 4
    old, new = _full_stacks(dice, count), np.zeros((count, 4, 4))
    old[rows, sockets] = stacks
    new[rows, sockets, sizes - 1] = colors
    there = [quadrant.hub, *(quadrant.pieces(kind, old[..., n]) for n, kind in enumerate(TUBES))]
    put = [quadrant.set_down(board.pick(n, colors * (sizes == n)), sockets) for n in SIZES]
    around, drifts = board.neighbours(tile, TUBES), _drifts(dice, count)
    least, most = WORLD["high"]
    shares = np.minimum(1, dice.random.random((count, 1)) / (1 - _AT_THE_LIMIT))
    lifts = least + (most - least) * shares
    high = [replace(discs, heights=discs.heights + lifts) for discs in put]

    pose = quadrant.seated(quarters)
    under = around + quadrant.field(there, pose)
    before, after = _place(board, tile, under, quadrant.field(put, pose), drifts)
    _, resting = _place(board, tile, under, quadrant.field(high, pose), drifts)
    ways = dice.colors(count).astype(int)
    field = around + quadrant.field(there + put, quadrant.seated(quarters + ways))
    readings = quadrant.read(field, *drifts)
    turned = board.reader.levels(tile, readings)[rows, (cells + ways) % 4]
    held = firmware.stacks(old)[rows[:, None], _sockets_on(quarters)]
    made, changes = firmware.stacks(old + new)[rows, sockets], _changes(held, before, after)
    return {
        "sizes": sizes,
        "stacks": made,
        "seated": changes[rows, cells],
        "high": _changes(held, before, resting)[rows, cells],
        "beside_tubes": _beside(changes, cells),
        "turned": _changes(made, after[rows, cells], turned),
        "empty_levels": before[rows, cells][~stacks.any(axis=1)],
        "seated_errors": _apart(board.reader.angles(tile, readings), 90.0 * (quarters + ways)),
    }


def _any4_tile(
    board: Board, tile: int, pieces: list[Discs], dealt: np.ndarray
) -> dict[str, Floats]:
    """Each of four pieces is the last to be put on a tile that holds the other three."""
    dice, quadrant, rows = board.dice, board.quadrants[tile], np.arange(SEATINGS)
    first, quarters = dice.random.integers(4, size=(2, SEATINGS))
    pose, drifts = quadrant.seated(quarters), _drifts(dice, SEATINGS)
    each = [
        quadrant.field([quadrant.set_down(pieces[piece], (first + n) % 4)], pose)
        for n, piece in enumerate(dealt)
    ]
    around = board.neighbours(tile, (str(dice.random.choice(SHAPES)),))
    full = around + quadrant.field([quadrant.hub], pose) + sum(each)
    held, own, beside = dealt[_sockets_on(first + quarters)], [], []
    for n, added in enumerate(each):
        before, after = _place(board, tile, full - added, added, drifts)
        cells = (first + n + quarters) % 4
        own.append(_changes(0 * held, before, after)[rows, cells])
        beside.append(_beside(_changes(held, before, after), cells))
    angles = board.reader.angles(tile, quadrant.read(full, *drifts))
    return {
        "any4": np.array(own),
        "beside_any4": np.concatenate(beside),
        "seated_errors": _apart(angles, 90.0 * quarters),
    }


def _any4(board: Board) -> list[dict[str, Floats]]:
    """Enrols a set, and deals it to the tiles."""
    pieces = [draw_loose(board.dice, *case) for case in firmware.ANY4]
    learned = [board.learn(piece)[0] for piece in pieces]
    deal, changes, batches = board.dice.random.permutation(16), np.zeros((16, SEATINGS, 3)), []
    for tile, dealt in enumerate(deal.reshape(4, 4)):
        batches.append(_any4_tile(board, tile, pieces, dealt))
        changes[dealt] = batches[-1].pop("any4")
    return [*batches, {"learned_pieces": np.array(learned), "any4": changes}]


def _angles(board: Board, tile: int, whole_degrees: np.ndarray) -> dict[str, Floats]:
    dice, quadrant, count = board.dice, board.quadrants[tile], len(whole_degrees)
    angles = whole_degrees + dice.random.random(count)
    stacks = _full_stacks(dice, count)
    tubes = [quadrant.pieces(kind, stacks[..., n]) for n, kind in enumerate(TUBES)]
    field = quadrant.field([quadrant.hub, *tubes], quadrant.pose(angles))
    readings = quadrant.read(field + board.neighbours(tile, TUBES), *_drifts(dice, count))
    return {"angles": angles, "angle_errors": _apart(board.reader.angles(tile, readings), angles)}


def _one_board(dice: Dice, number: int) -> dict[str, Floats]:
    board = Board(dice)
    tubes = dice.random.permutation(len(TUBE_CASES))
    batches = _any4(board)
    degrees = dice.random.permutation(np.arange(number % 3, 360, 3))
    for tile in range(4):
        batches.append(_tubes(board, tile, tubes[tile::4]))
        batches.append(_angles(board, tile, degrees[tile::4]))
    names = {name for batch in batches for name in batch}
    return {name: np.concatenate([b[name] for b in batches if name in b]) for name in names} | {
        "scan_noises": np.array(dice.scan_noise),
        "level_noises": np.array(dice.level_noise),
        "learned_tubes": np.array([board.learn(own) for own in board.tubes]),
    }


def run(boards: int, seed: int) -> Trials:
    """On each board: every tube onto every stack, every Any4 piece, and a third of the angles."""
    dice = Dice(seed)
    each = [_one_board(dice, number) for number in range(boards)]
    return Trials(*(np.array([one[field.name] for one in each]) for field in fields(Trials)))
