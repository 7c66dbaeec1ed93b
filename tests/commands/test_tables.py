from fourfold.cli.tables import table


def test_columns_line_up_whatever_the_script():
    names = ["Ada Lane", "\u5c71\u7530", "Zoe\u0308", "\U0001f469\u200d\u2695\ufe0f"]
    lines = table((name, "won") for name in names).splitlines()
    gaps = [line.removeprefix(name) for name, line in zip(names, lines, strict=True)]
    assert [gap.index("won") for gap in gaps] == [2, 6, 7, 8]


def test_a_name_is_never_taken_for_a_number_a_rule_or_a_colour():
    rows = [("007", "1e3"), ("\x01", "1.50"), ("\x1b[31m", None)]
    assert table(rows).splitlines() == ["007       1e3", "\\x01      1.50", "\\x1b[31m"]


def test_a_long_text_is_cut_short():
    assert table([("x" * 81, "y" * 80)]) == "x" * 40 + "...  " + "y" * 80
