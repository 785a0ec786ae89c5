"""Walks every game that a bot can be led into, shortest first."""

from __future__ import annotations

import random
from collections import Counter, deque
from collections.abc import Callable
from dataclasses import dataclass

from noughts._bots import Cell
from noughts._core import Game, IllegalMoveError, SearchLimitError
from noughts._players import Player
from noughts._search import analyze, solve
from noughts.testing._model.crash import Crash
from noughts.testing._model.runner import Watch
from noughts.testing._running.tracebacks import crash_from

MOST_POSITIONS = 120_000
MOST_EMPTY_CELLS = 36
_SOLVE_SECONDS = 5.0
_ASKS_BY_CHANCE = 8
_WHOLE_GAMES = 3000

Line = tuple[Cell, ...]


class GameTooLargeError(SearchLimitError, ValueError):
    """A search that is refused for the value of an argument."""


@dataclass(frozen=True)
class Defeat:
    """A game that ends worse than it had to, or in which the bot gave no legal move."""

    game: Game
    crash: Crash | None = None
    illegal: Cell | None = None


class _NoMoveError(Exception):
    def __init__(self, defeat: Defeat) -> None:
        self.defeat = defeat


def after(game: Game, move: Cell) -> Game:
    following = game.copy()
    following.move(*move)
    return following


def require_small(game: Game, *, optimal: bool) -> None:
    """Raise `GameTooLargeError` if there are too many positions, before any bot is asked."""
    board, seats = game.board, [None] if optimal else game.players
    if str(board).count(".") > MOST_EMPTY_CELLS or not all(
        _has_few_positions(game.copy(), seat, set()) for seat in seats
    ):
        raise GameTooLargeError(
            f"this {board.rows}x{board.cols} game is too large to check a bot on: the limit is "
            f"{MOST_EMPTY_CELLS} empty cells and {MOST_POSITIONS:,} positions"
        )


def _has_few_positions(game: Game, bot: Player | None, seen: set[bytes]) -> bool:
    """Count them against a stand-in for the bot, which wins at once if it can."""
    moves = game.legal_moves()
    if game.current_player == bot:
        moves = [
            next((m for m in moves if after(game, m).winner == bot), moves[len(seen) % len(moves)])
        ]
    for move in moves:
        game.move(*move)
        if not game.is_over and game.key not in seen:
            seen.add(game.key)
            if len(seen) > MOST_POSITIONS or not _has_few_positions(game, bot, seen):
                return False
        game.undo()
    return True


