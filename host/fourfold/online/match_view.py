"""A match as the server tells it. The server is a stranger's, so the rules check its word."""

import re
from dataclasses import dataclass, fields
from datetime import date
from typing import Any

from fourfold.errors import FourfoldError
from fourfold.names import checked_name
from fourfold.records import Record
from fourfold.records.record import from_game
from fourfold.server.limits import NAME_LENGTH
from fourfold.server.match import OFFERED
from fourfold_games.catalog import new_game
from fourfold_games.game import UNFINISHED, WINS, Game


def is_name(name: object) -> bool:
    """Whether a server's word is safe to show. Its older names need only be printable."""
    if not isinstance(name, str) or not 0 < len(name) <= NAME_LENGTH:
        return False
    try:
        return name.isprintable() or checked_name(name) == name
    except FourfoldError:
        return False


@dataclass(frozen=True)
class MatchView:
    id: str
    revision: int
    game: str
    options: dict[str, str]
    status: str
    seat: int
    players: list[str | None]
    code: str | None
    date: str | None
    moves: str
    to_act: int | None
    result: str
    termination: str | None
    rematch_offered: bool

    @classmethod
    def read(cls, view: Any) -> "MatchView":
        """The match that this JSON describes, or a ValueError."""
        try:
            match = cls(**{field.name: view[field.name] for field in fields(cls)})
            if match._sound():
                return match
        except (KeyError, TypeError, AttributeError) as error:
            raise ValueError("it is not a match") from error
        raise ValueError("the match contradicts itself")

    @property
    def tokens(self) -> list[str]:
        return self.moves.split()

    @property
    def opponent(self) -> str | None:
        return self.players[2 - self.seat]

    @property
    def unfinished(self) -> bool:
        return self.status in ("waiting", "playing")

    @property
    def seats(self) -> list[str]:
        return ["human" if seat == self.seat else "remote" for seat in (1, 2)]

    def start(self) -> Game:
        return new_game(self.game, **self.options)

    def mine(self, index: int) -> bool:
        """Whether the move with this index is ours to make."""
        return self.start().player_of(index) == self.seat

    def leads_by_our_moves_to(self, tokens: list[str]) -> bool:
        """Whether `tokens` are this match's moves and then one or more of ours."""
        made = len(self.tokens)
        ours = all(self.mine(index) for index in range(made, len(tokens)))
        return len(tokens) > made and tokens[:made] == self.tokens and ours

    def record(self) -> Record:
        """A finished match's record. It holds only the server's words, so both sides agree."""
        tags = {f"Player{seat}": name or "" for seat, name in enumerate(self.players, 1)}
        tags |= {"Date": self.date or "", "Result": self.result, "Online": "yes", "Id": self.id}
        return from_game(self._played(), tags | {"Termination": self.termination or ""})

    def _played(self) -> Game:
        game = self.start()
        game.play_tokens(self.tokens)
        return game

    def _sound(self) -> bool:
        game = self._played()
        given_up = self.termination is not None and not game.over and self.result in WINS
        begun = self.status in ("playing", "over")
        return bool(
            re.fullmatch(r"[0-9a-f]{16}", self.id)
            and type(self.revision) is int
            and 0 < self.revision < 10**18
            and self.game in OFFERED
            and self.options == game.options()
            and self.moves == game.text()
            and self.status in ("waiting", "playing", "over", "cancelled")
            and (self.status == "over") == (self.result != UNFINISHED)
            and (given_up or (self.result == game.result and self.termination is None))
            and self.to_act == (game.to_act if self.status == "playing" else None)
            and type(self.seat) is int
            and self.seat in (1, 2)
            and isinstance(self.players, list)
            and len(self.players) == 2
            and all(is_name(name) or (name is None and not begun) for name in self.players)
            and (
                not begun if self.date is None else str(date.fromisoformat(self.date)) == self.date
            )
            and (self.code is None or re.fullmatch(r"[0-9A-Z]{4,16}", self.code))
            and (self.termination is None or re.fullmatch(r"[a-z]{1,16}", self.termination))
            and isinstance(self.rematch_offered, bool)
        )
