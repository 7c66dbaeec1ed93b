"""A bot in the computer's seat. Where it fails, the host's engine makes that move for it."""

import random
from collections.abc import Callable
from concurrent.futures import Future, InvalidStateError, ThreadPoolExecutor
from contextlib import suppress

from fourfold.engines.bot import Bot, BotError
from fourfold.engines.verdict import Verdict
from fourfold.station.computer_player import Engines
from fourfold_games.game import Game

_SPARE_MS = 15_000  # beyond the bot's own limit: to start it again, or for the engine to step in


class SeatedBot:
    """`complain` is called on another thread."""

    def __init__(self, bot: Bot, engines: Engines, complain: Callable[[BotError], None]) -> None:
        self.name = bot.name
        self.patience_ms = int(bot.seconds * 1000) + _SPARE_MS
        self._bot = bot
        self._engines = engines
        self._complain = complain
        self._thread = ThreadPoolExecutor(1, "bot")
        self._thinking: Future[int] | None = None

    def ready(self, game_name: str) -> bool:
        return True

    def choose(self, game: Game, strength: str) -> Future[int]:
        move: Future[int] = Future()
        move.add_done_callback(self._drop)
        self._thread.submit(self._think, game, strength, move)
        return move

    def advise(self, game: Game) -> Future[Verdict]:
        return self._engines.advise(game)

    def losing_moves(self, game: Game) -> Future[list[int]]:
        return self._engines.losing_moves(game)

    def close(self) -> None:
        self._bot.interrupt()
        self._thread.shutdown(cancel_futures=True)
        self._bot.close()

    def _drop(self, move: Future[int]) -> None:
        if move.cancelled() and move is self._thinking:
            self._bot.interrupt()

    def _think(self, game: Game, strength: str, move: Future[int]) -> None:
        self._thinking = move
        with suppress(InvalidStateError):  # the move is wanted no more
            try:
                if not move.cancelled():
                    move.set_result(self._ask(game, strength, move))
            except Exception as error:
                move.set_exception(error)
        self._thinking = None

    def _ask(self, game: Game, strength: str, move: Future[int]) -> int:
        try:
            return self._bot.choose(game, random.getrandbits(30))
        except BotError as error:
            if move.cancelled():
                raise
            self._complain(error)
        return self._engines.choose(game, strength).result()
