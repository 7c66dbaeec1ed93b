import asyncio

import pytest

from fourfold.server import asked, limits
from fourfold.server.limits import Allowance, Limits, Rate, origin
from fourfold.server.refusal import Refusal
from tests.server.club import UNLIMITED, Club, Person

ONE_SIGN_UP = Limits(sign_ups=Rate("new players", 1, 1))


@pytest.mark.parametrize("name", ["<b>Zoë</b>", "x'); DROP TABLE--", '=1+1 "q" \\', "李雷"])
async def test_a_name_stays_text(club, name):
    assert (await (await club.named(name)).open())["players"].count(name) == 1


@pytest.mark.parametrize("name", ["", "  ", "x" * 21, "a\x1b[2J", "a\u202eb", "\ud800", "..."])
async def test_a_name_that_cannot_be_shown_is_refused(club, name):
    assert (await club.sign_up(name))["error"] == "malformed"


@pytest.mark.parametrize("name", ["ADA  L", " ada l", "\uff21da L", "Computer"])
async def test_a_name_cannot_be_taken_by_respelling_it(club, name):
    await club.named("Ada L")
    assert (await club.sign_up(name))["error"] == "name-taken"


async def test_a_lost_secret_is_issued_again_only_until_one_is_used(club):
    lost = await club.sign_up("Ada", "r" * 32)
    issued = await club.sign_up("Ada", "r" * 32)
    for secret, status in ((lost["secret"], 401), (issued["secret"], 200)):
        holder = Person(club.session, club.address, "Ada", secret)
        assert (await holder.ask("/v1/matches"))["http"] == status
    assert (await club.sign_up("Ada", "r" * 32))["error"] == "name-taken"


async def test_behind_a_proxy_each_client_has_its_own_allowance_and_cannot_claim_another(tmp_path):
    async with Club(tmp_path / "db", proxies=1, limits=ONE_SIGN_UP) as club:
        for name, forwarded, status in (
            ("Ada", "192.0.2.1", 200),
            ("Bob", "192.0.2.2", 200),
            ("Eve", "192.0.2.77, 192.0.2.1", 429),
        ):
            answer = await club.sign_up(name, headers={"X-Forwarded-For": forwarded})
            assert answer["http"] == status


async def test_with_no_proxy_the_forwarding_header_is_not_believed(tmp_path, caplog):
    async with Club(tmp_path / "db", limits=ONE_SIGN_UP) as club:
        await club.sign_up("Ada", headers={"X-Forwarded-For": "192.0.2.1"})
        assert (await club.sign_up("Bob", headers={"X-Forwarded-For": "192.0.2.2"}))["http"] == 429
    assert caplog.text.count("--proxies 1") == 1


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("2001:db8::1", "[2001:db8::ffff]:443"),
        ("192.0.2.1:5000", "::ffff:192.0.2.1"),
        ("unknown", ""),
    ],
)
def test_one_customer_is_one_origin(one, other):
    assert origin("peer", [one], 1) == origin("peer", [other], 1)
    assert origin("peer", [one], 1) != origin("peer", ["2001:db8:0:1::1"], 1)


async def test_one_hasty_player_does_not_slow_another_at_the_same_address(tmp_path):
    async with Club(tmp_path / "db", limits=Limits(requests=Rate("requests", 3, 1))) as club:
        ada, bob = await club.named("Ada"), await club.named("Bob")
        assert [(await ada.ask("/v1/matches"))["http"] for _ in range(4)] == [200, 200, 200, 429]
        assert (await bob.ask("/v1/matches"))["http"] == 200


def test_an_allowance_refills_and_says_when():
    allowance = Allowance(Rate("tries", 1, 60))
    allowance.spend("Ada", 0)
    with pytest.raises(Refusal, match="again in 30 s"):
        allowance.spend("Ada", 30)
    allowance.spend("Ada", 60)


async def test_unfinished_matches_are_limited_and_ending_one_makes_room(club):
    ada = await club.named("Ada")
    opened = [await ada.open(invite=True) for _ in range(limits.UNFINISHED_MATCHES + 1)]
    assert opened.pop()["error"] == "too-many-matches"
    await ada.do("resign", opened[0]["id"])
    assert (await ada.open())["http"] == 200


async def test_a_long_history_comes_in_pages(tmp_path):
    async with Club(tmp_path / "db", limits=UNLIMITED) as club:
        ada = await club.named("Ada")
        for _ in range(limits.PAGE + 3):
            await ada.do("resign", (await ada.open())["id"])
        page = (await ada.ask("/v1/matches"))["matches"]
        rest = (await ada.ask(f"/v1/matches?after={page[-1]['revision']}"))["matches"]
        assert (len(page), len(rest)) == (limits.PAGE, 3)


async def test_a_player_cannot_hold_connections_without_end(club):
    ada = await club.named("Ada")
    count = limits.WAITS_PER_PLAYER + 1
    waits = [asyncio.create_task(ada.ask("/v1/matches?wait=50")) for _ in range(count)]
    done, held = await asyncio.wait(waits, timeout=10, return_when=asyncio.FIRST_COMPLETED)
    assert len(done) == 1
    await ada.open()
    await asyncio.gather(*held)


@pytest.mark.parametrize(
    ("path", "body", "cause"),
    [
        ("players", {"name": 5, "request": "r" * 16}, "got `int` - at `$.name`"),
        ("players", {"name": "Bo", "request": "r" * 15}, "length >= 16 - at `$.request`"),
        ("players", {"name": "Bo", "request": "r" * 16 + "\n"}, "at `$.request`"),
        ("matches", {"game": "any4"}, "missing required field `request`"),
        ("matches", {"game": "quest", "level": 1, "request": "r" * 16}, "at `$.level`"),
        (f"matches/{'0' * 16}/moves", {"index": True, "move": "a1"}, "at `$.index`"),
        ("join", [], "Expected `object`"),
    ],
)
async def test_a_body_of_the_wrong_shape_is_refused_with_its_cause(club, path, body, cause):
    answer = await (await club.named("Ada")).ask("/v1/" + path, body)
    assert (answer["error"], cause in answer["message"]) == ("malformed", True)


async def test_a_large_body_is_refused(club):
    assert (await club.sign_up("x" * 2000))["error"] == "too-large"


async def test_a_body_that_never_ends_is_refused(club, monkeypatch):
    monkeypatch.setattr(asked, "BODY_SECONDS", 0.05)
    reader, writer = await asyncio.open_connection("127.0.0.1", club.port)
    writer.write(b"POST /v1/players HTTP/1.1\r\nHost: x\r\nContent-Type: application/json\r\n")
    writer.write(b"Content-Length: 50\r\n\r\n{")
    assert b" 408 " in await reader.readline()
    writer.close()
