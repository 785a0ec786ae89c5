"""A tournament's result: as data, as a table in text and in HTML, and as a CSV."""

import csv
import io
import os
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import permutations
from typing import NamedTuple

from noughts._core import Game
from noughts._text import printable
from noughts._writing import write_whole
from noughts.testing._model.crash import Crash, shorten
from noughts.testing._render.gradebook import figure, text_cell
from noughts.testing._tournament.ratings import Meeting, Rating, rate

_WORTH = {"win": 1, "draw": 0.5, "loss": 0}


class Row(NamedTuple):
    """One bot's results. A forfeit is one of its losses too."""

    name: str
    """The bot's name."""
    points: float
    """1 for each win, and ½ for each draw."""
    wins: int
    """How many games it won."""
    draws: int
    """How many games it drew."""
    losses: int
    """How many games it lost."""
    forfeits: int
    """How many of those losses were forfeits."""


class Forfeit(NamedTuple):
    """Why the bot called `name` lost `games[game]`, and on which line of its code, if known."""

    game: int
    """The game's index in `games`."""
    name: str
    """The bot's name."""
    reason: str
    """What it did wrong."""
    line: int | None
    """The number of the line of its code, if known."""
    source: str
    """The text of that line, or empty."""


class Standings:
    """The result of a tournament. Print it, or leave it as a notebook cell's last line."""

    rows: list[Row]
    """The table, with the best bot first."""
    games: list[Game]
    """Every game that was played."""
    forfeits: list[Forfeit]
    """The reason for each forfeit."""
    set_aside: dict[str, str]
    """Each bot that did not play, with the reason."""

    def __init__(
        self,
        names: Sequence[str],
        games: list[Game],
        crashes: dict[int, Crash],
        set_aside: dict[str, Crash],
        helped: set[str],
        notes: list[str],
    ) -> None:
        self.games, self._crashes, self._helped, self._notes = games, crashes, helped, notes
        self.set_aside = {name: crash.summary() for name, crash in set_aside.items()}
        self.forfeits = []
        counts = {name: Counter[str]() for name in names}
        for number, game in enumerate(games):
            quitter = None
            if crash := crashes.get(number):
                quitter, reason = game.current_player.name, shorten(crash.message)
                source = crash.places[-1].source if crash.places else ""
                self.forfeits.append(Forfeit(number, quitter, reason, crash.line, source))
                counts[quitter]["forfeit"] += 1
            for player in game.players:
                counts[player.name][_result(game, player.name, quitter)] += 1
        rows = [
            Row(name, n["win"] + n["draw"] / 2, n["win"], n["draw"], n["loss"], n["forfeit"])
            for name, n in counts.items()
        ]
        self.rows = sorted(rows, key=lambda row: (-row.points, row.forfeits, -row.wins))

    @cached_property
    def ratings(self) -> dict[str, Rating]:
        """Each name's `Rating(elo, error)`. A game that only repeats another adds no certainty."""
        different = self._different_games()
        # With more seats, one game says less about each pair in it.
        rivals = len(self.games[0].players) - 1 if self.games else 1
        meetings = {
            pair: Meeting(sum(points) / len(points), different[pair] / rivals)
            for pair, points in self._points_between().items()
        }
        return rate([row.name for row in self.rows], meetings)

    def to_csv(self, path: str | os.PathLike[str] | None = None) -> str:
        """Return the table as CSV, and with a `path` also save it there for a spreadsheet."""
        text = io.StringIO()
        csv.writer(text, lineterminator="\n").writerows(self._table(text_cell))
        if path is not None:
            # Without a byte order mark, Excel reads UTF-8 as a legacy encoding.
            write_whole(path, text.getvalue().encode("utf-8-sig"))
        return text.getvalue()

    def __repr__(self) -> str:
        from rich.text import Text  # Not at the top, as `check` has no need of rich or Jinja2.

        from noughts.testing._render.table import table_lines

        headings, *rows = self._table(printable)
        lines = table_lines(headings, (map(Text, cells) for cells in rows), headings[1:])
        table = "\n".join(line.plain for line in lines)
        remarks = "\n".join(map(printable, self._remarks()))
        return f"{table}\n\n{remarks}" if remarks else table

    def _repr_html_(self) -> str:
        from noughts.testing._render.html import TEMPLATES

        headings, *rows = self._table(str)
        template = TEMPLATES.get_template("standings.html")
        return template.render(headings=headings, rows=rows, remarks=self._remarks())

    def _table(self, as_text: Callable[[str], str]) -> list[list[str]]:
        """The headings, and then the rows. The last column is there only if it marks a bot."""
        table = [[*Row._fields, "elo", "elo_error", "uses_engine"]]
        for name, points, *counts in self.rows:
            figures = [*counts, *map(round, self.ratings[name])]
            mark = "yes" if name in self._helped else ""
            table.append([as_text(name), figure(points), *map(str, figures), mark])
        return table if self._helped else [cells[:-1] for cells in table]

    def _points_between(self) -> dict[tuple[str, str], list[float]]:
        """What each bot took from each other in every game that they shared: 1, ½ or 0."""
        points = defaultdict(list)
        for number, game in enumerate(self.games):
            quitter = game.current_player.name if number in self._crashes else None
            worth = {each.name: _WORTH[_result(game, each.name, quitter)] for each in game.players}
            for name, rival in permutations(worth, 2):
                lead = worth[name] - worth[rival]
                points[name, rival].append(1 if lead > 0 else 0 if lead else 0.5)
        return points

    def _different_games(self) -> Counter[tuple[str, ...]]:
        seen = {(tuple(each.name for each in g.players), hash(g.history)) for g in self.games}
        return Counter(pair for names, _ in seen for pair in permutations(names, 2))

    def _remarks(self) -> list[str]:
        """Each bot's forfeits, those from one line of its code together; and the other notes."""
        alike: dict[object, list[Forfeit]] = {}
        for each in self.forfeits:
            kind = self._crashes[each.game].exception or each.reason
            alike.setdefault((each.name, each.line, kind), []).append(each)
        lines = [f"{name} was set aside: {why}" for name, why in self.set_aside.items()]
        for first, *more in sorted(alike.values(), key=lambda group: group[0].name):
            games = f"games[{first.game}]" + (f" and {len(more)} more" if more else "")
            lines.append(f"{first.name} forfeited {games}: {first.reason}")
            if first.line:
                lines.append(f"    line {first.line}: {first.source}".removesuffix(": "))
        return [*lines, *self._notes, *self._repetition()]

    def _repetition(self) -> list[str]:
        """Point out the pairs that mostly played the same games again, unless by forfeits."""
        different, forfeiters = self._different_games(), {each.name for each in self.forfeits}
        stale = [
            (name, rival, len(points))
            for (name, rival), points in self._points_between().items()
            if name < rival
            and 2 * different[name, rival] <= len(points)
            and forfeiters.isdisjoint((name, rival))
        ]
        if not stale:
            return []
        name, rival, games = stale[0]
        differ = f"only {different[name, rival]} of the {games} games"
        others = f", and {len(stale) - 1} more of the pairs repeat theirs" if stale[1:] else ""
        advice = "--openings N, or openings=N, starts each game with N random moves"
        return [f"{differ} between {name} and {rival} differ{others}: {advice}"]


def _result(game: Game, name: str, quitter: str | None) -> str:
    """A forfeit leaves a win for one other player, and a draw between several."""
    if quitter is not None:
        return "loss" if name == quitter else "win" if len(game.players) == 2 else "draw"
    return "draw" if game.winner is None else "win" if game.winner.name == name else "loss"
