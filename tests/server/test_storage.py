import asyncio
import sqlite3
import stat
import subprocess
import sys

import aiohttp
import pytest

from fourfold.errors import FourfoldError
from fourfold.server.refusal import Refusal
from fourfold.server.store import Store
from tests.server.club import Person, ServerProcess, play_any4


async def test_every_acknowledged_move_outlives_a_kill(tmp_path):
    with ServerProcess(tmp_path) as server:
        assert server.address.startswith("http://127.0.0.1:")
        async with aiohttp.ClientSession(connector=aiohttp.TCPConnector(force_close=True)) as web:
            match, seats = await Person(web, server.address).pair()
            acknowledged = await play_any4(match, seats, 5)
            server.kill()
            server.start()
            assert await seats[1].see(match) == acknowledged
            assert (await play_any4(match, seats))["result"] == "player1"
        server.process.terminate()
        server.process.communicate(timeout=20)
        assert server.process.returncode == 0


async def test_the_files_are_private_and_hold_no_secret(club):
    issued = await club.sign_up("Ada", "r" * 32)
    stored = b"".join(path.read_bytes() for path in club.path.parent.iterdir())
    assert b"Ada" in stored
    assert issued["secret"].encode() not in stored
    assert b"r" * 32 not in stored
    assert {stat.S_IMODE(path.stat().st_mode) for path in club.path.parent.iterdir()} == {0o600}


def _add(store, name):
    store.db.execute("INSERT INTO players (name, folded, secret_hash) VALUES (?, ?, ?)", [name] * 3)


def _names(store):
    return [row[0] for row in store.db.execute("SELECT name FROM players")]


async def test_changes_that_arrive_together_share_one_synced_commit_but_not_a_refusal(tmp_path):
    store, statements = Store(tmp_path / "db"), []
    assert store.db.execute("PRAGMA synchronous").fetchone()[0] == 2  # FULL
    store.db.set_trace_callback(statements.append)

    def refused():
        _add(store, "Bob")
        raise Refusal("conflict", "no")

    works = (lambda: _add(store, "Ada"), refused, lambda: _add(store, "Cy"))
    outcomes = await asyncio.gather(*map(store.change, works), return_exceptions=True)
    assert [isinstance(outcome, Refusal) for outcome in outcomes] == [False, True, False]
    assert (statements.count("COMMIT"), _names(store)) == (1, ["Ada", "Cy"])
    store.close()


async def test_a_full_disk_acknowledges_nothing_and_the_server_carries_on(tmp_path):
    store = Store(tmp_path / "db")
    store.db.execute("PRAGMA max_page_count = 1")
    works = (lambda: _add(store, "Ada"), lambda: _add(store, "x" * 50_000))
    outcomes = await asyncio.gather(*map(store.change, works), return_exceptions=True)
    assert [outcome.code for outcome in outcomes] == ["storage", "storage"]
    store.db.execute("PRAGMA max_page_count = 10000")
    await store.change(lambda: _add(store, "Bob"))
    assert _names(store) == ["Bob"]
    store.close()


def test_a_file_that_is_not_ours_to_use_is_refused_and_left_alone(tmp_path):
    Store(tmp_path / "newer").close()
    for name, statement in (("newer", "PRAGMA user_version = 99"), ("other", "CREATE TABLE t (x)")):
        db = sqlite3.connect(tmp_path / name)
        db.execute(statement)
        db.close()
    (tmp_path / "text").write_text("not a database " * 50)
    for name, reason in (("newer", "newer Fourfold"), ("other", "not a Four"), ("text", "not a d")):
        before = (tmp_path / name).read_bytes()
        with pytest.raises(FourfoldError, match=reason):
            Store(tmp_path / name)
        assert (tmp_path / name).read_bytes() == before


async def test_a_second_server_says_what_is_in_its_way(club, tmp_path):
    for data, reason in ((tmp_path, "another server"), (tmp_path / "other", "already in use")):
        words = ["serve", "--port", str(club.port), "--data", str(data)]
        second = subprocess.run(
            [sys.executable, "-m", "fourfold", *words], capture_output=True, text=True
        )
        assert (second.returncode, reason in second.stderr) == (2, True)
