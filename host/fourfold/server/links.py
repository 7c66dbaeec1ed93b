"""The links by which a match is watched. Each player may give out one, and revoke it."""

import secrets
import sqlite3

from fourfold.server.limits import WATCHERS_PER_LINK
from fourfold.server.match import Match
from fourfold.server.refusal import Refusal
from fourfold.server.waits import Waits

_FULL_SECONDS = 10


class Links:
    """`give` and `revoke` run inside `Store.change`."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db
        self.waits = Waits(WATCHERS_PER_LINK)

    def give(self, match: Match, player: int) -> str:
        """The player's key to this match: the same one, until it is revoked."""
        own = (match.id, player)
        self._db.execute(
            "INSERT OR IGNORE INTO links VALUES (?, ?, ?)", (secrets.token_urlsafe(16), *own)
        )
        found = self._db.execute("SELECT key FROM links WHERE match = ? AND player = ?", own)
        return str(found.fetchone()[0])

    def revoke(self, match: Match, player: int) -> None:
        self.wake(match.id)
        self._db.execute("DELETE FROM links WHERE match = ? AND player = ?", (match.id, player))

    def wake(self, match_id: str) -> None:
        for (key,) in self._db.execute("SELECT key FROM links WHERE match = ?", (match_id,)):
            self.waits.wake(key)

    def match(self, key: str) -> Match | None:
        row = self._db.execute(
            "SELECT matches.* FROM links JOIN matches ON id = match WHERE key = ?",
            (key if key.isascii() else "",),
        ).fetchone()
        return Match(**row) if row else None

    async def hold(self, key: str, seconds: float) -> None:
        if self.waits.full(key):
            words = f"{WATCHERS_PER_LINK} people are watching by this link already"
            raise Refusal("too-fast", words, _FULL_SECONDS)
        await self.waits.hold(key, seconds)
