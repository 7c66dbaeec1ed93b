import asyncio
import random

import aiohttp
import pytest

from fourfold.web import MOST_BYTES, make_app
from fourfold.web.choices import choices
from fourfold.web.table import MOST_PAGES
from fourfold_games.catalog import new_game
from tests.station.hurried import new_station
from tests.web.owner import owners_header

ELSEWHERE = "http://elsewhere.example"


@pytest.fixture
async def station(tmp_path):
    station = new_station(tmp_path)
    yield station
    station.close()


@pytest.fixture
async def client(aiohttp_client, station):
    return await aiohttp_client(make_app(station), headers=owners_header(station.data))


async def test_the_page_is_served_under_a_policy_that_allows_nothing_from_elsewhere(client):
    page = await client.get("/")
    assert "<title>Fourfold</title>" in await page.text()
    policy = page.headers["Content-Security-Policy"]
    sources = {word for rule in policy.split(";") for word in rule.split()[1:]}
    assert sources == {"'self'", "'none'"} and "frame-ancestors 'none'" in policy
    assert (await client.get("/static/main.js")).content_type == "text/javascript"


@pytest.mark.parametrize("name", ["nothing.js", "..%2Fcli.py", "%2E%2E/cli.py", "main.py"])
async def test_only_the_pages_own_files_are_served(client, name):
    assert (await client.get(f"/static/{name}")).status == 404


async def test_a_page_that_was_not_built_says_how_to_build_it(client, monkeypatch, tmp_path):
    monkeypatch.setattr("fourfold.web.files.page_folder", lambda: tmp_path)
    assert "make page" in (await (await client.get("/")).json())["error"]


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": ELSEWHERE},
        {"Origin": "null"},
        {"Origin": "http://127.0.0.1:1"},
        {"Host": "elsewhere.example"},
        {"Host": "localhost.elsewhere.example", "Origin": "http://localhost.elsewhere.example"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site"},
    ],
)
async def test_another_site_can_neither_read_nor_act_nor_watch(client, station, headers):
    assert (await client.get("/api/cards", headers=headers)).status == 403
    assert (await client.post("/api/hands", json={"line": "lift"}, headers=headers)).status == 403
    with pytest.raises(aiohttp.WSServerHandshakeError) as refusal:
        await client.ws_connect("/api/frames", headers=headers)
    assert refusal.value.status == 403


@pytest.mark.parametrize("host", ["localhost:8000", "LOCALHOST", "127.0.0.1:4440", "[::1]:4440"])
async def test_the_page_works_under_any_local_name_and_from_a_link(client, host):
    own = {"Host": host, "Origin": f"http://{host}"}
    assert (await client.get("/api/cards", headers=own)).status == 200
    assert (await client.get("/", headers={"Sec-Fetch-Site": "cross-site"})).status == 200


@pytest.mark.parametrize(
    ("path", "body", "status", "words"),
    [
        ("hands", b"pad TLRH", 400, "not JSON"),
        ("hands", b"\xff\xfe\xfd", 400, "not JSON"),
        ("hands", b'{"later": ' + b"[" * 100_000, 400, "not JSON"),
        ("hands", b'{"line": "\xff"}', 400, "UTF-8"),
        ("hands", b"{}", 400, "missing required field `line`"),
        ("hands", b"[]", 400, "Expected `object`"),
        ("hands", b'{"line": 3}', 400, "Expected `str`, got `int` - at `$.line`"),
        ("hands", b'{"line": "%s"}' % (b"x" * 201), 400, "length <= 200"),
        ("hands", b" " * (MOST_BYTES + 1), 413, str(MOST_BYTES)),
        ("command", b'{"verb": "kept"}', 400, "must be one of"),
        ("command", b'{"verb": ["new"]}', 400, "at `$.verb`"),
        ("command", b'{"verb": "set", "keys": []}', 400, "at `$.keys`"),
        ("command", b'{"verb": "undo", "keys": {"n": 9}}', 400, "own keys"),
    ],
    ids=lambda value: str(value)[:24],
)
async def test_a_bad_request_is_refused_with_its_cause(client, path, body, status, words):
    answer = await client.post(f"/api/{path}", data=body)
    assert answer.status == status
    assert words in (await answer.json())["error"]


async def test_a_page_gets_the_whole_frame_and_then_only_what_changes(client, station):
    running = asyncio.create_task(station.run())
    socket = await client.ws_connect("/api/frames")
    frame = await socket.receive_json()
    assert frame.keys() == station.frame().keys() | {"choices"}

    async def until(condition):
        while not condition():
            changes = await socket.receive_json(timeout=60)
            assert all(frame[key] != value for key, value in changes.items())
            frame.update(changes)

    await until(lambda: frame["connected"])
    keys = {"game": "any4", "seats": ["human", "human"]}
    assert (await client.post("/api/command", json={"verb": "new", "keys": keys})).ok
    assert (await client.post("/api/hands", json={"line": "pad TLRH"})).ok
    await until(lambda: frame["state"]["moves"] == "TLRH")
    assert len(frame["choices"]["places"]["TLRH"]) == 16

    refused = await client.post("/api/command", json={"verb": "cue", "keys": {"show": "card"}})
    assert (await refused.json())["error"] == "this game has no card"
    refused = await client.post("/api/hands", json={"line": "take a1"})
    assert refused.status == 400 and "a1" in (await refused.json())["error"]
    running.cancel()


async def test_only_so_many_pages_watch_at_once(client):
    pages = [await client.ws_connect("/api/frames") for _ in range(MOST_PAGES)]
    with pytest.raises(aiohttp.WSServerHandshakeError):
        await client.ws_connect("/api/frames")
    await pages.pop().close()
    assert "state" in await (await client.ws_connect("/api/frames")).receive_json()


@pytest.mark.parametrize(
    "options",
    [
        {"game": "any4", "level": "expert"},
        {"game": "quest", "level": "basic"},
        {"game": "quest", "level": "advanced"},
        {"game": "cards", "card": "K1a1 K2a1 R3d4 R4c2"},
    ],
)
def test_the_choices_are_exactly_the_legal_moves(options):
    chance = random.Random(1)
    game = new_game(**options)
    game.patient = True
    while True:
        found = choices(options | {"moves": game.text(), "result": game.result})
        places = [(piece, cell) for piece, cells in found["places"].items() for cell in cells]
        tokens = [f"{piece}{cell}/{turn}" for piece, cell in places for turn in found["turns"]]
        tokens = tokens or found["offers"] or [cell for _, cell in places]
        assert sorted(map(game.parse, tokens)) == sorted(game.legal())
        if game.over:
            break
        game.play(chance.choice(game.legal()))


async def test_unless_it_is_shared_there_are_no_links(client):
    assert await (await client.get("/api/phones")).json() == {}
    assert "--share" in (await (await client.post("/api/phones/watch/revoke")).json())["error"]
