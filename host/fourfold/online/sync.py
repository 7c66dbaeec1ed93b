"""Keeps one account in step with its server: hears of changes, and delivers our moves."""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress

from fourfold.errors import FourfoldError
from fourfold.online.account import Account, Accounts
from fourfold.online.client import WAIT_SECONDS, Away, Client, Refused
from fourfold.online.match_view import MatchView

FIRST_PAUSE_S = 0.25
LONGEST_PAUSE_S = 8.0


async def until_set(event: asyncio.Event, seconds: float | None) -> None:
    """Wait for it, but no longer than this."""
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            await event.wait()


class AccountSync:
    """`on_change(before, after)` is called for each match that changes."""

    def __init__(
        self,
        account: Account,
        accounts: Accounts,
        client: Client,
        on_change: Callable[[MatchView | None, MatchView], None],
    ) -> None:
        self.account = account
        self.client = client
        self.trouble: str | None = None
        self.unsaved: str | None = None
        self.unknown = False  # the server says that it does not know the secret
        self._accounts = accounts
        self._on_change = on_change
        self._to_deliver = asyncio.Event()

    async def run(self) -> None:
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(self._listen())
            tasks.create_task(self._deliver())

    def moves(self, match: MatchView) -> list[str]:
        """A match's moves, with ours that are still on their way."""
        return self.account.ahead.get(match.id, match.moves).split()

    def send(self, match: MatchView, tokens: list[str]) -> None:
        """Have the match carried on to these moves, however long the server is away."""
        self.account.ahead[match.id] = " ".join(tokens)
        self.save()
        self._to_deliver.set()

    def adopt(self, match: MatchView, even_if_older: bool = False) -> None:
        """Take the server's word for a match, unless a later word has overtaken it."""
        account = self.account
        before = account.matches.get(match.id)
        if match == before or (before and match.revision < before.revision and not even_if_older):
            return
        ahead = self.moves(match)
        account.matches[match.id] = match
        if not (match.status == "playing" and match.leads_by_our_moves_to(ahead)):
            account.ahead.pop(match.id, None)
        self.save()
        self._on_change(before, match)

    def forget(self, match_id: str) -> None:
        self.account.matches.pop(match_id, None)
        self.account.ahead.pop(match_id, None)
        self.save()

    def save(self) -> None:
        """A full disk does not stop play: the board and the server both still hold the match."""
        try:
            self._accounts.save(self.account)
            self.unsaved = None
        except FourfoldError as error:
            self.unsaved = str(error)

    async def _listen(self) -> None:
        pause, in_step = FIRST_PAUSE_S, False
        while True:
            account, asked = self.account, time.monotonic()
            try:
                changed = await self.client.changes(account.revision, WAIT_SECONDS * in_step)
                for match in changed:
                    self.adopt(match)
                # The server may have come back from a backup, and know less than we do.
                for match in [] if in_step else list(account.matches.values()):
                    if match.unfinished:
                        await self._ask_again(match.id)
            except FourfoldError as error:
                self.trouble, in_step = str(error), False
                self.unknown = isinstance(error, Refused) and error.code == "unauthorized"
                await asyncio.sleep(pause)
                pause = min(2 * pause, LONGEST_PAUSE_S)
                continue
            newest = max((match.revision for match in changed), default=0)
            if newest > account.revision:
                account.revision = newest  # saved with the next change: hearing twice is harmless
            elif in_step:  # a server that will not hold a request must not be asked without rest
                await asyncio.sleep(asked + 1 - time.monotonic())
            if not in_step:
                self._to_deliver.set()
            self.trouble, self.unknown, in_step, pause = None, False, True, FIRST_PAUSE_S

    async def _deliver(self) -> None:
        while True:
            self._to_deliver.clear()
            delivered = True
            for match_id in list(self.account.ahead):
                try:
                    await self._deliver_next(match_id)
                except Away as error:
                    self.trouble, delivered = str(error), False
                except Refused as error:
                    self.trouble, delivered = f"the server refused a move: {error}", False
            if not delivered or not self.account.ahead:
                await until_set(self._to_deliver, None if delivered else LONGEST_PAUSE_S)

    async def _deliver_next(self, match_id: str) -> None:
        match = self.account.matches.get(match_id)
        if match is None or not match.leads_by_our_moves_to(self.moves(match)):
            self.account.ahead.pop(match_id, None)
            return
        index = len(match.tokens)
        try:
            self.adopt(await self.client.move(match_id, index, self.moves(match)[index]))
        except Refused:
            # The opponent has resigned, or we have moved from another board.
            await self._ask_again(match_id)
            if self.account.matches.get(match_id) == match:
                raise
        if self.account.matches.get(match_id) == match:
            raise Away("the server did not take the move")
        self.trouble = None

    async def _ask_again(self, match_id: str) -> None:
        before = self.account.matches.get(match_id)
        try:
            match = await self.client.match(match_id)
        except Refused as refusal:
            if refusal.code != "not-found":
                raise
            self.forget(match_id)
        else:
            self.adopt(match, even_if_older=self.account.matches.get(match_id) is before)
