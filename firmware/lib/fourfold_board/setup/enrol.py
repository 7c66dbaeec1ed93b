"""Tells the board each Any4 piece's tag and level. Each piece is kept as soon as it is read."""

from fourfold_board.sensing.levels import Levels
from fourfold_board.sensing.tags import UID_BYTES, TagTable
from fourfold_board.setup import pieces
from fourfold_board.setup.activity import NO, YES, Activity
from fourfold_board.setup.scale import Scale
from fourfold_board.ui import lights
from fourfold_games.any4 import PIECES, describe

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator, Iterator

_REST_MS = 300  # a piece that only passes over the pad is not enrolled


class _Tagging(Activity):
    def read(self, tags: TagTable, piece: int, footer: str) -> "Generator[None, None, bytes]":
        """The tag of this piece, or nothing if Left was pressed instead."""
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
                self.chips.piezo.play(YES)
                return uid
            else:
                self.show(ask, footer, ("piece", piece))
            yield
            if self.press == "left":
                return b""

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
    """Goes on from the first piece that lacks its tag or level; if all have tags, starts afresh.

    A board that cannot weigh yet learns only the tags.
    """

    title = "Enrol the pieces"

    def script(self) -> "Iterator[None]":
        afresh, known = self.health.tags.complete, self.health.levels.pieces
        tags = self._tags = TagTable() if afresh else self.health.tags
        untagged = tags.missing()
        # A level that only the check has learned serves until its piece is enrolled.
        self._checked = [0 if afresh or p not in untagged else known[p] for p in range(16)]
        self._steps = {p: pieces.signed(p, known[p]) for p in range(16) if known[p]}
        self._forget(untagged)
        yield from self.tell(
            f"Any4 needs the tags of {len(untagged)} pieces. Quest and the cards need none. "
            + "Clear the board first.",
            "OK: start Back: later",
        )
        scale = Scale(self)
        weighs = (yield from scale.listen()) and bool(scale.calibration)
        if weighs:
            yield from scale.pick()
        while True:
            left = [p for p in range(16) if p not in self._steps] if weighs else tags.missing()
            if not left:
                break
            piece = left[0]
            self.title = f"Enrol {17 - len(left)} of 16: {PIECES[piece]}"
            uid = yield from self.read(tags, piece, "Left: redo the last")
            if uid and weighs:
                yield from self._weigh(scale, piece, uid)
            elif uid:
                tags.enrol(piece, uid)
                self.health.keep_tags(tags)
            elif piece:
                self._forget([piece - 1])
                yield from self._keep()
            yield
        self.title = Enrol.title
        for text in pieces.alike(self.health.levels):
            yield from self.tell(text)
        yield from self.finish("All 16 are enrolled.")

    def _weigh(self, scale: Scale, piece: int, uid: bytes) -> "Iterator[None]":
        """Enrol the piece in hand if its level is its shape's. It may show up an earlier one."""
        ask = f"Move that piece to {scale.cell}."
        step = yield from scale.weigh(ask, "No beep? OK", ("piece", piece))
        yield
        if step and self.chips.pad.uid == uid:
            wrong = {piece: "That is another piece: the tag is still on the pad."}
        else:
            self._steps[piece] = step
            wrong = pieces.of_any4(self._steps)
        self._tags.enrol(piece, uid)
        self._forget(list(wrong))
        if list(wrong) != [piece]:
            yield from self._keep()
        yield from self.refuse([wrong[p] for p in sorted(wrong)])
        yield from scale.clear(step)

    def _forget(self, which: "list[int]") -> None:
        """A piece with the wrong level may have been the wrong piece, so its tag goes too."""
        for piece in which:
            self._tags.forget(piece)
            self._steps.pop(piece, 0)

    def _keep(self) -> "Iterator[None]":
        """The levels go first, so that no power cut leaves a new tag with an old level."""
        yield
        own = [abs(self._steps.get(piece, self._checked[piece])) for piece in range(16)]
        yield from self.learn(Levels(self.health.levels.tubes, own))
        self.health.keep_tags(self._tags)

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
            uid = yield from self.read(self.health.tags, piece, "Left: another piece")
            if uid:
                break
            self.light()
        self.health.tags.enrol(piece, uid)
        self.health.keep_tags(self.health.tags)
        yield from self.finish("The tag is replaced.")
