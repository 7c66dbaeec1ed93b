#!/usr/bin/env bash
# Installs the programs that the tests need and pip cannot supply, unless they are there.
set -euo pipefail

if [ -z "${MICROPYTHON:-}" ] && [ ! -x .tools/micropython/bin/micropython ]; then
  if ! .venv/bin/python make/conda.py "$PWD/.tools/micropython" "micropython=$1"; then
    echo "MicroPython $1 could not be installed. Set MICROPYTHON to the path of one." >&2
    exit 1
  fi
fi

if [ -z "${NGINX:-}" ] && [ ! -x .tools/nginx/bin/nginx ]; then
  if ! .venv/bin/python make/conda.py "$PWD/.tools/nginx" "nginx=$2"; then
    echo "nginx $2 could not be installed. Set NGINX to the path of one." >&2
    exit 1
  fi
fi

if [ -z "${CHROMIUM:-}" ] && ! command -v chromium-headless-shell >/dev/null; then
  if ! command -v apt-get >/dev/null; then
    echo "The tests need Chromium. Set CHROMIUM to its path." >&2
    exit 1
  fi
  as_root=$([ "$(id -u)" = 0 ] || echo sudo)
  $as_root apt-get update -qq
  $as_root env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends chromium-headless-shell fonts-dejavu-core >/dev/null
fi
