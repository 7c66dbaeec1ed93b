"""What every game offers. The link, journal, library and server use nothing else."""

import sys

from fourfold_games.errors import IllegalError, MalformedError, RuleError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Self

UNFINISHED = "unfinished"
WINS = ("player1", "player2")
# The kinds of pieces: the sixteen with four traits and a tag each, or the nesting tubes.
TAGGED, NESTING = "tagged", "nesting"


def one_of(what: str, value: str, choices: "tuple[str, ...]") -> str:
    """`value` in lower case, or an error that lists the choices."""
    if value.lower() not in choices:
        raise MalformedError("the " + what + " must be one of: " + ", ".join(choices))
    return value.lower()


class Option:
    """One choice of rules. Its `key` names it in the game's arguments, messages, tags and flags.

    `choices` pairs each value, one word in lower case, with a line of help. Without any, the value
    is free text. The `default` is the first choice, unless it is given.
    """

    def __init__(
        self,
        key: str,
        label: str,
        help: str,
        choices: "tuple[tuple[str, str], ...]" = (),
        default: str = "",
    ) -> None:
        self.key = key
        self.label = label
        self.help = help
        self.choices = tuple([choice[0] for choice in choices])
        self.hints = tuple([choice[1] for choice in choices])
        self.default = default or (choices[0][0] if choices else "")

    def checked(self, value: str) -> str:
        """One of the choices as it is spelled here, or an error that lists them."""
        return one_of(self.key, value, self.choices)


