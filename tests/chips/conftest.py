import json

import pytest

# A program that only steps the chips, and evaluates each line that comes over the link.
RIG = """
import json, time
from adafruit_ticks import ticks_diff, ticks_ms
from fourfold_board.chips import Chips

chips = Chips()
print("started")
presses, heard, longest = [], b"", 0

def tried(work, *values):
    try:
        return list(work(*values) or ())
    except OSError as error:
        return str(error)

while True:
    for chip in (chips.pad, chips.display, chips.piezo, chips.buttons):
        now = ticks_ms()
        result = chip.step(now)
        longest = max(longest, ticks_diff(ticks_ms(), now))
    presses += [result] if result else []
    heard += chips.port.read()
    if heard.endswith(b"\\n"):
        print(json.dumps([now, eval(heard.decode())]))
        heard = b""
    time.sleep(0.008)
"""


class Rig:
    def __init__(self, board):
        self.board = board
        self.world, self.faults = self.board.world, self.board.faults
        self.port = None

    def start(self):
        """Let the program load. Faults that are set before this are there from the start."""
        if self.port is None:
            while not self.board.console:
                self.board.run(20)
            self.port = self.board.port()

    def run(self, ms):
        self.start()
        self.board.run(ms)

    def __call__(self, expression):
        self.start()
        before = self.board.console
        self.port.write(expression.encode() + b"\n")
        for _ in range(200):
            self.run(10)
            if self.board.console != before:
                return json.loads(self.board.console.splitlines()[-1])[1]
        raise AssertionError("the rig does not answer")


@pytest.fixture
def rig(boot):
    return Rig(boot(RIG))
