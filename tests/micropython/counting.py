"""Counts the firmware's garbage on MicroPython, less that of what a Pico has built in.

It runs on copies of the stand-ins in which every function leaves its own allocation out.
"""

import ast
import shutil
from contextlib import contextmanager
from unittest.mock import patch

from fourfold.virtual import VirtualBoard, find_micropython
from fourfold.virtual.runtime import catalog, micro

# `mem_current` is all that was ever asked for, less what was given back without a collection, such
# as the frames that CircuitPython keeps on a stack.
COUNTER = """
from micropython import mem_current
_own = _depth = _since = 0
def enter():
    global _depth, _since
    _since = _since if _depth else mem_current()
    _depth += 1
def leave():
    global _depth, _own
    _depth -= 1
    _own += 0 if _depth else mem_current() - _since
def garbage():
    return _since - _own
"""


def _leaving_itself_out(source):
    tree = ast.parse(source)
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef):
            enter, guard = ast.parse("_counter.enter()\ntry: pass\nfinally: _counter.leave()").body
            guard.body, node.body = node.body, [enter, guard]
    return "_counter = __import__('sys').modules['standins']\n" + ast.unparse(tree)


@contextmanager
def counted_board(folder):
    shutil.copytree(catalog.STANDIN_FOLDER, folder / "standins")
    for name in catalog.NATIVE_DRIVERS:
        source = catalog.source_of(name)
        if source.stem == "__init__":
            shutil.copytree(source.parent, folder / name)
        else:
            shutil.copy(source, folder)
    for path in folder.rglob("*.py"):
        path.write_text(_leaving_itself_out(path.read_text()))
    (folder / "standins/__init__.py").write_text(COUNTER)
    search = [str(folder), *micro.search_path()]
    with (
        patch.object(micro, "search_path", lambda: search),
        VirtualBoard(micropython=find_micropython()) as board,
    ):
        yield board


def rate(board, work):
    """The bytes a second that the firmware allocates while the hands do this work."""
    before, start = board.interpreter.garbage_bytes(), board.now_ms
    work()
    return (board.interpreter.garbage_bytes() - before) * 1000 / (board.now_ms - start)
