import argparse
import itertools

from fourfold_games.quest import LEVELS, LINE_SETS
from tools.quest_proofs.attempt import attempt
from tools.quest_proofs.certify import OPENINGS, certify


def main() -> None:
    parser = argparse.ArgumentParser(description="Prove wins of Quest from the empty board.")
    parser.add_argument("job", choices=("certify", "attempt"), help="the known wins, or the rest")
    parser.add_argument("--level", choices=LEVELS, nargs="+", default=LEVELS)
    parser.add_argument("--lines", choices=LINE_SETS, nargs="+", default=LINE_SETS)
    parser.add_argument("--millions", type=int, default=300, help="of nodes, for each first move")
    parser.add_argument("--opening", nargs="+", default=[], help="only these, such as 1b3/A+")
    parser.add_argument("--cores", type=int, help="how many to use (default: all)")
    args = parser.parse_args()
    for level, lines in itertools.product(args.level, args.lines):
        known = level == "advanced" and lines in OPENINGS
        if args.job == "certify" and known:
            print(certify(lines, args.cores), flush=True)
        elif args.job == "attempt" and not known:
            nodes = args.millions * 10**6
            print(attempt(level, lines, nodes, args.opening, args.cores), flush=True)


if __name__ == "__main__":
    main()
