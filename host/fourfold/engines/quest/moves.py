"""Lists a position's safe moves: those that neither end the game nor leave the opponent a win.

In a frame's list, a move is `rank << 9 | lane << 6 | slot`, and the highest rank is tried first.
"""

from fourfold.engines.budget import Meter
from fourfold.engines.compiled import compiled, spend
from fourfold.engines.machine import bit_count
from fourfold.engines.quest.kernels import INNER, guard, turn
from fourfold.engines.quest.layout import (
    FRAME,
    FRAMES,
    HALTED,
    MINE,
    MOVES,
    OPEN,
    THEIRS,
    TURNS,
    UNCOUNTED,
    Words,
)

RANK = 9
MOVE = (1 << RANK) - 1
COUNTLESS = 1 << RANK + 1  # more replies than there can be
_BATCH = 2048  # nodes between looks at the clock


@compiled(**INNER)
def halted(work: Words, meter: Meter) -> bool:
    if work[UNCOUNTED] >= _BATCH:
        work[HALTED] = spend(meter, work[UNCOUNTED])
        work[UNCOUNTED] = 0
    return bool(work[HALTED])


@compiled(**INNER)
def safe_slots(work: Words, played: int, lane: int) -> int:
    """The safe slots after a turn, or none if an earlier turn gives the same board."""
    first = FRAMES + played * FRAME
    at = first + lane
    mine, theirs = work[at + MINE], work[at + THEIRS]
    for earlier in range(first, at):
        if work[earlier + MINE] == mine and work[earlier + THEIRS] == theirs:
            return 0
    return int(work[at + OPEN] & guard(work, theirs, mine, played + 1))


@compiled(**INNER)
def replies(work: Words, mine: int, theirs: int, played: int, most: int) -> int:
    """The mover's safe moves, counted until they pass `most`. A draw is worth them all."""
    if turn(work, mine, theirs, played):
        return COUNTLESS
    count = 0
    for lane in range(work[TURNS]):
        count += bit_count(safe_slots(work, played, lane))
        if count > most:
            break
    return count


@compiled(**INNER)
def list_safe(work: Words, played: int) -> int:
    """List the safe moves of a frame that `turn` has filled, and return where the list ends."""
    end = FRAMES + played * FRAME + MOVES
    for lane in range(work[TURNS]):
        slots = safe_slots(work, played, lane)
        while slots:
            work[end] = lane << 6 | bit_count(~slots & slots - 1)
            slots &= slots - 1
            end += 1
    return end


@compiled(**INNER)
def after(work: Words, frame: int, move: int) -> tuple[int, int]:
    """The position after a move, from the side of the next mover."""
    at = frame + (move >> 6 & 7)
    return work[at + THEIRS], work[at + MINE] | 1 << (move & 63)


@compiled(**INNER)
def take_best(work: Words, start: int, end: int) -> int:
    """Bring the highest move in this part of a list to its start, and return it."""
    best = start
    for index in range(start + 1, end):
        if work[index] > work[best]:
            best = index
    work[start], work[best] = work[best], work[start]
    return int(work[start])
