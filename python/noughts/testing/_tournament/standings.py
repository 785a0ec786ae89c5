"""A tournament's result: as data, as a table in text and in HTML, and as a CSV."""

from __future__ import annotations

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
from noughts.testing._render.html import as_html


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

    @classmethod
    def of(cls, game: int, name: str, crash: Crash) -> Forfeit:
        source = crash.places[-1].source if crash.places else ""
        return cls(game, name, shorten(crash.message), crash.line, source)


class Standings:
    """`rows` has the best bot first, `games` every game, and `forfeits` the reason for each."""

    def __init__(
        self, names: Sequence[str], games: list[Game], forfeits: list[Forfeit], notes: list[str]
    ) -> None:
        self.games, self.forfeits, self._notes = games, forfeits, notes
        quitters = {forfeit.game: forfeit.name for forfeit in forfeits}
        counts = {name: Counter[str]() for name in names}
        for number, game in enumerate(games):
            for player in game.players:
                counts[player.name][_result(game, player.name, quitters.get(number))] += 1
        forfeited = Counter(quitters.values())
        rows = [
            Row(name, n["win"] + n["draw"] / 2, n["win"], n["draw"], n["loss"], forfeited[name])
            for name, n in counts.items()
        ]
        self.rows = sorted(rows, key=lambda row: (-row.points, row.forfeits, -row.wins))

    def to_csv(self, path: str | os.PathLike[str] | None = None) -> str:
        """Return the table as CSV, and with a `path` also save it there for a spreadsheet."""
        text = io.StringIO()
        csv.writer(text, lineterminator="\n").writerows(self._table(text_cell))
        if path is not None:
            # Without the mark, Excel reads UTF-8 as a legacy encoding.
            Path(path).write_text(text.getvalue(), encoding="utf-8-sig")
        return text.getvalue()

    def __repr__(self) -> str:
        from rich.cells import cell_len  # Not at the top, as `check` has no need of rich.

        table = self._table(printable)
        widths = [max(map(cell_len, column)) for column in zip(*table, strict=True)]
        lines = [
            "  ".join(
                [name + " " * (widths[0] - cell_len(name)), *map(str.rjust, figures, widths[1:])]
            )
            for name, *figures in table
        ]
        remarks = [printable(line) for line in self._remarks()]
        return "\n".join([*lines, *([""] if remarks else []), *remarks])

    def _repr_html_(self) -> str:
        def row(cells: list[str], tag: str) -> str:
            first = f'<{tag} style="text-align: left">{cells[0]}</{tag}>'
            rest = (f'<{tag} style="text-align: right">{cell}</{tag}>' for cell in cells[1:])
            return f"<tr>{first}{''.join(rest)}</tr>"

        head, *rows = self._table(as_html)
        body = "".join(row(cells, "td") for cells in rows)
        remarks = "\n".join(map(as_html, self._remarks()))
        # These classes keep MathJax from reading the text between two $ as a formula.
        return (
            '<div class="tex2jax_ignore mathjax_ignore">'
            f"<table><thead>{row(head, 'th')}</thead><tbody>{body}</tbody></table>"
            + (f'<pre style="white-space: pre-wrap">{remarks}</pre>' if remarks else "")
            + "</div>"
        )

    def _table(self, as_text: Callable[[str], str]) -> list[list[str]]:
        rows = (
            [as_text(name), str(points).removesuffix(".0"), *map(str, counts)]
            for name, points, *counts in self.rows
        )
        return [list(Row._fields), *rows]

    def _remarks(self) -> list[str]:
        """Each bot's forfeits, those from one line of its code together."""
        alike: dict[object, list[Forfeit]] = {}
        for each in self.forfeits:
            alike.setdefault((each.name, each.line, each.reason.partition(":")[0]), []).append(each)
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
