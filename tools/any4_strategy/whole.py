"""Makes or proves the whole strategy, a part at a time."""

import argparse
from functools import cache, partial
from pathlib import Path

from fourfold_games.compact import any4_frame, any4_strategy
from tools.any4_book import LEVELS
from tools.any4_strategy import files, twin, walk
from tools.any4_strategy.walk import Tally, Walk
from tools.long_job import LongJob

_CODE = [Path(str(module.__file__)) for module in (twin, walk, any4_frame, any4_strategy)]


@cache
def walker(level: str, proving: bool) -> Walk:
    return Walk(level, files.lookup(level, files.path_of(level).read_bytes()) if proving else None)


def parts(walking: Walk, seat: int) -> list[bytes]:
    """The lines up to the board's third turn."""
    return [line for turns in walking.onward(walking.start(seat)) for line in walking.onward(turns)]


def _part(level: str, proving: bool, line: str) -> tuple[int, int, dict[str, str]]:
    walking = walker(level, proving)
    walking.tally = tally = Tally()
    walking.to_the_end(bytes.fromhex(line))
    return tally.replies, tally.searches_cut, {k.hex(): v.hex() for k, v in tally.stored.items()}


def _seat(level: str, seat: int, proving: bool, cores: int | None) -> dict[bytes, bytes]:
    name = f"{'proof' if proving else 'strategy'}-{level}-{seat}"
    job = LongJob(name, _CODE + [files.path_of(level)] * proving, cores)
    walking = walker(level, proving)
    walking.tally = tally = Tally()
    lines = [line.hex() for line in parts(walking, seat)]
    for replies, cut, stored in job.results(partial(_part, level, proving), lines):
        tally.replies += replies
        tally.searches_cut += cut
        tally.stored |= {bytes.fromhex(k): bytes.fromhex(v) for k, v in stored.items()}
    kept = "" if proving else f" {sum(map(len, tally.stored.values())) // 2:,} are stored;"
    print(
        f"{level}, player {seat}: none of {tally.replies:,} replies loses;{kept}"
        f" {tally.searches_cut:,} searches use all their slices; {job.seconds:.0f} s of CPU",
        flush=True,
    )
    return tally.stored


def main() -> None:
    parser = argparse.ArgumentParser(description="Make or prove the board's Any4 strategy.")
    parser.add_argument("job", choices=("make", "prove"))
    parser.add_argument("--level", choices=LEVELS, nargs="+", default=LEVELS, help="the rules")
    parser.add_argument("--cores", type=int, help="how many to use (default: all)")
    args = parser.parse_args()
    for level in args.level:
        second, first = (_seat(level, seat, args.job == "prove", args.cores) for seat in (2, 1))
        if args.job == "make":
            path = files.path_of(level)
            path.parent.mkdir(exist_ok=True)
            print(f"{path.name}: {path.write_bytes(files.dumps(level, second | first)):,} bytes")
