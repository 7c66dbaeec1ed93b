"""`python -m kit.study FOLDER`: run the field study, and fail if the firmware disagrees with it."""

import argparse
import sys
from pathlib import Path

from kit.study import forces, margins, plots, tables, trials

BOARDS = 180  # with 560 placements on each, just over 100,000


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--boards", type=int, default=BOARDS)
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    if args.boards < 1:
        parser.error("--boards must be at least 1")
    args.folder.mkdir(parents=True, exist_ok=True)

    done, pushes = trials.run(args.boards, args.seed), forces.pushes()
    measured = margins.measure(done)
    results = tables.results(done, measured, pushes)
    (args.folder / "results.md").write_text(results, encoding="utf-8")
    plots.save(done, args.folder)
    print(results)
    if faults := [
        *margins.disagreements(),
        *margins.faults(measured),
        *margins.pushed_about(pushes),
    ]:
        sys.exit("The field study fails:\n  " + "\n  ".join(faults))


if __name__ == "__main__":
    main()
