"""The command line's parser. Only the chosen command's module is imported, to start fast."""

import argparse
from collections.abc import Mapping, Sequence
from importlib import import_module
from importlib.metadata import version
from pathlib import Path

from fourfold.files import usual_folder


def parser_for(words: Sequence[str], summaries: Mapping[str, str]) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="fourfold", description="Any4, Quest and solo cards.")
    parser.add_argument("--version", action="version", version=f"fourfold {version('fourfold')}")
    _accept_data(parser, usual_folder())
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    # The first command named, but for one that is the folder of a leading `--data`.
    named = (w for before, w in zip(["", *words], words, strict=False) if before != "--data")
    chosen = next((word for word in named if word in summaries), None)
    for name, summary in summaries.items():
        command = commands.add_parser(name, help=summary, description=summary.capitalize() + ".")
        if name == chosen:
            module = import_module(f"fourfold.cli.commands.{name}")
            module.add_arguments(command)
            command.set_defaults(run=module.run)
            _accept_data(command, argparse.SUPPRESS)
    return parser


def _accept_data(parser: argparse.ArgumentParser, default: object) -> None:
    """Give `--data` to a parser and all below it, so that it may stand anywhere on the line."""
    parser.add_argument(
        "--data", type=Path, metavar="DIR", default=default, help="where games are kept"
    )
    for action in parser._actions:
        if isinstance(action, argparse._SubParsersAction):
            for below in set(action.choices.values()):
                _accept_data(below, argparse.SUPPRESS)
