"""`fourfold sim`, as a script's author meets it."""

import io
import json
import subprocess
import sys
from contextlib import redirect_stderr, redirect_stdout

from fourfold.cli.main import main
from tests.scene import THREE_TALL, lines_for

FOURFOLD = [sys.executable, "-m", "fourfold"]
GAME = THREE_TALL + " TDRH d1"


def fourfold(data, *words):
    """Run the command in this process, which has the firmware loaded already."""
    with redirect_stdout(io.StringIO()) as stdout, redirect_stderr(io.StringIO()) as stderr:
        status = main([*words, "--data", str(data)])
    return subprocess.CompletedProcess(words, status, stdout.getvalue(), stderr.getvalue())


def sim(data, script, *flags):
    file = data.with_suffix(".sim")
    file.write_text(script)
    return fourfold(data, "sim", str(file), *flags)


def objects(done):
    return [json.loads(line) for line in done.stdout.splitlines()]


def test_each_look_prints_a_line_and_the_game_is_recorded_once(tmp_path):
    script = ["new any4 medium human", "look", "unplug", *lines_for(GAME), "look", "plug"]
    first, last = objects(sim(tmp_path, "\n".join(script)))
    assert (first["moves"], first["problem"], list(first["lights"])) == ("", None, ["pad"])
    assert (last["moves"], last["result"]) == (GAME, "player1")
    (game,) = objects(fourfold(tmp_path, "games", "list", "--json"))
    assert (game["moves"], game["result"], game["level"]) == (GAME, "player1", "medium")


def test_a_seed_repeats_and_no_host_keeps_nothing(tmp_path):
    script = "new quest basic computer red\nfollow\nlook\n"
    flags = ("--no-host", "--rough", "--seed")
    one, other = (sim(tmp_path, script, *flags, seed).stdout for seed in "56")
    same = subprocess.check_output([*FOURFOLD, "sim", "-", *flags, "5"], input=script, text=True)
    assert one == same != other
    assert not list(tmp_path.iterdir())


def test_a_script_saved_on_windows_reads_like_a_clean_one(tmp_path):
    script = "# Zoë's game\r\nNEW Quest basic human\r\n\r\nput k3 B2\r\nturn d \u221290\r\nLook\r\n"
    (tmp_path / "script.txt").write_text(script, "utf-16")
    (look,) = objects(fourfold(tmp_path, "sim", str(tmp_path / "script.txt"), "--no-host"))
    assert look["moves"] == "3b2/D-"


def test_a_bad_line_is_named_and_what_was_played_is_kept(tmp_path):
    done = sim(tmp_path, "new any4 medium human\npad TLRH\nput TLRH e9\n")
    assert (done.returncode, done.stdout) == (2, "")
    assert done.stderr == "fourfold: line 3, `put TLRH e9`: a cell is a1 to d4\n"
    assert objects(fourfold(tmp_path, "games", "list", "--json"))[0]["moves"] == "TLRH"


def test_lines_that_end_in_an_ampersand_overlap_and_are_finished_at_the_end(tmp_path):
    script = """new quest basic human
        put K3 b2
        turn A +90 2000 &   # black's hand
        put R1 c4 !         # red's lands meanwhile
        look
        wait 2000
        turn C +90 &"""
    (look,) = objects(sim(tmp_path, script))
    assert (look["moves"], 5 <= look["tiles"][0] < 45) == ("", True)
    assert objects(fourfold(tmp_path, "games", "list", "--json"))[0]["moves"] == "3b2/A+ 1c4/C+"


def test_a_program_can_answer_each_look_before_it_writes_on():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([*FOURFOLD, "sim", "-", "--no-host"], **pipes) as sim:
        for line, moves in (("look", ""), ("pad TLRH\nlook", "TLRH")):
            print(line, file=sim.stdin, flush=True)
            assert json.loads(sim.stdout.readline())["moves"] == moves
