import json
import re
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from fourfold.cli.main import main
from fourfold.library.library import Library
from fourfold.records.moves import play_moves
from fourfold.virtual import VirtualBoard
from fourfold.virtual.terminal import Terminal
from fourfold_games.cards import Cards


@pytest.fixture
def cards(tmp_path, capsys):
    def run(*words, status=0):
        assert main(["--data", str(tmp_path), "cards", *map(str, words)]) == status
        said = capsys.readouterr()
        return said.err if status else said.out

    return run


def test_the_list_shows_progress(cards, tmp_path):
    with Library(tmp_path) as library:
        library.keep_progress("board", [0, 75])
    assert re.search(r"2 +Candle .* 1:15\n.*1 of 70 matched", cards(), re.DOTALL)
    assert len(cards("list", "--grade", 5, "--json").splitlines()) == 14


def test_a_card_goes_by_number_title_or_pieces(cards):
    assert cards("show", 1) == cards("show", "twins") == cards("show", "r1c2,", "K1B3")


def test_a_printed_solution_can_be_played_as_it_stands(cards):
    card = json.loads(cards("make", "--grade", 5, "--seed", 7, "--json"))["card"]
    assert play_moves(Cards(card), cards("solve", card)).result == "matched"


@pytest.mark.parametrize(
    ("card", "reason"),
    [
        ("K1a1 R1a1", "size 1 twice on a1"),
        ("K1a1 K1a2 K1a3 K1a4 K1b1", "more than the four black 1s"),
        ("K5a1", "'K5a1' is not"),
        ("71", "from 1 to 70"),
        ("Moon", "no card 'Moon'"),
    ],
)
def test_a_card_that_cannot_be_built_is_refused_with_the_reason(cards, card, reason):
    assert reason in cards("send", card, "--port", "unused", status=2)


@pytest.mark.parametrize(("paper", "box"), [("a4", b"595.2756 841.8898"), ("letter", b"612 792")])
def test_the_deck_prints_nine_to_a_page(cards, tmp_path, paper, box):
    cards("print", "-o", tmp_path / "deck.pdf", "--paper", paper)
    assert (tmp_path / "deck.pdf").read_bytes().count(b"/MediaBox [ 0 0 " + box) == 8


def test_a_typed_card_is_sent_to_the_board(cards):
    with (
        closing(VirtualBoard()) as board,
        closing(Terminal(board)) as terminal,
        ThreadPoolExecutor(1) as host,
    ):
        board.run(1000)
        sending = host.submit(cards, "send", "r4d4 k3b2", "--port", terminal.path)
        while not sending.done():
            board.run(10)
            terminal.pump()
            time.sleep(0.002)
        assert "on the board" in sending.result()
        assert board.state()["card"] == "K3b2 R4d4"


def test_sending_with_no_board_says_so(cards, tmp_path):
    assert "is not there" in cards("send", 1, "--port", tmp_path / "none", status=2)
