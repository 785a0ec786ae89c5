"""Play in a browser, alone or with friends by link."""

import argparse
import re
import sys
from pathlib import Path

from noughts._text import printable, shown
from noughts.web._errors import StartError

_DEFAULT_PORT = 8348
_LAST_PORT = 65535
_URL = re.compile(
    r"https?://([\w.-]+|\[[0-9a-f:]+\])(:(?P<port>\d{1,5}))?(/[\w.~%/-]*)?", re.A | re.I
)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--host",
        default="127.0.0.1",
        help="the address to listen on; 0.0.0.0 lets your network in (default: %(default)s)",
    )
    parser.add_argument(
        "--port",
        type=_port,
        default=_DEFAULT_PORT,
        help="the port to listen on; 0 picks a free one (default: %(default)s)",
    )
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser")
    parser.add_argument(
        "--db",
        type=Path,
        metavar="FILE",
        help="the SQLite file that keeps the games (default: one in your data folder)",
    )
    parser.add_argument(
        "--keep-days",
        type=_days,
        metavar="N",
        help="delete games that have been idle this long (default: keep every game with a move)",
    )
    parser.add_argument(
        "--public-url",
        type=_public_url,
        metavar="URL",
        help="the address that players use, when that is a proxy's or another name",
    )


def run(args: argparse.Namespace) -> int:
    try:
        from noughts.web._server import serve
    except ModuleNotFoundError as missing:
        return _refuse(
            f"the web extra is not installed ({missing}); "
            'in your clone of noughts, run: pip install ".[web]"'
        )
    try:
        serve(
            args.host,
            args.port,
            db=args.db,
            keep_days=args.keep_days,
            public_url=args.public_url,
            open_browser=not args.no_browser,
        )
    except StartError as why:
        return _refuse(str(why))
    return 0


def _refuse(reason: str) -> int:
    print(f"noughts serve: {printable(reason)}", file=sys.stderr)
    return 2


def _port(text: str) -> int:
    if not re.fullmatch("[0-9]{1,5}", text) or int(text) > _LAST_PORT:
        raise argparse.ArgumentTypeError(f"must be from 0 to {_LAST_PORT}, not {shown(text)}")
    return int(text)


def _days(text: str) -> float:
    if not re.fullmatch(r"[0-9]{0,9}\.?[0-9]{1,9}", text) or float(text) == 0:
        raise argparse.ArgumentTypeError(f"must be a number of days above 0, not {shown(text)}")
    return float(text)


def _public_url(text: str) -> str:
    match = _URL.fullmatch(text)
    if not match or int(match["port"] or 0) > _LAST_PORT:
        raise argparse.ArgumentTypeError(f"must be like https://example.org/, not {shown(text)}")
    return text.rstrip("/") + "/"
