"""`check_bot` and `--problem bot`: does a bot never lose, or always play best?"""

from __future__ import annotations

import contextlib
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from noughts._arguments import wrong_type
from noughts._bots import Bot, check_is_bot, seated
from noughts._core import Game
from noughts._pictures.subjects import game_scene
from noughts.testing._languages.python import loading_notes
from noughts.testing._languages.python.loader import load_prepared
from noughts.testing._model.crash import Crash
from noughts.testing._model.failure import Detail, Failure, crash_details
from noughts.testing._model.report import Check, Evidence, Report
from noughts.testing._model.runner import Watch
from noughts.testing._model.session import Candidate, Found, Options, Session
from noughts.testing._problems.bot.proving import Defeat, Trial, after, line_of, require_small
from noughts.testing._problems.problem import Problem
from noughts.testing._running.guard import Budget, StoppedError, guarded
from noughts.testing._submission import Submission

T = TypeVar("T")

SEAT_SECONDS = 60.0
_MOVE_SECONDS = 20.0
_HISTORY_SECONDS = 15.0
_MOST_HISTORIES = 200_000
_MOST_HISTORIES_BY_CHANCE = 10_000
_DEFINES = re.compile(r"\bdef +choose_move *\((?!\s*self\b)|^choose_move *[=:]", re.MULTILINE)
_IMPORTS = re.compile(r"^from +\S+ +import +(?:\([^)]*|.*)\bchoose_move\b", re.MULTILINE)
_KINDS = ("first_player", "second_player")
_RESULTS = {1: "a win", 0: "a draw", -1: "a loss"}


@dataclass(frozen=True)
class _File:
    name: str
    choose_move: Bot


class BotProblem(Problem):
    name = "bot"
    shape = "a function choose_move(game)"
    flags = ("game", "optimal")
    may_import_noughts = True

    def kinds(self) -> list[str]:
        return list(_KINDS)

    def options(
        self,
        max_time: object = None,
        max_space: object = None,
        time_limit: Any = None,
        **flags: Any,
    ) -> Options:
        options = super().options(max_time, max_space, time_limit, **flags)
        game, optimal = _game(options), flags.get("optimal", False)
        if not isinstance(game, Game):
            raise wrong_type("game", "a Game", game)
        if not isinstance(optimal, bool):
            raise wrong_type("optimal", "True or False", optimal)
        if len(game.players) != 2:
            raise ValueError(
                f"perfect play needs two players, and this game has {len(game.players)}"
            )
        if game.is_over:
            raise ValueError("the game is over, so there is no move to check")
        require_small(game, optimal=optimal)
        return options

    def find(self, submission: Submission, session: Session) -> Found:
        found = Found()
        # A test file imports the bot too, so an import counts only if nothing defines one.
        clue = _DEFINES if any(_DEFINES.search(s.text) for s in submission.sources) else _IMPORTS
        for source in submission.sources:
            if clue.search(source.text):
                loaded = load_prepared(source, submission, session)
                broken = [each for each in loaded.functions if each.name == "choose_move"]
                bot = loaded.namespace.get("choose_move") or (broken and broken[-1].outcome)
                if isinstance(bot, Crash) or callable(bot):
                    name = Path(source.file).name
                    solution = bot if isinstance(bot, Crash) else _File(name, bot)
                    found.candidates.append(Candidate(name, solution, source.file, 0))
                found.notes += loading_notes(loaded)
        return found

    def grade(self, solution: Any, session: Session) -> Report:
        bot = solution.choose_move if isinstance(solution, _File) else solution
        check_is_bot(bot)
        game, optimal = _game(session.options).copy(), session.options.flags.get("optimal", False)
        seats = []
        for seat, kind in enumerate(_KINDS):
            session.progress(kind.replace("_", " "), seat / 2)
            seats.append(_Seat(Trial(seated(bot, game, seat), game, seat, optimal), optimal))
        checks = [seat.check(kind) for seat, kind in zip(seats, _KINDS, strict=True)]
        failures = [check.failure for check in checks if check.failure]
        failure = min(failures, key=lambda each: len(each.moves), default=None)
        facts = [] if failure else [Detail(*_certainty(seats, optimal))]
        name = str(getattr(solution, "name", None) or getattr(bot, "__name__", "bot"))
        return Report(name, Evidence(checks, failure, is_checklist=True, facts=facts))


def check_bot(bot: Bot, game: Game | None = None, *, optimal: bool = False) -> Report:
    """Prove that `bot` never does worse than perfect play, or show the shortest game that beats it.

    `bot` is a `Player`, or a function from a game to `(row, col)`. It plays each seat of `game`,
    by default 3x3, against every reply. With `optimal` it must keep the value of every reachable
    position, so it also has to punish mistakes. Raises `SearchLimitError` if the game is too large.
    """
    problem = BotProblem()
    check_is_bot(bot)
    return problem.grade(bot, Session(problem.options(game=game, optimal=optimal)))


def _game(options: Options) -> Any:
    game = options.flags.get("game")
    return Game(3) if game is None else game


