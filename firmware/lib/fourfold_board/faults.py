"""Puts into words what is wrong with the board itself."""

from fourfold_games import grid

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Protocol

    from fourfold_board.chips import Chips
    from fourfold_board.game.session import Session
    from fourfold_board.sensing.scanner import Scanner

    class _Parts(Protocol):
        chips: Chips
        session: Session
        scanner: Scanner


# The journal speaks up this many games before it is full.
FEW_GAMES = 10


def faults_of(board: "_Parts") -> "list[str]":
    chips, journal = board.chips, board.session.journal
    found = []
    if journal.newer:
        found.append("The memory was written by newer firmware: games are not saved.")
    elif journal.failing and not journal.loaded:
        found.append("The memory does not answer: games are not saved, and cells may misread.")
    elif journal.failing:
        found.append("The memory does not answer: games are not saved.")
    elif journal.full:
        found.append("The memory is full: this game is not saved. Connect a host.")
    elif journal.room <= 0:
        found.append("The memory has no room for another game. Connect a host.")
    elif journal.room <= FEW_GAMES:
        found.append(f"The memory has room for {journal.room} more games. Connect a host.")
    for chip in (chips.pad, chips.display, chips.buttons, chips.port):
        if chip.fault:
            found.append(chip.fault)
    blind, lost = board.session.table.blind, board.scanner.lost_hubs
    if blind:
        cells = [name for cell, name in enumerate(grid.CELLS) if blind >> cell & 1]
        found.append("No reading from the sensor of " + ", ".join(cells) + ".")
    if lost:
        tiles = [name for tile, name in enumerate(grid.TILES) if lost >> tile & 1]
        found.append("No angle from tile " + ", ".join(tiles) + ".")
    if board.scanner.noise.slow:
        found.append("The sensors are noisy: let each piece rest a second or two.")
    if board.session.opponent.unread:
        found.append("A strategy file is missing or damaged: strength 8 can lose. Flash again.")
    return found
