"""The one place where WebGL really draws. Other tests click on a table that is only laid out."""

import io
import time

from PIL import Image

from tests.browser.table import PATIENCE_MS

TWO = ["human", "human"]


def comes_to_show(table, cell, wanted):
    """Whether the color at a cell's middle becomes such. The canvas follows a moment later."""
    give_up = time.monotonic() + PATIENCE_MS / 1000
    while time.monotonic() < give_up:
        x, y = table.point(cell)
        patch = table.page.screenshot(clip={"x": x - 8, "y": y - 8, "width": 16, "height": 16})
        colors = Image.open(io.BytesIO(patch)).convert("RGB").getcolors()
        if any(wanted(*color) for _, color in colors):
            return True
    return False


def test_the_board_a_piece_and_a_tube_are_drawn_where_they_are_clicked(visit):
    table = visit(drawn=True)
    table.send("command", verb="new", keys={"game": "any4", "level": "medium", "seats": TWO})
    table.wait_for("offer")
    assert comes_to_show(table, "b2", lambda red, green, blue: green > red + 20), "green felt"
    table.play("SLRF b2 SDRF c3")
    assert comes_to_show(table, "b2", lambda red, green, blue: red > 150 > blue + 10), "pale wood"
    table.send("command", verb="new", keys={"game": "cards", "card": "R4c2 K1a1"})
    table.wait_until_clear()
    table.put("R4", "c2")
    assert comes_to_show(table, "c2", lambda red, green, blue: red > 2 * max(green, blue)), "red"
