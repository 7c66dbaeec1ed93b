"""Names, secrets and the leaderboard."""

import hashlib
import secrets
import sqlite3
from typing import Any

from fourfold.errors import FourfoldError
from fourfold.names import checked_name, folded
from fourfold.server.limits import NAME_LENGTH, PAGE
from fourfold.server.refusal import Refusal

# Records use these for seats that have no name of their own.
RESERVED = ("you", "computer", "remote", "guest", "player 1", "player 2")


def _new_name(text: str) -> str:
    try:
        name = checked_name(text, NAME_LENGTH)
    except FourfoldError as error:
        raise Refusal("malformed", str(error)) from None
    if not any(character.isalnum() for character in name):
        raise Refusal("malformed", "a name needs a letter or a digit")
    return name


def _digest(secret: str) -> bytes:
    """A secret is 256 random bits, so a slow or salted hash would add nothing."""
    return hashlib.sha256(secret.encode("utf-8", "replace")).digest()


class Players:
    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    def sign_up(self, text: str, request: str) -> dict[str, str]:
        """Issue a secret. Until it is first used, the same request may ask for it again."""
        name, secret = _new_name(text), secrets.token_urlsafe(32)
        issued = (
            folded(name) not in RESERVED
            and self._db.execute(
                "INSERT INTO players (name, folded, secret_hash, request_hash) VALUES (?, ?, ?, ?) "
                "ON CONFLICT (folded) DO UPDATE SET secret_hash = excluded.secret_hash, "
                "name = excluded.name WHERE request_hash = excluded.request_hash",
                (name, folded(name), _digest(secret), _digest(request)),
            ).rowcount
        )
        if not issued:
            raise Refusal("name-taken", f"the name {name} is taken on this server")
        return {"name": name, "secret": secret}

    def holder(self, secret: str) -> tuple[int, bool] | None:
        """The player with this secret, and whether this is its first use."""
        row = self._db.execute(
            "SELECT id, request_hash FROM players WHERE secret_hash = ?", (_digest(secret),)
        ).fetchone()
        return (row[0], row[1] is not None) if row else None

    def confirm(self, player: int) -> None:
        self._db.execute("UPDATE players SET request_hash = NULL WHERE id = ?", (player,))

    def name(self, player: int | None) -> str | None:
        row = self._db.execute("SELECT name FROM players WHERE id = ?", (player,)).fetchone()
        return row[0] if row else None

    def name_by(self, secret: str) -> str | None:
        holder = self.holder(secret)
        return self.name(holder[0]) if holder else None

    def score(self, player: int | None, won: bool, lost: bool) -> None:
        self._db.execute(
            "UPDATE players SET wins = wins + ?, draws = draws + ?, losses = losses + ? "
            "WHERE id = ?",
            (won, not (won or lost), lost, player),
        )

    def leaderboard(self) -> list[dict[str, Any]]:
        rows = self._db.execute(
            "SELECT name, wins, draws, losses FROM players WHERE wins + draws + losses > 0 "
            "ORDER BY wins DESC, draws DESC, losses, id LIMIT ?",
            (PAGE,),
        )
        return [dict(row) for row in rows]
