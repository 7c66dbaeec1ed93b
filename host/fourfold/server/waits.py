"""The requests that are held open until a match changes: one of their player's, or their link's."""

import asyncio
from collections.abc import Hashable

from fourfold.server.limits import WAITS_PER_PLAYER


def _release(future: asyncio.Future[None]) -> None:
    if not future.done():
        future.set_result(None)


class Waits:
    def __init__(self, most: int = WAITS_PER_PLAYER) -> None:
        self._most = most
        self._held: dict[Hashable, list[asyncio.Future[None]]] = {}

    def full(self, asker: Hashable) -> bool:
        return len(self._held.get(asker, ())) >= self._most

    async def hold(self, asker: Hashable, seconds: float) -> None:
        loop = asyncio.get_running_loop()
        future: asyncio.Future[None] = loop.create_future()
        held = self._held.setdefault(asker, [])
        held.append(future)
        # The oldest gives way: it is the likeliest to be a connection that died unnoticed.
        for stale in held[: -self._most]:
            _release(stale)
        timer = loop.call_later(seconds, _release, future)
        try:
            await future
        finally:
            timer.cancel()
            held.remove(future)
            if not held:
                del self._held[asker]

    def wake(self, asker: Hashable) -> None:
        for future in self._held.get(asker, ()):
            _release(future)

    def wake_all(self) -> None:
        for asker in self._held:
            self.wake(asker)
