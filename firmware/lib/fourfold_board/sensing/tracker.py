"""Follows what one socket holds, by weighing each change in its level.

The pieces vary too much for a sum of fields to be taken apart, so a socket keeps its few likeliest
stacks, each with the level at which it was last read and the doubt in that level. Each new level is
scored against all that could have led to it from each of them. If one stack then wins by a wide
margin it is a fact. Otherwise the socket reads as UNKNOWN, and the board asks.

A cost is how unlikely something is, in tenths of a natural logarithm: 23 more is ten times rarer.
"""

from math import log

from fourfold_board.sensing.levels import UNKNOWN

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fourfold_board.sensing.levels import Levels

    Guess = tuple[int, int, int, int]  # a cost, a stack, its level, and the doubt in that, in µT
    # The pieces' levels, and whether they are tubes; the cell's level, and its noise.
    Reading = tuple[Levels, bool, int, int]

# The margin that makes a fact: ninety to one for tubes. An Any4 piece needs less from its cell,
# since the pad must name the same piece, and so does an empty cell: whole stacks are lifted
# after every game, and a high tube that just cancels its stack is rare.
_WIDE = (10, 45)
# A change that wins by less than this is passed over. If it was a move, a turn follows and the
# board asks then. The second is for a small step that came out of sight.
_SLIM = (10, 35)
# What each cause of a change costs, before its fit to the step is added.
_PIECE = 30  # one came or went
_HIGH = 25  # and sits up to 2 mm high
_SETTLES = 50  # a tube that sat high has dropped into its groove
_JUMPS = 60  # the sensor's zero has moved, or a magnet lies near
_JUMPED = 40  # the same, at some time since this socket's or the next sensor was last uncovered
_EMPTIED = (40, 105)  # all was taken off first: one Any4 piece, or a stack of tubes
_UNSEEN = -30  # nothing happened, in a time when the cell could not be read
_IN_HAND = -30  # the last level was this same piece's, on its way: likelier than two in a row
_RULED_OUT = 80  # for a guess that play has gone on without
# What they cost in all, where there is nothing to fit.
_SAME = 60  # under this, a level is simply the old one
_HELD = 80  # the least for a piece in the hand, which may give any level
_SLIGHT = 100  # a step that is too small for any piece
_STRANGE = 150  # none of these
_KEPT, _MOST = 6, 150  # how many guesses, and how far behind the best
_SEATING = 45  # the part of its level by which a piece differs from cell to cell
_PASSING_UT = 240  # the most from a magnet that passes
JUMP_UT = 330  # the most that a zero must be able to move while the power is off
LEAST_DOUBT_UT = 40  # what an Any4 piece adds at the next cell
_LOGS = bytes([round(10 * log(width)) for width in range(8, 64)])


