"""How long a move takes to reach the other player, with many matches running on one core.

It starts its own `fourfold serve` on loopback. Every player holds a request open, as a host does,
and so does every watcher. A guest also fetches the table after each move, as a phone does.
"""

import argparse
import asyncio
import gc
import json
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

from fourfold.server.listen import allow_many_connections
from fourfold_games.catalog import new_game
from fourfold_games.game import Game

AT_ONCE = 25  # matches being set up
PATIENCE_S = 30


class Line:
    """A kept connection. A bare one, so that the load costs less than the server that it loads."""

    def __init__(self, port: int, number: int) -> None:
        self._port = port
        # The benchmark stands in for the proxy, so that each player has an address to be limited.
        self.headers = f"X-Forwarded-For: 10.0.{number >> 8}.{number & 255}\r\n"
        self._streams: tuple[asyncio.StreamReader, asyncio.StreamWriter] | None = None

    async def ask(self, path: str, body: object = None) -> Any:
        self._streams = self._streams or await asyncio.open_connection("127.0.0.1", self._port)
        reader, writer = self._streams
        method, data = ("GET", "") if body is None else ("POST", json.dumps(body))
        writer.write(
            f"{method} {path} HTTP/1.1\r\nHost: bench\r\n{self.headers}"
            f"Content-Type: application/json\r\nContent-Length: {len(data)}\r\n\r\n{data}".encode()
        )
        head = await reader.readuntil(b"\r\n\r\n")
        length = int(head.partition(b"Content-Length:")[2].partition(b"\r")[0])
        answer = json.loads(await reader.readexactly(length))
        if "error" in answer:
            raise RuntimeError(answer["message"])
        return answer

    def close(self) -> None:
        if self._streams:
            self._streams[1].close()


class Player:
    def __init__(self, port: int, number: int) -> None:
        self.number = number
        self.line, self.held = Line(port, number), Line(port, number)
        self.heard: asyncio.Queue[tuple[int, float]] = asyncio.Queue()

    async def sign_up(self) -> None:
        body = {"name": f"P{self.number}", "request": os.urandom(16).hex()}
        secret = (await self.line.ask("/v1/players", body))["secret"]
        self.line.headers = self.held.headers = f"Authorization: Bearer {secret}\r\n"

    async def listen(self, guest: bool) -> None:
        after = 0
        while True:
            for match in (await self.held.ask(f"/v1/matches?after={after}&wait=25"))["matches"]:
                after = match["revision"]
                if guest:
                    await self.held.ask(f"/v1/matches/{match['id']}/table")
                self.heard.put_nowait((len(match["moves"].split()), time.perf_counter()))


class Match:
    def __init__(self, port: int, number: int) -> None:
        self._dice = random.Random(number)
        self._game: Game = new_game(("any4", "quest")[number % 2])
        while not self._game.over:
            self._game.play(self._dice.choice(self._game.legal()))
        self.players = [Player(port, 2 * number + side) for side in (0, 1)]
        self._made = 0
        self._id = ""
        self._sent: dict[int, float] = {}  # when each count of moves was sent

    async def begin(self, moves_to_leave: int) -> None:
        """Play on to a random depth, as the server's work for a move grows with it."""
        host, guest = self.players
        await asyncio.gather(host.sign_up(), guest.sign_up())
        wanted = {"game": self._game.name, "invite": True, "request": os.urandom(16).hex()}
        code = (await host.line.ask("/v1/matches", wanted))["code"]
        view = await guest.line.ask("/v1/join", {"code": code})
        self._id = view["id"]
        if view["seat"] == 1:
            self.players.reverse()
        for _ in range(self._dice.randint(0, max(0, len(self._game.moves) - moves_to_leave))):
            await self._move()

    async def play(self, pause: float, end: float, delays: list[float]) -> None:
        wait = self._dice.uniform(0, pause)
        while self._made < len(self._game.moves) and time.perf_counter() + wait < end:
            await asyncio.sleep(wait)
            other = self.players[2 - self._game.player_of(self._made)]
            async with asyncio.timeout(PATIENCE_S):
                sent = self._sent[self._made + 1] = time.perf_counter()
                await self._move()
                while (heard := await other.heard.get())[0] < self._made:
                    pass
            delays.append(heard[1] - sent)
            wait = self._dice.uniform(0.5, 1.5) * pause
        await asyncio.sleep(end - time.perf_counter())

    async def watcher(self, line: Line, delays: list[float]) -> "asyncio.Task[None]":
        key = (await self.players[0].line.ask(f"/v1/matches/{self._id}/share", {}))["key"]
        line.headers += f"Authorization: Bearer {key}\r\n"
        first = await line.ask("/v1/watch")

        async def watch(seen: Any, count: int) -> None:
            while True:
                seen = await line.ask(f"/v1/watch?after={seen['revision']}&from={count}&wait=25")
                for made in range(count, count := count + len(seen["scenes"])):
                    delays.append(time.perf_counter() - self._sent[made])

        return asyncio.create_task(watch(first, len(first["scenes"])))

    async def _move(self) -> None:
        mover = self.players[self._game.player_of(self._made) - 1]
        move = {"index": self._made, "move": self._game.tokens[self._made]}
        await mover.line.ask(f"/v1/matches/{self._id}/moves", move)
        self._made += 1


