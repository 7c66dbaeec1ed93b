"""Hosts that think badly."""

from concurrent.futures import Future
from random import Random


class Mute:
    """Never answers, unless a test settles one of its `futures`."""

    def __init__(self):
        self.futures = []

    def ready(self, name):
        return True

    def choose(self, game, strength):
        self.futures.append(Future())
        return self.futures[-1]

    def advise(self, game):
        self.futures.append(Future())
        return self.futures[-1]

    def losing_moves(self, game):
        return Future()


class Wrong(Mute):
    def choose(self, game, strength):
        future = super().choose(game, strength)
        future.set_result(game.moves[-1])
        return future


class Careless(Mute):
    def __init__(self, seed=0):
        self._seed = seed

    def choose(self, game, strength):
        future = Future()
        future.set_result(Random(f"{self._seed} {game.text()}").choice(game.legal()))
        return future


class Compiling(Mute):
    def ready(self, name):
        return False
