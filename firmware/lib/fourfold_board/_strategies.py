"""The engines' stored strategies. They stay on the drive, in `strategies/`."""

FOLDER = __file__[: __file__.rfind("_strategies.")] + "strategies/"


def read(name: str, at: int, count: int) -> bytes:
    """Up to so many bytes of a file. There are none if it cannot be read."""
    try:
        with open(FOLDER + name, "rb") as file:
            file.seek(at)
            return file.read(count)
    except OSError:
        return b""
