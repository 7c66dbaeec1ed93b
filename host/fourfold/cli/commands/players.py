"""`fourfold players`: add, list and rename the people who play here."""

import argparse
import json
from functools import partial

from fourfold.characters import printable
from fourfold.cli.options import add_action
from fourfold.cli.reading import library_as_it_is
from fourfold.cli.tables import table
from fourfold.library.library import Library


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = partial(add_action, parser.add_subparsers(required=True, metavar="ACTION"))
    adding = add("add", _add, "add people, who can then be chosen for a game")
    adding.add_argument("names", nargs="+", metavar="NAME")
    listing = add("list", _list, "list everyone who has a name")
    listing.add_argument("--json", action="store_true", help="one object a line")
    rename = add("rename", _rename, "give a person another name, or merge two")
    rename.add_argument("old", metavar="OLD")
    rename.add_argument("new", metavar="NEW")


def run(args: argparse.Namespace) -> int:
    with (library_as_it_is if args.action is _list else Library)(args.data) as library:
        for line in args.action(library, args):
            print(line)
    return 0


def _add(library: Library, args: argparse.Namespace) -> list[str]:
    lines = []
    with library.together():
        for name in args.names:
            known, person = library.players.find(name), library.players.add(name)
            lines.append(f"{person.name} is already here." if known else f"Added {person.name}.")
    return [printable(line) for line in lines]


def _list(library: Library, args: argparse.Namespace) -> list[str]:
    people = library.players.summaries()
    if args.json:
        return [json.dumps(person) for person in people]
    if not people:
        return ["Nobody has a name yet. Try: fourfold players add Ada Bo"]
    return [table([list(people[0]), *(list(person.values()) for person in people)])]


def _rename(library: Library, args: argparse.Namespace) -> list[str]:
    old = library.players.called(args.old).name
    games = library.players.rename(old, args.new)
    name = library.players.called(args.new).name
    return [printable(f"{old} is now {name}, in {games:,} game{'s' * (games != 1)}.")]
