"""`show`, `solve` and `best`, as scripts and people use them."""

import io
import json
import subprocess
import sys

import pytest

from fourfold.cli.main import main
from tests import known

THREE_TALL = "TLRH a1 TDQF b1 TLQH c1"


@pytest.fixture
def run(capsys, monkeypatch):
    def run(*words, given=b""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(given)))
        status = main(words)
        out, err = capsys.readouterr()
        return status, [json.loads(x) for x in out.splitlines()] if "--json" in words else out, err

    return run


@pytest.mark.parametrize("level", ["medium", "expert"])
def test_show_gives_the_known_any4_answers(run, level):
    rows = [row for row in known.rows("any4-rules") if row["level"] == level]
    given = "".join(row["moves"] + "\n" for row in rows).encode()
    status, answers, _ = run("show", "-", "--level", level, "--json", given=given)
    assert status == 0
    for row, answer in zip(rows, answers, strict=True):
        assert [answer[k] for k in ("result", "to_act", "board")] == [
            row[k] for k in ("result", "to_act", "board")
        ]
        assert sorted(answer["legal"]) == sorted(row["legal"])
        assert sorted(answer["risky"]) == sorted(row.get("risky", []))


def test_show_gives_the_known_quest_and_card_answers(run):
    for row in known.rows("quest-rules")[::9]:
        options = ("--game", "quest", "--level", row["level"], "--lines", row["lines"])
        _, [answer], _ = run("show", row["moves"], *options, "--json")
        assert (answer["result"], answer["to_act"]) == (row["result"], row["to_act"])
    for row in known.rows("cards")[::4]:
        _, [answer], _ = run("show", row["moves"], "--card", row["card"], "--json")
        assert (answer["result"], answer["legal"], answer["to_act"]) == ("matched", [], None)


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ((THREE_TALL,), "Risky: TLRF TLQF TDRH TDRF TDQH\n"),
        (("1.", "hrlt", "A1,", "tdqf"), "Player 1 to place TDQF (tall dark square solid)."),
        ((THREE_TALL + " TDRH d1",), "Player 1 wins.\na1 b1 c1 d1: height (all tall)"),
        (("3b2/A+", "--game", "quest"), "Red to move: 504 legal moves."),
        (("K3a1/A+", "--card", "K3b2 R1b2"), "move 1, K3a1/A+, spoiled it"),
    ],
)
def test_show_speaks_to_people(run, words, said):
    assert said in run("show", *words)[1]


@pytest.mark.parametrize("command", ["show", "solve", "best"])
def test_a_bad_position_has_an_error_in_its_place_and_the_rest_are_answered(run, command):
    given = f"{THREE_TALL} TDRH\nTLRH a1 TLRH\n{THREE_TALL} TDRF".encode()
    status, answers, _ = run(command, "-", "--json", given=given)
    assert status == 2
    assert ["error" in answer for answer in answers] == [False, True, False]
    assert answers[1] == {"error": "line 2: 'TLRH': TLRH is already on the board"}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_input_is_read_as_editors_save_it_and_an_empty_line_is_the_start(run, encoding):
    _, answers, _ = run("show", "-", "--json", given="TLRH\r\n\r\n".encode(encoding))
    assert [answer["moves"] for answer in answers] == ["TLRH", ""]


def test_each_answer_comes_before_the_next_position_is_sent():
    command = [sys.executable, "-m", "fourfold", "show", "-", "--json"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as show:
        for moves, player in ((b"\n", 1), (b"TLRH\n", 2)):
            show.stdin.write(moves)
            show.stdin.flush()
            assert json.loads(show.stdout.readline())["to_act"] == player


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        (("solve", "--game", "quest"), "only Any4"),
        (("solve", THREE_TALL + " TDRH d1"), "the game is over"),
        (("best", THREE_TALL + " TDRH d1"), "the game is over"),
        (("show", "--level", "basic"), "beginner, medium, expert"),
        (("show", "--game", "cards"), "need a card"),
        (("show", "\x1b[2J"), "\\x1b"),
    ],
)
def test_a_refusal_names_its_cause(run, words, reason):
    status, out, err = run(*words)
    assert (status, out) == (2, "")
    assert reason in err


@pytest.mark.parametrize("text", ["0", "-1", "nan", "inf", "soon"])
def test_seconds_must_be_a_sensible_number(run, text):
    with pytest.raises(SystemExit, match="2"):
        run("best", f"--seconds={text}")


def test_solve_gives_each_moves_value_unless_told_not_to(run):
    row = known.rows("any4-values")[0]
    _, [whole], _ = run("solve", row["moves"], "--json")
    _, [brief], _ = run("solve", row["moves"], "--json", "--value-only", "--no-book")
    assert (whole["value"], whole["moves"]) == (row["value"], row["move_values"])
    assert brief["value"] == row["value"] and brief["seconds"] > 0 and "moves" not in brief
    assert "a win in 1 placement, with d1 as" in run("solve", THREE_TALL + " TDRH")[1]


def test_without_the_book_solve_searches_and_agrees_with_it(run):
    words = ("solve", "TLRH a1 TLRF b1 TLQH c1", "--level=expert", "--json", "--value-only")
    _, [looked_up], _ = run(*words)
    _, [searched], _ = run(*words, "--no-book")
    assert (searched["value"], searched["distance"]) == (looked_up["value"], looked_up["distance"])
    assert searched["nodes"] > 10 * looked_up["nodes"]


@pytest.mark.parametrize("engine", ["host", "device"])
def test_best_takes_a_win_in_either_game(run, engine):
    assert run("best", THREE_TALL + " TDRH", "--engine", engine, "--level", "beginner")[1] == "d1\n"
    row = next(row for row in known.rows("quest-wins") if row["plies"] == 1)
    options = ("--game", "quest", "--level", row["level"], "--lines", row["lines"])
    _, out, _ = run("best", row["moves"], *options, "--engine", engine, "--seconds", "0.1")
    game = known.game_of("quest", row)
    winner = f"player{game.to_act}"
    game.play_token(out.strip())
    assert game.result == winner


def test_the_devices_time_is_counted_in_its_own_seconds(run):
    words = ("best", "3b2/A+ 1c4/B-", "--game", "quest", "--engine", "device", "--json")
    _, [answer], _ = run(*words, "--seconds", "0.5")
    assert 0.45 < answer["seconds"] <= 0.5


def test_best_matches_a_card_move_by_move(run):
    card, moves = "K3b2 R1b2 R4d4 K1a4 R2c1", ""
    for _ in range(5):
        moves += run("best", moves, "--card", card)[1]
    assert run("show", moves, "--card", card, "--json")[1][0]["result"] == "matched"
