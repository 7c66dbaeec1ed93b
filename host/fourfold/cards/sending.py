"""Starts a card on a real board."""

import time
from contextlib import closing

from fourfold.cards.card import Card
from fourfold.errors import FourfoldError
from fourfold.link.connection import Connection
from fourfold.link.ports import Finder

PATIENCE_SECONDS = 20
_TICK_SECONDS = 0.01


def send(card: Card, port: str | None = None) -> None:
    """The game that the card displaces stays on the board, until a host keeps it."""
    with closing(Connection(Finder(port))) as connection:
        give_up, done = time.monotonic() + PATIENCE_SECONDS, None
        while not (done and done.done()):
            connection.step(time.monotonic() * 1000)
            if connection.trouble or time.monotonic() > give_up:
                raise FourfoldError(
                    f"{connection.trouble or 'the board did not take the card in time'}. While"
                    " `fourfold play` is running, type the card into its page instead"
                )
            if connection.state and not done:
                done = connection.command("new", {"game": "cards", "card": card.text})
            time.sleep(_TICK_SECONDS)
        done.result()
