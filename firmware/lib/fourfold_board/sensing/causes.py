"""All that can change a cell's level, and what each cause costs as an account of a step.

A cost is how unlikely something is, in tenths of a natural logarithm: 23 more is ten times rarer.
A cause costs its rarity, plus how badly it fits the step.
"""

from collections import namedtuple
from math import log

from fourfold_board.sensing.levels import UNKNOWN

# A stack that a socket may hold. The rest is in µT: the level that the cell reads with that stack
# on it, and the doubt in that; the part of the level that is the sensor's own, and its doubt.
Guess = namedtuple("Guess", ("cost", "stack", "level", "doubt", "zero", "zero_doubt"))
# A change in a cell, among pieces of these `levels`, which are tubes if `nested`. It went from the
# `last` level to this one, with so much evidence of a `hand`. The move in hand found it `settled`.
LevelStep = namedtuple(
    "LevelStep", ("levels", "nested", "last", "level", "noise", "hand", "when", "settled")
)

WIDE = 45  # a margin of ninety to one
RULED_OUT = 80
# When a level changed: in plain sight, while its tile was moving, or while the power was off.
SEEN, TURNING, DARK = range(3)
# The rarity of each cause, at each of those times.
_PIECE = (30, 60, 60)  # one came or went
_HELD = (30, 50, 80)  # one is held still above the cell
_LANDS = (15, 35, 25)  # and then lands
_JUMPS = (60, 75, 35)  # the sensor's zero has moved, or a magnet lies near
_SETTLES = (50, 70, 70)  # a tube that sat high has dropped into its groove
# And what makes it rarer.
_AGAIN = (48, 30, 30)  # the cell has changed already in this move
_HIGH = 25  # the piece sits up to 2 mm high
_SEVERAL = 35  # a whole stack was lifted
# And commoner.
_SAT_HIGH = 35  # the level showed a tube that sat high, and now shows none

_SEATING = 40  # the part of its level by which a piece differs from cell to cell
_PASSING_UT = 220  # the most from a magnet that passes, which comes by hand as a piece does
JUMP_UT = 320  # the most that a zero must be able to move at once
DRIFT_UT = 20  # how far a zero may drift, unseen, under a stack
_LOGS = bytes([round(10 * log(width)) for width in range(8, 64)])


def explain(guesses: "list[Guess]", step: LevelStep) -> "list[Guess]":
    """The guesses that follow from these. Those that keep their level need a piece in the hand."""
    _, nested, last, level, _, _, when, _ = step
    found: dict[int, Guess] = {}  # by stack
    held, zeros = [], []
    for guess in guesses:
        _, stack, old, doubt, zero, _ = guess
        if not _stays(found, guess, step):
            continue
        # A hand is as likely at each halving of a piece's field as at the next.
        held.append(dearer(guess, _HELD[when] + _spread(3 * abs(level - old))))
        if old < last < level + doubt or level - doubt < last < old:
            _moves(found, guess, step, _LANDS[when])
        elif old == last or when != SEEN:
            _moves(found, guess, step, _PIECE[when])
        if stack and zero not in zeros and (abs(level - zero) < 3 * JUMP_UT or not nested):
            zeros.append(zero)
            _lifted(found, guess, step)
    return list(found.values()) + held


def dearer(guess: Guess, more: int) -> Guess:
    cost, stack, level, doubt, zero, own = guess
    return Guess(cost + more, stack, level, doubt, zero, own) if more else guess


def shifted(guess: Guess, ut: int) -> Guess:
    """A guess, once so much of its level has been put down to the sensor."""
    cost, stack, level, doubt, zero, own = guess
    return Guess(cost, stack, level - ut, doubt, zero - ut, own)


def carried(guess: Guess, doubt: int, sensor_doubt: int) -> Guess:
    """A guess over another sensor, which may read a stack differently by `doubt`."""
    cost, stack, level, _, zero, own = guess
    doubt = _both(_both(own, doubt) * bool(stack), sensor_doubt)
    return Guess(cost, stack, level - zero, doubt, 0, sensor_doubt)


