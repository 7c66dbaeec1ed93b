"""The flags of the commands that can seat a bot."""

import argparse

from fourfold.cli.thinking import seconds
from fourfold.engines.bot import SECONDS, Bot


def add_bot_seconds(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--bot-seconds",
        type=seconds,
        default=SECONDS,
        metavar="S",
        help=f"a bot that takes longer over a move has hung (default: {SECONDS:g})",
    )


def add_bot_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--bot", metavar="FILE:FUNCTION", help="seat a bot as the computer")
    add_bot_seconds(parser)


def loaded_bot(args: argparse.Namespace) -> Bot | None:
    """The bot that was asked for. It is loaded now, so that a fault in its file shows at once."""
    if not getattr(args, "bot", None):
        return None
    bot = Bot(args.bot, args.bot_seconds)
    bot.load()
    return bot
