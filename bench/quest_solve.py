"""Proves by full-width search that neither side of Quest has a quick win from the empty board."""

import argparse
import itertools

from fourfold.engines import quest
from fourfold.engines.budget import Budget
from fourfold.engines.quest.play import stage
from fourfold.engines.quest.position import Position
from fourfold_games.quest import LEVELS, LINE_SETS, Quest
from tools.quest_proofs.attempt import first_moves

ENTRIES = 1 << 21  # 64 MB
NODES = 600_000_000


def holds_out(game: Quest, attacker: str, nodes: int) -> str:
    """Deepen a full-width search until the nodes run out."""
    position, proved = Position(game, Budget(nodes=nodes), ENTRIES), 0
    moves = first_moves(game, position)
    with stage(position, 1):
        for turns in range(3, position.turns_left + 1):
            if attacker == "black":
                wins = any(position.forces_win(move, turns) for move in moves)
            else:
                wins = all(position.allows_win(move, turns) for move in moves)
            if wins:
                return f"{attacker} wins in {turns} turns"
            proved = turns
    return f"{attacker} cannot force a win within {proved} turns"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--level", choices=LEVELS, nargs="+", default=LEVELS)
    parser.add_argument("--lines", choices=LINE_SETS, nargs="+", default=LINE_SETS)
    parser.add_argument("--nodes", type=int, default=NODES, help="for each question")
    args = parser.parse_args()
    quest.prepare()
    for rules in itertools.product(args.level, args.lines):
        found = [holds_out(Quest(*rules), side, args.nodes) for side in ("black", "red")]
        print(*rules, "-", "; ".join(found), flush=True)


if __name__ == "__main__":
    main()
