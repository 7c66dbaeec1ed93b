"""Serves the files of the built page, and says what a browser may do with them."""

import os
from pathlib import Path

from aiohttp import web

STATIC = r"/static/{name:[a-z0-9-]+\.[a-z0-9]+}"
NOT_BUILT = "the page is not built: run `make page`"
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; font-src 'self'; img-src 'self'; "
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
HEADERS = {
    "Content-Security-Policy": _POLICY,
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-cache",
}
# Not left to the system, whose table on Windows may call a script plain text.
_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".txt": "text/plain; charset=utf-8",
    ".svg": "image/svg+xml",
    ".woff2": "font/woff2",
}


def page_file(path: Path) -> web.FileResponse:
    """A browser that takes gzip is sent the `.gz` that the build leaves beside the file."""
    if path.suffix not in _TYPES or not os.path.isfile(path):  # `is_file` raises on a long name
        raise web.HTTPNotFound
    return web.FileResponse(path, headers=HEADERS | {"Content-Type": _TYPES[path.suffix]})
