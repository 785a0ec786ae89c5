"""Tells an ending from an ordinary move by what is new in it, which needs no English."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable

from noughts.testing._problems.console.layout import Layout
from noughts.testing._problems.console.playing import Playthrough
from noughts.testing._problems.console.prompts import question_in
from noughts.testing._running.terminal import Screen


def shape(line: str) -> str:
    """Return what stays of a line when the player, the cell and any counts change."""
    return question_in(line) or re.sub(r"[\w\s,]", "", line)


class Wording:
    """The lines that a program prints in the middle of a game."""

    def __init__(self, layout: Layout, games: Iterable[Playthrough]) -> None:
        self._layout = layout
        self._ordinary: dict[str, set[str]] = defaultdict(set)
        self._prompts: set[str] = set()
        for game in games:
            for turn, following in zip(game.turns, game.turns[1:], strict=False):
                if following.shown:
                    self._prompts.add(question_in(turn.screen.text))
                    for line in self.lines(turn.screen):
                        self._ordinary[shape(line)].add(line)

    def lines(self, screen: Screen) -> list[str]:
        """Return the lines that are not the board, without padding."""
        lines = self._layout.without_boards(screen.lines)
        return [" ".join(line.split()) for line in lines if line.strip()]

    def news(self, screen: Screen) -> list[str]:
        """Return the lines that no move in the middle of a game has brought."""
        return [line for line in self.lines(screen) if self._is_new(line)]

    def new_shapes(self, lines: Iterable[str]) -> set[str]:
        return set(map(shape, lines)) - self._ordinary.keys()

    def asks_for_move(self, screen: Screen) -> bool:
        question = question_in(screen.text)
        return screen.waits and bool(question) and question in self._prompts

    def _is_new(self, line: str) -> bool:
        # A line that hardly ever changes, such as the score, is news when it does.
        forms = self._ordinary.get(shape(line), set())
        return len(forms) <= 4 and line not in forms
