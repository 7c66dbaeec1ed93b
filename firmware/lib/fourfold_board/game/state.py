"""A game with its seats and the referee's notes: all that must outlive a power cut."""

import struct
from binascii import hexlify, unhexlify

from fourfold_games import catalog
from fourfold_games.game import WINS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from fourfold_board.link.framing import Body
    from fourfold_games.game import Game

HUMAN, COMPUTER, REMOTE = SEATS = ("human", "computer", "remote")
# Why no move is read until the table has agreed with the game again.
PLAYING, SETTING_UP, MENDING = range(3)
NOTHING = -1
_STRENGTHS = catalog.STRENGTHS + ("1", "3", "4", "6", "7")  # as they are numbered in the journal
_FIELDS = "<8s9B4bHI3h"
# With this bit of the seats set, the moves are followed by the people, the score and two flags.
_MORE, _HAS_MORE = "<2H3B", 0x80
_LESSON, _OTHERS_NEXT = 1, 2


def id_of(packed: bytes) -> str:
    return hexlify(packed[:8]).decode()


class GameState:
    def __init__(self, game: "Game", seats: "list[str]", identity: str, online: bool) -> None:
        self.game = game
        self.seats = seats
        self.id = identity
        self.online = online
        self.strength = catalog.STRENGTHS[0]
        self.people = [0, 1]  # the keys of those in the human seats, in order
        self.others_next = False  # the host has named other players since the first move
        self.score = [0, 0]  # by seat, in the games that two people played before this one
        self.lesson = False
        self.assisted = False
        self.begun = False  # a move has been made here, even if it was taken back
        self.setup = 0  # how many of the moves were set up, not played
        self.termination: str | None = None
        self.warnings = [0, 0]
        self.ms = 0
        self.timed = True  # the clock has seen all of it. Not stored: no stored match is
        self.phase = SETTING_UP
        self.home = [NOTHING] * 4  # the detent in which the game wants each tile
        self.stale = 0  # a bit for each cell that still holds the last game's pieces
        self.asked = NOTHING  # the opponent's move, which the hands have yet to make
        self.held = NOTHING  # the move that a warning holds
        self.open = NOTHING  # a placement whose tile has not turned
        self._stored = b""  # the moves that are yet to be replayed, and their result
        self._result = ""

    @property
    def seat(self) -> "str | None":
        """Who chooses the next move. In a lesson no person does."""
        player = self.game.to_act
        return None if player is None else COMPUTER if self.lesson else self.seats[player - 1]

    @property
    def shared(self) -> bool:
        """Whether two people play at the table."""
        return self.seats.count(HUMAN) == 2

    def tally(self) -> "list[int]":
        """The score, with this game's result."""
        won = self.game.result if self.shared else ""
        return [min(255, self.score[seat] + (won == WINS[seat])) for seat in (0, 1)]

    @property
    def worth_keeping(self) -> bool:
        """Whether the host must be handed this game. It records online matches by itself."""
        return self.begun and not (self.online or self.lesson)

    def summary(self, names: "list[str | None]") -> "Body":
        """The body of the link's `game` message."""
        body: Body = {
            "id": self.id,
            "game": self.game.name,
            "seats": self.seats,
            "people": self.people,
            "names": names,
            "strength": self.strength,
            "moves": self.game.text(),
            "setup": self.setup,
            "result": self.game.result,
            "termination": self.termination,
            "assisted": self.assisted,
            "seconds": self.ms // 1000,
        }
        options = self.game.options()
        for key in catalog.OPTION_KEYS:
            body[key] = options.get(key)
        return body

    def pack(self) -> bytes:
        game, home = self.game, self.home
        seats = SEATS.index(self.seats[0]) | SEATS.index(self.seats[-1]) << 2 | len(self.seats) << 4
        flags = _LESSON * self.lesson | _OTHERS_NEXT * self.others_next
        people, score = self.people, self.score
        more = struct.pack(_MORE, people[0], people[1], score[0], score[1], flags)
        fields = struct.pack(
            _FIELDS,
            unhexlify(self.id),
            seats | _HAS_MORE,
            _STRENGTHS.index(self.strength),
            self.online,
            self.assisted,
            self.begun,
            self.setup,
            self.warnings[0],
            self.warnings[1],
            self.phase,
            home[0],
            home[1],
            home[2],
            home[3],
            self.stale,
            self.ms,
            self.asked,
            self.held,
            self.open,
        )
        kind = catalog.pack(game)
        ending = ((self._result or game.result) + " " + (self.termination or "")).encode()
        moves = struct.pack(f"<{len(game.moves)}H", *game.moves)
        lengths = bytes((len(kind), len(ending)))
        return b"".join((fields, lengths, kind, ending, moves, self._stored, more))

    @staticmethod
    def unpack(payload: bytes) -> "GameState":
        """A match at its start; `replay` brings it to where it was."""
        at = struct.calcsize(_FIELDS) + 2
        fields = struct.unpack(_FIELDS, payload[: at - 2])
        kind_end = at + payload[at - 2]
        ending_end = kind_end + payload[at - 1]
        seats = [SEATS[fields[1] & 3], SEATS[fields[1] >> 2 & 3]][: fields[1] >> 4 & 3]
        game = catalog.unpack(payload[at:kind_end])
        match = GameState(game, seats, id_of(payload), bool(fields[3]))
        match.strength, match.timed = _STRENGTHS[fields[2]], False
        match.assisted, match.begun, match.setup = bool(fields[4]), bool(fields[5]), fields[6]
        match.warnings, match.phase, match.home = list(fields[7:9]), fields[9], list(fields[10:14])
        match.stale, match.ms, match.asked, match.held, match.open = fields[14:]
        match._result, termination = payload[kind_end:ending_end].decode().split(" ", 1)
        match.termination = termination or None
        end = len(payload)
        if fields[1] & _HAS_MORE:
            end -= struct.calcsize(_MORE)
            more = list(struct.unpack(_MORE, payload[end:]))
            match.people, match.score = more[:2], more[2:4]
            match.lesson, match.others_next = bool(more[4] & _LESSON), bool(more[4] & _OTHERS_NEXT)
        match._stored = payload[ending_end:end]
        return match

    @property
    def length(self) -> int:
        """How many moves it has, made or still to be replayed."""
        return len(self.game.moves) + len(self._stored) // 2

    def replay(self) -> "Iterator[None]":
        """Make the stored moves, one to a slice."""
        for move in struct.unpack(f"<{len(self._stored) // 2}H", self._stored):
            self.game.play(move)
            yield
        self.game.result = self._result
        self._stored, self._result = b"", ""
