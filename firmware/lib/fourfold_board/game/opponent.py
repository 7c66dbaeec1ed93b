"""Gets the next move of whoever is not at the table: host, compact engine or remote player.

The host is asked for a hint's move in the same way.
"""

import random

from adafruit_ticks import ticks_diff, ticks_ms

from fourfold_board import drive
from fourfold_board.game.state import COMPUTER, HUMAN, NOTHING, GameState
from fourfold_games import compact
from fourfold_games.errors import RuleError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fourfold_board.game.play import Play
    from fourfold_games.compact.slices import Search

HOST_PATIENCE_MS = 3000
THINKING_MS = 2000  # of the search's own slices, by the board's clock


class Opponent:
    def __init__(self) -> None:
        self.ask: int | None = None  # the number under which a move is awaited
        self.hint_ask: int | None = None  # the same, for a hint from the host
        self.excuse = ""  # why the compact engine moves, and not the host
        self.unread = False  # a stored strategy has been found missing or damaged
        self._patience_ms = HOST_PATIENCE_MS
        self._asks = 0
        self._moved = False
        self._asker: Play | None = None  # of the hint
        self._waited = 0
        self._search: Search | None = None

    @property
    def searching(self) -> bool:
        return self.ask is not None and bool(self.excuse)

    @property
    def engine(self) -> "str | None":
        """Who is choosing the computer's move, or chose its last."""
        return "board" if self.excuse else "host" if self._moved else None

    def forget(self) -> None:
        """The position has changed: no answer to the last question is wanted."""
        self.ask = self.hint_ask = self._search = self._asker = None

    def allow(self, ms: object) -> None:
        """The host may take this long over a move, if that is more than usual."""
        self._patience_ms = max(HOST_PATIENCE_MS, ms if isinstance(ms, int) else 0)

    def follow(self, match: GameState, host_excuse: str) -> None:
        """Ask for a move if one is due."""
        seat = match.seat
        if self.ask is None and seat and seat != HUMAN and match.asked == NOTHING:
            self._asks += 1
            self.ask, self.excuse, self._waited, self._moved = self._asks, "", 0, True
            self.wait(match, 0, host_excuse)

    def consult(self, play: "Play", host_excuse: str) -> None:
        """Ask for a hint's move, if there is none yet and a host can give it."""
        wanted = play.advice[0] == NOTHING and compact.plays(play.match.game.name)
        if wanted and not host_excuse and self.hint_ask is None:
            self._asks += 1
            self.hint_ask, self._waited, self._asker = self._asks, 0, play

    def wait(self, match: GameState, elapsed: int, host_excuse: str) -> bool:
        """Let time pass. True if the compact engine has just taken over."""
        if not self.hint_ask and (self.ask is None or self.excuse or match.seat != COMPUTER):
            return False
        self._waited += elapsed
        excuse = host_excuse or ("the host is slow" if self._waited > self._patience_ms else "")
        if not self.hint_ask:
            self.excuse = excuse
        elif excuse:
            self.forget()
        return bool(excuse)

    def answer(self, match: GameState, ask: object, token: object, outlook: object = None) -> None:
        """Take the host's move, if it answers the open question and is legal."""
        if ask is None or ask != (self.hint_ask or (None if self.excuse else self.ask)):
            return
        try:
            move = match.game.parse(token) if isinstance(token, str) else NOTHING
        except RuleError:
            move = NOTHING
        legal = not match.game.refusal(move)
        if self.hint_ask:
            if legal and self._asker:
                self._asker.advised(move, outlook)
            self.forget()
        elif legal:
            self._choose(match, move)
        elif match.seat == COMPUTER:
            self.excuse = "the host's move was wrong"

    def think(self, match: GameState) -> bool:
        """Search for one slice. True when the move is chosen."""
        search = self._search
        if search is None:
            self._search = compact.search(match.game, match.strength, random.getrandbits(24))
            self._search.read, self._waited = drive.strategy, 0
            return False
        start = ticks_ms()
        done = search.step()
        self._waited += ticks_diff(ticks_ms(), start)
        self.unread |= search.unread
        if done or (self._waited >= THINKING_MS and search.sound and not search.counted):
            self._choose(match, search.move)
        return self.ask is None

    def _choose(self, match: GameState, move: int) -> None:
        match.asked = move
        self.forget()
