"""The owner's key and the data folder, on the disk."""

import stat
import webbrowser
from argparse import Namespace
from contextlib import closing

import aiohttp
import pytest

from fourfold import files
from fourfold.cli.browser import Opener
from fourfold.cli.main import main
from fourfold.cli.running import Running
from fourfold.cli.sharing import phones_wanted
from fourfold.errors import FourfoldError
from fourfold.web import make_app
from fourfold.web.gate import OwnGate
from tests.station.hurried import new_station


async def test_one_browser_is_remembered_by_two_folders_at_any_port(aiohttp_client, tmp_path):
    jar = aiohttp.CookieJar(unsafe=True)
    for first_time in (True, False):
        for data in (tmp_path / "a", tmp_path / "b"):
            with closing(new_station(data)) as station:
                client = await aiohttp_client(make_app(station), cookie_jar=jar)
                assert (await client.get("/api/cards")).status == (401 if first_time else 200)
                await client.post("/api/enter", data=OwnGate(data).link("owner").partition("=")[2])
                await client.close()


def test_the_key_outlives_a_restart_until_it_is_revoked(tmp_path):
    link = OwnGate(tmp_path).link("owner")
    assert OwnGate(tmp_path).link("owner") == link
    phones_wanted(Namespace(data=tmp_path, revoke=True, share=None, share_port=None))
    assert OwnGate(tmp_path).link("owner") != link


@pytest.mark.parametrize("text", ["", "[]", '{"version": 1, "owner": ""}', '{"version": 1}'])
def test_a_spoiled_key_is_replaced(tmp_path, text):
    (tmp_path / "page-key.json").write_text(text)
    assert len(OwnGate(tmp_path).link("owner").partition("=")[2]) == 22


def test_a_newer_file_is_left_alone(tmp_path):
    (tmp_path / "page-key.json").write_text('{"version": 2}')
    with pytest.raises(FourfoldError, match="newer Fourfold"):
        OwnGate(tmp_path)
    assert (tmp_path / "page-key.json").read_text() == '{"version": 2}'


def test_the_key_is_joined_to_no_address_but_the_computers_own(tmp_path, capsys):
    with (first := Running(tmp_path)).claim():
        first.serves("http://127.0.0.1:1@elsewhere.example/")
        assert main(["play", "--virtual", "--no-browser", "--data", str(tmp_path)]) == 2
    assert "key=" not in "".join(capsys.readouterr())


def test_with_no_home_to_write_in_the_browser_is_sent_by_the_data_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path / "gone"))
    monkeypatch.setattr(webbrowser, "open", (opened := []).append)
    Opener(tmp_path, "name").open("link")
    assert opened == [(tmp_path / "name.html").as_uri()]


def test_a_new_folder_and_the_usual_one_are_closed_and_the_users_own_is_left(tmp_path, monkeypatch):
    new, usual, theirs = folders = [tmp_path / name for name in ("a/new", "usual", "theirs")]
    monkeypatch.setattr(files, "usual_folder", lambda: usual)
    for folder in (usual, theirs):
        folder.mkdir()
        folder.chmod(0o755)
    for folder in folders:
        files.make_data_folder(folder)
    assert [stat.S_IMODE(f.stat().st_mode) for f in (new, usual, theirs)] == [0o700, 0o700, 0o755]
