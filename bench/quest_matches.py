"""Plays the Quest engines against one another, through all nine sets of rules and both colors."""

import argparse
import itertools
import random
import time
from collections import Counter
from collections.abc import Callable

from fourfold.engines import quest
from fourfold.engines.budget import Budget
from fourfold.engines.quest.position import Position
from fourfold_games import compact
from fourfold_games.game import WINS
from fourfold_games.quest import LEVELS, LINE_SETS, Quest

Player = Callable[[Quest, int], int]

NODES = 25_000_000  # about one second on the processor named in docs/reference/engines-quest.md
BOARD_MS = 2000


def host(strength: str, nodes: int) -> Player:
    return lambda game, seed: quest.choose(game, strength, Budget(nodes=nodes), seed)


def board(strength: str) -> Player:
    def choose(game: Quest, seed: int) -> int:
        search = compact.search(game, strength, seed)
        for _ in range(BOARD_MS // compact.SLICE_MS):
            if search.step():
                break
        return search.move

    return choose


def two_turns(game: Quest, seed: int) -> int:
    """Looks at every move and every reply. Among equals it follows the host engine's score."""
    position = Position(game, Budget(), entries=1)
    best = [
        move for move in position.safe if position.guess[move] == position.guess[position.safe[0]]
    ]
    moves = position.wins or best or position.draws or position.exposes or position.hands
    return random.Random(seed * 64 + position.played).choice(moves)


def player(name: str, nodes: int) -> Player:
    place, _, strength = name.partition("-")
    return {"host": host(strength, nodes), "board": board(strength), "two": two_turns}[place]


def play(game: Quest, players: tuple[Player, Player], seed: int) -> str:
    while not game.over:
        game.play(players[len(game.moves) % 2](game, seed))
    return game.result


def match(first: str, second: str, games: int, nodes: int, seed: int = 0) -> None:
    one, other = player(first, nodes), player(second, nodes)
    rules = itertools.cycle(itertools.product(LINE_SETS, LEVELS, range(2)))
    tally: Counter[str] = Counter()
    dropped: Counter[str] = Counter()
    start, turns = time.process_time(), 0
    for number, (lines, level, seat) in zip(range(seed, seed + games), rules, strict=False):
        game = Quest(level, lines)
        result = play(game, (other, one) if seat else (one, other), number)
        outcome = "won" if result == WINS[seat] else "lost" if result in WINS else "drew"
        tally[outcome] += 1
        turns += len(game.moves)
        if outcome != "won":
            dropped[f"{outcome} {level}/{lines} as {('black', 'red')[seat]}"] += 1
    print(
        f"{first} against {second}: {(tally['won'] + tally['drew'] / 2) / games:.1%} "
        f"(won {tally['won']}, drew {tally['drew']}, lost {tally['lost']}; "
        f"{turns / games:.0f} turns a game, {time.process_time() - start:.0f} s of CPU)",
        flush=True,
    )
    if first == "host-expert":
        for what, times in sorted(dropped.items()):
            print(f"  {what}: {times}")


def main() -> None:
    names = ["two-turns"] + [
        f"{place}-{strength}"
        for place in ("host", "board")
        for strength in ("beginner", "medium", "expert")
    ]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("first", choices=names, nargs="?", default="host-expert")
    parser.add_argument("second", choices=names, nargs="?", default="board-expert")
    parser.add_argument("--games", type=int, default=6)
    parser.add_argument("--nodes", type=int, default=NODES, help="the host's budget for a move")
    parser.add_argument("--seed", type=int, default=0, help="of the first game")
    args = parser.parse_args()
    quest.prepare()
    match(args.first, args.second, args.games, args.nodes, args.seed)


if __name__ == "__main__":
    main()
