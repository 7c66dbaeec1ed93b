"""Who plays here: the names that the host knows, and the strength that suits each of them."""

import struct
from binascii import crc32

from fourfold_board.storage import journal as notes

# A person is a key of 16 bits. Until a game's first move, these two may stand in it for the host's
# player and its second person.
USUAL = (0, 1)
_A_NOTE, LONGEST = 10, 12  # names in a note of the journal, and characters in a name
MOST = _A_NOTE * len(notes.PEOPLE)
_FIRST_RUNG = 2


def lines_of(keys: "list[int]", names: "list[str]") -> "list[str]":
    """A list of people as it is kept: for each a line feed, four hex digits and the name."""
    return [f"\n{key:04x}{name[:LONGEST]}" for key, name in zip(keys[:MOST], names)]


class Players:
    def __init__(self, journal: notes.Journal) -> None:
        self._journal = journal
        kept = [journal.get(key) for key in notes.PEOPLE]
        self._lines = "".join(["\n" + note.decode() for note in kept if note])
        self.checksum = crc32(self._lines.encode())  # by which the host knows what it has
        # Four bytes each, the latest first: a person, a game's place in the catalog, a strength.
        self._rungs = journal.get(notes.RUNGS) or b""

    def listed(self) -> "list[tuple[int, str]]":
        """The usual two come first. It is empty until somebody has a name."""
        return [(int(line[:4], 16), line[4:]) for line in self._lines.split("\n") if line[4:]]

    def key(self, person: int) -> int:
        """The same person, by a key that lasts when the host has other usual players."""
        if not (self._lines and person in USUAL):
            return person
        at = self._lines.find("\n", person) + 1
        return int(self._lines[at : at + 4], 16)

    def keys(self, people: "list[int] | tuple[int, int]") -> "list[int]":
        return [self.key(person) for person in people]

    def name(self, person: int) -> "str | None":
        at = self._lines.find(f"\n{self.key(person):04x}")
        return None if at < 0 else self._lines[at + 5 : at + 5 + LONGEST].split("\n")[0] or None

    def names(self, people: "list[int]") -> "list[str | None]":
        return [self.name(person) for person in people]

    def learn(self, keys: object, names: object) -> bool:
        """Take the host's list, unless it is unsound. True if it is news."""
        if not (isinstance(keys, list) and isinstance(names, list)):
            return False
        for key, name in zip(keys, names):
            if not (isinstance(key, int) and 1 < key < 0x10000 and isinstance(name, str)):
                return False
            if name and not " " <= min(name) <= max(name) <= "~":
                return False
        lines = lines_of(keys, names)
        joined = "".join(lines) if lines[1:] else ""
        if joined == self._lines:
            return False
        for index, key in enumerate(notes.PEOPLE):
            at = index * _A_NOTE
            # The notes that neither list reaches stay unwritten.
            if at < max(len(lines), self._lines.count("\n")):
                note = "".join(lines[at : at + _A_NOTE]) if joined else ""
                self._journal.put(key, note[1:].encode())
        self._lines, self.checksum = joined, crc32(joined.encode())
        return True

    def rung(self, person: int, game: int) -> int:
        at = self._find(person, game)
        return self._rungs[at + 3] if at < len(self._rungs) else _FIRST_RUNG

    def set_rung(self, person: int, game: int, rung: int) -> None:
        at, rungs = self._find(person, game), self._rungs
        first = struct.pack("<HBB", self.key(person), game, max(1, min(8, rung)))
        self._rungs = (first + rungs[:at] + rungs[at + 4 :])[: notes.LONGEST // 4 * 4]
        self._journal.put(notes.RUNGS, self._rungs)

    def _find(self, person: int, game: int) -> int:
        wanted, at = struct.pack("<HB", self.key(person), game), 0
        while at < len(self._rungs) and self._rungs[at : at + 3] != wanted:
            at += 4
        return at
