"""Signing in at a host, under names old and new."""

from unittest.mock import patch


async def test_a_name_that_is_no_longer_given_out_still_signs_in(club, ada):
    old = "Dee\u3164"
    with (
        patch("fourfold.server.players.checked_name", return_value=old),
        patch("fourfold.online.player.checked_name", return_value=old),
    ):
        await ada.post("sign-in", server=club.address, name=old)
    await ada.post("sign-out")
    assert (await ada.post("sign-in", server=club.address, name=old))["name"] == old
    refused = await ada.post("sign-in", server=club.address, name="Eve\u3164")
    assert "U+3164, which is invisible" in str(refused)
