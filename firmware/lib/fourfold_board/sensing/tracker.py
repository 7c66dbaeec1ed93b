"""Follows what one socket holds, by weighing each change in its level.

The pieces vary too much for a sum of fields to be taken apart, so a socket keeps its few likeliest
stacks. Each new level is scored against all that could have led to it from each of them. A stack
that wins by a wide margin is a fact. Otherwise the socket reads as UNKNOWN, and the board asks.
"""

from fourfold_board.sensing import causes
from fourfold_board.sensing.causes import DARK, JUMP_UT, RULED_OUT, SEEN, TURNING, WIDE
from fourfold_board.sensing.levels import UNKNOWN, grew

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fourfold_board.sensing.causes import Guess, Reading

_NARROW = 10  # this margin will do for a cell that reads as empty
_TURNED = 25  # and this for a tube, once a turn has followed it: turns with no tube are rare
_STRANGE = 30  # a stack that costs this much more than a piece in the hand explains nothing
_FAR_UT = 750  # a smaller step in the dark may be a zero that is worse than the board must stand
# At each rest of a cell that has no new tube, the odds of its other guesses halve. Hands do not
# hold a piece still for long, and would have turned a tile after a tube that the board missed.
_AGE = 7
_STIRRED = 30  # few stacks stir then, and most tubes that land then do
_KEPT, _MOST = 6, 150  # how many guesses, and how far behind the best


