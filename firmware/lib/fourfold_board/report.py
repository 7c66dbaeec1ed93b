"""Keeps the view and the link's state up to date, but never ahead of the journal."""

from fourfold_board.view import View
from fourfold_games.any4 import PIECES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Protocol

    from fourfold_board._upkeep import Upkeep
    from fourfold_board.menu import Menu
    from fourfold_board.panel import Panel
    from fourfold_board.plays.play import Question
    from fourfold_board.sensing import Sensing
    from fourfold_board.sitting import Sitting
    from fourfold_board.wire import Body

    class _Parts(Protocol):
        sitting: Sitting
        sensing: Sensing
        panel: Panel
        menu: Menu
        upkeep: Upkeep


# A moving tile is told of when it is this far from a detent, and then at these steps, in tenths of
# a degree. Each state costs garbage.
_TELLING_FROM, _TELLING_TURN = 50, 267


def _choice(choice: "Menu | Question", **more: object) -> "Body":
    more["text"], more["options"], more["at"] = choice.text, choice.options, choice.at
    return more


class Reporter:
    def __init__(self, board: "_Parts") -> None:
        self._sitting, self._sensing = board.sitting, board.sensing
        self._panel, self._menu, self._upkeep = board.panel, board.menu, board.upkeep
        self._view: View | None = None  # shown, and not yet in the state
        self._seen: list[object] = []
        self._now: list[object] = [None] * 15
        self.state: Body = {}

    @property
    def behind(self) -> bool:
        """Whether the state is older than the game."""
        return not self._upkeep.activity and (self._sitting.changed or self._view is not None)

    @property
    def current(self) -> bool:
        """Whether the state says all that there is to say."""
        return self._seen == self._glance()

    @property
    def settled(self) -> bool:
        sensing, play = self._sensing, self._sitting.referee.play
        at_work = self._sitting.table.changed or self.behind or play.coaching or play.unsure()
        at_work = at_work or self._sitting.working or bool(play.hinting)
        return bool(self._upkeep.activity) or (sensing.still and sensing.pad_still and not at_work)

    def step(self) -> bool:
        """Renew the view or else the state, which is a pass's work each. True if either was due."""
        sitting = self._sitting
        if sitting.journal.game_unsaved:
            return False
        judging = sitting.table.changed and self._sensing.still and not self._upkeep.activity
        if sitting.changed and not judging:
            sitting.viewed()
            self._view = View(sitting)
            self._panel.show(self._view, sitting.settings["sound"])
            return True
        if self._view and not sitting.changed:
            self.state.update(self._view.state())
            self._view = None
        elif not self.state or self.behind or self.current:
            return False
        self._seen = list(self._glance())
        self.state.update(self._live())
        return True

    def _glance(self) -> "list[object]":
        """Whatever makes the state's live part change. One list serves every pass."""
        sensing, menu, question = self._sensing, self._menu, self._sitting.referee.question
        now = self._now
        for tile in range(4):
            now[tile] = (sensing.angles[tile] - _TELLING_FROM) % 900 // _TELLING_TURN
        now[4], now[5], now[6] = self.settled, sensing.on_pad, sensing.noise.rest_ms // 200
        now[7], now[8], now[9] = menu.text, menu.options, menu.at
        now[10], now[11] = question.at if question else 0, self._upkeep.faults
        now[12], now[13] = self._sitting.journal.backlog, self._upkeep.activity
        now[14] = self._upkeep.asks
        return now

    def _live(self) -> "Body":
        """The part of the state that changes without the game."""
        sitting, piece = self._sitting, self._sensing.on_pad
        menu, question = self._menu, sitting.referee.question
        tiles = [
            ((angle + 5) // 10 - 90 * home + 180) % 360 - 180 if home >= 0 else 0
            for angle, home in zip(self._sensing.angles, sitting.match.home)
        ]
        page = None
        if menu.open:
            page = _choice(menu, confirm=menu.confirming, depth=menu.depth, topic=menu.topic)
            page["help"] = menu.help
        return {
            "n": (self.state.get("n", 0) + 1) % 0x20000000,
            "question": _choice(question, optional=question.optional) if question else None,
            "menu": page,
            "pad": None if piece is None else PIECES[piece] if piece >= 0 else "?",
            "tiles": tiles,
            "activity": self._upkeep.activity,
            "asks": self._upkeep.asks,
            "hint_ask": sitting.opponent.hint_ask,
            "clock_ms": sitting.clock_ms,
            "backlog": sitting.journal.backlog,
            "settled": self.settled,
            "rest_ms": self._sensing.noise.rest_ms,
            "faults": self._upkeep.faults,
        }
