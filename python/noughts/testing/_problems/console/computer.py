"""Plays against a program's computer player, and tries to beat it."""

from __future__ import annotations

import threading
import time
from collections import defaultdict
from functools import cache

from noughts._search import analyze
from noughts.testing._problems.console.games import Cells, Rules
from noughts.testing._problems.console.keys import spelled
from noughts.testing._problems.console.playing import Dialect, Sitting, sit
from noughts.testing._problems.console.program import OutOfTimeError, Program

_GAMES_AT_ONCE = 6
_FEWEST_GAMES = 30
_MOST_GAMES = 360
_SECONDS = 25.0

_Position = tuple[frozenset[int], frozenset[int]]


class Challenger:
    """Works through the lines of play, the most promising first."""

    def __init__(self, program: Program, dialect: Dialect) -> None:
        self._program = program
        self._dialect = dialect
        self._lock = threading.Lock()
        self._replies: dict[_Position, dict[_Position, Cells]] = defaultdict(dict)
        """What has followed each of our moves."""
        self._visits: dict[Cells, int] = defaultdict(int)
        self._spent: set[_Position] = set()
        """Our moves after which every line that could win has been played."""
        self.sittings: list[Sitting] = []

    def play(self, *, until_beaten: bool) -> None:
        """Play until it is beaten, nothing is left to try, or the time is up."""
        deadline = time.monotonic() + _SECONDS
        while len(self.sittings) < _MOST_GAMES and time.monotonic() < deadline:
            try:
                self.sittings += self._program.each(self._play_one, range(_GAMES_AT_ONCE))
            except OutOfTimeError:
                return
            is_settled = self._wins() or self._is_exhausted()
            if is_settled and (until_beaten or len(self.sittings) >= _FEWEST_GAMES):
                return

    def conclusion(self) -> str:
        """Say whether the computer can be beaten, and how."""
        by_chance = any(len(replies) > 1 for replies in self._replies.values())
        by_chance |= len({each.cells[: each.our_seat] for each in self.sittings}) > 1
        if wins := self._wins():
            best = min(wins, key=lambda sitting: len(sitting.cells))
            ours, theirs = (
                "; ".join(spelled(self._dialect.key(cell)) for cell in best.cells[seat::2])
                for seat in (best.our_seat, 1 - best.our_seat)
            )
            luck = " (its moves vary, so this may take a few goes)" if by_chance else ""
            return f"can be beaten: type {ours}, while it plays {theirs}{luck}"
        if self._is_exhausted() and not by_chance:
            return f"cannot be beaten: {len(self.sittings)} games tried every move that could win"
        return f"was not beaten in {len(self.sittings)} games, which is evidence and not proof"

    def _wins(self) -> list[Sitting]:
        rules = self._dialect.rules
        return [each for each in self.sittings if rules.winner(each.cells) == each.our_seat]

    def _is_exhausted(self) -> bool:
        openings = {each.cells[: each.our_seat] for each in self.sittings}
        return bool(openings) and not any(map(self._open_moves, openings))

    def _play_one(self, _number: int) -> Sitting:
        with sit(self._program, self._dialect) as sitting:
            sitting.play_out(self._choose)
        with self._lock:
            for turn in reversed(sitting.turns):
                ours = turn.cells[: len(turn.cells) - (len(turn.cells) - sitting.our_seat + 1) % 2]
                if turn.shown:
                    replies = self._replies[_position(ours)]
                    replies[_position(turn.cells)] = turn.cells
                    if not any(map(self._open_moves, replies.values())):
                        self._spent.add(_position(ours))
        return sitting

    def _open_moves(self, cells: Cells) -> list[int]:
        """Return our moves from which a win has not yet been ruled out."""
        rules = self._dialect.rules
        if rules.after(cells).is_over:
            return []
        moves = [(*cells, cell) for cell in rules.free(cells)]
        seat = len(cells) % 2
        return [
            m[-1] for m in moves if _position(m) not in self._spent and rules.can_be_won(m, seat)
        ]

    def _choose(self, cells: Cells) -> int:
        rules = self._dialect.rules
        values = _values(rules, cells)
        with self._lock:
            # Now and then we play to lose, to see how it ends a game that it has won.
            sign = 1 if len(self.sittings) == _GAMES_AT_ONCE else -1

            def promise(cell: int) -> tuple[bool, int, int]:
                return (
                    values[cell] * sign >= 0,
                    self._visits[(*cells, cell)] + sign * 4 * values[cell],
                    cell,
                )

            cell = min(self._open_moves(cells) or rules.free(cells), key=promise)
            self._visits[(*cells, cell)] += 1
        return cell


def _position(cells: Cells) -> _Position:
    return frozenset(cells[::2]), frozenset(cells[1::2])


@cache
def _values(rules: Rules, cells: Cells) -> dict[int, int]:
    """Return 1, 0 or -1 for each move, as it wins, draws or loses against perfect play."""
    game = rules.after(cells)
    if rules.size > 3:
        return {cell: int(rules.winner((*cells, cell)) is not None) for cell in rules.free(cells)}
    return {
        row * rules.size + col: 0 if winner is None else 1 if winner == game.current_player else -1
        for (row, col), (winner, _) in analyze(game).items()
    }
