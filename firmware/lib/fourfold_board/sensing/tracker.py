"""Follows what one socket holds, by weighing each change in its level.

The pieces vary too much for a sum of fields to be taken apart, so a socket keeps its few likeliest
stacks, each with the level at which it was last read and the doubt in that level. Each new level is
scored against all that could have led to it from each of them. If one stack then wins by a wide
margin it is a fact. Otherwise the socket reads as UNKNOWN, and the board asks.

A cost is how unlikely something is, in tenths of a natural logarithm: 23 more is ten times rarer.
"""

from fourfold_board.sensing.levels import UNKNOWN

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fourfold_board.sensing.levels import Levels

    Guess = tuple[int, int, int, int]  # a cost, a stack, its level, and the doubt in that, in µT

WIDE = 45  # a margin of ninety to one
# What each cause of a change costs, before its fit to the step is added.
_PIECE = 30  # one came or went
_HIGH = 25  # and sits up to 2 mm high
_SETTLES = 40  # a tube that sat high has dropped into its groove
_JUMPS = 50  # the sensor's zero has moved, or a magnet lies near
_EMPTIED = (40, 90)  # all was taken off first: one Any4 piece, or a stack of tubes
_UNSEEN = -30  # nothing happened, in a time when the cell could not be read
# What they cost in all, where there is nothing to fit.
_HELD = 60  # the last level was only that of a piece in the hand, above the cell
_HELD_ON = 80  # and stayed there while a tile was turned
_SLIGHT = 100  # this level is such a one, and too near the old to be any piece
_STRANGE = 150  # none of these
_KEPT, _MOST = 4, 220  # how many guesses, and how far behind the best
JUMP_UT = 330  # the most that a zero must be able to move
LEAST_DOUBT_UT = 40  # what a neighbour adds
_LOGS = b"\x15\x16\x17\x18\x19\x1a\x1a\x1b"  # of 8 to 15


def _misfit(step: int, low: int, high: int, slack: int, noise: int) -> int:
    """The cost of a step, from a cause that gives `low` to `high`, give or take `slack`."""
    spread = noise + slack // 4 + high // 64
    off = min(160, 8 * max(0, low - slack - step, step - high - slack) // spread)
    width, cost = max(8, high - low + 2 * slack + 5 * spread // 2), 5 * off * off // 64
    while width > 15:
        width, cost = width >> 1, cost + 7
    return cost + _LOGS[width - 8]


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
        self._hand, self._stay = hand, _UNSEEN * self.hidden
        self.was, self.was_level = self.known, self.known_level
        self.hidden = False

    def weigh(
        self, levels: "Levels", nested: bool, level: int, noise: int, sway: int, zero_doubt: int
    ) -> None:
        """Score the level anew, as it is now best known.

        `sway` is how far a tile that is on the move may have put it out.
        """
        costs: dict[int, int] = {}
        for guess in self._before:
            self._explain(costs, guess, levels, nested, level, noise, sway, self._stay)
        empty = _EMPTIED[nested], 0, 0, LEAST_DOUBT_UT + zero_doubt
        self._explain(costs, empty, levels, nested, level, noise, sway, _UNSEEN)
        doubt = LEAST_DOUBT_UT + noise + sway
        guesses = [(cost, stack, level, doubt) for stack, cost in costs.items()]
        for cost, stack, old, doubt in self._before:
            guesses.append((cost + _HELD * (old == self._last), stack, old, doubt))
            if 9 * abs(level - old) < 4 * levels.weakest:
                costs[stack] = min(costs[stack], cost + _SLIGHT)
        best, second, self.stack = _STRANGE, _STRANGE + WIDE, UNKNOWN
        for stack, cost in costs.items():
            if cost < best:
                second = second if self.stack == UNKNOWN else best
                best, self.stack = cost, stack
            else:
                second = min(second, cost)
        if second - best < WIDE:
            self.stack = UNKNOWN
        guesses.sort()
        least, self.level = guesses[0][0], level
        self.guesses = [(g[0] - least,) + g[1:] for g in guesses[:_KEPT] if g[0] < least + _MOST]
        self.known, self.known_level = self.was, self.was_level
        if self.stack != UNKNOWN:
            self.known, self.known_level = self.stack, level

    def likeliest(self) -> "list[int]":
        """The stacks that can give the level as it stands."""
        return [guess[1] for guess in self.guesses if guess[2] == self.level]

    def hide(self, doubt: int) -> None:
        """The cell cannot be read for a while, in which its level may move by so much."""
        self.guesses = [(g[0], g[1], g[2], max(g[3], doubt)) for g in self.guesses]
        self.hidden = True

    def outlast(self) -> None:
        """A tile has been turned. Whatever is over this socket is hardly in a hand any more."""
        if len(self.guesses) > 1:
            guesses = [(g[0] + _HELD_ON * (g[2] != self.level),) + g[1:] for g in self.guesses]
            guesses.sort()
            least = guesses[0][0]
            self.guesses = [(g[0] - least,) + g[1:] for g in guesses if g[0] < least + _MOST]

    def shift(self, ut: int) -> None:
        """So much of the level was the sensor's own."""
        self.guesses = [(g[0], g[1], g[2] - ut, g[3]) for g in self.guesses]
        self.level, self.known_level = self.level - ut, self.known_level - ut

    def _explain(
        self,
        costs: "dict[int, int]",
        guess: "Guess",
        levels: "Levels",
        nested: bool,
        level: int,
        noise: int,
        sway: int,
        stay: int,
    ) -> None:
        """Note the least cost of each stack that one cause leads to from this guess."""
        cost, stack, old, slack = guess
        step, way = abs(level - old), 1 if level > old else -1
        slack += sway
        same = stay + _misfit(step, 0, 0, slack, noise)
        if not stay:
            same = min(same, _JUMPS + self._hand + _misfit(step, 0, JUMP_UT, 0, noise))
        for code, sign, least, most, sagged in levels.tube_kinds if nested else levels.piece_kinds:
            there = stack & code if nested else stack == code
            if there and sign == way and nested:
                room = min(
                    most - sagged * most // least, way * (levels.reach(stack, True, way) - old)
                )
                same = min(
                    same, _SETTLES + self._hand + _misfit(step, 0, max(0, room), slack, noise)
                )
            taken = stack & (code | code << 4 | code >> 4) if nested else stack
            if (sign != way if there else sign == way and not taken) and step < 2 * (most + slack):
                seated = _misfit(step, least, most, slack, noise)
                fit = min(seated, _HIGH + _misfit(step, sagged, least, slack, noise))
                costs[stack ^ code] = min(costs.get(stack ^ code, 999), cost + _PIECE + fit)
        costs[stack] = min(costs.get(stack, 999), cost + same)
