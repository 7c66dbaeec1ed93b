"""What stands in the place of each chip that a board was built without. None has a fault."""

from fourfold_board.pins import SENSORS


class Hall:
    fields = (0,) * SENSORS  # as the link's `readings` must have

    def scan(self) -> None:
        pass


class Pad:
    fault = uid = None
    polls = 0

    def step(self, now: int) -> None:
        self.polls ^= 1


class Strip:
    rgb = b""
    frames = 0

    def show(self, colors: "dict[int, int]", percent: int) -> None:
        pass


class Memory:
    """RAM, so that games still wait for a host for as long as the power lasts."""

    fault = None
    deaf_ms = 0

    def __init__(self, bus: object) -> None:
        self._cells = bytearray(32768)

    def read(self, address: int, count: int) -> bytes:
        return bytes(self._cells[address : address + count])

    def write(self, address: int, data: "bytes | bytearray") -> None:
        self._cells[address : address + len(data)] = data
