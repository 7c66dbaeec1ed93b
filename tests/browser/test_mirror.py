import queue
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from playwright.sync_api import expect

from fourfold.virtual import Hands, VirtualBoard
from fourfold.virtual.terminal import Terminal


@pytest.fixture
def board():
    """A board behind a serial port, as the host sees a real one: its path, and its hands' lines."""
    paths, lines = queue.Queue(), queue.Queue()

    def run():
        with closing(VirtualBoard()) as board, closing(Terminal(board)) as terminal:
            paths.put(terminal.path)
            hands = Hands(board, between=lambda: (terminal.pump(), time.sleep(0.01)))
            while line := "wait 50" if lines.empty() else lines.get():
                hands.do(line)

    with ThreadPoolExecutor(1) as thread:
        running = thread.submit(run)
        yield paths.get(timeout=60), lines
        lines.put(None)
        running.result()


def test_a_real_board_is_mirrored_and_its_pieces_are_left_to_real_hands(board, visit, start_host):
    port, hands = board
    table = visit(start_host(port=port))
    table.start("Any4", "Medium", "Two people")
    table.wait_for("offer")
    assert table.available("piece") == []
    table.page.mouse.click(*table.point("SLRH"))
    expect(table.toasts).to_contain_text("play on the board")

    hands.put("pad TLRH")
    hands.put("put TLRH b2")
    expect(table.target("b2")).to_have_accessible_name("b2, tall, light, round, hollow")

    hands.put("take b2")
    table.wait_for("mishap")
    expect(table.prompt).to_contain_text("The last piece is lifted")
    # The table is empty, so OK is on offer. Nothing offers to move the pieces.
    expect(table.prompt.get_by_role("button")).to_have_text(["Start a new game"])
