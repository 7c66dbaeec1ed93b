"""A saved board, as each version left it in mid-game with its sound off, goes on with that game.

The files are never written again. Version 1's FRAM is also what a built board holds, whose pieces
are still those of revision B.
"""

import base64
import json
import zlib
from contextlib import closing
from pathlib import Path

import pytest

from fourfold.station.saved_board import FILE, VERSION, SavedBoard
from fourfold.virtual import Hands, VirtualBoard
from fourfold.virtual.world import Piece
from fourfold_board.sensing.calibration import HUB_UT, Calibration
from fourfold_board.sensing.tiles import apart
from fourfold_board.setup import kit
from fourfold_board.storage.journal import CALIBRATION, Journal
from tests.setup.builder import Builder
from tests.setup.stored import REVISION_B, give_magnets, levels_in, tags_in
from tests.soak.game import Memory

HERE = Path(__file__).parent
# The moves so far, what the hands do next, and the moves that this adds.
GAMES = {
    "quest": (
        "1b2/A+ 3d4/B- 4b2/D+ 2c2/C- 2a4/A+",
        ["put R3 b1", "turn D +90", "put K1 c1", "turn C +90"],
        " 3b1/D+ 1c1/C+",
    ),
    "any4": ("TLRH a1 SDQF c2 TDQH b4 SLRF d3", ["pad SLQH", "put SLQH d1"], " SLQH d1"),
}
UNLEARNED = "The pieces are not learned yet: choose Set up, Check the pieces."


def stored(version, game):
    return zlib.decompress((HERE / f"version-{version}/mid-{game}.json.z").read_bytes())


def goes_on(board, game, faults=()):
    hands, (moves, lines, more) = Hands(board), GAMES[game]
    for line in ("wait 1000", *lines):
        hands.do(line)
        state = board.state()
        assert (state["problem"], state["question"], state["steps"]) == (None, None, []), line
    assert (state["moves"], state["settings"]["sound"]) == (moves + more, False)
    assert state["faults"] == list(faults)


def built(game):
    """The release's FRAM as it is, under the pieces as they were left."""
    kept = json.loads(stored(1, game))
    board = VirtualBoard(kept["seed"], memory=base64.b64decode(kept["memory"]))
    board.world.pieces[:] = [Piece(*piece) for piece in kept["pieces"]]
    board.world.angles[:] = kept["angles"]
    return board


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("version", [1, 2])
def test_a_saved_virtual_board_goes_on_with_no_question(version, game, tmp_path):
    (tmp_path / FILE).write_bytes(stored(version, game))
    with closing(SavedBoard(tmp_path, None)) as saved:
        assert levels_in(saved.board).pieces == pytest.approx(kit.PIECE_UT, rel=0.05)
        goes_on(saved.board, game)
    assert json.loads((tmp_path / FILE).read_bytes())["version"] == VERSION


def test_a_virtual_board_that_was_calibrated_in_other_detents_keeps_them(tmp_path):
    with VirtualBoard(5, calibrated=False) as board:
        board.world.angles[:] = [90.0, 180.0, 270.0, 0.0]
        Builder(board).until("must learn")
        memory = bytes(board.memory)
    kept = json.loads(stored(1, "quest")) | {"memory": base64.b64encode(memory).decode()}
    (tmp_path / FILE).write_text(json.dumps(kept))
    with closing(SavedBoard(tmp_path, None)) as saved:
        old, new = (Journal(Memory(m)).get(CALIBRATION) for m in (memory, saved.board.memory))
    fields = [0, 0, 0, 0, HUB_UT, 0] * 4
    for tile in range(4):
        assert apart(*(Calibration.unpack(c).angle(tile, fields) for c in (old, new))) < 20


def test_a_built_board_goes_on_with_quest_from_the_sizes_that_it_had_learned(monkeypatch):
    give_magnets(monkeypatch, REVISION_B)
    with built("quest") as board:
        goes_on(board, "quest")


def test_a_built_board_goes_on_with_any4_and_asks_only_for_the_pieces_levels(monkeypatch):
    give_magnets(monkeypatch, REVISION_B)
    with built("any4") as board:
        tubes, tags = levels_in(board).tubes, tags_in(board).pack()
        goes_on(board, "any4", [UNLEARNED])
        builder = Builder(board)
        builder.hands.menu("Set up", "Check the pieces")
        board.world.pieces.clear()
        builder.answers["Which pieces"] = ["press left", "press ok"]
        assert "All are sound" in builder.until("OK: done")
        assert builder.said(r"All the (\w+) pieces are alike") == ["light", "dark"]
        for line in ("press ok", "wait 600", "follow"):
            builder.hands.do(line)
        state = board.state()
        assert (state["faults"], state["problem"]) == ([], None)
        assert state["moves"].startswith(GAMES["any4"][0] + GAMES["any4"][2])
        assert (levels_in(board).tubes, tags_in(board).pack()) == (tubes, tags)
