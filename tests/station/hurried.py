"""A station for tests. Its board costs the processor for each second that it lives."""

import asyncio
from unittest.mock import patch

from fourfold.station.station import Station

HURRIED = 16
MEASURING = 4  # a board that is being set up measures for seconds while nothing moves


class NoEngines:
    """For a test that asks nothing of the engines, which take seconds to start."""

    note = None

    def ready(self, game_name):
        return False

    def close(self):
        pass


def new_station(data, engines=NoEngines, port=None):
    """With `port`, it mirrors the board there."""
    with patch("fourfold.station.station.Thinker", engines):
        return Station(data, virtual=not port, port=port, seed=1, speed=HURRIED)


async def run_hurried(station):
    """Run it quickly while the board starts or hands are at work, and else in real time."""
    async with asyncio.TaskGroup() as tasks:
        tasks.create_task(station.run())
        while True:
            await station.changed()
            state, busy = station.state, station.frame()["busy"]
            at_rest = state and state["settled"] and state["guide"] not in ("move", "setup")
            if busy or not at_rest:
                station.speed = HURRIED
            else:
                station.speed = MEASURING if state["activity"] else 1
