"""Carries out `noughts match`."""

import argparse
import contextlib
import os
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from noughts._bots import COMPUTERS
from noughts.cli._flags import chosen_game
from noughts.cli._outputs import interruptions, require_safe, save
from noughts.cli._terminal import BAD_USAGE, refuse
from noughts.testing._model.errors import UnreadableError
from noughts.testing._render.own import is_our_report
from noughts.testing._submission import Entry, scratch_folder
from noughts.testing._submission.collection import holds_several_bots, list_entries
from noughts.testing._tournament import Tournament
from noughts.testing._tournament.standings import Standings


def match_bots(args: argparse.Namespace) -> int:
    """Play the tournament, show its table, and return the exit status."""
    with interruptions() as interruption, scratch_folder() as scratch:
        try:
            paths = [bot for bot in args.bots if bot not in COMPUTERS]
            outputs = [path for path in (args.csv, args.html) if path]
            require_safe("match", outputs, paths, each=args.each)
            bots = list(_bots(args.bots, args.each, scratch))
            named = dict(zip(_names(bots), bots, strict=True))
            terms = args.games, args.time_limit, args.seed, args.openings
            tournament = Tournament(chosen_game(args), named, *terms)
        except (ValueError, UnreadableError) as why:
            return refuse("match", why)
        with contextlib.suppress(KeyboardInterrupt):
            tournament.play()
        interruption.is_saving = True
        result = tournament.standings()
        # The files first, so that a closed pipe does not lose them.
        files = _files(args, result, was_stopped=bool(interruption.status))
        is_saved = bool(result.games) and save("match", files)
    print(result)
    if interruption.status:
        return refuse("match", f"stopped after {len(result.games)} games", interruption.status)
    if not result.games:
        return refuse("match", "too few of the bots could be loaded")
    return 0 if is_saved else BAD_USAGE


def _files(
    args: argparse.Namespace, result: Standings, *, was_stopped: bool
) -> Iterator[tuple[str, str]]:
    if args.csv:
        yield args.csv, "\ufeff" + result.to_csv()
    if args.html:
        from noughts.testing._tournament.page import as_page  # Here, as Jinja2 is slow to load.

        yield args.html, as_page(result, was_stopped=was_stopped)


def _bots(arguments: list[str], each: bool, scratch: Path) -> Iterator[str | Entry]:
    for index, bot in enumerate(arguments):
        is_collection = bot not in COMPUTERS and (
            os.path.isdir(bot) or bot.lower().endswith(".zip")
        )
        if is_collection and each:
            yield from list_entries([bot], scratch / str(index), is_our_report)
        elif is_collection and holds_several_bots(bot, scratch / str(index)):
            raise ValueError(f"{bot} holds several bots: add --each, or name the one file to play")
        else:
            yield bot


def _names(bots: list[str | Entry]) -> list[str]:
    """A student's name, or a file's without its suffix; then all of it; and then a number."""
    full = [bot.name if isinstance(bot, Entry) else bot for bot in bots]
    short = [_short_name(bot) for bot in bots]
    sharing = Counter(name for name, _ in set(zip(short, full, strict=True)))
    names: list[str] = []
    for brief, whole in zip(short, full, strict=True):
        # A file's name may be in any encoding, and a player's must be valid Unicode.
        first = brief if brief and sharing[brief] == 1 else whole
        name = first = first.encode(errors="backslashreplace").decode()
        copies = 1
        while name in names:
            copies += 1
            name = f"{first} ({copies})"
        names.append(name)
    return names


def _short_name(bot: str | Entry) -> str:
    if not isinstance(bot, Entry):
        return Path(bot).stem
    is_file = isinstance(bot.work, Path) and bot.work.is_file()
    return bot.student.name or (Path(bot.name).stem if is_file else Path(bot.name).name)
