"""What the referee and the view need from a game: how it looks on the table, and in words."""

from fourfold_board.game import guide
from fourfold_board.game.state import COMPUTER, HUMAN, NOTHING
from fourfold_board.ui import lights
from fourfold_board.ui.drawing import drawing
from fourfold_games import compact, grid
from fourfold_games.compact import slices
from fourfold_games.game import WINS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from fourfold_board.game.guide import Step
    from fourfold_board.game.state import GameState
    from fourfold_board.sensing.events import Event
    from fourfold_board.sensing.table import Table
    from fourfold_board.ui.lights import Mark

    Picture = tuple[str, int | bytes]
    Tip = tuple[str, list[Mark]]

# In place of a cell, in an answer: this is what hands did, for `Play.told`; they made no move.
TOLD, NO_MOVE = -2, -3
# The cause of a way back that may be nobody's fault.
LOST = "The board lost track."
OUTLOOKS = ("bleak", "holds", "forces")  # those of a search, as the link spells them
_HINT_SLICES = 250  # a second or so, and as long again for the rest of the loop


class Question:
    """What the board asks when it cannot read. Each answer is a move, or a stack for a cell."""

    def __init__(self, text: str, options: "list[str]", answers: "list[tuple[int, int]]") -> None:
        self.text = text
        self.options = options
        self.answers = answers  # (cell, stack), (NOTHING, move), (TOLD, move) or (NO_MOVE, 0)
        self.at = 0
        self.optional = False  # more likely a mishap: the way back will do in place of an answer
        self.cells: list[int] = []  # those to light, in place of the way back's
        self.pieces = False  # whether the low four bits of each answer are a piece to draw


def which_move(text: str, moves: "list[tuple[str, int]]", likely: bool) -> "Question | None":
    """Ask what hands did. Unless the first move is `likely`, a hasty OK records nothing."""
    if not moves:
        return None
    choices = [(label, (TOLD, move)) for label, move in moves]
    choices.insert(len(moves) if likely else 0, ("no move", (NO_MOVE, 0)))
    return Question(text, [choice[0] for choice in choices], [choice[1] for choice in choices])


