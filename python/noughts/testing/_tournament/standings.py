"""A tournament's result: as data, as a table in text and in HTML, and as a CSV."""

import csv
import io
import os
from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from noughts._core import Game
from noughts._text import printable
from noughts.testing._model.crash import Crash, shorten
from noughts.testing._render.gradebook import text_cell


class Row(NamedTuple):
    """One bot's results. A forfeit is one of its losses too."""

    name: str
    points: float
    wins: int
    draws: int
    losses: int
    forfeits: int


class Forfeit(NamedTuple):
    """Why the bot called `name` lost `games[game]`, and on which line of its code, if known."""

    game: int
    name: str
    reason: str
    line: int | None
    source: str


class Standings:
    """`rows` has the best bot first, `games` every game, and `forfeits` the reason for each."""

    def __init__(
        self, names: Sequence[str], games: list[Game], crashes: dict[int, Crash], notes: list[str]
    ) -> None:
        self.games, self._crashes, self._notes = games, crashes, notes
        self.forfeits: list[Forfeit] = []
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

    def to_csv(self, path: str | os.PathLike[str] | None = None) -> str:
        """Return the table as CSV, and with a `path` also save it there for a spreadsheet."""
        text = io.StringIO()
        csv.writer(text, lineterminator="\n").writerows([Row._fields, *self._cells(text_cell)])
        if path is not None:
            # Without a byte order mark, Excel reads UTF-8 as a legacy encoding.
            Path(path).write_text(text.getvalue(), encoding="utf-8-sig")
        return text.getvalue()

    def __repr__(self) -> str:
        from rich.text import Text  # Not at the top, as `check` has no need of rich or Jinja2.

        from noughts.testing._render.table import table_lines

        rows = (map(Text, cells) for cells in self._cells(printable))
        table = "\n".join(line.plain for line in table_lines(Row._fields, rows, Row._fields[1:]))
        remarks = "\n".join(map(printable, self._remarks()))
        return f"{table}\n\n{remarks}" if remarks else table

    def _repr_html_(self) -> str:
        from noughts.testing._render.html import TEMPLATES

        template = TEMPLATES.get_template("standings.html")
        return template.render(headings=Row._fields, rows=self._cells(str), remarks=self._remarks())

    def _cells(self, as_text: Callable[[str], str]) -> list[list[str]]:
        return [
            [as_text(name), str(points).removesuffix(".0"), *map(str, counts)]
            for name, points, *counts in self.rows
        ]

    def _remarks(self) -> list[str]:
        """Each bot's forfeits, those from one line of its code together."""
        alike: dict[object, list[Forfeit]] = {}
        for each in self.forfeits:
            kind = self._crashes[each.game].exception or each.reason
            alike.setdefault((each.name, each.line, kind), []).append(each)
        lines = []
        for first, *more in sorted(alike.values(), key=lambda group: group[0].name):
            games = f"games[{first.game}]" + (f" and {len(more)} more" if more else "")
            lines.append(f"{first.name} forfeited {games}: {first.reason}")
            if first.line:
                lines.append(f"    line {first.line}: {first.source}".removesuffix(": "))
        return [*lines, *self._notes]


def _result(game: Game, name: str, quitter: str | None) -> str:
    """A forfeit leaves a win for one other player, and a draw between several."""
    if quitter is not None:
        return "loss" if name == quitter else "win" if len(game.players) == 2 else "draw"
    return "draw" if game.winner is None else "win" if game.winner.name == name else "loss"
