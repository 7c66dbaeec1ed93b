"""Depth-first proof-number search, of whether Black can force a win.

A position has two numbers: guesses at the work left to show that the mover succeeds, and that the
mover fails. Black succeeds by winning, and Red by anything else. A zero is certain. The search
always goes where the least work is left, and stays until that has clearly changed.
"""

import numpy as np
from numpy.typing import NDArray

from fourfold.engines.budget import NODES, Meter
from fourfold.engines.compiled import compiled
from fourfold.engines.quest.kernels import INNER, score, turn
from fourfold.engines.quest.layout import FRAME, FRAMES, KILLER, LANES, LINES, MOVES, TUBES, Words
from fourfold.engines.quest.moves import (
    COUNTLESS,
    MOVE,
    RANK,
    after,
    halted,
    list_safe,
    replies,
    take_best,
)
from fourfold.engines.quest.proof import entry_of
from fourfold_games.quest import LINE_SETS

Reals = NDArray[np.float32]
# The table, as words and as reals; and the numbers of each listed move, by moves played.
Memory = tuple[Words, Reals, Reals]

NEVER = 1e30
_STRAIGHT = LINE_SETS.index("straight")
# An entry is a whole position, its two numbers, and the nodes that they took. Two share a place.
_ENTRY, _NUMBERS, _EFFORT = 4, 2, 3
_SUCCEEDS, _FAILS, _DOUBT = range(3)
_COUNT_BITS = RANK + 1
_SORTED = 12
# Tuned on openings of Advanced. A move is doubted more the worse it looks, but a threat is not.
_DOUBT_PER_POINT, _DOUBT_PER_RANK, _FORCING, _FORCING_DOUBT = 0.015, 0.6, 3, 0.02
_KILLER_POINTS = (240, 150)  # for Black and for Red
_STAY, _LEAST_GROWTH = 6.0, 1.3
_ALIKE = 0.4  # how far Red's untried replies are taken to be as hard as the hardest so far


def memory(entries: int) -> Memory:
    table = np.zeros(entries * _ENTRY, np.int64)
    table[::_ENTRY] = table[1::_ENTRY] = -1
    return table, table.view(np.float32), np.zeros((TUBES + 1, 64 * LANES, 3), np.float32)


@compiled(**INNER)
def _size(mine: int, theirs: int, size: int) -> int:
    return (mine >> 16 * size & 0xFFFF) << 16 | theirs >> 16 * size & 0xFFFF


@compiled(**INNER)
def _key(work: Words, mine: int, theirs: int) -> tuple[int, int]:
    """The same for sizes 4-3-2-1 as for 1-2-3-4; and with no stairs, for any order of sizes."""
    a, b = _size(mine, theirs, 0), _size(mine, theirs, 1)
    c, d = _size(mine, theirs, 2), _size(mine, theirs, 3)
    if work[LINES] == _STRAIGHT:
        a, b, c, d = min(a, b), max(a, b), min(c, d), max(c, d)
        a, c, b, d = min(a, c), max(a, c), min(b, d), max(b, d)
        b, c = min(b, c), max(b, c)
    elif (a, b) > (d, c):
        a, b, c, d = d, c, b, a
    return a << 32 | b, c << 32 | d


@compiled(**INNER)
def _found(table: Words, first: int, second: int) -> int:
    """The position's entry; or, inverted, the one to give up for it."""
    at = entry_of(table, first, second)
    for place in (at, at ^ _ENTRY):
        if table[place] == first and table[place + 1] == second:
            return int(place)
    return int(~at if table[at + _EFFORT] < table[(at ^ _ENTRY) + _EFFORT] else ~(at ^ _ENTRY))


@compiled(**INNER)
def _listed(work: Words, played: int) -> int:
    """List the moves worth trying, each under its score and count of replies. -1: one wins."""
    frame, count = FRAMES + played * FRAME, 0
    for index in range(frame + MOVES, list_safe(work, played)):
        move = work[index]
        mine, theirs = after(work, frame, move)
        left = 1 if played & 1 else replies(work, mine, theirs, played + 1, COUNTLESS)
        if left == 0:
            work[frame + KILLER] = move
            return -1
        if left < COUNTLESS:
            points = _KILLER_POINTS[played & 1] * (move == work[frame + KILLER])
            points -= score(work, mine, theirs, played + 1)
            work[frame + MOVES + count] = (points << _COUNT_BITS | left) << RANK | move
            count += 1
    return count


