"""Follows what one socket holds, by weighing each change in its level.

The pieces vary too much for a sum of fields to be taken apart, so a socket keeps its few likeliest
stacks. Each new level is scored against all that could have led to it from each of them. A stack
that wins by a wide margin is a fact. Otherwise the socket reads as UNKNOWN, and the board asks.
A doubt between a change and none can wait for the turn, which is evidence too.

What runs at each reading has loops, not comprehensions, as those leave more garbage.
"""

from fourfold_board.sensing import causes
from fourfold_board.sensing.causes import (
    DARK,
    JUMP_UT,
    RULED_OUT,
    SEEN,
    TURNING,
    WIDE,
    Guess,
    LevelStep,
)
from fourfold_board.sensing.levels import UNKNOWN, grew

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fourfold_board.sensing.levels import Levels

# Margins other than the wide one.
_LEAST = 10  # for an empty cell, and to question a turn that has its tube
_TURNED = 25  # for a tube once a turn has followed, as turns with none are rare
_DECISIVE = 60  # for a tube that ends the game

_STRANGE = 40  # a stack that costs this much more than a piece in the hand explains nothing
_FAR_UT = 750  # a smaller step in the dark may be a zero that is worse than the board must stand
# At each rest of a cell that has no new tube, the odds of its other guesses halve. Hands do not
# hold a piece still for long, and would have turned a tile after a tube that the board missed.
_AGE = 7
_STIRRED = 30  # few stacks stir as their tile begins to turn, and most tubes that land then do
_KEPT, _MOST = 6, 150  # how many guesses, and how far behind the best