def _misfit(step: int, low: int, high: int, slack: int, noise: int) -> int:
    """The cost of a step, from a cause that gives `low` to `high`, give or take `slack`."""
    spread = noise + slack // 8 + high // _SEATING
    off = min(160, 8 * max(0, low - slack - step, step - high - slack) // spread)
    width, cost = max(8, high - low + 2 * slack + 5 * spread // 2), 5 * off * off // 64
    while width > 63:
        width, cost = width >> 3, cost + 21
    return cost + _LOGS[width - 8]


def slight(step: int, levels: "Levels") -> bool:
    """Whether a step is too small for any piece."""
    return 9 * abs(step) < 4 * levels.weakest


class Socket:
    def __init__(self, stack: int = 0, level: int = 0, doubt: int = LEAST_DOUBT_UT) -> None:
        self.stack = stack  # or UNKNOWN
        self.level = level  # as it was last read
        self.known, self.known_level = stack, level  # the last that were sure
        self.hidden = False  # it has not been read since it was last out of sight
        self.guesses: list[Guess] = [(0, stack, level, doubt)]
        self.begin(0)

    def begin(self, hand: int) -> None:
        """The level is a new one. `hand` is the evidence that a hand changed it, as a cost."""
        self._before, self._last = self.guesses, self.level
        self.hand, self.unseen = hand, self.hidden
        self.was, self.was_level = self.known, self.known_level  # `_last` too, if that was sure
        self.hidden = False

    def weigh(self, reading: "Reading", zero_doubt: int) -> None:
        """Score the level anew, as it is now best known."""
        levels, nested, level, noise = reading
        costs: dict[int, int] = {}
        kept: list[Guess] = []
        for guess in self._before:
            if self._explain(costs, guess, reading) >= _SAME and abs(level - guess[2]) > guess[3]:
                kept.append(guess)
        bare = self.was and abs(level) <= LEAST_DOUBT_UT  # it reads just as if it were empty
        if bare or self._last != self.was_level or not slight(level - self._last, levels):
            self._explain(costs, (_EMPTIED[nested], 0, 0, LEAST_DOUBT_UT + zero_doubt), reading)
        for stack in costs if nested and slight(level, levels) else ():
            if bare or stack != self.was:
                fits = levels.fits(stack, level, LEAST_DOUBT_UT + zero_doubt)
                costs[stack] += 0 if fits else _RULED_OUT
        if 0 in costs and abs(level) > JUMP_UT + LEAST_DOUBT_UT + zero_doubt + 2 * noise:
            costs[0] += _STRANGE  # whatever has left, something is there still
        doubt, guesses = noise + LEAST_DOUBT_UT * (not nested), []
        for stack in costs:
            guesses.append((costs[stack], stack, level, doubt))
        guesses.sort()
        best, self.stack, _, _ = guesses[0]
        astray = self.unseen and abs(level - self._last) < 3 * JUMP_UT // 2
        doubted = self.unseen and self._last != self.was_level  # a turn settles no doubt
        if not doubted and costs.get(self.was, 999) <= min(best + _SLIM[astray], _STRANGE):
            self.stack = self.was
        elif best > _STRANGE or (
            len(guesses) > 1 and guesses[1][0] < best + _WIDE[nested and self.stack > 0]
        ):
            self.stack = UNKNOWN
        # Those that do not give this level may be right still, under a piece in the hand.
        held = max(_HELD, min(best, _STRANGE)) - min(0, self.hand) * (self.stack == self.was)
        for guess in kept if self.stack or not self.was else ():
            guesses.append((guess[0] + held, guess[1], guess[2], guess[3]))
        self._keep(guesses)
        self.level = level
        sure = self.stack != UNKNOWN
        self.known, self.known_level = (self.stack, level) if sure else (self.was, self.was_level)

    @property
    def open(self) -> bool:
        """Whether a longer look could well give another stack."""
        stepped = abs(self.level - self.was_level) > 2 * LEAST_DOUBT_UT
        return self.stack == UNKNOWN or (self.stack == self.was and stepped)

    def likeliest(self) -> "list[int]":
        """The stacks that can give the level as it stands."""
        return [guess[1] for guess in self.guesses if guess[2] == self.level]

    def passed_over(self, stack: int) -> bool:
        """Whether the old stack was kept over a new level that this other one explains as well."""
        if stack != self.stack == self.was and not self.unseen and self.open:
            least = 999
            for cost, other, level, _ in self.guesses:
                least = min(least, cost) if level == self.level else least
                if other == stack and level == self.level:
                    return cost < least + _WIDE[True]
        return False

    def close(self) -> None:
        """The level has rested, and will not be weighed again."""
        self._before = self.guesses

    def hide(self, doubt: int) -> None:
        """The cell cannot be read for a while, in which its level may move by so much."""
        self.guesses = [(g[0], g[1], g[2], max(g[3], doubt)) for g in self.guesses]
        self.hidden = True

    def outlast(self) -> None:
        """Play has gone on with the stack as it was read, so it was no piece in the hand."""
        if self._before is not self.guesses and len(self._before) > 1 and self.stack == self.was:
            self._before = [(g[0] + _RULED_OUT * (g[1] != self.was),) + g[1:] for g in self._before]
        if len(self.guesses) > 1 and self.stack != UNKNOWN:
            read = self.stack, self.level
            self._keep([(g[0] + _RULED_OUT * (g[1:3] != read),) + g[1:] for g in self.guesses])

    def shift(self, ut: int) -> None:
        """So much of the level was the sensor's own."""
        self.guesses = [(g[0], g[1], g[2] - ut, g[3]) for g in self.guesses]
        self.level, self.known_level = self.level - ut, self.known_level - ut

    def _keep(self, guesses: "list[Guess]") -> None:
        guesses.sort()
        least, self.guesses = guesses[0][0], guesses
        while len(guesses) > _KEPT or guesses[-1][0] >= least + _MOST:
            guesses.pop()
        for index in range(len(guesses)):  # in place, as this runs often and garbage costs time
            cost, stack, level, doubt = guesses[index]
            guesses[index] = cost - least, stack, level, doubt

    def _explain(self, costs: "dict[int, int]", guess: "Guess", reading: "Reading") -> int:
        """Note the least cost of each stack that one cause leads to from this guess.

        Returns the cost of there being no cause at all.
        """
        levels, nested, level, noise = reading
        cost, stack, old, slack = guess
        step, way = abs(level - old), 1 if level > old else -1
        moved = cost + _PIECE
        same = still = _misfit(step, 0, 0, slack, noise)
        if guess not in self._before:
            cost = cost + _UNSEEN if abs(level - self._last) < levels.weakest else _PIECE
        elif old != self._last == self.was_level:
            # A piece in the hand gives a part of its own step.
            partly = -slack <= way * (self._last - old) <= step + slack
            partly = partly or slight(self._last - old, levels)
            landing = not (self.unseen or (nested and stack & ~self.was))
            moved += _RULED_OUT if not partly else _IN_HAND if landing else -_IN_HAND
            same += _UNSEEN * self.unseen
        elif self.unseen:
            still += _UNSEEN
            same = min(still, _JUMPED + _misfit(step, 0, JUMP_UT, min(slack, JUMP_UT // 3), noise))
        else:
            most = JUMP_UT if self.hand < 0 else _PASSING_UT
            same = min(same, _JUMPS + self.hand + _misfit(step, 0, most, 0, noise))
        if nested and old == self._last and (room := levels.room(stack, old, way)):
            same = min(same, _SETTLES + self.hand + _misfit(step, 0, room, slack, noise))
        same = min(same, _SLIGHT) if slight(step, levels) else same
        costs[stack] = min(costs.get(stack, 999), cost + same)
        # Weighing is dear, so a piece is passed over if the step is under half of it or over twice.
        kinds, reach = levels.tube_kinds if nested else levels.piece_kinds, 2 * (step + slack)
        for code, sign, least, most, sagged in kinds if reach > levels.weakest else ():
            if sagged < reach and step < 2 * (most + slack):
                there = stack & code if nested else stack == code
                taken = stack & (code | code << 4 | code >> 4) if nested else stack
                if sign != way if there else sign == way and not taken:
                    fit = _misfit(step, least, most, slack + most // _SEATING, noise)
                    if step < least:
                        fit = min(fit, _HIGH + _misfit(step, sagged, least, slack, noise))
                    costs[stack ^ code] = min(costs.get(stack ^ code, 999), moved + fit)
        return still