def _usage(pid: int) -> tuple[float, float] | None:
    """A process's CPU seconds and resident MB, where the system tells them."""
    stat = Path(f"/proc/{pid}/stat")
    if not stat.exists():
        return None
    fields = stat.read_text().rpartition(")")[2].split()
    ticks, pages = int(fields[11]) + int(fields[12]), int(fields[21])
    return ticks / os.sysconf("SC_CLK_TCK"), pages * os.sysconf("SC_PAGE_SIZE") / 1e6


def _spread(delays: list[float]) -> str:
    ms = [1000 * cut for cut in statistics.quantiles(delays, n=100, method="inclusive")]
    return f"median {ms[49]:.1f} ms, p99 {ms[98]:.1f} ms, longest {1000 * max(delays):.0f} ms"


def _stolen() -> float:
    """The CPU seconds that a virtual machine has been kept waiting by its neighbours."""
    stat = Path("/proc/stat")
    return int(stat.read_text().split()[8]) / os.sysconf("SC_CLK_TCK") if stat.exists() else 0


async def _measure(port: int, pid: int, args: argparse.Namespace) -> None:
    matches = [Match(port, number) for number in range(args.matches)]
    players = [player for match in matches for player in match.players]
    for start in range(0, len(matches), AT_ONCE):
        left = round(args.seconds / args.pause) + 2
        await asyncio.gather(*(match.begin(left) for match in matches[start : start + AT_ONCE]))
    listening = []
    for player in players:
        listening.append(asyncio.create_task(player.listen(player.number % 100 < args.guests)))
        await player.heard.get()
    watched: list[float] = []
    lines = [Line(port, len(players) + number) for number in range(args.watchers)]
    watching = [
        # Half of them crowd round one match.
        await matches[number % 2 * number % len(matches)].watcher(line, watched)
        for number, line in enumerate(lines)
    ]
    gc.disable()  # a pause of the load's own would be counted against the server
    delays: list[float] = []
    stolen, before, end = _stolen(), _usage(pid), time.perf_counter() + args.seconds
    await asyncio.gather(*(match.play(args.pause, end, delays) for match in matches))
    stolen, after = _stolen() - stolen, _usage(pid)
    gc.enable()
    for task, player in zip(listening, players, strict=True):
        task.cancel()
        player.line.close()
        player.held.close()
    for task, line in zip(watching, lines, strict=True):
        task.cancel()
        line.close()
    print(f"{args.matches} matches, {len(delays)} moves, {len(delays) / args.seconds:.0f} a second")
    print(f"to the other player: {_spread(delays)}")
    if watched:
        print(f"to {args.watchers} watchers: {_spread(watched)}")
    if before and after:
        cpu = after[0] - before[0]
        print(f"server: {1000 * cpu / len(delays):.2f} ms of CPU a move, ", end="")
        print(f"{cpu / args.seconds:.0%} of its core, {after[1]:.0f} MB")
        print(f"other virtual machines took {stolen:.1f} s of this one's processor time")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=1000)
    parser.add_argument("--watchers", type=int, default=200)
    parser.add_argument("--guests", type=int, default=50, help="percent of the players")
    parser.add_argument("--pause", type=float, default=5, help="seconds between a match's moves")
    parser.add_argument("--seconds", type=float, default=30)
    args = parser.parse_args()
    if not (0 < args.matches <= 5000 and 0 < 2 * args.pause <= args.seconds <= 300):
        parser.error("at most 5,000 matches and 300 seconds, which must hold two pauses")
    allow_many_connections()
    with tempfile.TemporaryDirectory() as data:
        serve = [sys.executable, "-m", "fourfold", "serve", "--port", "0", "--proxies", "1"]
        with subprocess.Popen(
            [*serve, "--data", data], stdout=subprocess.PIPE, text=True
        ) as server:
            try:
                if hasattr(os, "sched_setaffinity"):
                    os.sched_setaffinity(server.pid, {max(os.sched_getaffinity(0))})
                assert server.stdout
                port = int(server.stdout.readline().rpartition(":")[2])
                asyncio.run(_measure(port, server.pid, args))
            finally:
                server.terminate()


if __name__ == "__main__":
    main()
