"""The virtual board: the real firmware and drivers over models of the chips, in virtual time."""

from fourfold.virtual.board import VirtualBoard
from fourfold.virtual.clock import FirmwareError
from fourfold.virtual.hands.player import Hands
from fourfold.virtual.runtime.micro import find_micropython
from fourfold.virtual.terminal import Terminal

__all__ = ["FirmwareError", "Hands", "Terminal", "VirtualBoard", "find_micropython"]
