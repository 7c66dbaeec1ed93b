"""Matches as a page draws them. No I/O."""

from functools import lru_cache
from typing import Any

from fourfold.page.scenes import NO_CHOICES, choices_in, positions, scene, tile_degrees
from fourfold.server.match import Match
from fourfold.server.positions import position
from fourfold_games.game import Game

Scene = dict[str, Any]


def _scene(game: Game) -> Scene:
    return scene(game) | {"tiles": tile_degrees(game), "wins": [text for text, _ in game.wins()]}


@lru_cache(maxsize=256)
def _last_scene(name: str, options: str, moves: str) -> Scene:
    with position(name, options, moves) as game:
        return _scene(game)


@lru_cache(maxsize=64)
def _scenes(name: str, options: str, moves: str) -> list[Scene]:
    with position(name, options, moves) as game:
        return [_scene(earlier) for earlier in positions(game)]


def table_of(match: Match, seat: int) -> dict[str, Any]:
    played = match.game, match.options, match.moves
    with position(*played) as game:
        choices = choices_in(game) if match.to_act == seat else NO_CHOICES
    return {"scene": _last_scene(*played), "choices": choices}


def scenes_of(match: Match, first: int) -> list[Scene]:
    """The scene after each count of moves, from `first` on."""
    played, count = (match.game, match.options, match.moves), len(match.moves.split())
    if first < count:
        return _scenes(*played)[first:]
    return [_last_scene(*played)] if first == count else []
