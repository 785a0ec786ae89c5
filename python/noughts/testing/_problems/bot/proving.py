"""Walks every game that a bot can be led into, shortest first."""

import random
from collections import Counter, deque
from collections.abc import Callable
from functools import partial

from noughts._bots import Bot, Cell, seated
from noughts._core import Game, IllegalMoveError
from noughts._search import analyze, solve
from noughts.testing._model.errors import StoppedError
from noughts.testing._model.failure import Failure
from noughts.testing._model.runner import Watch
from noughts.testing._problems.bot.games import (
    Line,
    after,
    illegal_move,
    line_of,
    lost_game,
    no_move,
)
from noughts.testing._running.guard import Budget, guarded
from noughts.testing._running.tracebacks import crash_from

_MOVE_SECONDS = 20.0
_HISTORY_SECONDS = 15.0
_SOLVE_SECONDS = 5.0
_ASKS_BY_CHANCE = 8
_WHOLE_GAMES = 3000
_MOST_HISTORIES = 200_000
_MOST_HISTORIES_BY_CHANCE = 10_000


class _NoMoveError(Exception):
    def __init__(self, failure: Failure) -> None:
        self.failure = failure


class Opponent:
    """Plays every reply against the bot in one seat."""

    _watch: Watch

    def __init__(self, bot: Bot, start: Game, seat: int, optimal: bool) -> None:
        self.start, self._seat, self.optimal = start, seat, optimal
        self._ask = seated(bot, start, seat)
        self.by_history: dict[Line, list[Cell]] = {}
        self.by_position: dict[bytes, set[Cell]] = {}
        """The bot's answers: by the moves that led to a position, and by the position alone."""
        self.by_chance = self.tried_every_history = False
        self.asks = self.games = 0
        self._values: dict[bytes, int] = {}
        self._kept_value: dict[bytes, set[Cell]] = {}
        self._last_given = start
        self._shortest_loss: Failure | None = None

    def first_failure(self, budget: Budget) -> Failure | None:
        """Return the shortest game that goes wrong for the bot, of those found in time."""
        failure = self._run(self._walk_positions, budget)
        if not (failure and (failure.crash or self.optimal)):
            # A failure that is known must be left the time to be confirmed.
            seconds = min(_HISTORY_SECONDS, budget.left / 3) if failure else _HISTORY_SECONDS
            shorter = self._run(partial(self._walk_histories, failure), budget.part(seconds))
            failure = shorter or failure
        if not failure or (failure.crash and failure.crash.ran_away):
            return failure
        if not self.optimal:
            return self._run(partial(self._confirm_in_play, failure), budget) or self._shortest_loss
        ending = self._run(partial(self._punish, failure), budget) if failure.expected else None
        return ending if ending and ending.expected else failure

    def value(self, game: Game) -> int:
        """Return 1, 0 or -1 as the bot's seat wins, draws or loses under perfect play."""
        if game.is_over:
            winner = game.winner
        elif game.key in self._values:
            return self._values[game.key]
        else:
            winner = solve(game, time_limit=_SOLVE_SECONDS).winner
        value = 0 if winner is None else 1 if winner == game.players[self._seat] else -1
        return value if game.is_over else self._values.setdefault(game.key, value)

    def _run(self, task: Callable[[], Failure | None], budget: Budget) -> Failure | None:
        def watched(watch: Watch) -> Failure | None:
            self._watch = watch
            return task()

        try:
            return guarded(watched, budget, call_seconds=_MOVE_SECONDS, heartbeat=budget.enforce)
        except StoppedError as stop:
            return None if stop.out_of_time else no_move(self._last_given, stop.crash)

    def _walk_positions(self) -> Failure | None:
        """Reach each position once, and start again with more asking if the bot uses chance."""
        state = random.getstate()
        failure = self._walk(merge=True)
        self.by_chance |= random.getstate() != state
        if self.by_chance and not failure:
            self.by_history.clear()
            failure = self._walk(merge=True)
        return failure

    def _walk_histories(self, known: Failure | None) -> Failure | None:
        """Reach each position in every way, to find a failure or one shorter than that `known`."""
        most = _MOST_HISTORIES_BY_CHANCE if self.by_chance else _MOST_HISTORIES
        longest = len(known.moves) - 1 if known else None
        failure = self._walk(merge=False, most=most, longest=longest)
        self.tried_every_history = len(self.by_history) < most
        return failure

    def _confirm_in_play(self, failure: Failure) -> None:
        """Look for `failure`, or another, in games played from the start, and keep the shortest.

        A bot that keeps notes between its moves is misled by a walk that jumps from game to game.
        """
        script = tuple((row, col) for row, col in failure.moves)
        tried: Counter[Line] = Counter()

        def least_tried(game: Game) -> Cell:
            line = line_of(game)
            if len(line) < len(script) and script[: len(line)] == line and self.games % 4 == 1:
                return script[len(line)]
            move = min(game.legal_moves(), key=lambda move: tried[(*line, move)])
            tried[(*line, move)] += 1
            return move

        last_game = _WHOLE_GAMES
        while self.games < last_game:
            self.games += 1
            if ending := self._play_out(self.start, least_tried, self.value(self.start)):
                if not self._shortest_loss or len(ending.moves) < len(self._shortest_loss.moves):
                    self._shortest_loss = ending
                if len(ending.moves) <= len(script):
                    break
                last_game = min(last_game, self.games + _WHOLE_GAMES // 10)

    def _punish(self, failure: Failure) -> Failure | None:
        """Play on from a mistake, taking the quickest way to make it count."""
        game = self.start.copy()
        for row, col in failure.moves[len(game.history) :]:
            game.move(row, col)

        def best(game: Game) -> Cell:
            outcomes = analyze(game, time_limit=_SOLVE_SECONDS)
            return min(outcomes, key=lambda m: (self.value(after(game, m)), outcomes[m].plies or 0))

        return self._play_out(game, best, self.value(game) + 1)

    def _play_out(self, game: Game, reply: Callable[[Game], Cell], due: int) -> Failure | None:
        try:
            while not game.is_over:
                game = after(game, self._move(game) if self._is_bots_turn(game) else reply(game))
        except _NoMoveError as error:
            return error.failure
        return lost_game(self.start, game, self.value) if self.value(game) < due else None

    def _is_bots_turn(self, game: Game) -> bool:
        return game.current_player == game.players[self._seat]

    def _walk(self, *, merge: bool, most: int = 0, longest: int | None = None) -> Failure | None:
        due, seen = self.value(self.start), set()
        # Lines rather than games are queued, as they take a tenth of the memory.
        queue: deque[Line] = deque([()])
        while queue and (merge or len(self.by_history) < most):
            line, game = queue.popleft(), self.start.copy()
            for move in line:
                game.move(*move)
            if longest is not None and len(game.history) >= longest:
                break
            try:
                chosen = self._moves(game, line, merge) if self._is_bots_turn(game) else None
            except _NoMoveError as error:
                return error.failure
            if self.optimal and chosen:
                for move in set(chosen) - self._kept_value.setdefault(game.key, set()):
                    if self.value(after(game, move)) < self.value(game):
                        return lost_game(self.start, after(game, move), self.value)
                    self._kept_value[game.key].add(move)
            for move in game.legal_moves() if self.optimal or not chosen else chosen:
                game.move(*move)
                if game.is_over:
                    if not self.optimal and self.value(game) < due:
                        return lost_game(self.start, game, self.value)
                elif not merge or game.key not in seen:
                    seen.add(game.key)
                    queue.append((*line, move))
                game.undo()
        return None

    def _moves(self, game: Game, line: Line, is_first_visit: bool) -> list[Cell]:
        if line not in self.by_history:
            times = 1 if not is_first_visit else _ASKS_BY_CHANCE if self.by_chance else 2
            moves = list(dict.fromkeys(self._move(game) for _ in range(times)))
            self.by_chance |= len(moves) > 1
            self.by_history[line] = moves
            self.by_position.setdefault(game.key, set()).update(moves)
        return self.by_history[line]

    def _move(self, game: Game) -> Cell:
        self._watch.step()
        self._last_given = game
        self.asks += 1
        try:
            move = self._ask(game)
        except Exception as error:
            raise _NoMoveError(no_move(game, crash_from(error))) from None
        try:
            after(game, move)
        except IllegalMoveError as error:
            raise _NoMoveError(illegal_move(game, move, str(error))) from None
        return move
