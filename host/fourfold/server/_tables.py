"""Matches as a page draws them. No I/O."""

from collections import OrderedDict
from functools import lru_cache
from typing import Any

from fourfold._showing.scenes import NO_CHOICES, choices_in, positions, scene, tile_degrees
from fourfold.server.match import Match
from fourfold_games.game import Game

_REMEMBERED = 2000  # matches

Scene = dict[str, Any]


def _scene(game: Game) -> Scene:
    return scene(game) | {"tiles": tile_degrees(game), "wins": [text for text, _ in game.wins()]}


@lru_cache(maxsize=64)
def _scenes(name: str, options: str, moves: str) -> list[Scene]:
    game = Match("", name, options)._start()
    game.play_tokens(moves.split())
    return [_scene(position) for position in positions(game)]


class Tables:
    """Keeps each match's position, so that a new move costs one move and not the whole game."""

    def __init__(self) -> None:
        self._latest: OrderedDict[str, tuple[str, Game, Scene]] = OrderedDict()

    def for_player(self, match: Match, seat: int) -> dict[str, Any]:
        game, now = self._now(match)
        return {"scene": now, "choices": choices_in(game) if match.to_act == seat else NO_CHOICES}

    def scenes(self, match: Match, first: int) -> list[Scene]:
        """The scene after each count of moves, from `first` on."""
        if first < len(match.moves.split()):
            return _scenes(match.game, match.options, match.moves)[first:]
        return [self._now(match)[1]] if first == len(match.moves.split()) else []

    def _now(self, match: Match) -> tuple[Game, Scene]:
        known = self._latest.pop(match.id, None)
        if known is None or known[0] != match.moves:
            game = known[1] if known else match._start()
            game.play_tokens(match.moves.split()[len(game.moves) :])
            known = match.moves, game, _scene(game)
        self._latest[match.id] = known
        if len(self._latest) > _REMEMBERED:
            self._latest.popitem(last=False)
        return known[1:]
