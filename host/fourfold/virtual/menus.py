"""Works the board's own menu with its four buttons, reading it as a player would."""

from collections.abc import Callable, Sequence
from typing import Any

from fourfold.errors import FourfoldError
from fourfold.virtual.motions import Motions, Waits
from fourfold_games import any4, cards, quest
from fourfold_games.catalog import GAMES
from fourfold_games.errors import RuleError

_TOP = "Menu"
_DEEPEST = 8
_POLL_MS, _PATIENCE_MS = 20, 600
_PEOPLE = "Two people"
_SEATS = {"computer": "Computer", "human": _PEOPLE}


class Menus:
    def __init__(self, motions: Motions, look: Callable[[], dict[str, Any] | None]) -> None:
        self._motions = motions
        self._look = look

    def choose(self, *labels: str) -> Waits:
        """From the top of the menu, choose each of these in turn."""
        yield from self._open()
        yield from self._carry_out(labels)

    def undo(self) -> Waits:
        yield from self._open()
        yield from self._walk(["Undo"]) if self._find("Undo") is not None else self._press("back")

    def new(self, game: str, *words: str) -> Waits:
        if game not in GAMES:
            raise FourfoldError("the game must be one of: " + ", ".join(GAMES))
        if game != "cards":
            yield from self.choose("New game", *_labels(game, words))
        elif len(words) == 1 and words[0].isdecimal():
            yield from self._deal(int(words[0]))
        else:
            yield from self._own_card(" ".join(words))

    def _deal(self, number: int) -> Waits:
        from fourfold_games import deck

        if not 1 <= number <= deck.SIZE:
            raise FourfoldError(f"the deck's cards are 1 to {deck.SIZE}")
        level = f"Level {deck.grade(number - 1)}"
        yield from self.choose("New game", "Cards", "Deck", level, str(number))

    def _own_card(self, text: str) -> Waits:
        try:
            words = cards.card_text(cards.parse_card(text)).split()
        except RuleError as error:
            raise FourfoldError(str(error)) from None
        yield from self.choose("New game", "Cards", "Own card", "Clear")
        for word in words:
            yield from self._walk(["Add a tube", word[:2], word[2:]])
        yield from self._carry_out(["Start"])

    def _page(self) -> dict[str, Any] | None:
        return (self._look() or {}).get("menu")

    def _open(self) -> Waits:
        for _ in range(_DEEPEST):
            if (self._page() or {}).get("text") == _TOP:
                return
            yield from self._press("back")
        raise FourfoldError("the board's menu does not open")

    def _find(self, label: str) -> int | None:
        """The option with this label, or else the first that begins with it as a word."""
        options = [option.lower() for option in (self._page() or {}).get("options", ())]
        wanted = label.lower()
        if wanted in options:
            return options.index(wanted)
        starts = (f"{wanted} ", f"{wanted}:")
        return next((at for at, option in enumerate(options) if option.startswith(starts)), None)

    def _walk(self, labels: Sequence[str]) -> Waits:
        for label in labels:
            page, wanted = self._page(), self._find(label)
            if page is None or wanted is None:
                offered = ", ".join(page["options"]) if page else "nothing, as it is closed"
                raise FourfoldError(f"the menu has no {label!r}: it offers {offered}")
            count = len(page["options"])
            ahead = (wanted - page["at"]) % count
            for _ in range(min(ahead, count - ahead)):
                yield from self._press("right" if 2 * ahead <= count else "left")
            if (self._page() or {}).get("at") != wanted:
                raise FourfoldError(f"the buttons do not reach {label!r} in the menu")
            yield from self._press("ok")

    def _carry_out(self, labels: Sequence[str]) -> Waits:
        """Choose these in turn. A script means what it says, so it is sure if it is asked."""
        yield from self._walk(labels)
        page = self._page()
        if page and page.get("confirm"):
            yield from self._walk(page["options"][1:])

    def _press(self, button: str) -> Waits:
        """Hold a button until the board shows that it has noticed, or long enough for that."""
        before = self._look()
        yield from self._motions.hold(button)
        for _ in range(_PATIENCE_MS // _POLL_MS):
            if _shown(self._look()) != _shown(before):
                break
            yield _POLL_MS
        yield from self._motions.release(button)


def _shown(state: dict[str, Any] | None) -> object:
    return state and [state.get(key) for key in ("menu", "question", "warning")]


def _labels(game: str, words: Sequence[str]) -> list[str]:
    """The way through the menu to an Any4 or Quest game. The words may come in any order."""
    kinds: dict[str, Sequence[str]] = {"level": any4.LEVELS, "opponent": tuple(_SEATS)}
    chosen = {"level": any4.Any4().level, "opponent": "computer"}
    if game == "quest":
        kinds |= {"level": quest.LEVELS, "lines": quest.LINE_SETS, "color": ("black", "red")}
        chosen |= quest.Quest().options()
    given: dict[str, str] = {}
    for word in words:
        kind = next((kind for kind, choices in kinds.items() if word in choices), None)
        if kind is None:
            known = ", ".join(choice for choices in kinds.values() for choice in choices)
            raise FourfoldError(f"{game} has no {word[:20]!r}; it has {known}")
        if given.setdefault(kind, word) != word:
            raise FourfoldError(f"choose one {kind}: {given[kind]} or {word}")
    chosen |= given
    seats = _SEATS[chosen["opponent"]]
    if chosen.get("color") == "red" and seats != _PEOPLE:
        seats = "Computer starts"
    return [game, chosen["level"], *([chosen["lines"]] if "lines" in chosen else []), seats]
