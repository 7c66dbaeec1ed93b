"""Writes the files that `compact.any4_replies` reads, and reads them as the board does."""

from collections.abc import Callable, Mapping
from itertools import accumulate
from pathlib import Path

from fourfold.errors import FourfoldError
from fourfold_board import drive
from fourfold_games.any4 import Any4
from fourfold_games.compact import any4_replies as replies


def path_of(level: str) -> Path:
    return (
        Path(drive.__file__)
        .with_name("strategies")
        .joinpath(replies.name_of(len(Any4(level).groups)))
    )


def dumps(level: str, lists: Mapping[bytes, bytes]) -> bytes:
    group_count, buckets = len(Any4(level).groups), [b""] * replies.BUCKETS
    for turns, pairs in sorted(lists.items()):
        buckets[replies.bucket_of(turns)] += bytes([len(turns), *turns, len(pairs) // 2, *pairs])
    sealed = [data + replies.seal(group_count, at, data) for at, data in enumerate(buckets)]
    if max(map(len, sealed)) > replies.LONGEST_BUCKET:
        raise FourfoldError("a bucket of the strategy is longer than the board will read")
    offsets = accumulate(map(len, sealed), initial=3 * (len(sealed) + 1))
    return b"".join([offset.to_bytes(3, "big") for offset in offsets] + sealed)


def lookup(level: str, data: bytes) -> Callable[[bytes], bytes]:
    group_count = len(Any4(level).groups)

    def read(_name: str, at: int, count: int) -> bytes:
        return data[at : at + count]

    return lambda turns: replies.stored(read, group_count, turns)
