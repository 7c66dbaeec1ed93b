"""Lists the games, and starts one by name."""

from fourfold_games.any4 import Any4
from fourfold_games.cards import Cards
from fourfold_games.game import Game, one_of
from fourfold_games.quest import Quest

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping
    from typing import Any

KINDS: "tuple[type[Game], ...]" = (Any4, Quest, Cards)

GAMES = tuple([kind.name for kind in KINDS])
STRENGTHS = ("beginner", "medium", "expert")
# Strengths 1 to 8, as settings and records spell them.
LADDER = ("1", "beginner", "3", "4", "medium", "6", "7", "expert")
# The keys of all games' options. A message has each, and null for those that its game lacks.
OPTION_KEYS: "list[str]" = []
for _kind in KINDS:
    OPTION_KEYS += [option.key for option in _kind.rule_options if option.key not in OPTION_KEYS]


def kind_of(game: str) -> "type[Game]":
    """The class of the game with this name."""
    return KINDS[GAMES.index(one_of("game", game, GAMES))]


def rung_of(strength: "str | int") -> int:
    """A strength's number, 1 to 8, given that or its name."""
    word = str(strength).lower()
    if len(word) == 1 and "1" <= word <= "8":
        return int(word)
    return LADDER.index(one_of("strength", word, LADDER)) + 1


def new_game(game: str, **options: "str | None") -> Game:
    """A game at its start. Options that the game does not have are ignored."""
    return described(game, options)


def described(game: str, keys: "Mapping[str, Any]") -> Game:
    """As `new_game`, with the options among other keys, such as those of a message."""
    kind = kind_of(game)
    return kind(**{o.key: keys.get(o.key) or o.default for o in kind.rule_options})


def replayed(game: Game, count: "int | None" = None) -> Game:
    """A new game like `game`, after its first `count` moves or after all of them."""
    twin = game.unpacked(game.packed())
    for move in game.moves[:count]:
        twin.play(move)
    return twin


def pack(game: Game) -> bytes:
    """A game's name and options in at most 32 bytes, for the board's journal."""
    return game.name.encode() + b" " + game.packed()


def unpack(packed: bytes) -> Game:
    """The game, at its start, that `pack` described."""
    name = packed.split(b" ")[0]
    return kind_of(name.decode()).unpacked(packed[len(name) + 1 :])
