"""A card's clock for the page: it runs on between the board's states."""

from fourfold.messages import State
from fourfold_games.game import UNFINISHED


class Clock:
    def __init__(self) -> None:
        self._state: State | None = None
        self._heard_ms = 0.0

    def seconds(self, state: State | None, now_ms: float) -> int | None:
        if state is not self._state:
            self._state, self._heard_ms = state, now_ms
        if state is None or (ms := state.get("clock_ms")) is None:
            return None
        running = state["result"] == UNFINISHED and state["guide"] != "setup"
        return int(ms + running * (now_ms - self._heard_ms)) // 1000
