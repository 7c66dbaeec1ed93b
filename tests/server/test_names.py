"""What a name may be, here and at a match server."""

import hashlib
import sqlite3
from contextlib import closing

import pytest

from fourfold.errors import FourfoldError
from fourfold.names import checked_name, folded
from fourfold.online.account import Account, Accounts
from fourfold.online.client import Client
from tests.formats.test_version_1 import restore
from tests.server.club import Club, Person

SPELLED = {
    "Persian": "\u0639\u0644\u06cc\u200c\u0631\u0636\u0627",
    "Sinhala": "\u0dc1\u0dca\u200d\u0dbb\u0dd3",
    "Bengali": "\u09b0\u200d\u09cd\u09af\u09be\u09ac",
    "Malayalam": "\u0d30\u0d3e\u0d2e\u0d28\u0d4d\u200d",
    "Japanese": "\u845b\U000e0100\u57ce",
    "Mongolian": "\u1828\u1820\u1837\u180e\u1820",
    "joined emoji": "Ada \U0001f469\U0001f3fd\u200d\U0001f4bb",
    "emoji in color": "Bo \u2764\ufe0f\u200d\U0001f525",
    "Scotland": "Cy \U0001f3f4\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f",
}


@pytest.mark.parametrize("name", SPELLED.values(), ids=SPELLED)
async def test_a_name_keeps_what_its_script_needs_from_the_server_to_a_host(club, name):
    assert checked_name(name) == name
    secret = await Client(club.session, club.address).sign_up(name, "r" * 16)
    match = await Client(club.session, club.address, secret).open("any4", {}, invite=True)
    assert name in match.players
    assert (await club.sign_up(folded(name)))["error"] == "name-taken"


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        (" \xa0\u3000", "blank"),
        ("\u0301", "blank"),
        ("\u3164", "U\\+3164, which is invisible"),
        ("A\u2800", "invisible"),
        ("A\u200bda", "invisible"),
        ("A\u200dda", "invisible"),
        ("Ada\ufe0f", "invisible"),
        ("Ada\U000e0067", "invisible"),
        ("\u06cc\u200c\u200c\u0631", "invisible"),
        ("a\u202eb", "direction"),
        ("a\u2066b", "direction"),
        ("a\x1b[2J", "control"),
        ("a\x1fb", "control"),
        ("a\ud800", "decoded"),
        ("Zo\ufffd", "decoded"),
        ("a\ue000", "no agreed shape"),
        ("x" * 41, "1 to 40 characters, and this has 41"),
    ],
    ids=ascii,
)
def test_a_name_is_refused_with_its_cause(name, cause):
    with pytest.raises(FourfoldError, match=cause):
        checked_name(name)


def test_a_name_is_tidied_and_its_spellings_are_one_person():
    assert checked_name("\u3000Zoe\u0308\xa0\t Lane\n") == "Zoë Lane"
    spellings = ("Zoë Strauß", "ZOE\u0308\xa0 STRAUSS", "\uff3aoë\u3164 Strau\u200dss")
    assert {folded(spelling) for spelling in spellings} == {"zoë strauss"}
    assert folded("Zoe") != folded("Zoë")


async def test_every_name_that_a_release_stored_signs_in_and_stays_its_owners(tmp_path):
    stored = {"b" * 43: "\u3164", "3" * 43: "Dee\u3164", "4" * 43: "Dee", "5" * 43: "Eve\ufe0f"}
    path = restore("server.sql", tmp_path / "server.sqlite")
    with closing(sqlite3.connect(path)) as db, db:
        for secret, name in stored.items():
            row = (
                name,
                name.lower().replace("\u3164", "\u1160"),
                hashlib.sha256(secret.encode()).digest(),
            )
            db.execute("INSERT INTO players (name, folded, secret_hash) VALUES (?, ?, ?)", row)
    async with Club(path) as club:
        for secret, name in stored.items():
            assert (await Person(club.session, club.address, secret=secret).ask("/v1/me"))[
                "name"
            ] == name
            match = await Client(club.session, club.address, secret).open("any4", {}, invite=True)
            assert name in match.players
        assert [(await club.sign_up(name))["error"] for name in ("dee", "eve")] == [
            "name-taken"
        ] * 2


def test_a_host_keeps_apart_two_accounts_whose_names_are_now_one(tmp_path):
    accounts, names = Accounts(tmp_path), ("Dee", "Dee\u3164", "Eve\ufe0f")
    for name in names:
        accounts.save(Account("http://here", name, secret=name))
    found = [accounts.find("http://here", name).secret for name in (*names, "eve")]
    assert (found, accounts.find("http://there", "eve")) == ([*names, names[2]], None)