class Socket:
    def __init__(self, guess: "Guess") -> None:
        self.guesses = [guess]
        self.stack = guess[1]  # or UNKNOWN
        self.level = guess[2]  # as it was last read
        self.known, self.known_level = self.stack, self.level  # the last that were sure
        self.settled = self.stack  # as the move in hand found it
        self.begin(0, SEEN)

    def begin(self, hand: int, when: int) -> None:
        """The level is a new one. `hand` is the evidence that a hand changed it, as a cost."""
        self._before, self.last = self.guesses, self.level
        self.hand, self.when = hand, when
        self.was, self.was_level = self.known, self.known_level

    def weigh(self, reading: "Reading") -> None:
        """Score the level anew, as it is now best known."""
        change = self.last, self.hand, self.when, self.settled
        self._keep(causes.explain(self._before, change, reading))
        self.level = reading[2]
        self._choose(reading[1], None)

    def rest(self) -> None:
        """The level has rested, perhaps once more, and will not be weighed again."""
        if self.settled == UNKNOWN:
            self.settled = self.stack
        contested = len(self.guesses) > 1 and self.guesses[1][0] < RULED_OUT
        if contested and self.settled == self.stack != UNKNOWN and self.level == self.known_level:
            self._back(_AGE, _AGE)
        self._before = self.guesses

    def stirred(self) -> None:
        """The level moved as its tile began to turn. That speaks for a piece in the hand."""
        seated = self.seated()
        if seated and seated[0][0] < WIDE:  # however often, the stack that was read must remain
            self._keep([(g[0] + _STIRRED * (g in seated),) + g[1:] for g in self.guesses])

    def brought(self, stack: int) -> int:
        """The tubes of a stack that came with the move in hand."""
        return stack & ~self.settled

    def seated(self) -> "list[Guess]":
        """The guesses that give the level as it stands, with no piece in the hand."""
        return [guess for guess in self.guesses if guess[2] == self.level]

    def likeliest(self, margin: int = _MOST) -> "list[int]":
        """The stacks of those, as far as they are within a margin of the first."""
        seated = self.seated()
        return [guess[1] for guess in seated if guess[0] < seated[0][0] + margin]

    @property
    def open(self) -> bool:
        """Whether a longer look could well give another stack, or show a second tube."""
        second = self.brought(self.was) > 0
        return len(self.guesses) > 1 and (second or len(self.likeliest(WIDE)) != 1)

    def zero(self, leaving: bool) -> "tuple[int, int]":
        """The part of the level that is surely the sensor's own, and the doubt in that.

        A change that waits for the turn counts as none if the socket is `leaving` its sensor.
        """
        if len(self.guesses) == 1 and self.stack != UNKNOWN:
            return self.guesses[0][4:]
        seated = [guess for guess in self.seated() if guess[1] == self.stack or not leaving]
        best = self.guesses[0] if self.stack == UNKNOWN else seated[0]
        doubt = max([causes.zero_doubt(best, other) for other in self.guesses])
        return (0, doubt + abs(best[4])) if self.stack == UNKNOWN else (best[4], doubt)

    def turned(self, gained: int) -> None:
        """A tile has been turned. `gained` has the tubes that surely came for that, anywhere."""
        if self.stack == self.was and self.level != self.known_level:
            self._choose(True, gained)
        self.outlast()

    def outlast(self) -> None:
        """Play goes on with the stack as it was read, so that was no piece in the hand."""
        if len(self.guesses) > 1 and self.stack != UNKNOWN:
            # The next tube may have been on its way down as the cell was read after its turn.
            self._back(RULED_OUT, 2 * _AGE if self.when == TURNING else RULED_OUT)
            self.begin(0, SEEN)
        self.settled = self.stack

    def shift(self, ut: int) -> None:
        """So much of the level was the sensor's own."""
        self.guesses = [(g[0], g[1], g[2] - ut, g[3], g[4] - ut, g[5]) for g in self.guesses]
        # A step that waits for its turn came after the level that was last sure.
        self.known_level -= ut * (self.known_level == self.level)
        self.level -= ut

    def _choose(self, nested: bool, gained: "int | None") -> None:
        """`gained` is as for `turned`, and None until then."""
        stack, rivals = self._best(nested)
        was, asked = self.was, self.settled == UNKNOWN
        second = nested and self.brought(was)
        waits = False
        if stack == was and not asked:
            # No change needs no margin: if there was a tube, a turn follows and the board asks.
            # That would not bring to light a second tube, or another size for this move's.
            rivals = [other for other in rivals if second and grew(self.settled, other)]
        elif nested and not (asked or second) and self._may_be_none(stack, rivals):
            # For the same reason a change that may be none can wait for the turn.
            waits, rivals = gained is None, []
            stack = was if gained is None else self._after_turn(stack, gained)
        self.stack = UNKNOWN if rivals else stack
        sure = self.stack != UNKNOWN and not waits
        self.known, self.known_level = (stack, self.level) if sure else (was, self.was_level)

    def _may_be_none(self, stack: int, rivals: "list[int]") -> bool:
        """Whether a tube may not have come, or one that seems gone may be hidden by a magnet."""
        was = self.was
        if grew(was, stack):
            return rivals == [was]
        if stack == UNKNOWN or rivals not in ([], [was]) or was not in self.likeliest(WIDE):
            return False
        near = self.seated()[0][0] + _NARROW
        return any([guess[1] == was and guess[0] < near for guess in self.guesses])

    def _after_turn(self, stack: int, gained: int) -> int:
        """What such a change was, given that a turn has one tube, unless it is a knock."""
        if not grew(self.was, stack):
            return UNKNOWN
        if self.when == DARK:
            return self.was if gained else UNKNOWN
        if not gained:
            return stack if len(self.likeliest(_TURNED)) == 1 else UNKNOWN
        # One of the sure tube's color may have been the move, and a turning hand may bring any.
        alike = (gained & 15 > 0) == (stack - self.was < 16)
        likely = len(self.likeliest(_NARROW)) == 1
        return UNKNOWN if likely and (alike or self.when == TURNING) else self.was

    def _best(self, nested: bool) -> "tuple[int, list[int]]":
        """The likeliest stack, and those that it has not beaten by enough."""
        _, stack, level, _, _, _ = self.guesses[0]
        if len(self.guesses) == 1 and stack == self.was and level == self.level:
            return stack, []
        seated, dark = self.seated(), self.when == DARK
        if not seated or (seated[0][0] > _STRANGE and abs(self.level - level) > JUMP_UT):
            return UNKNOWN, []
        stack = seated[0][1]
        if not nested:  # an Any4 piece needs no margin, as the pad must name the same
            return stack, []
        close = self.likeliest(WIDE if dark or stack else _NARROW)
        slight = dark and stack and abs(self.level - self.was_level) < _FAR_UT
        return (UNKNOWN, []) if slight and self.was not in close else (stack, close[1:])

    def _back(self, other: int, held: int) -> None:
        """Add these costs to the other stacks, and to this one with a piece in the hand."""
        dearer = []
        for guess in self.guesses:
            cost = other if guess[1] != self.stack else held * (guess[2] != self.level)
            dearer.append((guess[0] + cost,) + guess[1:])
        self._keep(dearer)

    def _keep(self, guesses: "list[Guess]") -> None:
        guesses.sort()
        least, self.guesses = guesses[0][0], guesses
        while len(guesses) > _KEPT or guesses[-1][0] >= least + _MOST:
            guesses.pop()
        for index in range(len(guesses)):  # in place, as this runs often and garbage costs time
            cost, stack, level, doubt, zero, own = guesses[index]
            guesses[index] = cost - least, stack, level, doubt, zero, own
