"""The host's engines, one package a game, and the thinker that runs them beside a game.

An engine has `prepare()`, `choose(game, strength, budget, seed)`, `advise(game, budget)`,
`winning_moves(game, budget, within)`, `losing_moves(game, budget)` and `judge(game, budget)`.
Importing this package, or the thinker, does not import Numba.
"""
