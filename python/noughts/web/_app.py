"""The routes: the page at `/`, its files under `/static/`, and the WebSocket at `/socket`.

A link keeps its token after the `#`, which browsers put in no request, so no log or Referer has it.
A link whose `#` was lost or escaped on its way is sent on to its game.
"""

import asyncio
import json
import re
from collections.abc import AsyncIterator
from pathlib import Path

from aiohttp import WSCloseCode, web
from aiohttp.typedefs import Handler

from noughts import _view
from noughts.web import _limits
from noughts.web._connection import Connection
from noughts.web._setup import offer
from noughts.web._site import Site
from noughts.web._tables import Tables

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}
# Not `mimetypes`: on Windows it asks the registry, which may call a script plain text.
_CONTENT_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}
_STATIC = Path(__file__).parent / "static"
_LOST_PAGE = (_STATIC / "lost.html").read_text(encoding="utf-8")
_BOARD_VIEW = Path(_view.__file__).parent
# A message a little too long gets a worded refusal. One this long is cut off unread.
_CUT_OFF_BYTES = 16 * _limits.MESSAGE_BYTES
# A page that has gone silent counts as away after one and a half times this.
_HEARTBEAT_SECONDS = 6
_SWEEP_SECONDS = 60

_MANGLED_LINK = re.compile(r"/(?:#([\w-]+)|([\w-]{22})(?![\w-]))", re.ASCII)

_SITE = web.AppKey("site", Site)
_TABLES = web.AppKey("tables", Tables)
_SOCKETS = web.AppKey("sockets", set[web.WebSocketResponse])


def make_app(site: Site, tables: Tables) -> web.Application:
    app = web.Application(middlewares=[_check_caller])
    app[_SITE], app[_TABLES], app[_SOCKETS] = site, tables, set()
    app.router.add_get("/", _file(".html", (_STATIC / "index.html").read_bytes()))
    app.router.add_get("/socket", _open_socket)
    for path in [*_STATIC.iterdir(), *_BOARD_VIEW.iterdir()]:
        if path.suffix in (".css", ".js", ".svg"):
            app.router.add_get(f"/static/{path.name}", _file(path.suffix, path.read_bytes()))
    offered = f"export default {json.dumps(offer())};\n"
    app.router.add_get("/static/offer.js", _file(".js", offered.encode()))
    app.router.add_get("/{path:.+}", _help_the_lost)
    app.on_response_prepare.append(_add_headers)
    app.cleanup_ctx.append(_look_after_tables)
    app.on_shutdown.append(_close_sockets)
    return app


@web.middleware
async def _check_caller(request: web.Request, handler: Handler) -> web.StreamResponse:
    site, host = request.app[_SITE], request.headers.get("Host", "")
    advice = "Behind a proxy or under another name, start the server with --public-url."
    if not site.allows_host(host):
        raise web.HTTPForbidden(text=f"This server does not answer to that Host. {advice}\n")
    if "Origin" in request.headers and not site.allows_origin(request.headers["Origin"], host):
        raise web.HTTPForbidden(text=f"This server does not answer to that Origin. {advice}\n")
    return await handler(request)


async def _add_headers(_request: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(_HEADERS)


def _file(suffix: str, body: bytes) -> Handler:
    async def send(_request: web.Request) -> web.Response:
        return web.Response(body=body, content_type=_CONTENT_TYPES[suffix], charset="utf-8")

    return send


async def _help_the_lost(request: web.Request) -> web.Response:
    # Relative, like every address on the page, since a proxy may have stripped a path.
    home = "../" * (request.rel_url.raw_path.count("/") - 1) or "./"
    if link := _MANGLED_LINK.match(request.path):
        raise web.HTTPFound(f"{home}#{link[1] or link[2]}")
    page = _LOST_PAGE.replace('="./', f'="{home}')
    return web.Response(status=404, text=page, content_type="text/html")


async def _open_socket(request: web.Request) -> web.StreamResponse:
    app = request.app
    socket = web.WebSocketResponse(
        timeout=2, heartbeat=_HEARTBEAT_SECONDS, max_msg_size=_CUT_OFF_BYTES, compress=False
    )
    try:
        await socket.prepare(request)
    except ConnectionError:  # The page was closed or reloaded while it connected.
        return web.Response()
    share_url = app[_SITE].share_url(request.host)
    connection = Connection(socket, app[_TABLES], share_url, request.remote or "")
    if len(app[_SOCKETS]) >= _limits.MOST_CONNECTIONS:
        most = _limits.MOST_CONNECTIONS
        await connection.turn_away(f"the server is full: it serves at most {most} pages at once")
        return socket
    app[_SOCKETS].add(socket)
    try:
        await connection.serve()
    finally:
        app[_SOCKETS].remove(socket)
    return socket


async def _look_after_tables(app: web.Application) -> AsyncIterator[None]:
    async def sweep() -> None:
        while True:
            await asyncio.sleep(_SWEEP_SECONDS)
            await app[_TABLES].delete_idle_games()

    await app[_TABLES].start()
    sweeper = asyncio.create_task(sweep())
    yield
    sweeper.cancel()
    await app[_TABLES].close()


async def _close_sockets(app: web.Application) -> None:
    goodbyes = [socket.close(code=WSCloseCode.GOING_AWAY, drain=False) for socket in app[_SOCKETS]]
    await asyncio.gather(*goodbyes)
