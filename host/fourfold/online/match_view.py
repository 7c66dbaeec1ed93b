"""A match as the server tells it. The server is a stranger's, so the rules check its word."""

import datetime
from typing import Annotated, Literal

from msgspec import Meta, Struct

from fourfold.errors import FourfoldError
from fourfold.names import checked_name
from fourfold.records import Record
from fourfold.records.record import from_game
from fourfold.server.limits import NAME_LENGTH
from fourfold.server.match import OFFERED
from fourfold_games.catalog import new_game
from fourfold_games.game import UNFINISHED, WINS, Game


def is_name(name: str) -> bool:
    """Whether a server's word is safe to show. Its older names need only be printable."""
    if not 0 < len(name) <= NAME_LENGTH:
        return False
    try:
        return name.isprintable() or checked_name(name) == name
    except FourfoldError:
        return False


def _matching(pattern: str) -> Meta:
    return Meta(pattern=rf"\A{pattern}\Z")


class MatchView(Struct, frozen=True):
    id: Annotated[str, _matching("[0-9a-f]{16}")]
    revision: Annotated[int, Meta(gt=0, lt=10**18)]
    game: str
    options: dict[str, str]
    status: Literal["waiting", "playing", "over", "cancelled"]
    seat: Literal[1, 2]
    players: tuple[str | None, str | None]
    code: Annotated[str, _matching("[0-9A-Z]{4,16}")] | None
    date: datetime.date | None
    moves: str
    to_act: int | None
    result: str
    termination: Annotated[str, _matching("[a-z]{1,16}")] | None
    rematch_offered: bool

    def __post_init__(self) -> None:
        game = self._played()
        given_up = self.termination is not None and not game.over and self.result in WINS
        begun = self.status in ("playing", "over")
        if not (
            self.game in OFFERED
            and (self.options, self.moves) == (game.options(), game.text())
            and (self.status == "over") == (self.result != UNFINISHED)
            and (given_up or (self.result == game.result and self.termination is None))
            and self.to_act == (game.to_act if self.status == "playing" else None)
            and all(not begun if name is None else is_name(name) for name in self.players)
            and (self.date or not begun)
        ):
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
        tags |= {
            "Date": str(self.date or ""),
            "Result": self.result,
            "Online": "yes",
            "Id": self.id,
        }
        return from_game(self._played(), tags | {"Termination": self.termination or ""})

    def _played(self) -> Game:
        game = self.start()
        game.play_tokens(self.tokens)
        return game
