"""A `fourfold play` process, as a user starts it."""

import json
import subprocess
import sys

from yarl import URL

FOURFOLD = [sys.executable, "-m", "fourfold"]


class Host:
    """With `port`, it mirrors the board there."""

    def __init__(self, data, seed=1, speed=4, port=None, env=None, share=False):
        self.data, self._env = data, env
        virtual = ["--virtual", "--seed", str(seed), "--speed", str(speed)]
        self._options = [*(["--port", port] if port else virtual), "--data", str(data)]
        self._port, self._share_port = "0", share and "0"
        self.start()

    def start(self):
        """Start it, or after `stop` start it again at the same address."""
        play = ["play", "--no-browser", "--http-port", self._port, *self._options]
        if self._share_port:
            play += ["--share", "127.0.0.1", "--share-port", self._share_port]
        self._process = subprocess.Popen(
            FOURFOLD + play, env=self._env, stdout=subprocess.PIPE, text=True
        )
        first_line = self._process.stdout.readline()
        assert "http://" in first_line, f"fourfold play did not start: {first_line!r}"
        self.link = first_line.split()[-1]
        self.url = self.link.partition("/#")[0]
        self._port = self.url.rpartition(":")[2]
        if self._share_port:
            said = iter(self._process.stdout.readline, "Ctrl-C stops it.\n")
            self.watch_link, self.play_link = [line.strip() for line in said if "#key=" in line]
            self._share_port = str(URL(self.watch_link).port)

    def stop(self):
        self._process.terminate()
        try:
            self._process.wait(20)
        finally:
            self._process.kill()
            self._process.stdout.close()

    def run(self, *words):
        """The output of another command on the same data folder."""
        command = [*FOURFOLD, *words, "--data", str(self.data)]
        return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout

    def games(self):
        return [json.loads(line) for line in self.run("games", "list", "--json").splitlines()]
