"""Makes desktop MicroPython look like CircuitPython, and runs one script."""

import builtins
import gc
import io
import json
import random
import sys

import micropython
from pipe import Pipe

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_real_import = builtins.__import__
_print_exception = getattr(sys, "print_exception")  # noqa: B009


class Traceback:
    """CircuitPython's `traceback`."""

    @staticmethod
    def format_exception(error: "Any", value: "Any" = None, _tb: object = None) -> "list[str]":
        text = io.StringIO()
        _print_exception(value or error, text)
        return [line + "\n" for line in text.getvalue().splitlines()]

    def print_exception(self, *values: "Any") -> None:
        print("".join(self.format_exception(*values)), end="")


def report() -> "Any":
    board = getattr(sys.modules.get("fourfold_board.main"), "board", None)
    return board and board.report()


def live_bytes() -> int:
    gc.collect()
    return int(getattr(gc, "mem_alloc")())  # noqa: B009


def names() -> None:
    """Have the interpreter print how full its table of names is."""
    getattr(micropython, "qstr_info")()  # noqa: B009


def garbage_bytes() -> int:
    return int(sys.modules["standins"].garbage())


def main() -> None:
    plan = json.loads(sys.stdin.buffer.readline())
    probes = {
        "report": report,
        "live_bytes": live_bytes,
        "garbage_bytes": garbage_bytes,
        "names": names,
    }
    wires = Pipe(plan["mux_pins"], plan["conversion_us"], probes)
    modules: dict[str, Any] = sys.modules
    modules["_wires"], modules["traceback"] = wires, Traceback()
    standins, allowed, script = plan["standins"], plan["allowed"], plan["script"]
    sys.path[:] = plan["path"]
    del plan

    def restricted_import(name: str, *rest: "Any") -> "Any":
        top = name.partition(".")[0]
        if top in standins:
            return getattr(_real_import("standins." + top), top)
        if top not in allowed and top != "_wires" and not (len(rest) > 3 and rest[3]):
            raise ImportError(f"no module named '{name}'")
        count = len(modules)
        module = _real_import(name, *rest)
        if len(modules) > count:
            gc.collect()  # as CircuitPython does after it loads a module
        return module

    def console_print(*values: object, sep: str = " ", end: str = "\n") -> None:
        wires.call("print", sep.join([str(value) for value in values]) + end)

    builtins.__import__ = restricted_import  # type: ignore[assignment]
    builtins.print = console_print  # type: ignore[assignment]
    random.seed(wires.call("seed"))
    try:
        with open(script) as file:
            exec(file.read(), {"__name__": "__main__"})
    except Exception as error:
        wires.call("crashed", "".join(Traceback.format_exception(error)))
    wires.call("finished")


if __name__ == "__main__":
    main()
