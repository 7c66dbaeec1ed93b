"""Reads and writes the library's games, each with its people and its comments."""

import json
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from fourfold.library.database import Database
from fourfold.library.entries import Entry, Person
from fourfold.records.record import Record

_COLUMNS = (
    "number, identity, source, final, tags, moves,"
    " person1, (SELECT name FROM people WHERE key = person1),"
    " person2, (SELECT name FROM people WHERE key = person2)"
)


class Store:
    def __init__(self, database: Database) -> None:
        self._database = database

    def find(self, column: str, value: object) -> Entry | None:
        return next(iter(self.where(f"{column} = ?", [value])), None)

    def where(self, condition: str, values: Sequence[object] = ()) -> list[Entry]:
        rows = self._database.rows(f"SELECT {_COLUMNS} FROM games WHERE {condition}", values)
        try:
            return [self._entry(row) for row in rows]
        except (ValueError, TypeError):
            raise self._database.damaged() from None

    def put(self, entry: Entry) -> Entry:
        """Write all but its comments. An entry numbered 0 is new, and is given a number."""
        columns = entry.columns()
        names, marks = ", ".join(columns), ", ".join("?" * len(columns))
        if entry.number:
            query = f"UPDATE games SET ({names}) = ({marks}) WHERE number = ?"
            self._database.rows(query, [*columns.values(), entry.number])
            return entry
        self._database.rows(f"INSERT INTO games ({names}) VALUES ({marks})", [*columns.values()])
        return replace(entry, number=self._database.rows("SELECT last_insert_rowid()")[0][0])

    def add_comments(self, kept: Entry, record: Record) -> None:
        """Add those of a record that the kept game lacks, wherever the two have the same moves."""
        known, ours, theirs = (
            set(kept.record.comments),
            kept.record.moves.split(),
            record.moves.split(),
        )
        for moves, text in record.comments:
            if (moves, text) not in known and ours[:moves] == theirs[:moves]:
                query = "INSERT INTO comments VALUES (?, ?, ?)"
                self._database.rows(query, [kept.number, moves, text])

    def _entry(self, row: tuple[Any, ...]) -> Entry:
        number, identity, source, final, tags, moves, *seated = row
        query = "SELECT moves, text FROM comments WHERE number = ? ORDER BY moves, rowid"
        comments = tuple(self._database.rows(query, [number]))
        first, second = (Person(*pair) if pair[0] else None for pair in (seated[:2], seated[2:]))
        record = Record(json.loads(tags), moves, comments=comments)
        return Entry(number, record, source, bool(final), (first, second), identity)
