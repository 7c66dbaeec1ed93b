"""Runs an application so that only its own faults are logged, and not those of a request."""

import logging
from typing import Any

from aiohttp import web
from aiohttp.http import HttpProcessingError

# What reading a request raises, if it is not HTTP, is wrongly packed, or is broken off.
MALFORMED = (HttpProcessingError, web.RequestPayloadError, ConnectionResetError)

_log = logging.getLogger("fourfold.http")
_log.addFilter(lambda record: not (record.exc_info and isinstance(record.exc_info[1], MALFORMED)))


def runner_for(app: web.Application, **options: Any) -> web.AppRunner:
    return web.AppRunner(app, access_log=None, logger=_log, **options)
