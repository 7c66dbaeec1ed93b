"""A request that is not well formed is refused, and fills nobody's terminal."""

import re
import socket
import subprocess

import pytest
from aiohttp import ClientSession, web

from fourfold.page.serving import runner_for
from tests.browser.host import FOURFOLD

HEAD = b" HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n"
REFUSED = [
    b"GET /" + b"x" * 9000 + HEAD + b"\r\n",
    b"GET /" + HEAD + b"Cookie: " + b"x" * 9000 + b"\r\n\r\n",
    b"GET /" + HEAD + b"A: b\r\n" * 300 + b"\r\n",
    b"GET /" + HEAD + b"no colon\r\n\r\n",
    b"GET / HTTP/9\r\n\r\n",
    b"GET /\0" + HEAD + b"\r\n",
    b"GET http://[" + HEAD + b"\r\n",
    b"GET http://localhost:99999/nothing" + HEAD + b"\r\n",
    b"GET http://xn--a/nothing" + HEAD + b"\r\n",
    b"GET /\xff" + HEAD + b"\r\n",
    b"CONNECT localhost:x" + HEAD + b"\r\n",
    b"\x16\x03\x01\x02\0\r\n\r\n",
    b"POST ROUTE" + HEAD + b"Content-Length: -1\r\n\r\n",
    b"POST ROUTE" + HEAD + b"Transfer-Encoding: chunked\r\n\r\nzz\r\n",
    b"POST ROUTE" + HEAD + b"Content-Encoding: gzip\r\nContent-Length: 4\r\n\r\nabcd",
    b"POST ROUTE" + HEAD + b"Content-Encoding: br\r\nContent-Length: 4\r\n\r\nabcd",
    b"POST ROUTE" + HEAD + b'Authorization: Bearer \xff\r\nCookie: \xff=;;"\r\n\r\n',
    b"POST ROUTE" + HEAD + b"Expect: \xff\r\n\r\n",
]
BROKEN_OFF = b"POST ROUTE" + HEAD + b"Content-Type: application/json\r\nContent-Length: 9\r\n\r\n{"


@pytest.mark.parametrize(
    ("words", "route"),
    [
        ("play --virtual --no-browser --http-port 0", b"/api/enter"),
        ("serve --port 0", b"/v1/players"),
    ],
)
def test_nothing_is_logged(words, route, tmp_path):
    command, log = [*FOURFOLD, *words.split(), "--data", str(tmp_path / "data")], tmp_path / "log"
    with (
        log.open("w") as errors,
        subprocess.Popen(command, stdout=subprocess.PIPE, stderr=errors, text=True) as server,
    ):
        try:
            port = int(re.search(r"127\.0\.0\.1:(\d+)", server.stdout.readline())[1])
            answers = {}
            for request in [BROKEN_OFF, *REFUSED]:
                with socket.create_connection(("127.0.0.1", port), timeout=20) as connection:
                    connection.sendall(request.replace(b"ROUTE", route))
                    if request != BROKEN_OFF:
                        answers[request[:90]] = connection.recv(12)[9:]
        finally:
            server.terminate()
    assert log.read_text() == ""
    assert {sent: code for sent, code in answers.items() if not code.startswith(b"4")} == {}


async def test_a_fault_of_our_own_is_still_logged(caplog):
    async def faulty(request):
        raise ValueError("ours")

    app = web.Application()
    app.router.add_get("/", faulty)
    runner = await runner_for(app)
    await web.TCPSite(runner, "127.0.0.1", 0).start()
    async with ClientSession() as session:
        assert (await session.get(f"http://127.0.0.1:{runner.addresses[0][1]}/")).status == 500
    await runner.cleanup()
    assert "ValueError: ours" in caplog.text
