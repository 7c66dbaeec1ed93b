"""Each piece of the game's state has one owner, and the rest of the firmware only reads it."""

import ast
from collections import defaultdict

from fourfold.resources import firmware_folder

BOARD = firmware_folder() / "lib" / "fourfold_board"


def writers():
    """For each field of a `GameState`, the files besides its own that assign to it."""
    found = defaultdict(set)
    for path in BOARD.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text())):
            stored = isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store)
            of_state = stored and ast.unparse(node.value).split(".")[-1] in ("state", "_state")
            if of_state and path.name != "state.py":
                found[node.attr].add(path.name)
    return found


def test_the_session_or_else_the_referee_writes_each_field_of_the_game():
    found = writers()
    assert (found["phase"], found["assisted"]) == ({"referee.py"}, {"session.py"})
    assert {f: by for f, by in found.items() if by not in ({"referee.py"}, {"session.py"})} == {}
