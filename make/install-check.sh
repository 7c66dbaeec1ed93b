#!/usr/bin/env bash
# Installs the committed project from a wheel and from a git URL, outside the checkout, and checks
# that each serves the pages, boots the firmware, saves pictures and carries the engines' files.
set -euo pipefail
python=$(command -v "$1")
checkout=$PWD
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

"$python" -m venv builder
builder/bin/pip wheel -q --no-deps -w wheel "git+file://$checkout"
for source in wheel/*.whl "git+file://$checkout"; do
  rm -rf env data
  "$python" -m venv env
  env/bin/pip install -q "$source"
  printf 'pad TLRH\nfollow\nlook\n' | env/bin/fourfold sim - --no-host | grep -q '"moves": "TLRH '
  env/bin/fourfold flash --zip firmware.zip >/dev/null
  printf '[Game "any4"]\n\nTLRH a1 TDQF b1\n' | env/bin/fourfold games import - --data data >/dev/null
  for kind in svg png gif; do
    env/bin/fourfold games show 1 --save "game.$kind" --data data >/dev/null
    test -s "game.$kind"
    rm "game.$kind"
  done
  env/bin/python - "$checkout" <<'PYTHON'
import json
import re
import subprocess
import sys
from pathlib import Path
from urllib.parse import urljoin
from urllib.request import Request, urlopen
from zipfile import ZipFile

import fourfold

checkout, installed = Path(sys.argv[1]), Path(fourfold.__file__).parent
tracked = subprocess.check_output(["git", "ls-files"], cwd=checkout / "host/fourfold", text=True)
assert not (missing := [name for name in tracked.split() if not (installed / name).exists()]), missing

assert not installed.with_name("tools").exists(), "the generators belong to the checkout alone"

strategies = list(checkout.glob("firmware/lib/fourfold_board/strategies/*.bin"))
assert strategies
for path in strategies:
    name = path.relative_to(checkout / "firmware").as_posix()
    assert ZipFile("firmware.zip").read(name) == path.read_bytes(), name

for words in ["play --virtual --no-browser", "serve --port 0"]:
    command = ["env/bin/fourfold", *words.split(), "--data", "data"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            url = re.search(r"http://[0-9.]+:[0-9]+", server.stdout.readline())[0]
            page = urlopen(Request(url, headers={"Accept": "application/xhtml+xml"})).read()
            script = re.search(r'<script[^>]* src="(.*?)"', page.decode())[1]
            assert len(urlopen(urljoin(url, script)).read()) > 100_000
            if words.startswith("play"):
                key = json.loads(Path("data/page-key.json").read_bytes())["owner"]
                keyed = Request(url + "/api/games", headers={"Authorization": f"Bearer {key}"})
                assert b"any4" in urlopen(keyed).read()
        finally:
            server.terminate()
    assert server.returncode == 0, words
PYTHON
  echo "works: $source"
done
