"""Rows of users' text as columns in a terminal."""

from collections.abc import Iterable, Sequence

from tabulate import tabulate

from fourfold.characters import printable

_WIDEST = 40


def table(rows: Iterable[Sequence[object]]) -> str:
    """Columns that line up, whatever the script. None is shown as nothing."""
    cells = [[_cell(value) for value in row] for row in rows]
    return tabulate(cells, tablefmt="plain", disable_numparse=True)  # a name may be 007


def _cell(value: object) -> str:
    text = "" if value is None else printable(str(value))
    return text if len(text) <= 2 * _WIDEST else text[:_WIDEST] + "..."