class Game:
    """A game from its start. A move is an integer below 65536; a token is its notation.

    The class describes the game, and every menu, form, flag and file follows from that. It takes
    each of its options as an argument, and keeps it in an attribute, both named by the key.
    """

    name = ""  # one word in lower case
    title = ""
    summary = ""
    seats: "tuple[str, ...]" = ("Player 1", "Player 2")
    results: "tuple[str, ...]" = (WINS[0], WINS[1], "draw", UNFINISHED)
    pieces = TAGGED
    rule_options: "tuple[Option, ...]" = ()
    online: "dict[str, str] | None" = None  # if it is played there, the options that are fixed
    computer_may_start = True
    level = ""

    def __init__(self) -> None:
        self.moves: list[int] = []
        self.tokens: list[str] = []
        self.result = UNFINISHED

    @property
    def over(self) -> bool:
        return self.result != UNFINISHED

    @property
    def to_act(self) -> "int | None":
        """The player, 1 or 2, who makes the next move; None once the game is over."""
        return None if self.over else self.player_of(len(self.moves))

    def text(self) -> str:
        """The moves so far, with spaces between them."""
        return " ".join(self.tokens)

    def play(self, move: int) -> None:
        """Make a move, or raise IllegalError with the reason."""
        reason = self.refusal(move)
        if reason:
            raise IllegalError(reason)
        self.moves.append(move)
        self.tokens.append(self.token(move))
        self._make(move)

    def play_token(self, token: str) -> None:
        """Make a written move, or raise a RuleError with the reason."""
        self.play(self.parse(token))

    def play_tokens(self, tokens: "list[str]") -> None:
        """Make each of these written moves in turn."""
        for token in tokens:
            self.play_token(token)

    def undo(self) -> None:
        """Take back the last move."""
        self.tokens.pop()
        self.result = UNFINISHED
        self._unmake(self.moves.pop())

    def options(self) -> "dict[str, str]":
        """The keyword arguments with which `catalog.new_game` starts a game like this one."""
        return {option.key: getattr(self, option.key) for option in self.rule_options}

    def packed(self) -> bytes:
        """The options as the board's journal keeps them: at least two words, which may be empty.

        They go by their order, so a new option belongs at the end of `rule_options`.
        """
        words = [getattr(self, option.key) for option in self.rule_options]
        return " ".join(words + [""] * (2 - len(words))).encode()

    @classmethod
    def unpacked(cls, packed: bytes) -> "Self":
        """The game that `packed` described. An option that came later takes its default."""
        keys = [option.key for option in cls.rule_options]
        return cls(**dict(zip(keys, packed.decode().split())))

    def in_hand(self) -> "str | None":
        """The piece that has been handed to the player to act, in a game that has offers."""
        return None

    def goal(self) -> "dict[str, list[str]] | None":
        """What `board` must come to be, in a game that is a puzzle."""
        return None

    # What each game must define. A board's heap has no room for declarations.
    if sys.implementation.name == "cpython":

        def player_of(self, index: int) -> int:
            """The player who makes the move with this index, counted from 0."""
            raise NotImplementedError

        def legal(self) -> "list[int]":
            """Every move that may be made now."""
            raise NotImplementedError

        def refusal(self, move: int) -> "str | None":
            """Why the move may not be made now, or None if it may."""
            raise NotImplementedError

        def parse(self, token: str) -> int:
            """The move that a token stands for here. It may still be illegal."""
            raise NotImplementedError

        def token(self, move: int) -> str:
            raise NotImplementedError

        def board(self) -> "dict[str, list[str]]":
            """The names of the pieces on each cell that has any."""
            raise NotImplementedError

        def wins(self) -> "list[tuple[str, bytes]]":
            """Each winning group on the board: its description and its cells."""
            raise NotImplementedError

        def _make(self, move: int) -> None:
            raise NotImplementedError

        def _unmake(self, move: int) -> None:
            raise NotImplementedError

    # For programs on a desktop. A board has no use for them, and little heap.
    if sys.implementation.name == "cpython":

        @property
        def legal_moves(self) -> "list[str]":
            """The token of every move that may be made now."""
            return [self.token(move) for move in self.legal()]

        def push(self, token: str) -> None:
            """Make a move such as `TLRH` or `3b2/A+`, or raise a RuleError that says why not."""
            if not isinstance(token, str):
                raise TypeError("push takes tokens, which are text, not " + repr(token))
            if len(token.split()) > 1:
                raise MalformedError("push takes one token, and play_tokens a list")
            try:
                self.play_token(token.strip())
            except RuleError as error:
                legal = self.legal_moves
                mend = (
                    f"Choose from legal_moves, such as {legal[0]!r}" if legal else "Use pop() first"
                )
                raise type(error)(f"{token[:40]!r}: {error}. {mend}.") from None

        def pop(self) -> str:
            """Take back the last move, and return its token."""
            if not self.moves:
                raise IndexError("there is no move to take back: the game is at its start")
            token = self.tokens[-1]
            self.undo()
            return token

        def copy(self) -> "Self":
            """A game with the same options, moves and result, which goes its own way."""
            twin = self._fresh()
            for move in self.moves:
                twin.play(move)
            twin.result = self.result
            return twin

        def key(self) -> "tuple[object, ...]":
            """Hashable, and equal for equal positions, however they were reached."""
            pieces = sorted([(cell, tuple(held)) for cell, held in self.board().items()])
            return self.name, self.packed(), self.to_act, self.in_hand(), tuple(pieces)

        def __eq__(self, other: object) -> bool:
            if not isinstance(other, Game) or self.name != other.name:
                return False
            return self.options() == other.options() and self.moves == other.moves

        def __hash__(self) -> int:
            return hash((self.packed(), tuple(self.moves)))

        def __repr__(self) -> str:
            options = ", ".join([repr(value) for value in self.options().values()])
            moves = " after " + repr(self.text()) if self.moves else ""
            return f"<{type(self).__name__}({options}){moves}: {self.standing()}>"

        def __str__(self) -> str:
            from fourfold_games import pictures

            return pictures.text(self.board(), self.goal(), self._caption())

        def _repr_svg_(self) -> str:
            from fourfold_games import pictures

            won = [cell for _, cells in self.wins() for cell in cells]
            nested = self.pieces == NESTING
            return pictures.svg(
                self.board(), self.goal(), self._caption(), self.in_hand(), nested, won
            )

        def standing(self) -> str:
            """Who is to act, or how the game ended, in words."""
            if self.result in WINS:
                return self.seats[WINS.index(self.result)] + " wins"
            player = self.to_act
            return self.seats[player - 1] + " to act" if player else self.result

        def _caption(self) -> str:
            held, words = self.in_hand(), self.standing()
            return words[0].upper() + words[1:] + (", with " + held if held else "") + "."

        def _fresh(self) -> "Self":
            return self.unpacked(self.packed())
