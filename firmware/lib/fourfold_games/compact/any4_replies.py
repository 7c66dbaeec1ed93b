"""The file of stored replies, which is read a few bytes at a time. The manual has more.

It begins with an index of 3-byte offsets, one for each bucket and one for the end. A bucket is its
lists and their CRC. A list is a length and so many turns, up to one of the board's; then a count
and so many pairs, each a turn of the person's and the reply.
"""

from binascii import crc32

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

VERSION = 1
BUCKETS = 4093
LONGEST_BUCKET = 1024


class DamageError(Exception):
    """The file is missing or damaged, or is of another version or rule set."""


def name_of(group_count: int) -> str:
    return "any4-" + str(group_count) + "-groups.bin"


def bucket_of(turns: bytes) -> int:
    bucket = len(turns)
    for turn in turns:
        bucket = (bucket * 257 + turn) % BUCKETS
    return bucket


def seal(group_count: int, bucket: int, lists: bytes) -> bytes:
    """It fits only this place in this version of this file."""
    return crc32(lists, VERSION << 20 | group_count << 12 | bucket).to_bytes(4, "big")


def stored(read: "Callable[[str, int, int], bytes]", group_count: int, turns: bytes) -> bytes:
    """The pairs that are stored for after these turns. `read` takes a name, offset and count."""
    name, bucket = name_of(group_count), bucket_of(turns)
    index = read(name, 3 * bucket, 6)
    start = int.from_bytes(index[:3], "big")
    size = int.from_bytes(index[3:], "big") - start
    data = read(name, start, size) if 0 < size <= LONGEST_BUCKET else b""
    if data[-4:] != seal(group_count, bucket, data[:-4]):
        raise DamageError
    at = 0
    while at < len(data) - 4:
        pairs = at + data[at] + 2
        end = pairs + 2 * data[pairs - 1]
        if data[at + 1 : pairs - 1] == turns:
            return data[pairs:end]
        at = end
    return b""
