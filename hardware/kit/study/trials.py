"""Placements and turns on many boards, as the firmware would measure them."""

from dataclasses import dataclass, fields, replace
from itertools import product

import numpy as np

from kit.dimensions import SHAPES, TUBES, WORLD
from kit.study.board import Board, Dice, draw_piece
from kit.study.magnets import Discs, Floats

# Every tube, black (1) or red (-1), onto every stack that has room for it: its size, its color and
# the colors of sizes 1 to 4 already there.
TUBE_CASES = [
    (size, color, stack)
    for size in (1, 2, 3, 4)
    for color in (1, -1)
    for stack in product((-1, 0, 1), repeat=4)
    if not stack[size - 1]
]
ANY4_CASES = [(shape, color) for color in (1, -1) for shape in SHAPES]
SEATINGS = 8  # of each Any4 piece on each board


@dataclass(frozen=True)
class Trials:
    """Fields are µT. Those of tubes are scaled by the strength that their board has learned."""

    sizes: Floats
    tube_steps: Floats  # positive for the right color
    high_steps: Floats  # of the same tube, resting anywhere up to 2 mm high
    bystanders: Floats  # the most that another cell of the tile moved, in each placement
    empty_levels: Floats  # of an empty cell among full ones
    carried_from: Floats  # a cell's level before a quarter turn
    carried_to: Floats  # and the level of the same pieces after it
    carried_steps: Floats  # what the tube just placed had added to it
    seated_errors: Floats  # degrees from its detent at which a full tile is read
    angles: Floats
    angle_errors: Floats  # degrees
    learned: Floats  # by board and Any4 piece: its step at enrolment
    any4_steps: Floats  # by board, piece and seating
    noises: Floats  # by board: the standard deviation of one level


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


def _others(changes: Floats, cells: np.ndarray) -> Floats:
    most: Floats = np.where(np.arange(4) == cells[:, None], 0, np.abs(changes)).max(axis=1)
    return most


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
    put = [quadrant.pieces(kind, new[..., n]) for n, kind in enumerate(TUBES)]
    around, drifts = board.neighbours(tile, TUBES), _drifts(dice, count)
    least, most = WORLD["high"]
    lifts = dice.random.uniform(least, most, (count, 1))
    high = [replace(discs, heights=discs.heights + lifts) for discs in put]

    pose = quadrant.seated(quarters)
    under = around + quadrant.field(there, pose)
    before, after = _place(board, tile, under, quadrant.field(put, pose), drifts) / board.strength
    _, resting = _place(board, tile, under, quadrant.field(high, pose), drifts) / board.strength
    ways = dice.colors(count).astype(int)
    field = around + quadrant.field(there + put, quadrant.seated(quarters + ways))
    readings = quadrant.read(field, *drifts)
    turned = board.reader.levels(tile, readings) / board.strength
    steps = (after - before)[rows, cells]
    return {
        "sizes": sizes,
        "tube_steps": steps * colors,
        "high_steps": (resting - before)[rows, cells] * colors,
        "bystanders": _others(after - before, cells),
        "empty_levels": before[rows, cells][~stacks.any(axis=1)],
        "carried_from": after[rows, cells],
        "carried_to": turned[rows, (cells + ways) % 4],
        "carried_steps": steps,
        "seated_errors": _apart(board.reader.angles(tile, readings), 90.0 * (quarters + ways)),
    }


def _any4_tile(board: Board, tile: int, pieces: list[Discs]) -> dict[str, Floats]:
    """Each of four pieces is the last to be put on a tile that holds the other three."""
    dice, quadrant, rows = board.dice, board.quadrants[tile], np.arange(SEATINGS)
    first, quarters = dice.random.integers(4, size=(2, SEATINGS))
    pose, drifts = quadrant.seated(quarters), _drifts(dice, SEATINGS)
    each = [
        quadrant.field([quadrant.set_down(piece, (first + n) % 4)], pose)
        for n, piece in enumerate(pieces)
    ]
    around = board.neighbours(tile, (str(dice.random.choice(SHAPES)),))
    full = around + quadrant.field([quadrant.hub], pose) + sum(each)
    steps, bystanders = [], []
    for n, added in enumerate(each):
        before, after = _place(board, tile, full - added, added, drifts)
        cells = (first + n + quarters) % 4
        steps.append((after - before)[rows, cells])
        bystanders.append(_others(after - before, cells) / board.strength)
    angles = board.reader.angles(tile, quadrant.read(full, *drifts))
    return {
        "any4_steps": np.array(steps),
        "bystanders": np.concatenate(bystanders),
        "seated_errors": _apart(angles, 90.0 * quarters),
    }


def _any4(board: Board) -> list[dict[str, Floats]]:
    """Enrols a set, and deals it to the tiles."""
    pieces = [draw_piece(board.dice, *case) for case in ANY4_CASES]
    first = np.zeros(1, int)
    learned = [board.learn(board.quadrants[0].set_down(piece, first))[0] for piece in pieces]
    deal, steps, batches = board.dice.random.permutation(16), np.zeros((16, SEATINGS)), []
    for tile, dealt in enumerate(deal.reshape(4, 4)):
        batches.append(_any4_tile(board, tile, [pieces[n] for n in dealt]))
        steps[dealt] = batches[-1].pop("any4_steps")
    whole = {"learned": learned, "any4_steps": steps, "noises": board.dice.level_noise}
    return [*batches, {name: np.array([value]) for name, value in whole.items()}]


def _angles(board: Board, tile: int, whole_degrees: np.ndarray) -> dict[str, Floats]:
    dice, quadrant, count = board.dice, board.quadrants[tile], len(whole_degrees)
    angles = whole_degrees + dice.random.random(count)
    stacks = _full_stacks(dice, count)
    tubes = [quadrant.pieces(kind, stacks[..., n]) for n, kind in enumerate(TUBES)]
    field = quadrant.field([quadrant.hub, *tubes], quadrant.pose(angles))
    readings = quadrant.read(field + board.neighbours(tile, TUBES), *_drifts(dice, count))
    return {"angles": angles, "angle_errors": _apart(board.reader.angles(tile, readings), angles)}


def run(boards: int, seed: int) -> Trials:
    """On each board: every tube onto every stack, every Any4 piece, and a third of the angles."""
    dice = Dice(seed)
    batches = []
    for number in range(boards):
        board = Board(dice)
        tubes = dice.random.permutation(len(TUBE_CASES))
        batches += _any4(board)
        degrees = dice.random.permutation(np.arange(number % 3, 360, 3))
        for tile in range(4):
            batches.append(_tubes(board, tile, tubes[tile::4]))
            batches.append(_angles(board, tile, degrees[tile::4]))
    names = [field.name for field in fields(Trials)]
    return Trials(*(np.concatenate([b[name] for b in batches if name in b]) for name in names))
