"""Plays each strength against the one below, and against two models of a person."""

import argparse
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from random import Random

from fourfold.engines.available import engine_for, strength_named
from fourfold.engines.budget import Budget
from fourfold.engines.series import Score, Side, play_out
from fourfold.engines.thinker import NODES
from fourfold_games import compact
from fourfold_games.any4 import Any4
from fourfold_games.catalog import new_game
from fourfold_games.compact.slices import WINS
from fourfold_games.game import Game

RULES = (("any4", "medium"), ("any4", "expert"), ("quest", "basic"), ("quest", "advanced"))
PAIRS = (("taker", "1"), *((str(n + 1), str(n)) for n in range(1, 8)), ("careful", "medium"))
SLOW = 5  # a match with strength 7 or 8 has so many times fewer games


def taker(game: Game, seed: int) -> int:
    """Takes a win, and otherwise moves at random."""
    search = compact.search(game, "medium", seed)
    while not (search.step() or search.sound):
        pass
    return search.move if search.outlook == WINS else Random(seed).choice(game.legal())


def careful(game: Game, seed: int) -> int:
    """Takes a win, and leaves none in one if it can. It plans nothing."""
    if isinstance(game, Any4):
        safe = [move for move in game.legal() if move not in game.risky()]
        return Random(seed).choice(safe) if game.offered is None and safe else taker(game, seed)
    search = compact.search(game, "medium", seed)
    while not (search.step() or search.sound):
        pass
    return search.move


MODELS: dict[str, Callable[[Game, int], int]] = {"taker": taker, "careful": careful}


def side(name: str, game_name: str) -> Side:
    if name in MODELS:
        return Side(name, MODELS[name])
    engine, nodes = engine_for(game_name), NODES[game_name]["choose"]
    strength = strength_named(name)
    return Side(name, lambda game, seed: engine.choose(game, strength, Budget(None, nodes), seed))


def match(rules: tuple[str, str], pair: tuple[str, str], games: int, seed: int = 1) -> Score:
    """Between strengths, the same games as `fourfold match` plays with this seed."""
    one, other = (side(name, rules[0]) for name in pair)
    score = Score()
    for index in range(games):
        game = new_game(rules[0], level=rules[1])
        play_out(game, (other, one) if index % 2 else (one, other), Random(f"{seed} {index}"))
        score.add(game, 1 + index % 2)
    return score


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=500)
    games = parser.parse_args().games
    print("| share of the points |", " | ".join(" ".join(rules) for rules in RULES), "|")
    with ProcessPoolExecutor() as pool:
        for pair in PAIRS:
            count = games // SLOW if pair[0] in ("7", "8") else games
            scores = pool.map(match, RULES, [pair] * len(RULES), [count] * len(RULES))
            shares = " | ".join(f"{score.share:.0%}" for score in scores)
            print(f"| {' against '.join(pair)} | {shares} |", flush=True)


if __name__ == "__main__":
    main()
