"""The cookies in which a browser keeps a guest's secrets."""

import ssl

import aiohttp
import pytest

from fourfold.server.keyring import KEYRING
from fourfold.server.limits import NAMES_PER_BROWSER
from tests.server.club import UNLIMITED, Club, Person
from tests.server.proxy import nginx


@pytest.fixture
async def browser(club):
    async with aiohttp.ClientSession(cookie_jar=aiohttp.CookieJar(unsafe=True)) as session:
        yield Person(session, club.address)


async def held(browser, **body):
    return {row["name"]: row["current"] for row in (await browser.ask(KEYRING, body))["names"]}


async def test_the_cookies_give_back_each_name_and_who_was_signed_in(club, browser):
    ada, bob = await club.named("Ada"), await club.named("Bob")
    for secret in (ada.secret, bob.secret, "unknown", "\u2603;\n"):
        await held(browser, add=secret)
    assert (await held(browser), len(browser.session.cookie_jar)) == (
        {"Ada": False, "Bob": False},
        2,
    )
    await held(browser, current=bob.secret)
    assert await held(browser) == {"Ada": False, "Bob": True}
    await held(browser, current="")
    assert await held(browser) == {"Ada": False, "Bob": False}


@pytest.mark.parametrize("scheme", ["http", "https"])
async def test_each_visit_renews_a_cookie_that_no_script_or_other_site_gets(club, browser, scheme):
    await held(browser, add=(await club.named("Ada")).secret)
    origin = {"Origin": f"{scheme}://play.example.org"}
    async with browser.session.post(club.address + KEYRING, json={}, headers=origin) as answer:
        [cookie] = answer.headers.getall("Set-Cookie")
    wanted = {"HttpOnly", "SameSite=Strict", f"Max-Age={400 * 86400}"}
    assert set(cookie.split("; ")[1:]) == wanted | ({"Secure"} if scheme == "https" else set())


async def test_a_cookie_serves_no_form_and_no_other_route(club, browser):
    await held(browser, add=(await club.named("Ada")).secret)
    [cookie] = browser.session.cookie_jar
    sent = {"Cookie": f"{cookie.key}={cookie.value}"}
    assert (await club.ask("/v1/me", headers=sent))["error"] == "unauthorized"
    for method, status in (("POST", 400), ("GET", 405), ("OPTIONS", 405)):
        url = club.address + KEYRING
        async with club.session.request(method, url, data="{}", headers=sent) as answer:
            assert answer.status == status
            assert not {"Set-Cookie", "Access-Control-Allow-Origin"} & set(answer.headers)


async def test_a_browser_that_is_full_of_names_still_gets_through_nginx(tmp_path):
    async with Club(tmp_path / "server.sqlite", limits=UNLIMITED) as club:
        with nginx(tmp_path / "nginx", club.port) as address:
            trusting = ssl.create_default_context(cafile=tmp_path / "nginx/ca.pem")
            async with aiohttp.ClientSession(
                connector=aiohttp.TCPConnector(ssl=trusting),
                cookie_jar=aiohttp.CookieJar(unsafe=True),
                headers={"Origin": address},
            ) as session:
                browser = Person(session, address)
                for number in range(NAMES_PER_BROWSER + 1):
                    await held(browser, add=(await club.named(f"Ada {number}")).secret)
                assert len(await held(browser)) == NAMES_PER_BROWSER