class _Seat:
    """Runs one trial under the guard, and keeps what came of it."""

    def __init__(self, trial: Trial, optimal: bool) -> None:
        self.trial = trial
        self.tried_every_history = False
        self._budget = Budget(SEAT_SECONDS)
        self._optimal = optimal
        self._is_unfinished = False
        self.defeat: Defeat | None = None
        try:
            self._search()
        except StoppedError as stop:
            self.defeat = self.defeat or Defeat(trial.asking, stop.crash)
            self._is_unfinished = stop.out_of_time

    def _search(self) -> None:
        trial = self.trial
        self.defeat = self._run(trial.walk_positions, self._budget)
        if not (self.defeat and (self.defeat.crash or self._optimal)):
            most = _MOST_HISTORIES_BY_CHANCE if trial.by_chance else _MOST_HISTORIES
            walk = partial(trial.walk_histories, most=most, shorter_than=self.defeat)
            outcome = self._run_in_time(walk, Budget(_HISTORY_SECONDS))
            self.defeat = outcome if isinstance(outcome, Defeat) else self.defeat
            self.tried_every_history = outcome is True and not self.defeat
        if self.defeat and not self._optimal:
            confirm = partial(trial.happens_in_play, defeat=self.defeat)
            self.defeat = self._run_in_time(confirm, Budget(SEAT_SECONDS))
        elif self.defeat and not self.defeat.crash:
            with contextlib.suppress(StoppedError):
                self.defeat = self._run(partial(trial.punished, defeat=self.defeat), self._budget)

    def _run(self, task: Callable[[Watch], T], budget: Budget) -> T:
        return guarded(task, budget, call_seconds=_MOVE_SECONDS)

    def _run_in_time(self, task: Callable[[Watch], T], budget: Budget) -> T | None:
        try:
            return self._run(task, budget)
        except StoppedError as stop:
            if stop.out_of_time:
                return None
            raise

    def check(self, kind: str) -> Check:
        trial = self.trial
        if self.defeat and self._is_unfinished:
            hint = f"no mistake in the {trial.positions:,} positions tried in {SEAT_SECONDS:g} s"
            failure = Failure(
                hint=hint,
                headline=f"Not finished: {hint}.",
                verdict="timeout",
                crash=self.defeat.crash,
            )
            return Check(kind, "failed", failure=failure)
        if self.defeat:
            return Check(kind, "failed", failure=self._failure(self.defeat))
        if trial.games:
            return Check(kind, "passed", f"{trial.games:,} whole games")
        due = "" if self._optimal else f"; perfect play gives {_RESULTS[trial.value(trial.start)]}"
        return Check(
            kind,
            "passed",
            f"{trial.positions:,} positions, reached in {trial.histories:,} ways{due}",
        )

    def _failure(self, defeat: Defeat) -> Failure:
        trial, game = self.trial, defeat.game
        moves = ", ".join(f"{move.piece} {move.row, move.col}" for move in game.history)
        details = [Detail("moves", moves or "none yet")]
        who = f"As {game.players[trial.seat].piece}, the bot"
        expected: object = None
        got: object = defeat.illegal
        if defeat.crash and defeat.illegal:
            headline, hint = f"{who} makes an illegal move.", defeat.crash.message
            details += [Detail("got", str(got)), Detail("hint", hint)]
        elif defeat.crash:
            headline, hint = f"{who} gives no move.", defeat.crash.message
            details += crash_details(defeat.crash)
        else:
            before, got = self._slip(game)
            due = trial.value(before)
            best = [
                move for move in before.legal_moves() if trial.value(after(before, move)) == due
            ]
            expected, ends = best, "loses" if trial.value(game) < 0 else "only draws"
            headline = f"{who} {ends} a game that it could have {'won' if due > 0 else 'drawn'}."
            left = _RESULTS[trial.value(after(before, got))]
            hint = f"move {len(before.history) + 1}, {got}, turns {_RESULTS[due]} into {left}"
            hint += f"; {' or '.join(map(str, best))} does not"
            details.append(Detail("hint", hint))
        if trial.by_chance:
            details.append(Detail("note", "its moves vary, so it does not play this every time"))
        return Failure(
            moves=[list(move) for move in line_of(game)],
            expected=expected,
            got=got,
            hint=hint,
            headline=headline,
            picture=game_scene(game),
            verdict=defeat.crash.verdict if defeat.crash and not defeat.illegal else "wrong",
            crash=None if defeat.illegal else defeat.crash,
            details=tuple(details),
        )

    def _slip(self, game: Game) -> tuple[Game, tuple[int, int]]:
        """Return the position in which the bot gave away the result, and its move."""
        trial, slips = self.trial, []
        position = trial.start
        for move in line_of(game)[len(position.history) :]:
            following = after(position, move)
            if trial.value(following) < trial.value(position):
                slips.append((position, move))
            position = following
        return slips[-1]


def _certainty(seats: list[_Seat], optimal: bool) -> tuple[str, str]:
    claim = "always plays a best move" if optimal else "never does worse than perfect play"
    trials = [seat.trial for seat in seats]
    if any(trial.by_chance or trial.games for trial in trials):
        doubt = f"its moves vary, and it was asked {sum(trial.asks for trial in trials):,} times"
    elif all(seat.tried_every_history for seat in seats):
        return "proved", f"it {claim}, from either seat and against every reply"
    elif any(trial.minds_history for trial in trials):
        doubt = "its move depends on the order of the earlier ones, and not every order was tried"
    else:
        proviso = "if the order of the earlier moves never matters to it, as in all that were tried"
        return "proved", f"it {claim}, {proviso}"
    return "evidence", f"{doubt}: this is evidence, and not proof, that it {claim}"
