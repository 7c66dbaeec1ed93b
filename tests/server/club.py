"""A match server on loopback, in this process or its own, and people who speak raw HTTP to it."""

import secrets
import subprocess
import sys
import time

import aiohttp
from aiohttp.test_utils import TestServer

from fourfold.server.limits import Limits, Rate
from fourfold.server.routes import make_app

UNLIMITED = Limits(*[Rate("requests", 10**9, 10**9)] * 6)
ANY4_WIN = "TLRH a1 TDQF b1 TLQH c1 TDRH d1"  # player 1 places the fourth tall piece
ANY4_SEATS = (1, 2, 2, 1, 1, 2, 2, 1)


class Person:
    def __init__(self, session, address, name=None, secret=None):
        self.session, self.address, self.name, self.secret = session, address, name, secret

    async def ask(self, path, body=None, headers=None):
        """The answer's JSON, with the HTTP status under `http`."""
        headers = headers or {}
        if self.secret:
            headers["Authorization"] = f"Bearer {self.secret}"
        method = "GET" if body is None else "POST"
        async with self.session.request(
            method, self.address + path, json=body, headers=headers
        ) as response:
            return await response.json() | {"http": response.status}

    async def sign_up(self, name, request=None, headers=None):
        body = {"name": name, "request": request or secrets.token_hex(16)}
        return await self.ask("/v1/players", body, headers)

    async def named(self, name):
        issued = await self.sign_up(name)
        return Person(self.session, self.address, issued["name"], issued["secret"])

    async def open(self, game="any4", **keys):
        return await self.ask("/v1/matches", {"game": game, "request": secrets.token_hex(8)} | keys)

    async def move(self, match, index, token):
        return await self.ask(f"/v1/matches/{match}/moves", {"index": index, "move": token})

    async def do(self, verb, match):
        return await self.ask(f"/v1/matches/{match}/{verb}", {})

    async def see(self, match):
        return await self.ask(f"/v1/matches/{match}")

    async def pair(self, game="any4", **keys):
        """A running match's id, and its two players by seat."""
        ada, bob = [await self.named(name + secrets.token_hex(2)) for name in ("Ada", "Bob")]
        await ada.open(game, **keys)
        match = await bob.open(game, **keys)
        return match["id"], {match["seat"]: bob, 3 - match["seat"]: ada}


async def play_any4(match, seats, count=8):
    for index, token in enumerate(ANY4_WIN.split()[:count]):
        view = await seats[ANY4_SEATS[index]].move(match, index, token)
        assert view["http"] == 200, view
    return view


class Club(Person):
    """A server in this process, and a stranger at its door."""

    def __init__(self, path, **options):
        self.path, self.options, self.port, self.days = path, options, 0, 0
        self.secret = None

    async def start(self):
        app = make_app(self.path, clock=lambda: time.time() + self.days * 86400, **self.options)
        self.server = TestServer(app, port=self.port)
        await self.server.start_server(shutdown_timeout=0.1)
        self.port = self.server.port
        self.address = f"http://127.0.0.1:{self.port}"

    async def stop(self):
        await self.server.close()

    async def __aenter__(self):
        self.session = aiohttp.ClientSession()
        await self.start()
        return self

    async def __aexit__(self, *error):
        await self.session.close()
        await self.stop()


class ServerProcess:
    """`fourfold serve`, which comes back on the same port after a kill."""

    def __init__(self, data, *options):
        self.data, self.port, self._options = data, 0, options

    def start(self):
        words = ["serve", "--port", str(self.port), "--data", str(self.data), *self._options]
        self.process = subprocess.Popen(
            [sys.executable, "-m", "fourfold", *words], stdout=subprocess.PIPE, text=True
        )
        self.address = self.process.stdout.readline().split()[-1]
        self.port = int(self.address.rpartition(":")[2])

    def kill(self):
        self.process.kill()
        self.process.communicate()

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *error):
        if self.process.returncode is None:
            self.kill()
