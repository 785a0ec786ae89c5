"""`check_bot` and `--problem bot`: does a bot never lose, or always play best?"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from noughts._arguments import wrong_type
from noughts._bots import Bot, check_is_bot, seated
from noughts._core import Game
from noughts.testing._model.crash import Crash
from noughts.testing._model.failure import NO_MARK, Detail, Failure, out_of_time
from noughts.testing._model.report import Check, Evidence, Report, spoken
from noughts.testing._model.runner import Watch
from noughts.testing._model.session import Found, Options, Session
from noughts.testing._problems.bot.explaining import RESULTS, no_move
from noughts.testing._problems.bot.games import require_small
from noughts.testing._problems.bot.proving import Opponent
from noughts.testing._problems.functions import Script, find_scripts, guarded_within
from noughts.testing._problems.problem import Problem
from noughts.testing._running.guard import Budget, StoppedError
from noughts.testing._submission import Submission

_MOVE_SECONDS = 20.0
_HISTORY_SECONDS = 15.0
_KINDS = ("first_player", "second_player")


class BotProblem(Problem):
    name = "bot"
    shape = "a function choose_move(game)"
    flags = ("game", "optimal")
    time_limit = 120.0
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
        found = find_scripts(["choose_move"], 1, submission, session)
        found.candidates = [
            replace(each, solution=_bot_in(each.solution)) for each in found.candidates
        ]
        return found

    def grade(self, solution: Any, session: Session) -> Report:
        bot = solution.members["choose_move"] if isinstance(solution, Script) else solution
        game, optimal = _game(session.options).copy(), session.options.flags.get("optimal", False)
        budget = Budget(self.seconds_allowed(session))
        opponents = [Opponent(seated(bot, game, seat), game, seat, optimal) for seat in (0, 1)]
        checks: list[Check] = []
        for kind, opponent in zip(_KINDS, opponents, strict=True):
            session.progress(spoken(kind), len(checks) / 2)
            checks.append(_check(kind, opponent, _first_failure(opponent, budget), budget))
        failures = [check.failure for check in checks if check.failure]
        first = min(
            failures, key=lambda each: (each.verdict in NO_MARK, len(each.moves)), default=None
        )
        if not first and checks[-1].outcome != "passed":
            tried = sum(opponent.positions for opponent in opponents)
            first = out_of_time(budget.seconds, f"it was asked about {tried:,} positions")
        facts = [] if first else [_certainty(opponents, optimal)]
        name = str(getattr(solution, "name", None) or getattr(bot, "__name__", "bot"))
        return Report(name, Evidence(checks, first, is_checklist=True, facts=facts))


def check_bot(
    bot: Bot, game: Game | None = None, *, optimal: bool = False, time_limit: float | None = None
) -> Report:
    """Prove that `bot` never does worse than perfect play, or show the shortest game that beats it.

    `bot` is a `Player`, or a function from a game to `(row, col)`. It plays each seat of `game`,
    by default 3x3, against every reply. With `optimal` it must keep the value of every reachable
    position, so it also has to punish mistakes. Raises `SearchLimitError` if the game is too large.
    The verdict is `unchecked` if the two seats need over `time_limit` seconds, by default 120.
    """
    problem = BotProblem()
    check_is_bot(bot)
    options = problem.options(time_limit=time_limit, game=game, optimal=optimal)
    return problem.grade(bot, Session(options))


def _bot_in(script: Any) -> object:
    bot = script.members["choose_move"]
    try:
        check_is_bot(bot)
    except TypeError as why:
        return bot if isinstance(bot, Crash) else Crash(str(why))
    return script


def _game(options: Options) -> Any:
    game = options.flags.get("game")
    return Game(3) if game is None else game


def _first_failure(opponent: Opponent, budget: Budget) -> Failure | None:
    def run(task: Callable[[Watch], Failure | None], within: Budget = budget) -> Failure | None:
        try:
            return guarded_within(task, within, _MOVE_SECONDS)
        except StoppedError as stop:
            return None if stop.out_of_time else no_move(opponent.asking, stop.crash)

    failure = run(opponent.walk_positions)
    if not (failure and (failure.crash or opponent.optimal)):
        # A failure that is known must be left the time to be confirmed.
        seconds = min(_HISTORY_SECONDS, budget.left / 3) if failure else _HISTORY_SECONDS
        walk = partial(opponent.walk_histories, known=failure)
        failure = run(walk, budget.part(seconds)) or failure
    if not failure or (failure.crash and failure.crash.ran_away):
        return failure
    if not opponent.optimal:
        return run(partial(opponent.happens_in_play, failure=failure)) or opponent.lost
    ending = run(partial(opponent.punished, failure=failure)) if failure.expected else None
    return ending if ending and ending.expected else failure


def _check(kind: str, opponent: Opponent, failure: Failure | None, budget: Budget) -> Check:
    if failure and failure.verdict in NO_MARK:
        return Check(kind, "not checked", failure.hint or "", failure)
    if failure and opponent.by_chance:
        note = Detail("note", "its moves vary, so it does not play this every time")
        failure = replace(failure, details=(*failure.details, note))
    if failure:
        return Check(kind, "failed", failure=failure)
    if budget.left <= 0:
        return Check(kind, "not checked", f"the time ran out at {opponent.positions:,} positions")
    if opponent.games:
        return Check(kind, "passed", f"{opponent.games:,} whole games")
    remark = f"{opponent.positions:,} positions, reached in {opponent.histories:,} ways"
    if not opponent.optimal:
        remark += f"; perfect play gives {RESULTS[opponent.value(opponent.start)]}"
    return Check(kind, "passed", remark)


def _certainty(seats: list[Opponent], optimal: bool) -> Detail:
    claim = "always plays a best move" if optimal else "never does worse than perfect play"
    if any(seat.by_chance or seat.games for seat in seats):
        doubt = f"its moves vary, and it was asked {sum(seat.asks for seat in seats):,} times"
    elif all(seat.tried_every_history for seat in seats):
        return Detail("proved", f"it {claim}, from either seat and against every reply")
    elif any(seat.minds_history for seat in seats):
        doubt = "its move depends on the order of the earlier ones, and not every order was tried"
    else:
        proviso = "if the order of the earlier moves never matters to it, as in all that were tried"
        return Detail("proved", f"it {claim}, {proviso}")
    return Detail("evidence", f"{doubt}: this is evidence, and not proof, that it {claim}")
