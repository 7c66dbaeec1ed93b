"""Every command that reads a user's file refuses what is not UTF-8, and takes `--encoding`."""

import io
import os
import sys
from pathlib import Path

import pytest

from fourfold.cli.main import main
from fourfold.errors import FourfoldError
from fourfold.library.importing import Import
from fourfold.library.library import Library

TRACE = (Path(__file__).parents[1] / "formats/version-1/trace.jsonl").read_text()
CARD = '[Game "cards"]\n[Card "K3b2"]\n\nK3a1/A+\n\n'
LATE = ("".join(f'[Game "any4"]\n[Round "{n}"]\n\n' for n in range(600)) + "{é}").encode("cp1252")


@pytest.mark.parametrize(
    ("words", "text"),
    [
        ("games import FILE", CARD + "{café}"),
        ("analyse FILE", CARD + "{café}"),
        ("sim --no-host FILE", "look\n# café"),
        ("doctor --seconds 1 --replay FILE", TRACE + "# café\n"),
        ("show -", "TLRH {café}"),
    ],
    ids=range(5),
)
def test_another_encoding_must_be_named(words, text, tmp_path, capsys, monkeypatch):
    (tmp_path / "FILE").write_bytes(text.encode("cp1252"))
    monkeypatch.chdir(tmp_path)

    def run(*more):
        with open("FILE") as stdin:
            monkeypatch.setattr(sys, "stdin", stdin)
            return main([*words.split(), *more, "--data", "data"]), *capsys.readouterr()

    status, out, err = run()
    assert (status, out, "--encoding" in err) == (2, "", True)
    assert f"line {len(text.splitlines())} is not UTF-8" in err
    assert run("--encoding", "cp1252")[::2] == (0, "")
    with pytest.raises(SystemExit):
        run("--encoding", "klingon")
    assert "there is no encoding 'klingon'" in capsys.readouterr().err


def test_a_pipe_is_refused_whole(tmp_path, monkeypatch):
    reading, writing = os.pipe()
    os.write(writing, LATE)
    os.close(writing)
    with open(reading) as stdin:
        monkeypatch.setattr(sys, "stdin", stdin)
        assert main(["games", "import", "-", "--data", str(tmp_path)]) == 2
    with Library(tmp_path) as library:
        assert library.count() == 0


def test_the_page_is_told_how_to_save_the_file(tmp_path):
    with Library(tmp_path) as library:
        with pytest.raises(FourfoldError, match=r"Line 1801 is not UTF-8.*Save As") as refused:
            Import(library, io.BytesIO(LATE)).finish()
        assert (library.count(), "--encoding" in str(refused.value)) == (0, False)
