"""The SQLite file, and the promise that a change is on the disk before anyone hears of it."""

import asyncio
import logging
import os
import sqlite3
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

from fourfold.errors import FourfoldError
from fourfold.names import folded
from fourfold.server.refusal import Refusal

T = TypeVar("T")
VERSION = 3
APPLICATION = 0x34464D53  # "4FMS" in the file's header: another program's database is left alone
SCHEMA = f"""
BEGIN;
CREATE TABLE players (
    id INTEGER PRIMARY KEY, name TEXT NOT NULL, folded TEXT NOT NULL UNIQUE,
    secret_hash BLOB NOT NULL UNIQUE, request_hash BLOB,
    wins INTEGER NOT NULL DEFAULT 0, draws INTEGER NOT NULL DEFAULT 0,
    losses INTEGER NOT NULL DEFAULT 0);
CREATE INDEX ranking ON players (wins DESC, draws DESC, losses, id)
    WHERE wins + draws + losses > 0;
CREATE TABLE matches (
    id TEXT PRIMARY KEY, game TEXT NOT NULL, options TEXT NOT NULL, status TEXT NOT NULL,
    player1 INTEGER REFERENCES players, player2 INTEGER REFERENCES players,
    invited INTEGER REFERENCES players, code TEXT UNIQUE, rematch TEXT, moves TEXT NOT NULL,
    result TEXT NOT NULL, termination TEXT, date TEXT, revision INTEGER NOT NULL UNIQUE);
CREATE INDEX first_seats ON matches (player1, revision);
CREATE INDEX second_seats ON matches (player2, revision);
CREATE INDEX seekers ON matches (game, options, revision)
    WHERE status = 'waiting' AND code IS NULL AND invited IS NULL;
CREATE INDEX rematches ON matches (rematch) WHERE rematch IS NOT NULL;
CREATE INDEX unfinished ON matches (revision) WHERE status IN ('waiting', 'playing');
CREATE TABLE requests (
    player INTEGER REFERENCES players, request TEXT, match TEXT NOT NULL REFERENCES matches,
    PRIMARY KEY (player, request)) WITHOUT ROWID;
PRAGMA application_id = {APPLICATION};
PRAGMA user_version = 1;
COMMIT;
"""
# What makes each version of the one before it. A new file goes through them all.
_UPGRADES = {
    2: """CREATE TABLE links (
        key TEXT PRIMARY KEY, match TEXT NOT NULL REFERENCES matches,
        player INTEGER NOT NULL REFERENCES players, UNIQUE (match, player)) WITHOUT ROWID;""",
    # What draws nothing no longer tells names apart. Two that differ only so both stay.
    3: "UPDATE OR IGNORE players SET folded = folded(name);",
}
log = logging.getLogger(__name__)


def _prepare(db: sqlite3.Connection, path: Path) -> None:
    # One server to a file: a second could not wake the players who wait at the first.
    db.execute("PRAGMA locking_mode = EXCLUSIVE")
    empty = not db.execute("SELECT 1 FROM sqlite_master").fetchone()
    if not empty and db.execute("PRAGMA application_id").fetchone()[0] != APPLICATION:
        raise FourfoldError(f"{path} is not a Fourfold match server's database")
    if db.execute("PRAGMA user_version").fetchone()[0] > VERSION:
        raise FourfoldError(f"{path} was written by a newer Fourfold: upgrade to use it")
    db.execute("PRAGMA journal_mode = WAL")
    db.execute("PRAGMA synchronous = FULL")
    db.create_function("folded", 1, folded)
    db.executescript(SCHEMA if empty else "BEGIN EXCLUSIVE; COMMIT;")
    for version in range(db.execute("PRAGMA user_version").fetchone()[0] + 1, VERSION + 1):
        db.executescript(f"BEGIN; {_UPGRADES[version]} PRAGMA user_version = {version}; COMMIT;")


class Store:
    """Changes that arrive together share one commit, so a slow disk makes batches, not a queue.

    A batch runs and commits without yielding to the loop, so a reader of `db` never sees a
    change that could still be lost.
    """

    def __init__(self, path: Path) -> None:
        path.parent.mkdir(parents=True, exist_ok=True)
        if not path.exists():
            os.close(os.open(path, os.O_CREAT | os.O_WRONLY, 0o600))
        self._batch: list[tuple[Callable[[], Any], asyncio.Future[Any]]] = []
        try:
            self.db = sqlite3.connect(path, isolation_level=None, timeout=0)
        except sqlite3.Error as error:
            raise FourfoldError(f"cannot use {path}: {error}") from error
        self.db.row_factory = sqlite3.Row
        try:
            _prepare(self.db, path)
        except FourfoldError:
            self.db.close()
            raise
        except sqlite3.Error as error:
            self.db.close()
            busy = error.sqlite_errorcode == sqlite3.SQLITE_BUSY
            cause = "another server is using it" if busy else error
            raise FourfoldError(f"cannot use {path}: {cause}") from error

    async def change(self, work: Callable[[], T]) -> T:
        """Do `work` wholly or not at all, and return its result once it is on the disk."""
        loop = asyncio.get_running_loop()
        future: asyncio.Future[T] = loop.create_future()
        if not self._batch:
            loop.call_soon(self._commit)
        self._batch.append((work, future))
        return await future

    def close(self) -> None:
        self.db.close()

    def _commit(self) -> None:
        batch, self._batch = self._batch, []
        try:
            self.db.execute("BEGIN")
            outcomes = [self._attempt(work) for work, _ in batch]
            self.db.execute("COMMIT")
        except sqlite3.Error as error:
            log.error("cannot write to the database: %s", error)
            outcomes = [storage_refusal() for _ in batch]
            if self.db.in_transaction:
                self.db.execute("ROLLBACK")
        for (_, future), outcome in zip(batch, outcomes, strict=True):
            if future.done():
                continue
            if isinstance(outcome, Exception):
                future.set_exception(outcome)
            else:
                future.set_result(outcome)

    def _attempt(self, work: Callable[[], Any]) -> Any:
        self.db.execute("SAVEPOINT attempt")
        try:
            outcome = work()
        except sqlite3.Error:
            raise
        except Exception as error:  # it belongs to this request, not to the rest of the batch
            self.db.execute("ROLLBACK TO attempt")
            outcome = error
        self.db.execute("RELEASE attempt")
        return outcome


def storage_refusal() -> Refusal:
    return Refusal("storage", "the server cannot use its disk: try again later", 5)
