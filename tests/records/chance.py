"""Games played by chance."""

from fourfold.records.record import from_game
from fourfold_games import any4, deck, quest
from fourfold_games.cards import card_text
from fourfold_games.catalog import GAMES, new_game


def chance_game(dice, name=None, most=32):
    name = name or dice.choice(GAMES)
    level = dice.choice(any4.LEVELS if name == "any4" else quest.LEVELS)
    card = card_text(deck.deal(dice.randrange(10**6), dice.randint(1, 3)))
    game = new_game(name, level=level, lines=dice.choice(quest.LINE_SETS), card=card)
    while not game.over and len(game.moves) < most:
        careful = name == "cards" and dice.random() < 0.95
        game.play(dice.choice(game.good_moves() if careful else game.legal()))
    return game


def chance_record(dice, **tags):
    return from_game(chance_game(dice, most=dice.randrange(60)), tags)
