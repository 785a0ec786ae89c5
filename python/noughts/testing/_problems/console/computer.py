"""Plays against a program's computer player, and tries to beat it."""

import random
import time
from collections import defaultdict
from functools import cache, partial

from noughts._search import analyze
from noughts.testing._problems.console.games import Cells, Rules
from noughts.testing._problems.console.keys import spelled
from noughts.testing._problems.console.playing import Dialect, Playthrough

_GAMES_AT_ONCE = 6
_FEWEST_GAMES = 36
_MOST_GAMES = 600
_SECONDS = 25.0
_WIN, _DRAW, _LOSE = 1, 0, -1
_AIMS = (_WIN, _DRAW, _WIN, _DRAW, _WIN, _LOSE)

_Position = tuple[frozenset[int], frozenset[int]]


class Challenger:
    """Works through the lines of play.

    A game depends only on its number and on the batches before it, so every check plays the same.
    """

    def __init__(self, dialect: Dialect) -> None:
        self._dialect = dialect
        self._replies: dict[_Position, dict[_Position, Cells]] = defaultdict(dict)
        """What has followed each of our moves."""
        self._spent: set[_Position] = set()
        """Our moves after which every line that could win has been played."""
        self.games: list[Playthrough] = []

    def play(self, *, thorough: bool) -> None:
        """Play until it is beaten or cannot be, and no new ending has come up for a while.

        Unless `thorough`, only the first few games are played.
        """
        rules, endings, last_news = self._dialect.rules, set(), 0
        deadline = time.monotonic() + min(_SECONDS, self._dialect.program.seconds_left / 3)
        while (played := len(self.games)) < (_MOST_GAMES if thorough else _FEWEST_GAMES):
            is_settled = self._wins() or self._is_exhausted()
            is_enough = is_settled and played >= last_news + _FEWEST_GAMES
            may_stop = played >= _FEWEST_GAMES or not thorough
            if is_enough or (may_stop and time.monotonic() > deadline):
                return
            aims = _AIMS if is_settled or played < _FEWEST_GAMES else (_WIN,)
            numbers = range(played, played + _GAMES_AT_ONCE)
            for game in self._dialect.program.each(partial(self._play_one, aims), numbers):
                self._learn_from(game)
                ending = (rules.winner(game.cells) == game.our_seat, rules.line_won(game.cells))
                if ending not in endings:
                    endings.add(ending)
                    last_news = played

    def conclusion(self) -> str:
        """Say whether the computer can be beaten, and how."""
        by_chance = any(len(replies) > 1 for replies in self._replies.values())
        by_chance |= len({each.cells[: each.our_seat] for each in self.games}) > 1
        if wins := self._wins():
            best = min(wins, key=lambda game: len(game.cells))
            ours, theirs = (
                "; ".join(spelled(self._dialect.key(cell)) for cell in best.cells[seat::2])
                for seat in (best.our_seat, 1 - best.our_seat)
            )
            luck = " (its moves vary, so this may take a few goes)" if by_chance else ""
            return f"can be beaten: type {ours}, while it plays {theirs}{luck}"
        if self._is_exhausted() and not by_chance:
            return f"cannot be beaten: {len(self.games)} games tried every move that could win"
        return f"was not beaten in {len(self.games)} games, which is evidence and not proof"

    def _wins(self) -> list[Playthrough]:
        rules = self._dialect.rules
        return [each for each in self.games if rules.winner(each.cells) == each.our_seat]

    def _is_exhausted(self) -> bool:
        openings = {each.cells[: each.our_seat] for each in self.games}
        return bool(openings) and not any(map(self._open_moves, openings))

    def _play_one(self, aims: tuple[int, ...], number: int) -> Playthrough:
        aim, chance = aims[number % len(aims)], random.Random(f"game {number}")
        with self._dialect.new_game(seed=number) as game:
            game.play_out(partial(self._choose, aim, chance))
        return game

    def _learn_from(self, game: Playthrough) -> None:
        self.games.append(game)
        for turn in reversed(game.turns):
            ours = turn.cells[: len(turn.cells) - (len(turn.cells) - game.our_seat + 1) % 2]
            if turn.shown:
                replies = self._replies[_position(ours)]
                replies[_position(turn.cells)] = turn.cells
                if not any(map(self._open_moves, replies.values())):
                    self._spent.add(_position(ours))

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

    def _choose(self, aim: int, chance: random.Random, cells: Cells) -> int:
        rules = self._dialect.rules
        moves = (aim == _WIN and self._open_moves(cells)) or rules.free(cells)
        chance.shuffle(moves)
        return min(moves, key=partial(_distance, rules, aim, cells))


def drawing_move(rules: Rules, cells: Cells) -> int:
    """Return the move that is likeliest to make a game last until the board is full."""
    return min(rules.free(cells), key=partial(_distance, rules, _DRAW, cells))


def _distance(rules: Rules, aim: int, cells: Cells, cell: int) -> tuple[bool, ...]:
    """Rank a move by how far it leads from the result that is aimed at."""
    value = _values(rules, cells)[cell]
    if aim == _WIN:
        return (value != _WIN,)
    return rules.winner((*cells, cell)) is not None, value == -(aim or _WIN), value != aim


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
