"""Turns a won position of Advanced into plans, of which as few as possible serve every reply.

A plan is a row: for each slot of Red's reply the plan that follows, and then Black's move. Plan 0
is to win at once. Most replies change nothing, so known plans are tried before any search.
"""

import numpy as np
from numpy.typing import NDArray

from fourfold.engines.budget import Meter
from fourfold.engines.compiled import compiled
from fourfold.engines.machine import bit_count
from fourfold.engines.quest.kernels import INNER, score, turn
from fourfold.engines.quest.layout import FRAME, FRAMES, KILLER, TUBES, Words
from fourfold.engines.quest.moves import after, safe_slots
from fourfold.engines.quest.proof import ENTRY, entry_of
from tools.quest_proofs.numbers import NEVER, Memory, search

Rows = NDArray[np.int32]
# The plans; their index by content; what has been tried; and the working, by moves played.
Shelf = tuple[Rows, Rows, Words, Rows]

SLOTS = 64
MOVE, PHASE = SLOTS, SLOTS + 1
NO_PLAN = -1
_COUNT = MOVE  # in row 0: the plans so far
_LATELY = 12
# Parts of the working: the plan being made, the last one to serve each slot, and the latest ones.
_DRAFT, _BY_SLOT, _LATEST, _ORDER = (part * (PHASE + 1) for part in range(4))


def shelf(most: int) -> Shelf:
    """Room for so many plans, a power of two."""
    plans, working = np.zeros((most, PHASE + 1), np.int32), (TUBES + 1, _ORDER + SLOTS)
    tried = np.zeros(4 * most * ENTRY, np.int64)
    return plans, np.zeros(2 * most, np.int32), tried, np.zeros(working, np.int32)


@compiled(**INNER)
def _replies(work: Words, mine: int, theirs: int, played: int, move: int) -> tuple[bool, int]:
    """Whether Black's move keeps the game in hand, and if so the slots of Red's safe replies."""
    turn(work, mine, theirs, played)
    if not safe_slots(work, played, 0) >> move & 1:
        return False, 0
    a, b = after(work, FRAMES + played * FRAME, move)
    return not turn(work, a, b, played + 1), safe_slots(work, played + 1, 0)


@compiled(_nrt=False)
def _serves(work: Words, kept: Shelf, plan: int, mine: int, theirs: int, played: int) -> bool:
    """Whether a plan wins for Black, who has no win at once."""
    plans, _, tried, _ = kept
    if not plan:
        return False
    sound, slots = _replies(work, mine, theirs, played, plans[plan, MOVE])
    if not sound or not slots:
        return sound
    at = entry_of(tried, mine + plan, theirs)
    if tried[at] == mine and tried[at + 1] == theirs and tried[at + 2] == plan:
        return bool(tried[at + 3])
    while slots:
        slot = bit_count(~slots & slots - 1)
        a, b = after(work, FRAMES + (played + 1) * FRAME, slot)
        if not _serves(work, kept, np.int64(plans[plan, slot]), a, b, played + 2):  # type: ignore[arg-type]
            break
        slots &= slots - 1
    tried[at], tried[at + 1], tried[at + 2], tried[at + 3] = mine, theirs, plan, slots == 0
    return slots == 0


@compiled(**INNER)
def _filed(kept: Shelf, draft: Rows) -> int:
    """The number of the plan with this row. There is none if the shelf is full."""
    plans, index, _, _ = kept
    at = 0
    for column in range(PHASE + 1):
        at = (at * 1_000_003 + draft[column]) % 2_147_483_647
    while index[at % len(index)]:
        plan, same = index[at % len(index)], True
        for column in range(PHASE + 1):
            same &= plans[plan, column] == draft[column]
        if same:
            return int(plan)
        at += 1
    plan = plans[0, _COUNT] + 1
    if plan == len(plans):
        return NO_PLAN
    index[at % len(index)] = plans[0, _COUNT] = plan
    for column in range(PHASE + 1):
        plans[plan, column] = draft[column]
    return int(plan)


@compiled(**INNER)
def _known(work: Words, kept: Shelf, slot: int, mine: int, theirs: int, played: int) -> int:
    """A plan that has lately served at this depth and does so here, or 0."""
    working = kept[3][played - 2]
    for place in range(_LATELY + 1):
        plan = np.int64(working[_LATEST + place if place < _LATELY else _BY_SLOT + slot])
        if _serves(work, kept, plan, mine, theirs, played):  # type: ignore[arg-type]
            return int(plan)
    return 0


@compiled(**INNER)
def _note(working: Rows, slot: int, plan: int) -> None:
    working[_DRAFT + slot] = working[_BY_SLOT + slot] = carried = plan
    for place in range(_LATEST, _LATEST + _LATELY):
        working[place], carried = carried, working[place]
        if carried == plan:
            break


@compiled(**INNER)
def _tidy(work: Words, kept: Shelf, slots: int, played: int) -> None:
    """Give each reply the commonest plan if that serves, and give it to the unsafe slots too."""
    draft, usual, most = kept[3][played], 0, 0
    for slot in range(SLOTS):
        uses = 0
        for other in range(SLOTS):
            uses += slots >> slot & slots >> other & (draft[other] == draft[slot])
        if uses > most:
            usual, most = draft[slot], uses
    for slot in range(SLOTS):
        a, b = after(work, FRAMES + (played + 1) * FRAME, slot)
        if not slots >> slot & 1 or _serves(work, kept, np.int64(usual), a, b, played + 2):  # type: ignore[arg-type]
            draft[slot] = usual


@compiled(_nrt=False)
def planned(
    work: Words, known: Memory, kept: Shelf, meter: Meter, mine: int, theirs: int, played: int
) -> int:
    """A plan for Black, who has no win at once; or none, if the budget does not prove a win."""
    if search(work, known, meter, mine, theirs, played, NEVER / 4, NEVER / 4)[0]:
        return NO_PLAN
    working, frame = kept[3][played], FRAMES + (played + 1) * FRAME
    working[MOVE], working[PHASE] = work[frame - FRAME + KILLER], played & 3
    left = slots = _replies(work, mine, theirs, played, working[MOVE])[1]
    for slot in range(SLOTS):
        a, b = after(work, frame, slot)
        working[_ORDER + slot] = score(work, a, b, played + 2) if slots >> slot & 1 else 0
    while left:
        # The idlest reply comes first: the plan against it is likely to serve against others.
        slot = bit_count(~left & left - 1)
        for other in range(slot, SLOTS):
            if left >> other & 1 and working[_ORDER + other] > working[_ORDER + slot]:
                slot = other
        left ^= 1 << slot
        a, b = after(work, frame, slot)
        plan = _known(work, kept, slot, a, b, played + 2)
        if not plan:
            plan = planned(work, known, kept, meter, a, b, played + 2)
        if plan == NO_PLAN:
            return NO_PLAN
        _note(working, slot, plan)
    _tidy(work, kept, slots, played)
    return _filed(kept, working)