class Trial:
    """The bot in one seat."""

    def __init__(self, ask: Callable[[Game], Cell], start: Game, seat: int, optimal: bool) -> None:
        self._ask = ask
        self.start = start
        self.seat = seat
        self._optimal = optimal
        self._values: dict[bytes, int] = {}
        self._answers: dict[Line, list[Cell]] = {}
        self._by_position: dict[bytes, set[Cell]] = {}
        self._kept_value: dict[bytes, set[Cell]] = {}
        self._watch: Watch | None = None
        self.asking = start
        """The position that the bot was last given."""
        self.by_chance = False
        self.asks = 0
        self.games = 0

    @property
    def positions(self) -> int:
        return len(self._by_position)

    @property
    def histories(self) -> int:
        return len(self._answers)

    @property
    def minds_history(self) -> bool:
        """Whether two ways to one position got different answers."""
        return any(len(moves) > 1 for moves in self._by_position.values())

    def value(self, game: Game) -> int:
        """Return 1, 0 or -1 as the bot's seat wins, draws or loses under perfect play."""
        if game.is_over:
            winner = game.winner
        elif game.key in self._values:
            return self._values[game.key]
        else:
            winner = solve(game, time_limit=_SOLVE_SECONDS).winner
        value = 0 if winner is None else 1 if winner == game.players[self.seat] else -1
        return value if game.is_over else self._values.setdefault(game.key, value)

    def walk_positions(self, watch: Watch) -> Defeat | None:
        """Reach each position once, and start again with more asking if the bot uses chance."""
        self._watch, state = watch, random.getstate()
        defeat = self._walk(merge=True)
        self.by_chance |= random.getstate() != state
        if self.by_chance and not defeat:
            self._answers.clear()
            defeat = self._walk(merge=True)
        return defeat

    def walk_histories(self, watch: Watch, most: int, shorter_than: Defeat | None) -> Defeat | bool:
        """Reach each position in every way. Return a defeat, or whether that was finished."""
        self._watch = watch
        longest = len(shorter_than.game.history) - 1 if shorter_than else None
        return self._walk(merge=False, most=most, longest=longest) or self.histories < most

    def happens_in_play(self, watch: Watch, defeat: Defeat) -> Defeat | None:
        """Return `defeat`, or another, if it comes about in a game played from the start.

        A bot that keeps notes between its moves is misled by a walk that jumps from game to game.
        """
        self._watch = watch
        script = line_of(defeat.game)
        tried: Counter[Line] = Counter()

        def least_tried(game: Game) -> Cell:
            line = line_of(game)
            if len(line) < len(script) and script[: len(line)] == line and self.games % 4 == 1:
                return script[len(line)]
            move = min(game.legal_moves(), key=lambda move: tried[(*line, move)])
            tried[(*line, move)] += 1
            return move

        shortest, last_game = None, _WHOLE_GAMES
        while self.games < last_game:
            self.games += 1
            ending = self._play_out(self.start, least_tried)
            if not ending.game.is_over or self.value(ending.game) < self.value(self.start):
                if len(ending.game.history) <= len(script):
                    return ending
                last_game = min(last_game, self.games + _WHOLE_GAMES // 10)
                shortest = min(shortest or ending, ending, key=lambda each: len(each.game.history))
        return shortest

    def punished(self, watch: Watch, defeat: Defeat) -> Defeat:
        """Play on from a mistake, taking the quickest way to make it count."""
        self._watch = watch

        def best(game: Game) -> Cell:
            outcomes = analyze(game, time_limit=_SOLVE_SECONDS)
            return min(outcomes, key=lambda m: (self.value(after(game, m)), outcomes[m].plies or 0))

        ending = self._play_out(defeat.game, best)
        return ending if ending.game.is_over else defeat

    def _play_out(self, game: Game, opponent: Callable[[Game], Cell]) -> Defeat:
        try:
            while not game.is_over:
                game = after(game, self._move(game) if self._is_bots_turn(game) else opponent(game))
        except _NoMoveError as error:
            return error.defeat
        return Defeat(game)

    def _is_bots_turn(self, game: Game) -> bool:
        return game.current_player == game.players[self.seat]

    def _walk(self, *, merge: bool, most: int = 0, longest: int | None = None) -> Defeat | None:
        due, seen = self.value(self.start), set()
        # Lines rather than games are queued, as they take a tenth of the memory.
        queue: deque[Line] = deque([()])
        while queue and (merge or self.histories < most):
            line, game = queue.popleft(), self.start.copy()
            for move in line:
                game.move(*move)
            if longest is not None and len(game.history) >= longest:
                break
            try:
                chosen = self._moves(game, line, merge) if self._is_bots_turn(game) else None
            except _NoMoveError as error:
                return error.defeat
            if self._optimal and chosen:
                for move in set(chosen) - self._kept_value.setdefault(game.key, set()):
                    if self.value(after(game, move)) < self.value(game):
                        return Defeat(after(game, move))
                    self._kept_value[game.key].add(move)
            for move in game.legal_moves() if self._optimal or not chosen else chosen:
                game.move(*move)
                if game.is_over:
                    if not self._optimal and self.value(game) < due:
                        return Defeat(game)
                elif not merge or game.key not in seen:
                    seen.add(game.key)
                    queue.append((*line, move))
                game.undo()
        return None

    def _moves(self, game: Game, line: Line, is_first_visit: bool) -> list[Cell]:
        if line not in self._answers:
            times = 1 if not is_first_visit else _ASKS_BY_CHANCE if self.by_chance else 2
            moves = list(dict.fromkeys(self._move(game) for _ in range(times)))
            self.by_chance |= len(moves) > 1
            self._answers[line] = moves
            self._by_position.setdefault(game.key, set()).update(moves)
        return self._answers[line]

    def _move(self, game: Game) -> Cell:
        assert self._watch
        self._watch.step()
        self.asking = game
        self.asks += 1
        try:
            move = self._ask(game)
        except Exception as error:
            raise _NoMoveError(Defeat(game, crash_from(error))) from None
        try:
            after(game, move)
        except IllegalMoveError as error:
            raise _NoMoveError(Defeat(game, Crash(str(error)), illegal=move)) from None
        return move


def line_of(game: Game) -> Line:
    return tuple((move.row, move.col) for move in game.history)
