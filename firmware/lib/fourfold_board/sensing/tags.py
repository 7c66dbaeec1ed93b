"""Which NFC tag is in which Any4 piece, and which of them is on the pad."""

from fourfold_board.sensing import events

_VERSION = 1
UID_BYTES = 7  # every NTAG's serial number
_SLOT = 1 + UID_BYTES
STRANGER, CROWD = -1, -2  # on the pad: a tag that is not enrolled; more than one tag


class Pad:
    def __init__(self, log: events.Log) -> None:
        self._log = log
        self.works = True
        self.piece: int | None = None  # what rests on it
        self._seen: int | None = None  # at rest or not

    def can_read(self, works: bool) -> None:
        if works != self.works:
            self.works = works
            self._log.nudge()

    def sees(self, piece: "int | None") -> None:
        if piece != self._seen:
            if self._seen is not None:
                self._log.add(events.TAG_LEAVES, 0, self._seen)
            if piece is not None:
                self._log.add(events.TAG, 0, piece)
            self._seen, self.piece = piece, None

    def rests(self) -> None:
        if self._seen is not None and self.piece is None:
            self.piece = self._seen
            self._log.add(events.TAG_RESTS, 0, self._seen)


class TagTable:
    def __init__(self) -> None:
        self._uids = [b""] * 16

    def piece(self, uid: "bytes | None") -> "int | None":
        """The piece that holds this tag, if any does."""
        return self._uids.index(uid) if uid and uid in self._uids else None

    def enrol(self, piece: int, uid: bytes) -> None:
        """Give a piece its tag, in place of any it had. A tag serves only one piece."""
        if not 0 < len(uid) <= UID_BYTES:
            raise ValueError("a tag's serial number has 1 to 7 bytes")
        if self.piece(uid) not in (None, piece):
            raise ValueError("that tag is in another piece")
        self._uids[piece] = bytes(uid)

    def forget(self, piece: int) -> None:
        self._uids[piece] = b""

    def missing(self) -> "list[int]":
        """The pieces that have no tag yet."""
        return [piece for piece in range(16) if not self._uids[piece]]

    @property
    def complete(self) -> bool:
        return b"" not in self._uids

    def pack(self) -> bytes:
        slots = [bytes((len(uid),)) + uid + bytes(UID_BYTES - len(uid)) for uid in self._uids]
        return bytes((_VERSION,)) + b"".join(slots)

    @classmethod
    def unpack(cls, data: bytes) -> "TagTable":
        """The table that `pack` gave. Raises ValueError for anything else."""
        if data and data[0] > _VERSION:
            raise ValueError("the tags were enrolled by a newer firmware")
        if len(data) != 1 + 16 * _SLOT or data[0] != _VERSION:
            raise ValueError("the table of tags is damaged")
        table = cls()
        for piece in range(16):
            at = 1 + piece * _SLOT
            if data[at]:
                table.enrol(piece, bytes(data[at + 1 : at + 1 + data[at]]))
        return table
