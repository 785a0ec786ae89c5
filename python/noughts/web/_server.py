"""Starting the server, and saying where it is."""

import threading
import webbrowser
from pathlib import Path

import platformdirs
from aiohttp import web

from noughts._text import printable
from noughts.web import _limits
from noughts.web._app import make_app
from noughts.web._database import open_database
from noughts.web._network import allow_many_sockets, listen
from noughts.web._site import Site
from noughts.web._store import Store
from noughts.web._tables import Tables, describe_keeping


def serve(
    host: str,
    port: int,
    *,
    db: Path | None,
    keep_days: float | None,
    public_url: str | None,
    open_browser: bool,
) -> None:
    """Runs until Ctrl-C. Raises StartError if the port or the database cannot be used."""
    db = db or platformdirs.user_data_path("noughts", appauthor=False) / "games.sqlite3"
    allow_many_sockets()
    with listen(host, port) as listener:
        address, port = listener.getsockname()[:2]
        site = Site(host, address, port, public_url)
        app = make_app(site, Tables(Store(open_database(db)), keep_days))

        def announce(_aiohttp_banner: str) -> None:
            print(_banner(site, db, keep_days), flush=True)
            if open_browser:
                # In a thread, because some browsers do not return until they are closed.
                threading.Thread(target=webbrowser.open, args=[site.own_url], daemon=True).start()

        web.run_app(
            app,
            sock=listener,
            backlog=_limits.MOST_CONNECTIONS,
            print=announce,
            access_log=None,
            shutdown_timeout=2,
        )


def _banner(site: Site, db: Path, keep_days: float | None) -> str:
    lines = [f"Play at {site.own_url}"]
    if site.shared_urls:
        lines.append(f"Other machines open {' or '.join(site.shared_urls)}")
    elif site.is_on_network:
        lines.append("This machine seems to be on no network, so no other can join.")
    else:
        lines.append("Only this machine can join. For your whole network, add --host 0.0.0.0")
    lines.append(f"Games are kept in {db}")
    lines.append(f"{describe_keeping(keep_days)}.")
    lines.append("Press Ctrl-C to stop.")
    return "\n".join(map(printable, lines))
