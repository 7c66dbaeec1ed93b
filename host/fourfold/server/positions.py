"""Remembers the positions of running matches, so that a move need not replay the whole game."""

import json
from collections import OrderedDict
from collections.abc import Iterator
from contextlib import contextmanager

from fourfold_games.catalog import new_game
from fourfold_games.game import Game

REMEMBERED = 2000
_kept: OrderedDict[tuple[str, str, str], Game] = OrderedDict()


@contextmanager
def position(name: str, options: str, moves: str) -> Iterator[Game]:
    """The game after these moves. It may be played on, and is then remembered as it is left."""
    game = _kept.pop((name, options, moves), None)
    if game is None:
        game = new_game(name, **json.loads(options))
        game.play_tokens(moves.split())
    try:
        yield game
    finally:
        _kept[name, options, game.text()] = game
        if len(_kept) > REMEMBERED:
            _kept.popitem(last=False)
