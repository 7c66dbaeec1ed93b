"""`fourfold match`: two strengths or bots play a series of games, with the seats alternating."""

import argparse
import json
from contextlib import ExitStack, closing
from pathlib import Path
from random import Random
from typing import TextIO

from fourfold.characters import printable
from fourfold.cli.appending import appending
from fourfold.cli.options import add_bot_seconds
from fourfold.cli.positions import add_game_arguments, starting_game
from fourfold.cli.signals import ending_as_at_ctrl_c
from fourfold.cli.waiting import progress, waited_for
from fourfold.engines.available import strength_named
from fourfold.engines.bot import Bot, tell_apart
from fourfold.engines.budget import Budget
from fourfold.engines.series import Score, Side, play_out
from fourfold.engines.thinker import NODES
from fourfold.engines.waiting import interruptible
from fourfold.errors import FourfoldError
from fourfold.records.record import from_game
from fourfold.records.writer import record_text
from fourfold_games.game import Game

_MOST_GAMES = 1_000_000


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("one", metavar="ONE", help="a strength, or a bot such as bot.py:choose")
    parser.add_argument("other", metavar="OTHER", help="the same; it starts the even games")
    add_game_arguments(parser)
    parser.add_argument("--games", type=int, default=100, metavar="N", help="default: 100")
    parser.add_argument("--seed", type=int, default=0, metavar="N", help="the same plays the same")
    add_bot_seconds(parser)
    parser.add_argument("--out", type=Path, metavar="FILE", help="add the records to this file")
    parser.add_argument("--json", action="store_true", help="end with the score as JSON")


def run(args: argparse.Namespace) -> int:
    start = starting_game(args)
    if len(start.seats) != 2:
        raise FourfoldError(f"a match needs a game for two, and {start.name} is not one")
    if not 0 < args.games <= _MOST_GAMES:
        raise FourfoldError(f"--games must be from 1 to {_MOST_GAMES:,}")
    texts = args.one, args.other
    bots = [None if text.isalnum() else Bot(text, args.bot_seconds) for text in texts]
    tell_apart([bot for bot in bots if bot])
    with ending_as_at_ctrl_c(), ExitStack() as stack:
        one, other = (
            _seated(bot, stack) if bot else _engine(text, start)
            for text, bot in zip(texts, bots, strict=True)
        )
        out = stack.enter_context(appending(args.out)) if args.out else None
        score = Score()
        try:
            _play(start, (one, other), args, score, out)
        finally:  # a match that was cut short still has its score
            print(_told(one, other, score, args), flush=True)
    return 0


def _seated(bot: Bot, stack: ExitStack) -> Side:
    stack.enter_context(closing(bot)).load()
    return Side(bot.name, bot.choose)


def _engine(text: str, game: Game) -> Side:
    try:
        strength = strength_named(text)
    except FourfoldError as error:
        raise FourfoldError(f"{text}: {error}; or name a bot, like bot.py:choose") from None
    engine, nodes = waited_for(game.name), NODES[game.name]["choose"]

    def choose(game: Game, seed: int) -> int:
        # A count of nodes and not a time, so that a seed repeats on any computer.
        return int(
            interruptible(lambda b: engine.choose(game, strength, b, seed), Budget(None, nodes))
        )

    return Side(strength, choose)


def _play(
    start: Game,
    sides: tuple[Side, Side],
    args: argparse.Namespace,
    score: Score,
    out: TextIO | None,
) -> None:
    with progress(range(args.games), args.games, "games") as rounds:
        for index in rounds:
            game, seated = start.copy(), sides[::-1] if index % 2 else sides
            try:
                play_out(game, seated, Random(f"{args.seed} {index}"))
            finally:
                if out and game.moves:
                    tags = {"Player1": seated[0].name, "Player2": seated[1].name}
                    tags |= {"Round": str(index + 1), "Seed": str(args.seed)}
                    print(record_text(from_game(game, tags)), end="", file=out, flush=True)
            score.add(game, 1 + index % 2)
            rounds.set_postfix(_counts(score), refresh=False)


def _counts(score: Score) -> dict[str, int]:
    return {key: getattr(score, key) for key in ("wins", "draws", "losses", "different")}


def _told(one: Side, other: Side, score: Score, args: argparse.Namespace) -> str:
    if args.json:
        return json.dumps(_counts(score))
    low, high = score.interval()
    lines = [
        f"{one.name} against {other.name}, {score.games} of {args.games} games: "
        f"{score.wins} won, {score.draws} drawn, {score.losses} lost.",
        f"That is {score.share:.1%} of the points (95% interval: {low:.1%} to {high:.1%}).",
    ]
    if score.repeats:
        lines.append(
            f"Only {score.different} of the games differ, so the interval is for {score.different}."
        )
    return printable("\n".join(lines if score.games else lines[:1]))
