"""The tags by which an export carries the standings: whose each game is, and who plays here."""

import csv
import io
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from fourfold.library.entries import Entry
from fourfold.records.draft import LONGEST_VALUE
from fourfold.records.record import Record

# Other programs' tags are kept as they are, so ours bear the project's name.
_SEATS, _PEOPLE = ("FourfoldPerson1", "FourfoldPerson2"), "FourfoldPeople"
_MOST_PEOPLE = LONGEST_VALUE // 83  # a name of 40 quotation marks takes so many characters


class Credits(NamedTuple):
    seated: tuple[str | None, ...]  # for each seat, the person for whom the game counts
    people: list[str]  # of the library that it came from, its usual two first


def credited(entry: Entry, people: Sequence[str] = ()) -> Record:
    tags = {tag: person.name for tag, person in zip(_SEATS, entry.people, strict=True) if person}
    if people:
        line = io.StringIO()
        csv.writer(line, lineterminator="").writerow(people[:_MOST_PEOPLE])
        tags[_PEOPLE] = line.getvalue()
    return entry.record.retagged(tags)


def uncredited(record: Record) -> tuple[Record, Credits]:
    """The game as it was before its export, and what that added."""
    tags = dict(record.tags)
    seated = tuple(tags.pop(tag, None) for tag in _SEATS)
    people = next(csv.reader([tags.pop(_PEOPLE, "")]), [])
    return replace(record, tags=tags), Credits(seated, people)
