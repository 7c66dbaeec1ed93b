"""How much of its second Expert needs to prove a move, where that is hardest: as the book ends."""

import argparse
import random
import statistics
import time

from fourfold.engines import any4
from fourfold.engines.any4.decision import Decision
from fourfold.engines.any4.players import best_move
from fourfold.engines.budget import Budget
from fourfold_games.any4 import Any4

# From the placement of the fourth piece to the offer of the sixth.
MOVES_MADE = range(7, 11)


def quiet_game(level: str, moves: int, chance: random.Random) -> Any4:
    """A game of random moves, none of them a risky offer."""
    game = Any4(level)
    while len(game.moves) < moves:
        safe = [move for move in game.legal() if move not in game.risky()]
        if not safe:
            return quiet_game(level, moves, chance)
        game.play(chance.choice(safe))
    return game


def proof_cost(game: Any4, chance: random.Random) -> tuple[float, int]:
    """The CPU seconds and the nodes until a move is proved to be a best one."""
    budget, started = Budget(), time.process_time()
    best_move(Decision(game, budget), chance)
    return time.process_time() - started, budget.nodes


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure what Expert needs to prove a move.")
    parser.add_argument("--positions", type=int, default=100, help="for each count of moves")
    count = parser.parse_args().positions
    any4.prepare()
    chance = random.Random(0)
    for level in ("medium", "expert"):
        for moves in MOVES_MADE:
            costs = [proof_cost(quiet_game(level, moves, chance), chance) for _ in range(count)]
            seconds, nodes = zip(*costs, strict=True)
            print(
                f"{level} rules, after {moves} moves: median {statistics.median(seconds):.3f} s,"
                f" most {max(seconds):.3f} s of CPU, and at most {max(nodes):,} nodes",
                flush=True,
            )


if __name__ == "__main__":
    main()
