"""Games as text: a record's tags and moves, and the files that hold them."""

from fourfold.records.record import Record

__all__ = ["Record"]
