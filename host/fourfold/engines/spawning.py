"""How to start a worker so that Ctrl-C reaches only the host, which then ends it in good order."""

import sys
from typing import Any

_CREATE_NEW_PROCESS_GROUP = 0x200  # `subprocess` has this name on Windows alone


def apart() -> dict[str, Any]:
    """Further arguments for `Popen`. Windows ignores `process_group`."""
    windows = sys.platform.startswith("win")
    return {"creationflags": _CREATE_NEW_PROCESS_GROUP} if windows else {"process_group": 0}
