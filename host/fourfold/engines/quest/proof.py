"""Proves forced wins. The defender is allowed every reply, so a win that is found is certain.

The attacker is held to a *reach*. At full width the reach counts turns, and a failure proves that
there is no win so soon. In the search of threats each attacking move costs more the more replies it
allows and the worse it looks, so forcing lines are followed far and quiet ones are not.
"""

from fourfold.engines.budget import Meter
from fourfold.engines.compiled import compiled
from fourfold.engines.machine import bit_count
from fourfold.engines.quest.kernels import INNER, score, turn
from fourfold.engines.quest.layout import (
    CUTS,
    FRAME,
    FRAMES,
    HALTED,
    KILLER,
    MOVES,
    OPEN,
    TURNS,
    Words,
)
from fourfold.engines.quest.moves import (
    COUNTLESS,
    MOVE,
    RANK,
    after,
    halted,
    list_safe,
    replies,
    safe_slots,
    take_best,
)

# An entry of the table is a whole position, so that no collision can spoil a proof, and then the
# greatest reach at which its attacker failed and the least at which it won, each plus 1.
ENTRY = 4
_FAILED, _WON = 2, 3
_ENDLESS = 1 << 20
_SORTED = 8  # past so many moves, their order is not worth finding
_COST = 24  # where a threat's cost lies in its rank, above its score
_THREATS = 1 << 21  # marks the reaches of the search of threats


@compiled(**INNER)
def entry_of(table: Words, mine: int, theirs: int) -> int:
    mix = mine * 0x1E3779B97F4A7C15 + (theirs ^ theirs >> 29) * 0x42B2AE3D27D4EB4F
    mix = (mix ^ mix >> 31) * 0x165667B19E3779F9
    return (mix >> 32) * ENTRY & len(table) - 1


@compiled(**INNER)
def _bits(number: int) -> int:
    """The length in bits of a number below 65536."""
    for shift in (1, 2, 4, 8):
        number |= number >> shift
    return int(bit_count(number))


@compiled(**INNER)
def _stuck(work: Words, mine: int, theirs: int, played: int) -> bool:
    """Whether every move hands the opponent the game."""
    ways = int(turn(work, mine, theirs, played))
    for lane in range(work[TURNS]):
        ways |= work[FRAMES + played * FRAME + OPEN + lane]
    return ways == 0


@compiled(**INNER)
def _rank_attacks(work: Words, played: int, end: int, reach: int, threats: bool) -> int:
    """Keep the moves worth following, and return where they end, or 0 if one wins outright."""
    frame = FRAMES + played * FRAME
    deeper = reach > 1 if threats else reach > 3
    most = (1 << min(reach - 1, RANK)) - (reach <= RANK) if threats and deeper else 0
    kept = frame + MOVES
    for index in range(frame + MOVES, end):
        move = work[index]
        mine, theirs = after(work, frame, move)
        if not threats and reach == 2:
            count = 0 if _stuck(work, mine, theirs, played + 1) else 1
        else:
            count = replies(work, mine, theirs, played + 1, most)
        if count == 0:
            return 0
        if count == COUNTLESS:
            continue
        if not deeper or (threats and count > most):
            work[CUTS] += 1
            continue
        rank = 0
        if threats:
            rank = (-_bits(count) << _COST) + (1 << _COST - 1)
        if threats or reach > 5:
            rank -= score(work, mine, theirs, played + 1)
        work[kept] = rank << RANK | move
        kept += 1
    return kept


@compiled(_nrt=False)
def succeeds(
    work: Words,
    table: Words,
    meter: Meter,
    mine: int,
    theirs: int,
    played: int,
    reach: int,
    attacking: bool,
    threats: bool,
) -> bool:
    """Whether the mover, who has no win at once, forces one or else escapes one.

    The answer means nothing once `work[HALTED]` is set. If `work[CUTS]` did not grow, it holds for
    any reach. One function plays both parts, as Numba cannot cache two that call each other.
    """
    frame = FRAMES + played * FRAME
    start = frame + MOVES
    if halted(work, meter):
        return False
    if not attacking:
        if not threats and reach <= 2:
            work[CUTS] += 1
            if reach == 1:
                return not _stuck(work, mine, theirs, played)
            return replies(work, mine, theirs, played, reach - 2) > 0
        if turn(work, mine, theirs, played):
            return True
        left = reach if threats else reach - 1
        # What last saved the defender at this depth nearly always does so again.
        killer = work[frame + KILLER]
        if safe_slots(work, played, killer >> 6) >> (killer & 63) & 1:
            a, b = after(work, frame, killer)
            if not succeeds(work, table, meter, a, b, played + 1, left, not attacking, threats):
                return True
        end = list_safe(work, played)
        for index in range(start, end):
            a, b = after(work, frame, work[index])
            work[index] |= -score(work, a, b, played + 1) << RANK
        for index in range(start, end):
            move = take_best(work, index, end) if index < start + _SORTED else work[index]
            a, b = after(work, frame, move)
            if not succeeds(work, table, meter, a, b, played + 1, left, not attacking, threats):
                work[frame + KILLER] = move & MOVE
                return True
        return False

    at = entry_of(table, mine, theirs)
    mark = reach + 1 + (_THREATS if threats else 0)
    if table[at] == mine and table[at + 1] == theirs:
        won, failed = table[at + _WON], table[at + _FAILED]
        if won and (threats or won <= mark):
            return True
        if failed == _ENDLESS:
            return False
        if mark <= failed < mark + _ENDLESS:
            work[CUTS] += 1
            return False
    cuts = work[CUTS]
    turn(work, mine, theirs, played)
    end = _rank_attacks(work, played, list_safe(work, played), reach, threats)
    wins = end == 0
    for index in range(start, end):
        move = take_best(work, index, end) if threats or index < start + _SORTED else work[index]
        left = reach - 1
        if threats:
            left += (move >> RANK + _COST) - _bits(index - start)
            if left < 0:
                work[CUTS] += 1
                break
        a, b = after(work, frame, move)
        if not succeeds(work, table, meter, a, b, played + 1, left, not attacking, threats):
            wins = True
            break
    if not work[HALTED]:
        if table[at] != mine or table[at + 1] != theirs:
            table[at], table[at + 1] = mine, theirs
            table[at + _WON] = table[at + _FAILED] = 0
        if wins:
            table[at + _WON] = mark
        else:
            table[at + _FAILED] = _ENDLESS if work[CUTS] == cuts else mark
    return wins
