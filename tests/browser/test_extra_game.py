"""The page's forms follow from the catalog."""

from playwright.sync_api import expect

from tests.extra.recipe import extended


def test_a_game_that_the_page_never_heard_of_is_chosen_played_and_listed(
    visit, start_process, tmp_path
):
    table = visit(start_process(extended(tmp_path)))
    table.wait_for("menu")
    expect(table.prompt).to_contain_text("Learn a game?")
    expect(table.prompt).not_to_contain_text("Corners")
    table.open_menu()
    table.panel.get_by_role("radio", name="Corners", exact=True).check()
    expect(table.panel.get_by_role("radio", name="Three", exact=True)).to_be_checked()
    expect(table.panel.get_by_role("radio", name="Computer", exact=True)).to_have_count(0)
    table.press("Close")
    table.start("Corners", "Two")
    expect(table.prompt).to_contain_text("Black, pick a tube")
    for token in ("K1a1/A+", "R2b2/B+", "K3d4/C+"):
        table.play(token)
    expect(table.prompt).to_contain_text("Black wins")
    table.open_menu("Library")
    table.panel.get_by_role("combobox", name="Game").select_option("Corners")
    table.panel.get_by_role("button", name="You won").click()
    expect(table.panel).to_contain_text("Corners · two corners")