class Socket:
    def __init__(self, guess: Guess) -> None:
        self.guesses = [guess]
        self.seated = self.guesses  # those that give the level with no piece in the hand
        self.known = guess  # the last that was sure
        self.stack: int = guess.stack  # or UNKNOWN
        self.settled: int = guess.stack  # as the move in hand found it
        self.level: int = guess.level  # as it was last read
        self.step = 0  # as it was last logged, even if that has since been put down to the zero
        self.narrow = False  # the stack won by too little for a result to hang on it
        self.begin(0, SEEN)

    def begin(self, hand: int, when: int) -> None:
        """The level is a new one. `hand` is the evidence that a hand changed it, as a cost."""
        self._before, self.was = self.guesses, self.known
        self.last = self.level
        self.hand, self.when = hand, when

    def weigh(self, levels: "Levels", nested: bool, level: int, noise: int) -> None:
        """Score the level anew, as it is now best known."""
        step = LevelStep(
            levels, nested, self.last, level, noise, self.hand, self.when, self.settled
        )
        self.level = level
        self._keep(causes.explain(self._before, step))
        if self._strange():
            self._read(UNKNOWN)
        elif nested and self._can_wait():
            self._read(self.was.stack)
        else:  # an Any4 piece needs no margin, as the pad must name the same
            best = self.seated[0].stack
            sure = not nested or self._lead() >= (WIDE if best else _LEAST)
            self._read(best if sure else UNKNOWN)

    def turned(self, gained: int) -> None:
        """A tile has been turned. `gained` has the tubes that surely came for that, on any cell."""
        if self.waiting:
            self._read(self._after_turn(gained))
        self.settle()

    def settle(self) -> None:
        """Play goes on with the stack as it was read, so that was no piece in the hand."""
        if len(self.guesses) > 1 and self.stack != UNKNOWN:
            # The next tube may have been on its way down as the cell was read after its turn.
            self._charge(RULED_OUT, 2 * _AGE if self.when == TURNING else RULED_OUT)
            self._know()
            self.begin(0, SEEN)
        self.settled = self.stack

    def rest(self) -> None:
        """The level has rested, perhaps once more, and will not be weighed again."""
        if self.settled == UNKNOWN:
            self.settled = self.stack
        contested = len(self.guesses) > 1 and self.guesses[1].cost < RULED_OUT
        if contested and self.settled == self.stack != UNKNOWN and not self.waiting:
            self._charge(_AGE, _AGE)
        self._before = self.guesses

    def stirred(self, ut: int) -> None:
        """The level moved as its tile began to turn. A held piece may have been coming down."""
        seated = self.seated
        if not seated or seated[0].cost >= WIDE:
            return  # the stack that was read must remain among the guesses
        if any([(self.level - guess.level) * ut > 0 for guess in self.guesses]):
            self._keep([causes.dearer(g, _STIRRED * (g in seated)) for g in self.guesses])

    def shift(self, ut: int) -> None:
        """So much of the level was the sensor's own."""
        if self.known.level == self.level:  # or else it was read before that came
            self.known = causes.shifted(self.known, ut)
        self.level -= ut
        self._keep([causes.shifted(guess, ut) for guess in self.guesses])

    def carry(self, doubt: int, sensor_doubt: int) -> None:
        """The socket is over another sensor, which may read its stack differently by `doubt`."""
        self._keep([causes.carried(guess, doubt, sensor_doubt) for guess in self.guesses])

    def holds_other_kind(self, level: int) -> None:
        """A piece of another game gives this level, so no guess explains it."""
        self.stack, self.level = UNKNOWN, level
        self._keep(self.guesses)

    @property
    def gained(self) -> int:
        """The tubes that surely came with the move in hand."""
        return int(self.known.stack & ~self.settled)

    @property
    def waiting(self) -> bool:
        """Whether it reads as unchanged, although a change is likelier."""
        return bool(self.stack != UNKNOWN and self.level != self.known.level)

    @property
    def open(self) -> bool:
        """Whether a longer look could well give another stack, or show a second tube."""
        return len(self.guesses) > 1 and (self._second() or self._lead() < WIDE)

    def behind(self, stack: int) -> int:
        """By how much a seated stack is behind the likeliest."""
        for guess in self.seated:
            if guess.stack == stack:
                return int(guess.cost - self.seated[0].cost)
        return _MOST

    def likeliest(self, margin: int = _MOST) -> "list[int]":
        """The seated stacks, as far as they are within a margin of the first."""
        stacks = []
        for guess in self.seated:
            if guess.cost < self.seated[0].cost + margin:
                stacks.append(guess.stack)
        return stacks

    def zero(self) -> "tuple[int, int]":
        """The part of the level that is likely the sensor's own, and the doubt in that."""
        best, doubt = (self.seated or self.guesses)[0], 0
        for other in self.guesses:
            doubt = max(doubt, causes.zero_doubt(best, other))
        return best.zero, doubt

    def _read(self, stack: int) -> None:
        self.stack = stack
        self._know()
        if stack != self.was.stack:
            # However like a hand's its coming was, a step so small may be the zero's.
            slight = abs(self.level - self.was.level) < JUMP_UT + 3 * self.known.doubt
            self.narrow = slight or self._lead() < _DECISIVE

    def _know(self) -> None:
        seated = self.seated
        self.known = seated[0] if seated and seated[0].stack == self.stack else self.was

    def _lead(self) -> int:
        """The margin of the likeliest seated stack over the next."""
        seated = self.seated
        return seated[1].cost - seated[0].cost if len(seated) > 1 else _MOST * len(seated)

    def _second(self) -> bool:
        """Whether the move in hand had brought a tube here before this step."""
        return bool(self.was.stack & ~self.settled)

    def _strange(self) -> bool:
        """Whether nothing that stands on the cell explains its level."""
        seated, best = self.seated, self.guesses[0]
        if not seated or (seated[0].cost > _STRANGE and abs(self.level - best.level) > JUMP_UT):
            return True
        slight = self.when == DARK and abs(self.level - self.was.level) < _FAR_UT
        return bool(slight and seated[0].stack) and self.behind(self.was.stack) >= WIDE

    def _can_wait(self) -> bool:
        """Whether nothing may have changed, and the turn would bring a change to light."""
        for stack in self.likeliest(WIDE) if self._second() else ():
            if stack != self.was.stack and grew(self.settled, stack):
                return False  # it would hide this move's second tube
        return self.settled != UNKNOWN and self.behind(self.was.stack) < WIDE

    def _after_turn(self, gained: int) -> int:
        """What a change that waited was, given that a turn has one tube, unless it is a knock."""
        stack, seen = self.seated[0].stack, self.when != DARK
        if not grew(self.stack, stack):
            return UNKNOWN
        if not gained:
            early = self.when == SEEN or (seen and self.last != self.was.level)  # before the turn
            return stack if early and self._lead() >= _TURNED else UNKNOWN
        # One of the sure tube's color may have been the move, and a turning hand may bring any.
        matters = (gained & 15 > 0) == (stack - self.stack < 16) or self.when == TURNING
        likely = seen and self.behind(self.stack) >= _LEAST
        return UNKNOWN if likely and matters else self.stack

    def _charge(self, other: int, held: int) -> None:
        """Add these costs to the other stacks, and to this one with a piece in the hand."""
        stack, level = self.stack, self.level
        self._keep(
            [
                causes.dearer(g, held * (g.level != level) if g.stack == stack else other)
                for g in self.guesses
            ]
        )

    def _keep(self, guesses: "list[Guess]") -> None:
        """Keep the cheapest of these, with their costs counted from the best."""
        guesses.sort()
        least = guesses[0].cost
        self.guesses, self.seated = [], []
        for guess in guesses[:_KEPT]:
            if guess.cost < least + _MOST:
                self.guesses.append(causes.dearer(guess, -least))
                if guess.level == self.level:
                    self.seated.append(self.guesses[-1])
