"""`fourfold best`: the move of the host's engine, or of the board's own."""

import argparse
import time
from functools import partial

from fourfold.cli.options import seconds
from fourfold.cli.positions import Answer, add_position_arguments, answer_each, refuse_if_over
from fourfold.cli.waiting import waited_for
from fourfold.engines.available import strength_named
from fourfold.engines.budget import Budget
from fourfold.engines.waiting import interruptible
from fourfold_board import drive
from fourfold_games import compact
from fourfold_games.cards import Cards
from fourfold_games.game import Game

_DEFAULT_SECONDS = {"host": 1.0, "device": 2.0}
_THINKING_SHARE = 0.95  # an engine needs a moment to wind up


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_position_arguments(parser)
    parser.add_argument(
        "--engine",
        type=str.lower,
        choices=tuple(_DEFAULT_SECONDS),
        default="host",
        help="device is the board's compact engine",
    )
    parser.add_argument(
        "--seconds",
        type=seconds,
        metavar="S",
        help="the time to think: 1 on the host, or 2 estimated Pico 2 seconds on the device",
    )
    parser.add_argument(
        "--strength",
        default="expert",
        help="1 to 8, beginner (2), medium (5) or expert (8, the default)",
    )
    parser.add_argument("--seed", type=int, default=0, help="picks among equal moves")


def run(args: argparse.Namespace) -> int:
    strength = strength_named(args.strength)
    return answer_each(
        args, partial(_answer, args, strength), lambda _, answer: str(answer["move"])
    )


def _answer(args: argparse.Namespace, strength: str, game: Game) -> Answer:
    refuse_if_over(game)
    allowed = args.seconds or _DEFAULT_SECONDS[args.engine]
    if isinstance(game, Cards):
        move, used = game.good_moves()[0], 0.0
    else:
        think = _on_host if args.engine == "host" else _on_device
        move, used = think(game, strength, allowed, args.seed)
    return {"move": game.token(move), "seconds": round(used, 6)}


def _on_host(game: Game, strength: str, allowed: float, seed: int) -> tuple[int, float]:
    engine = waited_for(game.name)
    started = time.perf_counter()
    move = interruptible(
        lambda budget: engine.choose(game, strength, budget, seed),
        Budget(allowed * _THINKING_SHARE),
    )
    return move, time.perf_counter() - started


def _on_device(game: Game, strength: str, allowed: float, seed: int) -> tuple[int, float]:
    """Counts slices, not this computer's time. A move that is not yet sound is never given."""
    search, used, done = compact.search(game, strength, seed), 0.0, False
    if allowed >= _DEFAULT_SECONDS["device"]:  # a strategy's move cannot be hurried
        search.read = drive.strategy
    while not done and (
        used + compact.SLICE_MS <= allowed * 1000 or search.counted or not search.sound
    ):
        done = search.step()
        used += compact.SLICE_MS
    return search.move, used / 1000
