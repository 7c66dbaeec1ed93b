import json

import pytest

from fourfold.cli.main import main
from tests import known

THROWN = '[Game "any4"]\n[Player2 "Ada"]\n\n1. TLRH a1 2. TDQF b1 3. TLQH c1 4. TDRH d1\n\n'


@pytest.fixture
def run(capsys, tmp_path):
    def run(*words, text=None):
        if text is not None:
            (tmp_path / "games.txt").write_text(text)
            words = (*words, str(tmp_path / "games.txt"))
        return main([*words, "--data", str(tmp_path / "data")]), *capsys.readouterr()

    return run


def test_the_offer_that_lost_is_marked_with_a_better_one(run):
    status, out, _ = run("analyse", "--json", text=THROWN)
    marks = json.loads(out)["marks"]
    assert (status, len(marks)) == (0, 8)
    assert (marks[6]["move"], marks[6]["player"], marks[6]["kind"]) == ("TDRH", 2, "threw_draw")
    assert marks[6]["better"].startswith("S")
    assert (marks[7]["kind"], marks[7]["after"]) == ("best", "win")


def test_a_library_game_is_found_by_its_number_or_as_the_newest(run):
    run("games", "import", text=THROWN)
    status, out, _ = run("analyse", "1")
    [line] = [line for line in out.splitlines() if "threw away the draw; better was" in line]
    assert (status, line.split()[:3]) == (0, ["4.", "Ada", "TDRH"])
    assert run("analyse")[1] == out


def test_a_quest_move_that_passes_over_a_win_is_marked(run):
    row = next(row for row in known.rows("quest-wins") if row["plies"] == 1)
    game = known.game_of("quest", row)
    player = game.to_act
    for move in game.legal():
        game.play(move)
        if not game.over:
            break
        game.undo()
    text = f'[Game "quest"]\n[Level "{game.level}"]\n[Lines "{game.lines}"]\n\n{game.text()}'
    last = json.loads(run("analyse", "--json", "--seconds", "0.02", text=text)[1])["marks"][-1]
    assert (last["player"], last["before"]) == (player, "win")
    assert last["kind"] in ("threw_win", "missed_win") or last["after"] == "win"


def test_a_bad_game_is_refused_and_the_files_others_are_analysed(run):
    card = '[Game "cards"]\n[Card "K3b2 R1b2"]\n\nK3a1/A+\n'
    status, out, err = run("analyse", text='[Game "any4"]\n\nTLRH TLRF\n\n' + card)
    assert status == 2
    assert "line 3: 'TLRF'" in err
    assert "spoiled the card; better was K3b2/A+" in out


@pytest.mark.parametrize(
    ("words", "text", "reason"),
    [
        ((), None, "no games yet"),
        (("7",), None, "no game 7"),
        (("nowhere.txt",), None, "nowhere.txt: No such file"),
        ((), "", "no game in it"),
    ],
)
def test_nothing_to_analyse_is_said_plainly(run, words, text, reason):
    status, _, err = run("analyse", *words, text=text)
    assert status == 2
    assert reason in err
