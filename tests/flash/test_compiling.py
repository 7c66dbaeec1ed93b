"""`fourfold flash` with a compiler, and what it does for one board alone.

CircuitPython's own mpy-cross is in no package registry, so a script stands in for it.
"""

import os
import sys
import tomllib

import pytest

from fourfold.cli.main import main
from fourfold.flash import bundle
from fourfold.virtual import find_micropython
from tests.flash.test_flash import files_on, make_drive, no_waiting_for_the_disk  # noqa: F401

HEAP = "CIRCUITPY_HEAP_START_SIZE"
THEIRS = str(find_micropython().with_name("mpy-cross"))


@pytest.fixture
def compiler(tmp_path):
    def make(version="10.2.1", magic="C"):
        path = tmp_path / "bin/mpy-cross"
        path.parent.mkdir(exist_ok=True)
        banner = f"CircuitPython {version} on 2026-05-12; mpy-cross emitting mpy v6.3"
        work = f'{{ printf {magic}%s "$4"; cat "$5"; }} > "$2"'
        path.write_text(
            f'#!/bin/sh\nif [ "$1" = --version ]; then echo "{banner}"; else {work}; fi'
        )
        path.chmod(0o755)
        return path

    return make


def test_compiled_files_take_the_place_of_the_sources_and_give_it_back(
    tmp_path, compiler, monkeypatch
):
    drive = str(make_drive(tmp_path / "drive", files={"lib/neopixel.py": b"theirs"}))
    monkeypatch.setenv("PATH", f"{compiler().parent}{os.pathsep}{os.environ['PATH']}")
    for words, kind, gone in [([], "mpy", "py"), (["--source"], "py", "mpy"), ([], "mpy", "py")]:
        assert main(["flash", drive, *words]) == 0
        files = files_on(tmp_path / "drive")
        assert f"lib/fourfold_board/main.{kind}" in files and "code.py" in files
        assert [
            name for name in files if name.startswith("lib/") and name.endswith("." + gone)
        ] == []
    assert files["lib/neopixel.mpy"] == b"Cneopixel.py" + bundle.bundle()["lib/neopixel.py"]
    assert [name for name in files if name.startswith("before")] == [
        "before-fourfold/lib/neopixel.py"
    ]


def test_a_wrong_compiler_is_refused_and_the_drive_untouched(tmp_path, compiler, capsys):
    drive = make_drive(tmp_path / "drive")
    for program, said in [
        (lambda: THEIRS, "is MicroPython's"),
        (lambda: compiler("9.2.8"), "CircuitPython 9.2.8"),
        (lambda: compiler(magic="M"), "did not make a CircuitPython file"),
        (lambda: tmp_path / "gone", "cannot be run"),
        (lambda: sys.executable, "calls itself 'Python"),
    ]:
        assert main(["flash", str(drive), "--mpy-cross", str(program())]) == 2
        assert (said in capsys.readouterr().err, files_on(drive)) == (True, {})


def test_micropythons_compiler_on_the_path_is_passed_over(tmp_path, capsys, monkeypatch):
    monkeypatch.setenv("PATH", os.path.dirname(THEIRS))
    assert main(["flash", str(make_drive(tmp_path))]) == 0
    assert "is MicroPython's" in capsys.readouterr().out and "lib/neopixel.py" in files_on(tmp_path)


@pytest.mark.parametrize("board", ["raspberry_pi_pico", "raspberry_pi_pico_w"])
def test_a_first_generation_pico_is_refused_with_the_reason(tmp_path, capsys, board):
    assert main(["flash", str(make_drive(tmp_path, board=board))]) == 2
    assert ("Its heap is 179 KB" in capsys.readouterr().err, files_on(tmp_path)) == (True, {})


@pytest.mark.parametrize(
    "board", ["raspberry_pi_pico2", "raspberry_pi_pico2_w", "raspberry_pi_pico"]
)
def test_the_heaps_size_is_set_on_a_pico_2_alone(tmp_path, board):
    assert main(["flash", str(make_drive(tmp_path, board=board)), "--force"]) == 0
    settings = tomllib.loads((tmp_path / "settings.toml").read_text())
    assert settings.get(HEAP) == (360448 if board == "raspberry_pi_pico2" else None)
