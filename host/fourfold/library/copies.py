"""Which of two copies of a game stands: the one that is kept, or one that has just come."""

from fourfold.library.entries import IMPORTED, PLAYED, Entry
from fourfold.records.record import Record
from fourfold_games.game import UNFINISHED


def same_play(record: Record, other: Record) -> bool:
    """Whether the moves of one begin with the other's."""
    shorter, longer = sorted((record.moves, other.moves), key=len)
    return record.options() == other.options() and longer.startswith(shorter)


def replaces(record: Record, final: bool, seat: int | None, old: Entry) -> bool:
    """Whether a copy of a game played here is newer than the one that is kept."""
    if old.source == IMPORTED:
        return bool(record.moves) and (final or old.record.result == UNFINISHED)
    if old.final:
        # A board can hand over a game as left, and a match can then be opened again and go on.
        reopened = bool(final and seat and record.result != UNFINISHED)
        changes = (goes_on, _corrects, _goes_otherwise)
        return reopened or any(change(record, old.record) for change in changes)
    return True


def _corrects(record: Record, earlier: Record) -> bool:
    """Whether the move that ended a game has been taken back, as Correct the last move does."""
    changed = record.moves != earlier.moves or not earlier.assisted
    return record.assisted and changed and earlier.result != UNFINISHED and not earlier.online


def goes_on(record: Record, earlier: Record) -> bool:
    """Whether `record` carries an unfinished game further."""
    return (
        earlier.result == UNFINISHED
        and record.options() == earlier.options()
        and record.moves.startswith(earlier.moves)
        and (record.moves != earlier.moves or record.result != UNFINISHED)
    )


def _goes_otherwise(record: Record, earlier: Record) -> bool:
    """Whether a game that was left has been resumed, and taken another way after an Undo."""
    left = earlier.result == UNFINISHED and not earlier.online
    elsewhere = record.result != UNFINISHED or not earlier.moves.startswith(record.moves)
    return left and elsewhere and record.options() == earlier.options()


def with_notes_of(old: Entry, record: Record) -> Record:
    """A game's new copy, with what the library knows of it and a board does not."""
    tags = old.record.tags
    if old.record.assisted and old.source == PLAYED:
        record = record.retagged({"Assisted": "yes"})
    if not record.online and "Date" in tags:
        record = record.retagged({"Date": tags["Date"]})
    if "Bot" in tags and "Bot" not in record.tags:
        record = record.with_bot(tags["Bot"])
    return record
