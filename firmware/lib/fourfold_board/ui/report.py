"""Keeps the view and the link's state up to date, but never ahead of the journal."""

from fourfold_board.ui.view import View
from fourfold_games.any4 import PIECES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Protocol

    from fourfold_board.game.play import Question
    from fourfold_board.game.session import Session
    from fourfold_board.health import Health
    from fourfold_board.link.framing import Body
    from fourfold_board.sensing.scanner import Scanner
    from fourfold_board.ui.menu import Menu
    from fourfold_board.ui.outputs import Outputs

    class _Parts(Protocol):
        session: Session
        scanner: Scanner
        outputs: Outputs
        menu: Menu
        health: Health


# A moving tile is told of when it is this far from a detent, and then at these steps, in tenths of
# a degree. Each state costs garbage.
_TELLING_FROM, _TELLING_TURN = 50, 267


def _choice(choice: "Menu | Question", **more: object) -> "Body":
    more["text"], more["options"], more["at"] = choice.text, choice.options, choice.at
    return more


class Reporter:
    def __init__(self, board: "_Parts") -> None:
        self._session, self._scanner = board.session, board.scanner
        self._outputs, self._menu, self._health = board.outputs, board.menu, board.health
        self._view: View | None = None  # shown, and not yet in the state
        self._seen: list[object] = []
        self._now: list[object] = [None] * 15
        self.state: Body = {}

    @property
    def behind(self) -> bool:
        """Whether the state is older than the game."""
        return not self._health.activity and (self._session.changed or self._view is not None)

    @property
    def current(self) -> bool:
        """Whether the state says all that there is to say."""
        return self._seen == self._glance()

    @property
    def settled(self) -> bool:
        scanner, play = self._scanner, self._session.referee.play
        at_work = self._session.table.changed or self.behind or play.coaching or play.unsure()
        at_work = at_work or self._session.working or bool(play.hinting)
        return bool(self._health.activity) or (scanner.still and scanner.pad_still and not at_work)

    def step(self) -> bool:
        """Renew the view or else the state, which is a pass's work each. True if either was due."""
        session = self._session
        if session.journal.game_unsaved:
            return False
        judging = session.table.changed and self._scanner.still and not self._health.activity
        if session.changed and not judging:
            session.viewed()
            self._view = View(session)
            self._outputs.show(self._view, session.settings["sound"])
            return True
        if self._view and not session.changed:
            self.state.update(self._view.state())
            self._view = None
        elif not self.state or self.behind or self.current:
            return False
        self._seen = list(self._glance())
        self.state.update(self._live())
        return True

    def _glance(self) -> "list[object]":
        """Whatever makes the state's live part change. One list serves every pass."""
        scanner, menu, question = self._scanner, self._menu, self._session.referee.question
        now = self._now
        for tile in range(4):
            now[tile] = (scanner.angles[tile] - _TELLING_FROM) % 900 // _TELLING_TURN
        now[4], now[5], now[6] = self.settled, scanner.on_pad, scanner.noise.rest_ms // 200
        now[7], now[8], now[9] = menu.text, menu.options, menu.at
        now[10], now[11] = question.at if question else 0, self._health.faults
        now[12], now[13] = self._session.journal.backlog, self._health.activity
        now[14] = self._health.asks
        return now

    def _live(self) -> "Body":
        """The part of the state that changes without the game."""
        session, piece = self._session, self._scanner.on_pad
        menu, question = self._menu, session.referee.question
        tiles = [
            ((angle + 5) // 10 - 90 * home + 180) % 360 - 180 if home >= 0 else 0
            for angle, home in zip(self._scanner.angles, session.match.home)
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
            "activity": self._health.activity,
            "asks": self._health.asks,
            "hint_ask": session.opponent.hint_ask,
            "clock_ms": session.clock_ms,
            "backlog": session.journal.backlog,
            "settled": self.settled,
            "rest_ms": self._scanner.noise.rest_ms,
            "faults": self._health.faults,
        }
