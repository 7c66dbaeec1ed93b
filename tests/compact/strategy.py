"""Plays the board's strength 8 with its stored strategy."""

import random

from fourfold_board import drive
from fourfold_games import compact
from fourfold_games.any4 import Any4


def searched(game, seed, read=drive.strategy, start=compact.search):
    """The finished search, and its count of slices."""
    search, slices = start(game, "expert", seed), 1
    search.read = read
    while not search.step():
        slices += 1
    return search, slices


def safe_move(game, dice):
    if game.offered is None:
        return dice.choice(
            [move for move in game.legal() if move not in game.risky()] or game.legal()
        )
    return dice.choice(game.legal())


def boards_turns(level, seat, seed, person=safe_move):
    """Plays a game, and gives the position before each move of the board's, and the last one."""
    game, dice, asked = Any4(level), random.Random(seed), []
    while not game.over:
        if game.to_act == seat:
            asked.append(game.copy())
            game.play(searched(game, dice.getrandbits(24))[0].move)
        else:
            game.play(person(game, dice))
    return asked, game
