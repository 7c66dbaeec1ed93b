"""The menu's pages about the game on the table: its rules, and how it ends or is taken back."""

from fourfold_board.drive import text
from fourfold_board.game.state import HUMAN, GameState
from fourfold_board.ui.asking import ask, do, leaving
from fourfold_board.ui.menu import CLOSE, STAY, refuse
from fourfold_games.errors import RuleError
from fourfold_games.game import WINS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fourfold_board.ui.asking import Outcome, Reach
    from fourfold_board.ui.menu import Option, Page, Topical

_COST = " The game then counts as assisted: no ranking or best time."


def undo(board: "Reach") -> "Outcome":
    if board.session.referee.play.forgiving or board.session.match.assisted:
        return _undo(board)
    return ask("Undo?" + _COST, "No, it stands", "Yes, undo it", _undo, board)


def _undo(board: "Reach") -> int:
    return do(board.session.undo) if board.session.referee.can_undo else CLOSE


def correct(board: "Reach") -> "Page":
    session = board.session
    question = "Take back " + session.referee.play.said(session.match.game.moves[-1]) + "?"
    return ask(question + _COST, "No, it stands", "Yes, take it back", _correct, board)


def _correct(board: "Reach") -> int:
    return do(board.session.correct) if board.session.referee.can_correct else CLOSE


def again(board: "Reach") -> "Outcome":
    session, match = board.session, board.session.match
    if not (match.shared and match.game.over):
        return leaving(session, session.again)
    options = [("Change seats", do, session.again, True), ("Keep seats", do, session.again)]
    return "Play Again", options, (match.game.name, "starts"), ()


def resign(board: "Reach") -> "Page":
    session = board.session
    options: list[Option] = [("No, play on", refuse)]
    for seat, who in enumerate(session.match.seats):
        label = "Yes, " + session.referee.play.name(seat + 1) if session.match.shared else "Yes"
        if who == HUMAN:
            options.append((label, do, session.end, WINS[1 - seat], "resigned"))
    return "Resign this game?", options


def draw(board: "Reach") -> "Page":
    end = board.session.end
    return ask("Do you both agree a draw?", "No, play on", "Yes, a draw", do, end, "draw", "agreed")


def put_aside(board: "Reach") -> int:
    try:
        board.session.put_aside()
    except RuleError as error:
        board.outputs.notice("Refused: " + str(error) + ".")
        return STAY
    board.outputs.notice("The game is put aside. The menu has Resume a game.")
    return CLOSE


def resume(board: "Reach") -> "Topical":
    session, line = board.session, text("menu", "Resume")
    options: list[Option] = []
    for place, packed in enumerate(session.aside.places):
        if packed:
            match = GameState.unpack(packed)
            who = session.people.name(match.people[0])
            label = f"{match.game.title}, move {match.length + 1}" + (", " + who if who else "")
            options.append((label, do, session.bring_back, place))
    return "Resume", options, None, [line] * len(options)


def rules(board: "Reach") -> "Outcome":
    """A rule to a page: the game's own, and then what each of its options means."""
    game = board.session.match.game
    lines: list[str] = []
    while line := text(game.name, f"rule {len(lines) + 1}"):
        lines.append(line)
    lines = lines or [game.summary]
    for option in game.rule_options:
        if option.choices:
            chosen = game.options()[option.key]
            lines.append(f"{option.label}: {chosen}. {option.hints[option.choices.index(chosen)]}")
    return _rule(lines)


def _rule(lines: "list[str]") -> "Topical":
    options: list[Option] = [("Next", _rule, lines[1:])] if lines[1:] else []
    return lines[0], options + [("Close", _close)], None, ("", "")


def _close() -> int:
    return CLOSE
