import pytest

from fourfold.cli.main import main
from fourfold.library.library import Library


@pytest.fixture
def library(tmp_path):
    with Library(tmp_path) as opened:
        yield opened


@pytest.fixture
def fourfold(tmp_path, capsys):
    def run(*words, status=0):
        assert main([*map(str, words), "--data", str(tmp_path)]) == status
        return capsys.readouterr()

    return run
