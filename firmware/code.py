"""Fourfold's firmware starts here."""

from fourfold_board.splash import load

run = load()
del load
run()
