"""The chips, each behind a small class that neither raises nor waits.

Each that can tell has `fault`: None, or what is wrong in plain words. Each recovers by itself.
`python -m bench.chips` gives what each call costs.
"""

from fourfold_board.chips.buttons import Buttons
from fourfold_board.chips.display import Display
from fourfold_board.chips.piezo import Piezo
from fourfold_board.chips.port import Port
from fourfold_board.chips.wires import Bus
from fourfold_board.fitted import part

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fourfold_board.chips.hall import Hall
    from fourfold_board.chips.memory import Memory
    from fourfold_board.chips.pad import Pad
    from fourfold_board.chips.strip import Strip


class Chips:
    def __init__(self) -> None:
        # First, as lights keep their colors through a restart.
        self.strip: Strip = part("strip")()
        self.hall: Hall = part("hall")()
        self.pad: Pad = part("pad")()
        bus = Bus()
        self.display = Display(bus)
        self.memory: Memory = part("memory")(bus)
        self.buttons = Buttons()
        self.piezo = Piezo()
        self.port = Port()

    def faults(self) -> "list[str]":
        """All that is wrong now. A dead sensor is named by whatever reads the sensors."""
        chips = (self.pad, self.display, self.memory, self.buttons, self.port)
        return [chip.fault for chip in chips if chip.fault]
