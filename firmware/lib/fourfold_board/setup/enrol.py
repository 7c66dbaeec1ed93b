"""Tells the board which tag is in which Any4 piece. Each tag is kept as soon as it is read."""

from fourfold_board.sensing.tags import UID_BYTES, TagTable
from fourfold_board.setup.activity import NO, YES, Activity
from fourfold_board.ui import lights
from fourfold_games.any4 import PIECES, describe

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator, Iterator

_REST_MS = 300  # a piece that only passes over the pad is not enrolled


class _Tagging(Activity):
    def read(self, tags: TagTable, piece: int, footer: str) -> "Generator[None, None, bool]":
        """Enrol one piece and keep the table. False if Left was pressed instead."""
        pad = self.chips.pad
        ask = "Put the " + describe(piece) + " piece on the pad."
        self.light(
            lights.slot(piece, lights.DO, lights.STEADY), lights.pad(lights.DO, lights.STEADY)
        )
        # The tag that was there already is the last piece's, or one that was just taken back.
        stale = seen = pad.uid
        age, refused = 0, None
        while True:
            uid = None if pad.crowded else pad.uid
            age, seen = age + self.elapsed if uid == seen else 0, uid
            stale = stale if pad.uid == stale else None
            refusal = self._refusal(tags, piece, uid if uid != stale else None)
            if refusal and refusal != refused:
                self.chips.piezo.play(NO)
            refused = refusal
            if refusal:
                self.show(refusal, footer)
            elif uid and uid == stale:
                self.show("Lift that piece off the pad.", footer)
            elif uid and age >= _REST_MS and not pad.unsure:
                tags.enrol(piece, uid)
                self.health.keep_tags(tags)
                self.chips.piezo.play(YES)
                return True
            else:
                self.show(ask, footer, ("piece", piece))
            yield
            if self.press == "left":
                return False

    def finish(self, text: str) -> "Iterator[None]":
        """A piece left on the pad would be the next game's first offer."""
        self.light()
        self.show(text + " Lift the piece off the pad.")
        while self.chips.pad.uid:
            yield

    def _refusal(self, tags: TagTable, piece: int, uid: "bytes | None") -> "str | None":
        pad, owner = self.chips.pad, tags.piece(uid)
        if pad.fault:
            return pad.fault
        if pad.crowded:
            return "Two tags are on the pad. Leave only one."
        if uid and len(uid) > UID_BYTES:
            return "That tag is not an NTAG."
        if owner is not None and owner != piece:
            return "That tag is already in the " + describe(owner) + " piece."
        return None


class Enrol(_Tagging):
    """Goes on from the first piece with no tag; if all have one, starts afresh."""

    title = "Enrol the pieces"

    def script(self) -> "Iterator[None]":
        tags = TagTable() if self.health.tags.complete else self.health.tags
        yield from self.tell(
            f"Any4 needs the tags of {len(tags.missing())} pieces. Quest and the cards need none.",
            "OK: start Back: later",
        )
        while not tags.complete:
            piece = tags.missing()[0]
            self.title = f"Enrol {17 - len(tags.missing())} of 16: {PIECES[piece]}"
            if not (yield from self.read(tags, piece, "Left: redo the last")) and piece:
                tags.forget(piece - 1)
                self.health.keep_tags(tags)
            yield
        self.title = Enrol.title
        yield from self.finish("All 16 are enrolled.")

    def leave(self) -> None:
        # Even an empty table is kept, as the sign that enrolment was put off.
        if not self.health.tags.complete:
            self.health.keep_tags(self.health.tags)


class Replace(_Tagging):
    title = "Replace a tag"

    def script(self) -> "Iterator[None]":
        names = [describe(piece) for piece in range(16)]
        while True:
            piece = yield from self.choose("Which has a new tag?", names)
            if (yield from self.read(self.health.tags, piece, "Left: another piece")):
                break
            self.light()
        yield from self.finish("The tag is replaced.")
