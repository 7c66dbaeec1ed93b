import pytest

from fourfold.online import sync
from tests.online.home import Home
from tests.server.club import UNLIMITED, Club


@pytest.fixture
async def club(tmp_path, monkeypatch):
    monkeypatch.setattr(sync, "LONGEST_PAUSE_S", 0.25)
    async with Club(tmp_path / "server" / "server.sqlite", limits=UNLIMITED) as club:
        yield club


@pytest.fixture
async def ada(club, tmp_path):
    """Ada, signed in at her board."""
    home = await Home(tmp_path / "ada").start()
    await home.post("sign-in", server=club.address, name="Ada")
    yield home
    await home.stop()
