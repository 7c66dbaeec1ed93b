"""Serves the built page."""

from aiohttp import web

from fourfold.page.files import NOT_BUILT, STATIC, page_file
from fourfold.resources import page_folder


def add_routes(app: web.Application) -> None:
    app.router.add_get("/", _send)
    app.router.add_get(STATIC, _send)


async def _send(request: web.Request) -> web.FileResponse:
    if not (page_folder() / "index.html").exists():
        raise web.HTTPServiceUnavailable(text=NOT_BUILT)
    return page_file(page_folder() / request.match_info.get("name", "index.html"))
