import re

from playwright.sync_api import expect

NAME = "<b>Ada</b>"
GAMES = f"""[Game "cards"]
[Card "K2c4 R4d4"]
[Player1 "{NAME}"]

R4c4/A+ K2a1/B+

[Game "any4"]

TLRH a1 TLRH

[Game "quest"]

3b2/A+
"""


def test_a_game_is_imported_studied_played_on_counted_and_deleted(visit):
    table = visit()
    page, panel = table.page, table.panel
    table.open_menu("Library")
    table.press("Import", panel)
    file = {"name": "games.txt", "mimeType": "text/plain", "buffer": GAMES.encode("utf-16")}
    panel.get_by_label("Files of records").set_input_files(file)
    table.press("Import games", panel)
    expect(panel).to_contain_text("2 added, 0 already here, 1 refused")
    expect(panel).to_contain_text("line 9: 'TLRH': TLRH is already on the board")

    table.press("Back", panel)
    panel.get_by_label("Player").fill("ada")
    expect(panel.get_by_role("status")).to_have_text("1 game")
    with page.expect_download() as download:
        panel.get_by_role("link", name="Export").click()
    assert download.value.path().read_text().count("[Game ") == 1
    panel.get_by_role("button", name=NAME).click()
    expect(panel.locator(".verdict")).to_contain_text("Better was black 2 on c3, B clockwise")
    expect(panel.locator(".graph .fault")).to_have_count(1)
    for label, start in (("PNG", b"\x89PNG"), ("SVG", b"<svg"), ("Whole game", b"GIF89a")):
        with page.expect_download() as download:
            panel.get_by_role("link", name=label).click()
        assert download.value.path().read_bytes().startswith(start)

    with page.expect_response("**/api/command") as drawn:
        table.press("Replay on the board's lights", panel)
    assert (drawn.value.request.post_data_json["verb"], drawn.value.status) == ("exhibit", 200)
    expect(panel.locator(".verdict")).to_contain_text("spoiled")
    page.keyboard.press("Home")
    page.keyboard.press("ArrowRight")
    table.press("With this card", panel)
    expect(table.body).to_have_attribute("data-moves", "R4c4/A+")
    table.play("K2c3/B+")
    table.wait_for("over")

    table.open_menu("Standings")
    expect(panel).to_contain_text("You: 0 of 16")  # a position that was set up is assisted
    panel.get_by_label("Player", exact=True).fill(NAME)
    table.press("Save names", panel)
    expect(panel).to_contain_text(f"{NAME}: 0 of 16")

    table.open_menu("Library")
    panel.get_by_role("button", name=re.compile("Missed")).click()
    table.press("Delete", panel)
    table.press("Delete for good", panel)
    expect(panel).to_contain_text("No games match.")
    kept = [(game.result, game.assisted) for game in table.host.records()]
    assert kept == [("unfinished", False), ("matched", True)]

    panel.get_by_label("Player").fill("")
    panel.get_by_role("button", name=re.compile("Matched")).click()
    expect(panel.locator(".verdict")).to_contain_text("best")
    panel.locator(".moves .set-up").click()
    expect(panel.locator(".verdict")).to_contain_text("Set up, not played: ")
    expect(panel.locator(".verdict")).not_to_contain_text("best")
    expect(table.prompt).to_contain_text("Set-up move 1 of 1")


def test_people_are_added_and_renamed_and_then_offered_for_a_game(visit):
    table = visit()
    table.open_menu("Standings")
    for name in ("Ada", "<b>Bo</b>"):
        table.panel.get_by_label("New player").fill(name)
        table.panel.get_by_role("button", name="Add").click()
        expect(table.panel.get_by_role("list", name="Players")).to_contain_text(name)
    table.panel.get_by_role("button", name="Rename Ada").click()
    table.panel.get_by_label("New name for Ada").fill("Adele")
    table.page.keyboard.press("Enter")
    expect(table.panel.get_by_role("button", name="Rename Adele")).to_be_visible()
    table.panel.get_by_role("button", name="Back").click()
    offered = table.panel.get_by_label("Who plays").get_by_role("option")
    expect(offered).to_have_text(["You", "Guest", "<b>Bo</b>", "Adele"])
