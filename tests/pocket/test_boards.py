"""A board is its list of parts: on the drive, in the firmware, in its hello, and between runs."""

import tomllib
import zipfile
from contextlib import closing

import pytest

from fourfold import boards
from fourfold.cli.main import main
from fourfold.errors import FourfoldError
from fourfold.station.saved_board import SavedBoard
from fourfold.virtual import FirmwareError, Hands, VirtualBoard
from tests.flash.test_flash import make_drive, no_waiting_for_the_disk  # noqa: F401

ALL = ["pieces", "tubes", "pad", "lights", "memory"]


def booted(board):
    Hands(board).do("wait 0")
    return board.interpreter._modules


@pytest.mark.parametrize(
    ("kind", "can"), [("full", ALL), ("starter", ALL[:1] + ALL[2:]), ("pocket", [])]
)
def test_a_board_says_what_it_can_do(stage, kind, can):
    scene = stage(host=True, kind=kind)
    scene.until(lambda: scene.client.connection.hello)
    hello = scene.client.connection.hello
    assert (hello["kind"], boards.abilities(hello)) == (kind, can)
    if kind == "starter":
        with pytest.raises(FourfoldError, match="no turning tiles for Quest"):
            scene.command("new", game="quest")
        assert scene["game"] == "any4"


def test_a_board_that_says_nothing_is_the_full_one():
    assert boards.abilities({"board": "x"}) == ALL


def test_a_drive_that_names_no_parts_is_the_full_board_and_loads_nothing_of_the_pockets():
    with VirtualBoard() as named, VirtualBoard() as silent:
        silent._circuit.models.settings.clear()
        loaded = booted(silent)
        assert loaded.keys() == booted(named).keys()
        assert loaded["fourfold_board.fitted"].CAN == ALL
        assert not [name for name in loaded if "pocket" in name or "unfitted" in name]


def test_the_pocket_loads_no_code_for_parts_that_it_lacks():
    with VirtualBoard(kind="pocket") as board:
        loaded = " ".join(booted(board))
    for name in ("chips.strip", "pn532", "chips.hall", "scanner", "tracker", "reader", "repair"):
        assert name not in loaded


def test_an_unknown_part_is_named():
    with VirtualBoard(calibrated=False) as board:
        board._circuit.models.settings[boards.PARTS_KEY] = "display fam"
        with pytest.raises(FirmwareError, match="an unknown part, fam"):
            board.run(3000)


def test_flash_writes_the_board_and_keeps_it_until_another_is_named(tmp_path, capsys):
    drive = make_drive(tmp_path, files={"settings.toml": b'WIFI = "mine"\n'})
    for flags, kind in (
        (["--board", "pocket"], "pocket"),
        ([], "pocket"),
        (["--board=full"], "full"),
    ):
        assert main(["flash", str(drive), "--source", *flags]) == 0
        assert f"the {kind} board" in capsys.readouterr().out
        settings = tomllib.loads((drive / "settings.toml").read_text())
        assert settings.items() >= (boards.settings_of(kind) | {"WIFI": "mine"}).items()


def test_the_zip_offers_the_boards_settings(tmp_path):
    assert main(["flash", "--zip", str(tmp_path / "a.zip"), "--source", "--board", "starter"]) == 0
    offered = zipfile.ZipFile(tmp_path / "a.zip").read("fourfold-settings.txt").decode()
    assert tomllib.loads(offered).items() >= boards.settings_of("starter").items()


def test_starting_another_kind_of_virtual_board_leaves_the_kept_one(tmp_path):
    for seed, kind in enumerate(boards.kinds()):
        SavedBoard(tmp_path, seed, kind).close()
    for seed, kind in enumerate(boards.kinds()):
        with closing(SavedBoard(tmp_path, 9, kind)) as saved:
            assert (saved.board.seed, saved.board.kind) == (seed, kind)
