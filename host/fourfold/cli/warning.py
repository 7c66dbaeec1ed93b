"""A line for the person at the terminal, apart from a command's answer."""

import sys

from fourfold.characters import printable


def warn(text: str) -> None:
    print(f"fourfold: {printable(text)}", file=sys.stderr, flush=True)
