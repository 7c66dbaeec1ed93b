"""Lets several hands move at once. Each is a motion that yields the milliseconds it waits."""

from dataclasses import dataclass

from fourfold.errors import FourfoldError
from fourfold.virtual.hands.motions import Waits

MOST_HANDS = 4


@dataclass
class _Hand:
    line: str
    waits: Waits
    due_ms: float


class Overlap:
    """The motions that go on while a script's later lines are carried out."""

    def __init__(self) -> None:
        self._hands: list[_Hand] = []

    @property
    def busy(self) -> bool:
        return bool(self._hands)

    def start(self, line: str, waits: Waits) -> None:
        if len(self._hands) == MOST_HANDS:
            raise FourfoldError(f"all {MOST_HANDS} hands are busy: wait for one to finish")
        first = next(waits, None)
        if first is not None:
            self._hands.append(_Hand(line, waits, first))

    def beside(self, waits: Waits) -> Waits:
        """These waits, cut wherever another hand moves."""
        for ms in waits:
            while self._hands and ms > 0:
                part = min(ms, *(hand.due_ms for hand in self._hands))
                yield part
                ms -= part
                self._advance(part)
            if ms > 0:
                yield ms

    def finish(self) -> Waits:
        while self._hands:
            part = min(hand.due_ms for hand in self._hands)
            yield part
            self._advance(part)

    def _advance(self, ms: float) -> None:
        for hand in self._hands:
            hand.due_ms -= ms
        for hand in list(self._hands):
            while hand.due_ms <= 0 and hand in self._hands:
                self._move(hand)

    def _move(self, hand: _Hand) -> None:
        try:
            hand.due_ms += next(hand.waits)
        except StopIteration:
            self._hands.remove(hand)
        except FourfoldError as error:
            self._hands.remove(hand)
            raise FourfoldError(f"meanwhile, `{hand.line.strip()[:60]}`: {error}") from None
