"""Loads the parts of the firmware that the heap has no room for all the time."""

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def load(path: str) -> "Any":
    """A name in a module of this package, such as `setup.enrol.Enrol`."""
    module, name = ("fourfold_board." + path).rsplit(".", 1)
    __import__(module)
    return getattr(sys.modules[module], name)


def let_go(prefix: str) -> None:
    """Unload the modules whose names begin so. A desktop has room, and keeps them."""
    for name in list(sys.modules) if sys.implementation.name != "cpython" else ():
        if name.startswith(prefix):
            package, last = name.rsplit(".", 1)
            # What is only deleted stays reachable on MicroPython.
            setattr(sys.modules[package], last, None)
            delattr(sys.modules[package], last)
            sys.modules[name] = sys
            del sys.modules[name]
