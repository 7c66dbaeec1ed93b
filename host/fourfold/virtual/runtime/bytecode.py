"""Keeps metered code in `__pycache__`, because metering the whole firmware takes seconds."""

import marshal
from contextlib import suppress
from hashlib import sha256
from importlib.machinery import SourceFileLoader
from importlib.util import MAGIC_NUMBER, cache_from_source
from pathlib import Path
from types import CodeType

from fourfold.virtual.runtime import costs

_PRICES = Path(costs.__file__).read_bytes()


def metered_file(path: Path, share: float) -> CodeType:
    """The module at `path`, metered anew only if it, the prices or Python have changed."""
    source = path.read_text(encoding="utf-8")
    key = sha256(MAGIC_NUMBER + _PRICES + f"{path} {share} {source}".encode()).digest()
    stored = cache_from_source(path, optimization="metered")
    with suppress(OSError, EOFError, ValueError):  # it is missing or damaged
        data = Path(stored).read_bytes()
        if data.startswith(key):
            kept: CodeType = marshal.loads(data[len(key) :])
            return kept
    code = costs.metered(source, str(path), share)
    # This writes all or nothing, and passes over a folder that is read-only.
    SourceFileLoader(path.stem, str(path)).set_data(stored, key + marshal.dumps(code))
    return code