def zero_doubt(best: Guess, other: Guess) -> int:
    """The doubt in a guess's zero, beside another guess that may have the zero elsewhere."""
    margin = abs(other.cost - best.cost)
    share = 2 * WIDE - margin if margin < WIDE else 0
    apart: int = abs(best.zero - other.zero) * share // (4 * WIDE)
    return max(apart, best.zero_doubt)


def _stays(found: "dict[int, Guess]", guess: Guess, step: LevelStep) -> bool:
    """Note the ways in which a guess's stack gives the new level. True if that needs a cause."""
    _, nested, last, level, noise, hand, when, settled = step
    cost, stack, old, doubt, zero, own = guess
    ut, doubt = level - old, _both(doubt, noise)
    # A guess that a hand is holding a piece grows dear, but a magnet may lie near for longer.
    magnet = 3 * doubt < abs(last - old) < _PASSING_UT + 2 * doubt and cost < RULED_OUT
    same = (0 if magnet and when == SEEN and stack == settled else cost) + _misfit(ut, 0, 0, doubt)
    if when == TURNING:  # the new sensor's zero takes its share of any difference, in 64ths
        share = min(64, 64 * own * own // (doubt * doubt))
        left = max(DRIFT_UT, own - own * share // 100)
        _note(found, step, same, stack, zero + ut * share // 64, left)
    else:
        _note(found, step, same, stack, zero, own)
    if abs(ut) < 2 * doubt:
        return False
    if _changed(stack, step) or (when == SEEN and old != last):
        # A tube that was held just above the cell lands as suddenly as a zero jumps.
        cost, hand = cost + _AGAIN[when], max(0, hand)
    if abs(ut) < JUMP_UT + 5 * doubt:
        _jumps(found, guess, step, cost, hand, doubt)
    if nested and stack:
        _settles(found, guess, step, cost, hand, doubt)
    return True


def _jumps(
    found: "dict[int, Guess]", guess: Guess, step: LevelStep, cost: int, hand: int, doubt: int
) -> None:
    """Note that the sensor's zero may have moved, by itself or under a magnet."""
    ut, when = step.level - guess.level, step.when
    by_itself = hand + _misfit(ut, -JUMP_UT, JUMP_UT, doubt)
    cost += _JUMPS[when] + min(by_itself, _misfit(ut, -_PASSING_UT, _PASSING_UT, doubt))
    if when == SEEN and abs(ut) > _PASSING_UT:
        doubt += abs(ut) // 2  # it may be a tube that the board overlooked, and that has gone
    _note(found, step, cost, guess.stack, guess.zero + ut, _both(guess.zero_doubt, doubt))


def _settles(
    found: "dict[int, Guess]", guess: Guess, step: LevelStep, cost: int, hand: int, doubt: int
) -> None:
    """Note that a tube of the stack may have dropped into its groove."""
    _, stack, old, _, zero, own = guess
    ut, way = abs(step.level - old), 1 if step.level > old else -1
    if room := step.levels.room(stack, old - zero, way):
        short = way * (step.levels.reach(stack, True, -way) - old + zero)  # of any seated level
        if step.when == SEEN and 2 * doubt < short < ut:
            # Any more than this would hide a size 2 that lands in two short steps.
            hand = max(-WIDE, hand - _SAT_HIGH)
        cost += _SETTLES[step.when] + hand + _misfit(ut, 0, room, doubt + room // 16)
        _note(found, step, cost, stack, zero, own)


def _lifted(found: "dict[int, Guess]", guess: Guess, step: LevelStep) -> None:
    """Note that the cell may have been cleared, and another Any4 piece put there."""
    _, nested, _, level, _, hand, when, _ = step
    cost, stack, _, _, zero, own = guess
    cost += _PIECE[when] + _SEVERAL * (nested and stack & stack - 1 > 0)
    if nested and abs(level - zero) > _PASSING_UT:  # its zero must have jumped as well
        cost += _AGAIN[when] + max(0, -hand)  # and a hand was there, felt or not
    emptied = Guess(cost, 0, zero, own, zero, own)
    if _stays(found, emptied, step) and not nested:
        _moves(found, emptied, step, _PIECE[SEEN])


def _moves(found: "dict[int, Guess]", guess: Guess, step: LevelStep, rarity: int) -> None:
    """Note each stack that has one piece more or fewer than a guess. It keeps at least one."""
    levels, nested, _, level, noise, _, when, settled = step
    cost, stack, old, doubt, zero, own = guess
    ut, way = abs(level - old), 1 if level > old else -1
    # Weighing is dear, so a piece is passed over if the step is under half of it or over twice.
    kinds, reach = levels.tube_kinds if nested else levels.piece_kinds, 2 * (ut + doubt)
    again = _changed(stack, step)
    for code, sign, least, most, sagged in kinds if reach > levels.weakest else ():
        if again and stack & ~settled and when == SEEN and least == levels.weakest:
            least = sagged = least // 2  # a second tube counts from when it is near
        if sagged < reach and ut < 2 * (most + doubt):
            taken = stack & (code | code << 4 | code >> 4) if nested else stack
            comes = sign == way and not taken
            if comes or (nested and sign != way and stack & code and stack != code):
                spread = _both(doubt, noise) + most // _SEATING
                fit = _misfit(ut, least, most, spread)
                if ut < least:
                    fit = min(fit, _HIGH + _misfit(ut, sagged, least, spread))
                if when == DARK:  # a zero may have jumped as well
                    wider = _misfit(ut, sagged - JUMP_UT, most + JUMP_UT, spread)
                    fit = min(fit, _JUMPS[DARK] + wider)
                if comes:
                    fit += _AGAIN[when] * (again and not code & settled)  # unless it is put back
                elif fit < 2 * RULED_OUT:  # what it leaves must be the rest of the stack
                    slack = 3 * _both(own, _both(doubt, noise))
                    fit += RULED_OUT * (not levels.fits(stack ^ code, level - zero, slack))
                _note(found, step, cost + rarity + fit, stack ^ code, zero, own)


def _changed(stack: int, step: LevelStep) -> bool:
    """Whether the move in hand has changed a cell's tubes already."""
    return bool(step.nested and stack != step.settled != UNKNOWN)


def _note(
    found: "dict[int, Guess]", step: LevelStep, cost: int, stack: int, zero: int, own: int
) -> None:
    """Keep the cheapest way to each stack. All of an empty cell's level is its zero."""
    level, noise = step.level, step.noise
    guess = Guess(cost, stack, level, noise, zero if stack else level, own if stack else noise)
    if stack in found:
        guess, other = min(guess, found[stack]), max(guess, found[stack])
        if other.cost < guess.cost + WIDE:
            guess = Guess(guess.cost, stack, level, noise, guess.zero, zero_doubt(guess, other))
    found[stack] = guess


def _misfit(step: int, low: int, high: int, doubt: int) -> int:
    """The cost of a step, from a cause that gives anything from `low` to `high`."""
    off = min(160, 8 * max(0, low - step, step - high) // doubt)
    return 5 * off * off // 64 + _spread(high - low + 5 * doubt // 2)


def _spread(width: int) -> int:
    """The cost of any one step, from a cause that can give so many µT of them."""
    cost = 0
    while width > 63:
        width, cost = width >> 3, cost + 21
    return cost + _LOGS[max(0, width - 8)]


def _both(doubt: int, other: int) -> int:
    """Two independent doubts as one: the root of their squares, to within 1%."""
    most, least = max(doubt, other), min(doubt, other)
    return most + least * least // (2 * most + least // 2 + 1)
