"""Seeded nonsense at every route."""

import gzip
import json
import random
from collections import Counter

from yarl import URL

from fourfold.server.refusal import STATUSES
from fourfold_games.catalog import new_game
from tests.server.club import UNLIMITED, Club

ODD = (
    *(None, True, -1, 0, 1, 2**31, 10**30, 0.5, float("nan"), [], [[1]], {}, {"a": 1}),
    *("", " ", "\0", "\ud800", "²", "a²", "ß" * 9, "\u0130" * 4, "٣b2/A+", "x" * 300, "' OR 1--"),
    *("any4", "quest", "cards", "expert", "advanced", "TLRH", "a1", "3b2/A+", "K3b2/A", "3b2/"),
)
BYTES = (
    b"",
    b"\xff\xfe",
    b"[" * 1000,
    b"9" * 1000,
    b"{",
    b"null",
    b"\0" * 5000,
    gzip.compress(b"{}"),
)
HEADERS = (
    ("Content-Type", "text/plain"),
    ("Content-Type", "application/json; charset=nonsense"),
    ("Content-Encoding", "gzip"),
    ("Content-Encoding", "br"),
    ("Authorization", "Bearer"),
    ("Authorization", "Bearer é"),
    ("X-Forwarded-For", "[,::%,"),
    ("X-Forwarded-For", "fe80::1%x"),
)
TAILS = ("/", "/x", "%00", "%ff", "?after=-1", "?after=" + "9" * 30, "?wait=%C2%B2", "?after=%ff")


def _sound_request(dice, view):
    """A request that a real host might send, so that the nonsense reaches every check."""
    game = new_game(view["game"], **view["options"])
    for token in view["moves"].split():
        game.play_token(token)
    move = {"index": len(game.moves), "move": game.token(dice.choice(game.legal() or [0]))}
    key, match = dice.randbytes(8).hex(), "/v1/matches/" + view["id"]
    wanted = {"game": dice.choice(("any4", "quest")), "level": None, "lines": None}
    return dice.choice(
        [(path, None) for path in ("/", "/v1/leaderboard", "/v1/matches", match)]
        + [(path, None) for path in (match + "/table", "/v1/games", "/v1/me", "/v1/watch")]
        + [(match + "/share", {}), (match + "/unshare", {})]
        + [(match + "/moves", move)] * 12
        + [("/v1/matches", wanted | {"invite": dice.random() < 0.2, "request": key})] * 2
        + [("/v1/players", {"name": key, "request": key}), (match + "/again", {})]
        + [("/v1/join", {"code": view["code"] or ""}), (match + "/resign", {})]
    )


async def test_only_the_servers_own_errors_come_out(tmp_path, caplog, soak):
    dice, seen = random.Random(7), Counter()
    async with Club(tmp_path / "db", limits=UNLIMITED, proxies=1) as club:
        match, seats = await club.pair()
        view, link = await seats[1].see(match), "none"
        for _ in range(50_000 if soak else 1200):
            path, body = _sound_request(dice, view)
            method = "GET" if body is None else "POST"
            headers = {
                "Authorization": f"Bearer {seats[dice.choice((1, 2))].secret}",
                "Content-Type": "application/json",
            }
            if path == "/v1/watch":
                headers["Authorization"] = f"Bearer {link}"
                path += f"?from={dice.randrange(12)}"
            if body and dice.random() < 0.4:
                body[dice.choice(list(body))] = dice.choice(ODD)
            data = None if body is None else json.dumps(body).encode()
            if dice.random() < 0.1:
                data = dice.choice(BYTES)
            if dice.random() < 0.1:
                headers.update([dice.choice(HEADERS)])
            if dice.random() < 0.1:
                path += dice.choice(TAILS)
            if dice.random() < 0.03:
                method = dice.choice(("GET", "POST", "PUT", "DELETE", "OPTIONS"))
            url = URL(club.address + path, encoded=True)
            async with club.session.request(method, url, data=data, headers=headers) as response:
                assert response.content_type == "application/json", (method, path, data, headers)
                answer = await response.json()
            if response.status != 200:
                assert STATUSES[answer["error"]] == response.status < 500
                assert answer["message"].isprintable()
            elif "id" in answer:
                view = answer
            link = answer.get("key", link)
            seen["watched"] += "scenes" in answer
            seen[answer.get("error") or answer.get("status")] += 1
    assert {"playing", "over", "illegal", "conflict", "malformed", "too-large"} <= set(seen)
    assert seen["watched"]
    assert not caplog.records
