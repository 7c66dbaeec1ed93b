"""The check of every piece, which also learns the sizes."""

import re
from dataclasses import replace

import pytest

from fourfold_board.setup.pieces import ORDINALS
from fourfold_games.any4 import PIECES, describe

ANY4 = {describe(piece): name for piece, name in enumerate(PIECES)}


def obeying(builder, cell="b3"):
    """A builder who knows which tube is which, and presses OK when a piece is not felt."""
    world = builder.board.world

    def put(name, number=0):
        builder.do(f"put {name} {cell}")
        world.pieces[-1] = replace(world.pieces[-1], number=number)
        for _ in range(80):
            if "Take it off" in builder.read():
                return []
        return ["press ok"]

    def asked():
        text = builder.seen[-1]
        if tube := re.search(r"the (\w+) (black|red) (\d)", text):
            return put("KR"[tube[2] == "red"] + tube[3], ORDINALS.index(tube[1]))
        return put(ANY4[re.search(r"Set the (.*) piece", text)[1]])

    builder.answers = {
        "Which pieces": ["press ok"],
        "on any cell": [f"put K4 {cell}"],
        "Take it off. OK": [f"take {cell}", "press ok"],
        "Set the": asked,
    }
    return builder


def faults(builder):
    text = " ".join(builder.seen)
    return re.findall(r"Check the pieces ((?:The|Every) .*?) OK: go on", text)


def check(builder):
    builder.hands.menu("Set up", "Check the pieces")
    for mark in ("black 2 on", "Learned", "OK: done"):
        text = builder.until(mark)
    return text


def test_a_new_board_with_weak_magnets_and_noise_is_set_up_and_then_reads_every_size(build):
    builder = obeying(build(calibrated=False, rough=True, noise=60, magnets=0.7))
    builder.until("must learn your tubes")
    builder.do("press right")
    for mark in ("black 3 on", "black 1 on"):
        builder.until(mark)
    assert 62 <= int(re.search(r"(\d+)%", builder.until("Learned"))[1]) <= 78
    assert "All are sound" in builder.until("OK: done")
    builder.do("press ok")
    builder.until("Any4 needs the tags")
    script = "press back; powercut; new quest basic human; put K1 a1; turn A 90; put R2 a1"
    for line in f"{script}; turn A 90; put K3 b1; turn A 90; put R4 b1; turn D 90".split("; "):
        builder.hands.do(line)
    assert builder.board.state()["moves"] == "1a1/A+ 2a1/A+ 3b1/A+ 4b1/D+"


def test_until_the_tubes_are_learned_a_game_of_tubes_says_so(build):
    builder = build(calibrated=False)
    builder.until("Any4 needs the tags")
    for line in ("press back", "new quest basic human", "wait 600"):
        builder.hands.do(line)
    assert builder.board.state()["faults"] == [
        "Sizes may be misread: choose Set up, Check the pieces."
    ]


def test_each_flipped_or_missing_magnet_is_named_on_a_single_quadrant(build):
    builder = obeying(build(), "c1")
    wrong = builder.board.faults
    wrong.dead_multiplexers |= {0, 1, 3}
    wrong.flipped_magnets |= {("K2", 1), ("R3", 3), ("R4", 0), ("SDQF", 0)}
    wrong.lost_magnets |= {("K1", 2), ("R2", 0), ("K3", 0), ("K4", 3), ("TLRH", 0)}
    assert "9 to mend" in check(builder)
    assert [fault.partition(":")[0] for fault in faults(builder)] == [
        "The 4th black 4 is not felt",
        "The 1st red 4 reads as the other color",
        "The 1st black 3 has a magnet missing",
        "The 4th red 3 has a magnet flipped",
        "The 2nd black 2 has a magnet flipped",
        "The 1st red 2 has a magnet missing",
        "The 3rd black 1 has a magnet missing",
        "The tall light round hollow piece is not felt",
        "The short dark square solid piece reads as the other color",
    ]


@pytest.mark.parametrize("magnets", [1, 1.2])
def test_a_size_whose_every_tube_has_a_flipped_magnet_is_named_and_not_learned(build, magnets):
    builder = obeying(build(magnets=magnets))
    builder.board.faults.flipped_magnets |= {(n, k) for n in ("K2", "R2") for k in range(4)}
    assert "1 to mend" in check(builder)
    assert "size 2 tube" in faults(builder)[0]
    learned = re.search(r"magnets are at (\d+)%", " ".join(builder.seen))[1]
    assert int(learned) == pytest.approx(100 * magnets, abs=5)
