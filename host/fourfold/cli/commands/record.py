"""`fourfold record`: serves real boards with no page, and prints what happens."""

import argparse
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, suppress

from fourfold.characters import printable
from fourfold.cli.options import add_bot_arguments, loaded_bot
from fourfold.cli.signals import ending_as_at_ctrl_c
from fourfold.engines.bot import Bot
from fourfold.engines.thinker import Thinker
from fourfold.library.library import Library
from fourfold.link.connection import Connection
from fourfold.link.ports import Finder
from fourfold.station.board_client import BoardClient

TICK_S = 0.01


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--port",
        action="append",
        metavar="DEVICE",
        help="a board's data port; may be repeated (default: every board that is plugged in)",
    )
    add_bot_arguments(parser)


class _Narrator:
    """Prints each thing once, when it becomes true."""

    def __init__(self) -> None:
        self._said: dict[object, str | None] = {}

    def tell(self, topic: object, text: str | None) -> None:
        if text and text != self._said.get(topic):
            print(printable(text), flush=True)
        self._said[topic] = text

    def follow(self, client: BoardClient, quiet: bool) -> None:
        state, device = client.connection.state, client.connection.device
        self.tell((client, "trouble"), None if quiet else client.trouble)
        self.tell((client, "news"), client.news[-1]["text"] if client.news else None)
        if state:
            last = " ".join(state["moves"].split()[-1:]) or "new game"
            game = " ".join(filter(None, (state["game"], str(state.get("level") or ""))))
            ending = "" if state["to_act"] else f". {state.get('status')}"
            self.tell((client, "game"), f"{device}: {game}: {last}{ending}")


def run(args: argparse.Namespace) -> int:
    with ending_as_at_ctrl_c(), ExitStack() as stack, suppress(KeyboardInterrupt):
        library = stack.enter_context(closing(Library(args.data)))
        thinker = stack.enter_context(closing(Thinker()))
        storage = stack.enter_context(ThreadPoolExecutor(1, "storage"))
        bot = loaded_bot(args)
        clients: list[BoardClient] = []

        def add(device: str | None) -> None:
            finder = Finder(device, lambda: [c.connection.device for c in clients])
            # Each board has a bot of its own, which is loaded when it must first move.
            own = bot if bot is None or not clients else Bot(args.bot, bot.seconds)
            client = BoardClient(Connection(finder), library, thinker, args.data, storage, own)
            clients.append(stack.enter_context(closing(client)))

        for device in args.port or [None]:
            add(device)
        narrator = _Narrator()
        narrator.tell("start", f"Keeping games in {args.data}. Ctrl-C stops.")
        while True:
            boards = sum(client.connection.state is not None for client in clients)
            if not args.port and boards == len(clients):
                add(None)  # one more is always on the look-out
            for client in clients:
                client.step(time.monotonic() * 1000)
                spare = not args.port and boards > 0 and not client.connection.state
                narrator.follow(client, spare)
            narrator.tell("engines", thinker.note)
            time.sleep(TICK_S)
    return 0
