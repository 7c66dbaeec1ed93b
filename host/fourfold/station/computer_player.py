"""Puts the host's engines to work on a board's state: the computer's move, hints and Coach."""

from concurrent.futures import Future
from typing import Any, Protocol

from fourfold.engines.verdict import Verdict
from fourfold.link.conversation import PING_MS, Message
from fourfold.messages import State
from fourfold.records.moves import game_of
from fourfold_games import grid
from fourfold_games.game import Game
from fourfold_games.tubes import TUBES, TubeGame, placed_cell, placed_tube

_PROOF_PATIENCE_MS = 86_400_000  # in effect no limit: a host that goes is missed by its silence


class Engines(Protocol):
    def ready(self, game_name: str, /) -> bool: ...

    def choose(self, game: Game, strength: str, /) -> Future[int]: ...

    def advise(self, game: Game, /) -> Future[Verdict]: ...

    def losing_moves(self, game: Game, /) -> Future[list[int]]: ...


def _is_solo(state: State) -> bool:
    return len(state["seats"]) < 2


def _wish(state: State | None) -> tuple[Any, ...] | None:
    """What the state wants of the engines, in a form that changes when the answer would."""
    if not state or state["online"] or _is_solo(state) or state["to_act"] not in (1, 2):
        return None
    if state.get("lesson"):
        return None
    position = (state["id"], state["moves"])
    if state["ask"] is not None:
        return None if state.get("engine") == "board" else ("move", *position, state["ask"])
    if state.get("hint_ask") is not None:
        return "hint", *position, state["hint_ask"]
    to_act = state["seats"][state["to_act"] == 2]
    return ("coach", *position) if state["settings"].get("coach") and to_act == "human" else None


class ComputerPlayer:
    def __init__(self, engines: Engines) -> None:
        self._engines = engines
        self._wish: tuple[Any, ...] | None = None
        self._work: tuple[Game, Future[Any]] | None = None
        self._sent_ms: float | None = None

    @property
    def choosing(self) -> bool:
        """Whether the board is waiting for a move that is being thought about."""
        moving = self._wish is not None and self._wish[0] != "coach"
        return moving and self._work is not None and not self._work[1].done()

    def patience_ms(self, state: State | None) -> int:
        """How long the board should wait, if longer than usual.

        It holds until the board has taken the answer, which a ping could overtake.
        """
        if not (state and self._wish and self._work):
            return 0
        future, wanted = self._work[1], self._wish[0]
        failed = future.done() and (future.cancelled() or future.exception() is not None)
        perfect = wanted == "move" and (state["game"], state["strength"]) == ("any4", "expert")
        return _PROOF_PATIENCE_MS if (perfect or wanted == "hint") and not failed else 0

    def ready(self, state: State | None) -> bool:
        # The board asks at once when a game starts, so until then the host is willing.
        return not state or _is_solo(state) or self._engines.ready(state["game"])

    def step(self, state: State | None, now: float) -> Message | None:
        """The message that the board should be sent now, if any."""
        wish = _wish(state) if self.ready(state) else None
        if wish != self._wish:
            self.stop()
            self._wish = wish
            if state and wish:
                game = game_of(state)
                if game.over:
                    return None
                if wish[0] == "move":
                    self._work = game, self._engines.choose(game, state["strength"])
                elif wish[0] == "hint":
                    self._work = game, self._engines.advise(game)
                else:
                    self._work = game, self._engines.losing_moves(game)
        if not state or not self._work:
            return None
        game, future = self._work
        # If the engine failed, the board soon tires of waiting and moves by itself.
        if not future.done() or future.cancelled() or future.exception():
            return None
        if self._sent_ms is not None and now - self._sent_ms < PING_MS:
            return None
        message = _answer(state, game, future.result())
        self._sent_ms = now if message else None
        return message

    def stop(self) -> None:
        if self._work:
            self._work[1].cancel()
        self._wish = self._work = self._sent_ms = None


def _placement(move: int) -> str:
    return f"{TUBES[placed_tube(move)]} {grid.CELLS[placed_cell(move)]}"


def _outlook(verdict: Verdict) -> str:
    if verdict.value == "win":
        return "forces"
    return "bleak" if verdict.value == "loss" and verdict.distance in (1, 2) else "holds"


def _answer(state: State, game: Game, found: int | Verdict | list[int]) -> Message | None:
    if isinstance(found, Verdict):
        assert found.best is not None
        move = game.token(found.best)
        return "move", {"ask": state["hint_ask"], "move": move, "outlook": _outlook(found)}
    if isinstance(found, int):
        return "move", {"ask": state["ask"], "move": game.token(found)}
    if isinstance(game, TubeGame):
        # Hundreds of moves may lose; the board marks the turns that follow the tube just placed.
        found = [move for move in found if _placement(move) == state["open"]]
    losing = [game.token(move) for move in found]
    if losing == state["losing"]:
        return None
    return "coach", {"id": state["id"], "moves": state["moves"], "losing": losing}
