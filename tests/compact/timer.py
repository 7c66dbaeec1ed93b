"""Runs on MicroPython: times each slice of the compact engines, with the heap locked in the search.

Reads `[game, options, moves, strength]` lines, and prints one JSON object for each.
"""

import argparse
import gc
import json
import sys
import time
from array import array

import micropython

parser = argparse.ArgumentParser()
parser.add_argument("folder", help="the one with fourfold_games")
parser.add_argument("runs", type=int)
parser.add_argument("most", type=int, help="slices in a run")
parser.add_argument("--stored", action="store_true", help="follow a stored strategy")
args = parser.parse_args()
sys.path.insert(0, args.folder)

from fourfold_board import drive  # noqa: E402
from fourfold_games import compact  # noqa: E402
from fourfold_games.catalog import new_game  # noqa: E402
from fourfold_games.game import Game  # noqa: E402

RUNS, MOST = args.runs, args.most


def measure(game: Game, strength: str, seed: int) -> "dict[str, object]":
    """A search repeats exactly, so each slice's quickest run is the one least disturbed."""
    clock, quickest = time.ticks_us, array("i", bytes(4 * (MOST + 1)))
    for run in range(RUNS):
        search = None
        gc.collect()
        before = gc.mem_alloc()
        start = clock()
        search = compact.search(game, strength, seed)
        search.read = drive.strategy if args.stored else None
        took = clock() - start
        count = sound = locked = 0
        done = False
        while True:
            quickest[count] = min(took, quickest[count]) if run else took
            count += 1
            if done or count > MOST:
                break
            sound += not search.sound
            looping = search.looping
            if looping:
                micropython.heap_lock()
            start = clock()
            done = search.step()
            took = clock() - start
            if looping:
                micropython.heap_unlock()
                locked += 1
    gc.collect()
    heap = gc.mem_alloc() - before
    return {
        "move": search.move,
        "done": done,
        "sound": sound,
        "locked": locked,
        "heap": heap,
        "us": list(quickest[:count]),
    }


for seed, line in enumerate(sys.stdin):
    name, options, moves, strength = json.loads(line)
    game = new_game(name, **options)
    for move in moves:
        game.play(move)
    compact.search(game, strength, 0)  # loads the engine, which is not part of a search
    print(json.dumps(measure(game, strength, seed)))
