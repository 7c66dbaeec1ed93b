"""Rows of users' text as columns in a terminal."""

import unicodedata
from collections.abc import Iterable, Sequence

from fourfold.errors import printable

_WIDEST = 40


def table(rows: Iterable[Sequence[object]]) -> str:
    """Columns that line up, whatever the script. None is shown as nothing."""
    cells = [[_cell(value) for value in row] for row in rows]
    widths = [max(map(_width, column)) for column in zip(*cells, strict=True)]
    return "\n".join(
        "  ".join(
            cell + " " * (width - _width(cell)) for cell, width in zip(row, widths, strict=True)
        ).rstrip()
        for row in cells
    )


def _cell(value: object) -> str:
    text = "" if value is None else printable(str(value))
    return text if len(text) <= 2 * _WIDEST else text[:_WIDEST] + "..."


def _width(text: str) -> int:
    return sum(
        2 if unicodedata.east_asian_width(character) in "WF" else 1
        for character in text
        if unicodedata.category(character) not in ("Mn", "Me", "Cf")
    )
