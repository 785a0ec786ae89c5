"""Walks every game that a bot can be led into, shortest first."""

from __future__ import annotations

import random
from collections import Counter, deque
from collections.abc import Callable

from noughts._bots import Cell
from noughts._core import Game, IllegalMoveError
from noughts._search import analyze, solve
from noughts.testing._model.failure import Failure
from noughts.testing._model.runner import Watch
from noughts.testing._problems.bot.explaining import illegal_move, lost_game, no_move
from noughts.testing._problems.bot.games import Line, after, line_of
from noughts.testing._running.tracebacks import crash_from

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

    def __init__(self, ask: Callable[[Game], Cell], start: Game, seat: int, optimal: bool) -> None:
        self._ask = ask
        self.start = start
        self._seat = seat
        self.optimal = optimal
        self._values: dict[bytes, int] = {}
        self._answers: dict[Line, list[Cell]] = {}
        self._by_position: dict[bytes, set[Cell]] = {}
        self._kept_value: dict[bytes, set[Cell]] = {}
        self._watch: Watch | None = None
        self.asking = start
        """The position that the bot was last given."""
        self.lost: Failure | None = None
        """The shortest of the games played from the start that went wrong."""
        self.by_chance = self.tried_every_history = False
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
        value = 0 if winner is None else 1 if winner == game.players[self._seat] else -1
        return value if game.is_over else self._values.setdefault(game.key, value)

    def walk_positions(self, watch: Watch) -> Failure | None:
        """Reach each position once, and start again with more asking if the bot uses chance."""
        self._watch, state = watch, random.getstate()
        failure = self._walk(merge=True)
        self.by_chance |= random.getstate() != state
        if self.by_chance and not failure:
            self._answers.clear()
            failure = self._walk(merge=True)
        return failure

    def walk_histories(self, watch: Watch, known: Failure | None) -> Failure | None:
        """Reach each position in every way, to find a failure or one shorter than that `known`."""
        self._watch = watch
        most = _MOST_HISTORIES_BY_CHANCE if self.by_chance else _MOST_HISTORIES
        longest = len(known.moves) - 1 if known else None
        failure = self._walk(merge=False, most=most, longest=longest)
        self.tried_every_history = self.histories < most
        return failure

    def happens_in_play(self, watch: Watch, failure: Failure) -> Failure | None:
        """Return `failure`, or another, if it comes about in a game played from the start.

        A bot that keeps notes between its moves is misled by a walk that jumps from game to game.
        """
        self._watch = watch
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
                self.lost = min(self.lost or ending, ending, key=lambda each: len(each.moves))
                if len(ending.moves) <= len(script):
                    break
                last_game = min(last_game, self.games + _WHOLE_GAMES // 10)
        return self.lost

    def punished(self, watch: Watch, failure: Failure) -> Failure | None:
        """Play on from a mistake, taking the quickest way to make it count."""
        self._watch, game = watch, self.start.copy()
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
        while queue and (merge or self.histories < most):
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
            raise _NoMoveError(no_move(game, crash_from(error))) from None
        try:
            after(game, move)
        except IllegalMoveError as error:
            raise _NoMoveError(illegal_move(game, move, str(error))) from None
        return move
