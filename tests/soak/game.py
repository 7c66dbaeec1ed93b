"""The firmware from the table on, put together as the loop does, over a memory that just works."""

from random import Random

from fourfold_board.game.opponent import Opponent
from fourfold_board.game.referee import Referee
from fourfold_board.game.saved_games import SavedGames
from fourfold_board.game.session import Session
from fourfold_board.game.state import GameState
from fourfold_board.sensing.table import Table
from fourfold_board.storage.journal import Journal
from fourfold_board.storage.players import Players
from fourfold_board.storage.settings import Settings
from fourfold_board.ui.view import View
from fourfold_games.catalog import described


class Memory:
    def __init__(self, image):
        self.cells = bytearray(image)

    def read(self, address, count):
        return self.cells[address : address + count]

    def write(self, address, data):
        self.cells[address : address + len(data)] = data


class Booted:
    def __init__(self, memory, levels):
        self.journal = journal = Journal(memory)
        self.table, self.opponent, self.players = Table(levels), Opponent(), Players(journal)
        self.referee = Referee(self.table)
        self.opponent.host_is("")
        saved = SavedGames(journal, self.table)
        self.session = Session(
            self.referee, self.opponent, saved, self.players, Settings(journal), True
        )
        self.table.unwatched()

    def start(self, options, seats):
        self.session.start(GameState(described(options["game"], options), seats))

    def reply(self, seed):
        """Any legal move will do for the computer: the engines have tests of their own."""
        game = self.referee.state.game
        move = Random(f"{seed} {game.text()}").choice(game.legal())
        self.session.hear(self.opponent.ask, game.token(move))

    def write(self):
        """As if a host took each game, so that the journal never fills."""
        if self.journal.handed + 1 < self.journal.game:
            self.journal.hand_over()
        while self.journal.busy:
            self.journal.step()

    def state(self):
        question = self.referee.question
        view = View(self.session, self.referee, self.opponent, self.players)
        return view.body() | {"question": question and vars(question)}
