"""What to show of the game: its words, its lights, and its state for the link."""

from fourfold_board.game import guide
from fourfold_board.game.referee import ASK_AGAIN, NEW_GAME, UNDO
from fourfold_board.game.state import COMPUTER, HUMAN, NOTHING, SETTING_UP
from fourfold_board.link.framing import NO_HOST
from fourfold_board.ui import lights
from fourfold_games import grid
from fourfold_games.game import WINS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fourfold_board.game.guide import Step
    from fourfold_board.game.session import Session
    from fourfold_board.link.framing import Body
    from fourfold_board.ui.lights import Mark

_OK = {UNDO: "Undo", NEW_GAME: "new game", ASK_AGAIN: "it was a move"}
_ASSISTED = " Assisted: no ranking or best time."
_ENDINGS = {"matched": "Match!", "missed": "Missed", "draw": "A draw", "tie": "A tie"}


class View:
    """One moment of a session. Building it is split in two, to keep each pass short."""

    def __init__(self, session: "Session") -> None:
        self._session = session
        match, referee = session.match, session.referee
        play, self._way_back = referee.play, referee.way_back
        due = match.asked != NOTHING and not (play.pending and self._way_back)
        asked = play.steps_for(match.asked) if due else []
        self._taught, quiz = "", False
        if match.lesson:
            self._taught, quiz = session.lesson.words(match.game, match.open != NOTHING)
        asked = [] if quiz and play.hint == NOTHING else asked
        self._steps = self._way_back + ([] if match.game.over else asked)
        self._wins = match.game.wins() if match.game.over else []
        self.title = play.title()
        self.question = referee.question
        self.warning = match.held != NOTHING
        self.risk = play.risk() if self.warning else ""
        self.over = match.game.over
        self.moves = len(match.game.moves)
        self.asked = bool(asked)
        self.status = self._status(asked)
        self.problem = self._problem()
        self.mishap = bool(self._way_back) and not (match.phase == SETTING_UP or play.resumed)
        self.picture = play.picture(self._steps[0] if self._steps else None)
        self.keys = self._keys()
        self.headline = self._headline()
        self.marks = self._marks(asked)

    def _said(self) -> str:
        """The first step alone: one thing at a time."""
        step = self._steps[0]
        return guide.words(step, self._session.referee.play.thing(step[1]))

    def _headline(self) -> str:
        match, play = self._session.match, self._session.referee.play
        result = match.game.result
        if self.warning:
            return "Risky!"
        if self._steps:
            return guide.headline(self._steps[0])
        if result in WINS:
            winner = WINS.index(result) + 1
            return "You win!" if play.is_you(winner) else "A win!" if match.shared else "Game over"
        if self.over:
            return _ENDINGS.get(result, "Game over")
        if play.tip or play.hinting:
            return "Hint"
        return play.headline() if match.seat == HUMAN or match.lesson else "Thinking"

    def _status(self, asked: "list[Step]") -> str:
        session = self._session
        match, play, player = session.match, session.referee.play, session.match.game.to_act
        if self._taught:
            return self._taught
        if player is None:
            return play.verdict(self._wins) + self._score() + (_ASSISTED if match.assisted else "")
        if self.warning:
            return play.warning()
        if play.tip or play.hinting:
            return play.tip[0] if play.tip and not play.hinting else "Looking for a hint."
        name = play.name(player)
        if match.seat == HUMAN:
            news = "Change seats. " if session.swapped and not self.moves else ""
            return news + ("Your turn" if name == "You" else name) + ": " + play.prompt()
        if match.asked != NOTHING and not asked:
            return name + "'s move is made, but the table is not right."
        said = guide.words(asked[0], play.thing(asked[0][1])) if asked else ""
        text = f"{name}'s move: {said[0].lower()}{said[1:]}" if asked else name + " is thinking."
        excuse = session.opponent.excuse
        return text + (f" (Board's engine: {excuse}.)" if excuse and excuse != NO_HOST else "")

    def _score(self) -> str:
        match, name = self._session.match, self._session.referee.play.name
        first, second = match.tally()
        return f" Score: {name(1)} {first}-{second} {name(2)}." if any(match.score) else ""

    def _problem(self) -> "str | None":
        referee, way_back = self._session.referee, self._way_back
        if not way_back:
            return None
        if referee.question and not referee.question.optional:
            return referee.question.text
        if self._session.match.phase == SETTING_UP:
            more = f" ({len(way_back) - 1} more to do.)" if len(way_back) > 1 else ""
            return "Set the table: " + self._said() + more
        if referee.ok == NEW_GAME:
            return f"{referee.cause} {self._said()} Or OK starts a new game."
        return referee.cause + " " + self._said()

    def _keys(self) -> str:
        if self.warning:
            return "OK: anyway"
        session = self._session
        match, referee = session.match, session.referee
        if referee.ok:
            return "OK: " + _OK[referee.ok]
        if session.next_card() is not None:
            return "OK: next card"
        if self.over and not match.online:
            return "OK: again   Undo: >" if referee.can_undo else "OK: Play Again"
        if match.lesson:
            return "Back: menu" if self._steps else "Stuck? Press >"
        if self._way_back or match.online or not referee.play.can_hint():
            return "Back: menu"
        if referee.play.tip:
            return "More: >" if referee.play.hint == NOTHING else ""
        return referee.play.keys or "Back: menu   Hint: >"

    def _marks(self, asked: "list[Step]") -> "list[Mark]":
        play = self._session.referee.play
        if self.question and self.question.cells and not self.question.optional:
            return [lights.cell(cell, lights.SEEN, lights.PULSE) for cell in self.question.cells]
        marks = [] if self._way_back else play.marks()
        if play.tip and not (self._way_back or self.warning):
            marks += play.tip[1]
        for _, cells in self._wins:
            marks += [lights.cell(cell, lights.WIN, lights.PULSE) for cell in cells]
        # Everything that is wrong blinks, but only one thing at a time is asked for.
        doing = None
        for step in self._way_back + asked[:1]:
            if step[0] not in (guide.PUT, guide.PAD) and step not in asked:
                marks += play.step_marks(step, lights.WRONG, lights.BLINK)
            elif doing is None:
                doing = step
        return marks + play.step_marks(doing, lights.DO, lights.PULSE) if doing else marks

    def state(self) -> "Body":
        """The game's part of the link's `state`."""
        session = self._session
        match, play = session.match, session.referee.play
        token = match.game.token
        why = "mishap" if self.mishap else "setup" if self._way_back else "move"
        why = "lesson" if match.lesson and not self._way_back else why
        state = match.summary(session.names)
        state.update(
            {
                "online": match.online,
                "to_act": match.game.to_act,
                "status": self.status,
                "problem": self.problem,
                "steps": [guide.line(step) for step in self._steps],
                "guide": why if self._steps else None,
                "ask": session.opponent.ask,
                "engine": session.opponent.engine if COMPUTER in match.seats else None,
                "open": guide.placed(match.open),
                "hint": play.hinted(),
                "tip": play.tip is not None,
                "lesson": match.lesson,
                "score": match.tally(),
                "warning": self.warning,
                "warnings": list(match.warnings),
                "ok": session.referee.ok,
                "correct": session.referee.can_correct,
                "undo": session.referee.can_undo,
                "undo_costs": not (play.forgiving or match.assisted),
                "risky": [token(move) for move in play.risky()],
                "winning": [token(move) for move in play.winning()],
                "losing": [token(move) for move in play.losing],
                "wins": [
                    {"text": text, "cells": [grid.CELLS[cell] for cell in cells]}
                    for text, cells in self._wins
                ],
                "settings": dict(session.settings),
            }
        )
        return state