class Play:
    nested = False  # whether the pieces are tubes
    warnings = 0  # how many each player starts with
    forgiving = False  # whether there is Undo at no cost
    coached = True  # whether Coach does anything
    raced = False  # whether it is played against the clock
    keys = ""  # what the buttons do, beyond the menu

    def __init__(self, match: "GameState", table: "Table") -> None:
        self.match = match
        self.table = table
        self.players = match.game.seats
        self.levels: tuple[str, ...] = ()
        for option in match.game.rule_options:
            self.levels = option.choices if option.key == "level" else self.levels
        self.resumed = False  # the power was cut, and the table has not agreed since
        self.pending = False  # a move has been made, and waits for the table to agree
        self.coach = False
        self.coaching: Iterator[object] | None = None  # Coach's work in progress
        self.losing: list[int] = []  # moves that the host says lose further ahead
        self.hint = NOTHING  # the move that was hinted, until one is made
        self.tip: Tip | None = None  # a hint's words and lights
        self.hinting: Iterator[None] | None = None  # the work on it
        self.names: list[str | None] = [None, None]  # by seat, of the people who have one
        self.advice = NOTHING, 0  # the engine's move for a hint, and its outlook

    def configure(self, coach: bool, patient: bool) -> None:
        self.coach = coach

    def stacks(self) -> "bytes | bytearray":
        """What each cell should read, after the moves made so far."""
        raise NotImplementedError

    def stacks_now(self) -> "bytes | bytearray":
        """The same, with whatever part of a move is under way."""
        return self.stacks()

    def hear(self, events: "list[Event]") -> None:
        """Take in what the hands have done."""

    def forget(self, unseen: bool) -> None:
        """Start from the table as it is. What differs from the game may be moves made `unseen`."""

    def move_shown(self, wrong: "list[int]", turned: "list[int]") -> int:
        """The next legal move that hands have surely made and the table agrees with, or NOTHING."""
        raise NotImplementedError

    def move_made(self) -> int:
        """The same, whether or not the table agrees."""
        return NOTHING

    def resize(self, cell: int, was: int, now: int) -> None:
        """A piece that was played is another than it seemed. Each is its bit of a stack."""

    def move_changed(self) -> int:
        """What hands have put in place of the last move, in a game that allows it, or NOTHING."""
        return NOTHING

    def lifted(self, wrong: "list[int]") -> bool:
        """Whether all that is wrong is that the last move's piece is lifted, as the game allows."""
        return False

    def played_on(self) -> bool:
        """Whether hands have gone past the move shown, so that a warning would come too late."""
        return False

    def told(self, move: int) -> None:
        """The player says that this is what hands did."""

    def declined(self) -> None:
        """The player says that hands made no move, so the way back is on show."""

    def cleared(self) -> None:
        """The game is over and the table is empty."""

    def begun_again(self) -> bool:
        """Whether hands have made a first placement since then."""
        return False

    def inherit(self, last: "Play") -> None:
        """Take over what hands did after the last game, as the start of this one."""

    def begin(self, wrong: "list[int]") -> None:
        """Note the first part of a move, in a game whose moves have two."""

    def way_back(self, wrong: "list[int]", turned: "list[int]") -> "tuple[str, list[Step]]":
        """What seems to have happened, and the steps that put it right."""
        raise NotImplementedError

    def question(self, way_back: "list[Step]") -> "Question | None":
        raise NotImplementedError

    def steps_for(self, move: int) -> "list[Step]":
        """What is left to do of the opponent's move."""
        raise NotImplementedError

    def warns(self, move: int) -> bool:
        """Whether to hold a person's move. Saying so may spend a warning."""
        return False

    def risk(self) -> str:
        """Why a move is held."""
        return ""

    def warning(self) -> str:
        """The same, and what to do about it."""
        return ""

    def made(self, move: int) -> None:
        """A move has been made on the table."""

    def unmade(self, move: int) -> None:
        """A move is out of the game again, and the table is to go back with it."""

    def moved(self) -> None:
        """The game has changed, by a move or by Undo."""
        self.coaching = self.hinting = self.tip = None
        self.losing = []
        self.hint, self.advice = NOTHING, (NOTHING, 0)

    def last_decision(self) -> int:
        """The index of the latest move that Undo could take back, or NOTHING."""
        game = self.match.game
        return NOTHING if game.over else len(game.moves) - 1

    def unsure(self) -> bool:
        """Whether what happens next depends on how soon it happens."""
        return False

    def risky(self) -> "list[int]":
        """With Coach, the moves that lose at once."""
        return []

    def winning(self) -> "list[int]":
        """With Coach, moves that win at once."""
        return []

    def title(self) -> str:
        game = self.match.game
        return (game.title + " " + game.level).strip()

    def prompt(self) -> str:
        """What the person to act should do."""
        raise NotImplementedError

    def headline(self) -> str:
        """The same in ten letters, for the display's large type."""
        raise NotImplementedError

    def said(self, move: int) -> str:
        """A move in words."""
        raise NotImplementedError

    def hinted(self) -> "str | None":
        """The hint's piece and any cell, in notation."""
        raise NotImplementedError

    def thing(self, code: str) -> str:
        """A step's thing in words."""
        raise NotImplementedError

    def picture(self, step: "Step | None") -> "Picture | None":
        raise NotImplementedError

    def marks(self) -> "list[Mark]":
        """The game's own lights, under those of any steps."""
        return []

    def step_marks(self, step: "Step", color: int, beat: int) -> "list[Mark]":
        verb, thing, place = step
        if verb in (guide.PAD, guide.LIFT):
            return [lights.pad(color, beat)]
        if verb == guide.TURN:
            return lights.chase(place, -1 if thing[0] == "-" else 1, color)
        if verb == guide.SQUARE:
            return [lights.cell(cell, color, beat) for cell in grid.TILE_CELLS[place]]
        return [lights.cell(place, color, beat)]

    def cue(self, show: str, piece: str = "") -> "tuple[str, list[Mark]] | None":
        """The words and lights for a `hint` or the `card`, in a game that has them.

        A hint is for the `piece` in hand, if that will do.
        """
        return None

    def can_hint(self) -> bool:
        return self.match.seat == HUMAN and compact.plays(self.match.game.name)

    def advised(self, move: int, outlook: object) -> None:
        """The host has chosen the hint's move. Whether that wins at once, the board sees itself."""
        game = self.match.game
        win = WINS[game.player_of(len(game.moves)) - 1]
        game.play(move)
        won = game.result == win
        game.undo()
        said = OUTLOOKS.index(outlook) if outlook in OUTLOOKS else slices.HOLDS
        self.advice = move, slices.WINS if won else said

    def find_hint(self, told: bool, piece: str) -> "Iterator[None]":
        """Make the `tip`: where to look or, if `told`, the move and its reason."""
        game = self.match.game
        if self.advice[0] == NOTHING:
            search, left = compact.search(game, "expert", len(game.moves)), _HINT_SLICES
            while not search.step() and (left > 0 or not search.sound):
                left -= 1
                yield
            self.advice = search.move, search.outlook
            yield
        self.tip = self._tip(self.advice[0], self.advice[1], told)
        self.hint = self.advice[0] if told else NOTHING

    def _tip(self, move: int, outlook: int, told: bool) -> "Tip":
        raise NotImplementedError

    def scored(self) -> "int | None":
        """The place among the best times that this game has earned a try at."""
        return None

    def drawing(self) -> "list[Mark]":
        """The position, drawn in light."""
        return drawing(self.match.game)

    def is_you(self, player: int) -> bool:
        """Whether this is the only person in a game for two."""
        seats = self.match.seats
        return len(seats) == 2 and seats[player - 1] == HUMAN != seats[2 - player]

    def name(self, player: int) -> str:
        seat = self.match.seats[player - 1]
        if seat != HUMAN:
            return "Computer" if seat == COMPUTER else "Opponent"
        usual = "You" if self.is_you(player) else self.players[player - 1]
        return self.names[player - 1] or usual

    def verdict(self, wins: "list[tuple[str, bytes]]") -> str:
        """How the game ended."""
        result = self.match.game.result
        how = "; ".join([text for text, _ in wins])
        if result in WINS:
            head = self.name(WINS.index(result) + 1)
            head += " win" if head == "You" else " wins"
        else:
            head = "A " + result
        termination = self.match.termination
        return head + (f" ({termination})" if termination else ": " + how if how else "") + "."

    def _tiles_back(self, turned: "list[int]") -> "list[Step]":
        table, degrees = self.table, []
        for tile in range(4) if table.askew else ():
            # Back into the detent that it has just left, if that is near, or else to the game's.
            near = table.degrees_to(tile, table.quarters[tile])
            far = abs(near) > guide.NEAR_DETENT
            degrees.append(table.degrees_to(tile, self.match.home[tile]) if far else near)
        return guide.tiles_back(turned, table.askew, degrees)

    def _allows(self, part: int, mask: int = -1) -> bool:
        """Whether these bits of a move are the person's to choose, or the opponent's choice."""
        match = self.match
        return match.seat == HUMAN or (match.asked != NOTHING and match.asked & mask == part)