@compiled(**INNER)
def _guess(work: Words, known: Memory, played: int, count: int) -> None:
    table, reals, numbers = known
    frame = FRAMES + played * FRAME
    start = frame + MOVES
    for index in range(count):
        if index < _SORTED:
            take_best(work, start + index, start + count)
        ranked, row = work[start + index] >> RANK, numbers[played, index]
        row[_SUCCEEDS], row[_FAILS] = ranked & COUNTLESS - 1, 1
        if played & 1:
            row[_DOUBT] = 1 + index * _DOUBT_PER_RANK
        else:
            behind = (work[start] >> RANK + _COUNT_BITS) - (ranked >> _COUNT_BITS)
            doubt = (1 + behind * _DOUBT_PER_POINT) ** 2
            row[_DOUBT] = doubt if row[_SUCCEEDS] > _FORCING else 1 + (doubt - 1) * _FORCING_DOUBT
        mine, theirs = after(work, frame, work[start + index])
        first, second = _key(work, mine, theirs)
        at = _found(table, first, second)
        if at >= 0:
            row[_FAILS], row[_SUCCEEDS] = reals[2 * (at + _NUMBERS)], reals[2 * (at + _NUMBERS) + 1]


@compiled(**INNER)
def _summed(numbers: Reals, count: int, red: bool) -> tuple[int, float, float, float, float]:
    """The likeliest move, its number and the next one's, the number to fail, and that's slope."""
    best, least, second, total, most, unsettled = 0, NEVER, NEVER, 0.0, 1.0, 0
    for index in range(count):
        doubt, fails = numbers[index, _DOUBT], numbers[index, _FAILS]
        succeeds = numbers[index, _SUCCEEDS] * doubt
        if succeeds < least:
            best, least, second = index, succeeds, least
        else:
            second = min(second, succeeds)
        total += fails if red else fails / doubt
        most, unsettled = max(most, fails), unsettled + (fails > 0)
    if not unsettled or not least:
        return best, NEVER if least else 0.0, NEVER, 0.0 if least else NEVER, 1.0
    if red:
        total += _ALIKE * (most - 1) * unsettled
    slope = 1 + _ALIKE * unsettled if red else 1 / numbers[best, _DOUBT]
    return best, min(least, NEVER / 8), second, min(max(total, 1e-3), NEVER / 8), slope


@compiled(
    "UniTuple(float64, 2)(int64[::1], Tuple((int64[::1], float32[::1], float32[:, :, ::1])),"
    " int64[::1], int64, int64, int64, float64, float64)",
    _nrt=False,
)
def search(
    work: Words,
    known: Memory,
    meter: Meter,
    mine: int,
    theirs: int,
    played: int,
    succeeds_within: float,
    fails_within: float,
) -> tuple[float, float]:
    """The two numbers, once either passes its bound. The mover must have no win at once.

    If the first is 0, the move that succeeds is the frame's `KILLER`.
    """
    table, reals, numbers = known
    frame, red, begun = FRAMES + played * FRAME, played & 1 == 1, meter[NODES]
    count = -1 if turn(work, mine, theirs, played) and red else _listed(work, played)
    _guess(work, known, played, count)
    succeeds, fails = 0.0, NEVER
    while count >= 0:
        best, succeeds, second, fails, slope = _summed(numbers[played], count, red)
        move, row = work[frame + MOVES + best] & MOVE, numbers[played, best]
        if fails and (red or not succeeds):
            work[frame + KILLER] = move
        if not (0 < succeeds < succeeds_within and 0 < fails < fails_within) or halted(work, meter):
            break
        own = max(min(succeeds_within, second * _STAY + 1) / row[_DOUBT], row[_SUCCEEDS] * 1.01)
        other = max(row[_FAILS] + (fails_within - fails) / slope, row[_FAILS] * _LEAST_GROWTH)
        a, b = after(work, frame, move)
        row[_FAILS], row[_SUCCEEDS] = search(work, known, meter, a, b, played + 1, other, own)
    first, last = _key(work, mine, theirs)
    at = _found(table, first, last)
    if at < 0:
        at = ~at
        table[at], table[at + 1], table[at + _EFFORT] = first, last, 0
    reals[2 * (at + _NUMBERS)], reals[2 * (at + _NUMBERS) + 1] = succeeds, fails
    table[at + _EFFORT] += meter[NODES] - begun
    return succeeds, fails
