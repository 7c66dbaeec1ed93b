"""The page's online routes, on a host whose board is not running."""

import json
import stat

import pytest
from aiohttp import web

from tests.online.home import Home
from tests.server.club import Club


@pytest.fixture
async def club(tmp_path):
    async with Club(tmp_path / "server" / "server.sqlite") as club:
        yield club


@pytest.fixture
async def home(tmp_path):
    home = await Home(tmp_path / "home").start(board=False)
    yield home
    await home.stop()


def account_file(home):
    (path,) = (home.data / "online").glob("*.json")
    return path


async def test_the_secret_is_kept_privately_and_never_reaches_the_page(club, home):
    assert (await home.view())["server"].startswith("http://127.0.0.1:")
    answers = [await home.post("sign-in", server=club.address, name=" Ada ")]
    answers += [await home.post("invite", game="quest"), await home.post("sign-out")]
    kept = json.loads(account_file(home).read_text())
    assert answers[0]["name"] == "Ada"
    assert kept["secret"] not in str(answers)
    assert kept["request"] not in str(answers)
    assert stat.S_IMODE(account_file(home).stat().st_mode) == 0o600
    assert stat.S_IMODE(account_file(home).parent.stat().st_mode) == 0o700


async def test_a_name_is_kept_through_signing_out_and_a_restart(club, home):
    await home.post("sign-in", server=club.address, name="Ada")
    (invitation,) = (await home.post("invite", game="any4"))["matches"]
    assert (await home.post("sign-out"))["known"] == [{"server": club.address, "name": "Ada"}]
    await home.post("sign-in", server=f"127.0.0.1:{club.port}/", name="ADA")
    await home.stop()
    await home.start(board=False)
    await (await club.named("Bob")).ask("/v1/join", {"code": invitation["code"]})
    await home.sees(lambda view: view["matches"][0]["opponent"] == "Bob")


async def test_another_server_is_never_shown_the_secret(club, home, aiohttp_server):
    heard = []

    async def listen(request):
        heard.append(str(request.headers) + await request.text())
        return web.json_response({"server": "fourfold", "versions": [1]})

    other = web.Application()
    other.router.add_route("*", "/{path:.*}", listen)
    address = f"127.0.0.1:{(await aiohttp_server(other)).port}"
    await home.post("sign-in", server=club.address, name="Ada")
    kept = json.loads(account_file(home).read_text())
    assert "does not answer" in (await home.post("sign-in", server=address, name="Ada"))["error"]
    assert len(heard) == 2
    assert kept["secret"] not in str(heard)
    assert kept["request"] not in str(heard)


async def test_a_server_that_has_forgotten_everyone_can_be_joined_again(club, home):
    await home.post("sign-in", server=club.address, name="Ada")
    await home.post("invite", game="any4")
    secret = json.loads(account_file(home).read_text())["secret"]
    await club.stop()
    club.path = club.path.with_name("new.sqlite")
    await club.start()
    await home.sees(lambda view: "sign in again" in (view["trouble"] or ""))
    assert (await home.post("sign-in", server=club.address, name="Ada"))["matches"] == []
    assert len((await home.post("find", game="any4"))["matches"]) == 1
    assert secret in next((home.data / "online").glob("*.old")).read_text()


@pytest.mark.parametrize(("text", "reason"), [("{", "damaged"), ('{"version": 2}', "newer")])
async def test_an_account_that_cannot_be_read_is_named_and_left_alone(club, home, text, reason):
    await home.post("sign-in", server=club.address, name="Ada")
    await home.stop()
    account_file(home).write_text(text)
    await home.start(board=False)
    assert reason in (await home.view())["trouble"]
    assert reason in (await home.post("sign-in", server=club.address, name="Ada"))["error"]
    assert account_file(home).read_text() == text


async def test_each_refusal_names_its_cause(club, home):
    await club.named("Bob")
    for path, body, reason in (
        ("find", {"game": "any4"}, "sign in"),
        ("sign-in", {"server": 5, "name": "Ada"}, "got `int` - at `$.server`"),
        ("sign-in", {"server": club.address, "name": "x" * 21}, "1 to 20"),
        ("sign-in", {"server": club.address, "name": "bob"}, "is taken"),
        ("sign-in", {"server": club.address, "name": "Ada"}, None),
        ("find", {"game": "any4", "level": "expert"}, "always medium"),
        ("join", {"code": "\u2603 nonsense"}, "no invitation"),
        ("join", {"code": "\ud800"}, "not JSON in UTF-8"),
        ("matches/0123456789abcdef/open", {}, "no such match"),
    ):
        error = (await home.post(path, **body)).get("error")
        assert reason in error if reason else error is None
