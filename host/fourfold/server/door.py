"""Knows who is asking, and counts what they ask."""

import logging
import time

from aiohttp import web

from fourfold.page.requests import bearer
from fourfold.server.limits import Allowance, Limits, origin
from fourfold.server.players import Players
from fourfold.server.refusal import Refusal
from fourfold.server.store import Store

log = logging.getLogger(__name__)


class Door:
    def __init__(self, store: Store, players: Players, proxies: int, limits: Limits) -> None:
        self._store, self._players, self._proxies = store, players, proxies
        self._requests, self._strangers = Allowance(limits.requests), Allowance(limits.strangers)
        self._hinted = False

    async def player(self, request: web.Request) -> int:
        holder = self._players.holder(bearer(request))
        if holder is None:
            self.stranger(request)
            raise Refusal("unauthorized", "this server does not know you: sign in again")
        player, first_use = holder
        self._requests.spend(player, time.monotonic())
        if first_use:
            await self._store.change(lambda: self._players.confirm(player))
        return player

    def stranger(self, request: web.Request, allowance: Allowance | None = None) -> None:
        """Count a request against its address."""
        forwarded = request.headers.getall("X-Forwarded-For", [])
        if forwarded and not self._proxies and not self._hinted:
            self._hinted = True
            log.warning("a request came through a proxy; if that is yours, start with --proxies 1")
        address = origin(request.remote or "", forwarded, self._proxies)
        (allowance or self._strangers).spend(address, time.monotonic())
