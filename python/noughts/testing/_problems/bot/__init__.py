"""`check_bot` and `--problem bot`: does a bot never lose, or always play best?"""

from dataclasses import replace
from typing import Any

from noughts._arguments import wrong_type
from noughts._bots import Bot, Computer, as_bot
from noughts._core import Game
from noughts.testing._model.crash import Crash
from noughts.testing._model.failure import NO_MARK, Detail, out_of_time
from noughts.testing._model.report import Check, Evidence, Report, spoken
from noughts.testing._model.session import Found, Options, Session
from noughts.testing._problems.bot.games import RESULTS, require_small
from noughts.testing._problems.bot.proving import Opponent
from noughts.testing._problems.functions import Script, failed_check, find_scripts
from noughts.testing._problems.problem import Problem
from noughts.testing._running.guard import Budget
from noughts.testing._submission import Submission

_KINDS = ("first_player", "second_player")


class BotProblem(Problem):
    name = "bot"
    shape = "a function choose_move(game)"
    flags = ("game", "optimal")
    time_limit = 120.0
    may_import_noughts = True

    def kinds(self) -> list[str]:
        return list(_KINDS)

    def options(self, *maxima: Any, **given: Any) -> Options:
        options = super().options(*maxima, **given)
        game, optimal = _asked_for(options)
        if not isinstance(game, Game):
            raise wrong_type("game", "a Game", game)
        if not isinstance(optimal, bool):
            raise wrong_type("optimal", "True or False", optimal)
        if (seats := len(game.players)) != 2:
            raise ValueError(f"perfect play needs two players, and this game has {seats}")
        if game.is_over:
            raise ValueError("the game is over, so there is no move to check")
        require_small(game, optimal=optimal)
        return options

    def find(self, submission: Submission, session: Session) -> Found:
        found = find_scripts(["choose_move"], 1, submission, session)
        bots = [replace(each, solution=_bot_in(each.solution)) for each in found.candidates]
        return Found(bots, found.notes)

    def grade(self, solution: Any, session: Session) -> Report:
        bot = solution.members["choose_move"] if isinstance(solution, Script) else solution
        game, optimal = _asked_for(session.options)
        budget = Budget(self.seconds_allowed(session))
        opponents = [Opponent(bot, game.copy(), seat, optimal) for seat in (0, 1)]
        checks: list[Check] = []
        for kind, opponent in zip(_KINDS, opponents, strict=True):
            session.progress(spoken(kind), len(checks) / 2)
            checks.append(_check(kind, opponent, budget))
        failures = [check.failure for check in checks if check.failure]
        first = min(
            failures, key=lambda each: (each.verdict in NO_MARK, len(each.moves)), default=None
        )
        if not first and checks[-1].outcome != "passed":
            tried = sum(len(opponent.by_position) for opponent in opponents)
            first = out_of_time(budget.seconds, f"it was asked about {tried:,} positions")
        facts = [] if first else [_certainty(opponents, optimal)]
        name = str(getattr(solution, "name", None) or getattr(bot, "__name__", "bot"))
        return Report(name, Evidence(checks, first, is_checklist=True, facts=facts))


def check_bot(
    bot: Bot | Computer,
    game: Game | None = None,
    *,
    optimal: bool = False,
    time_limit: float | None = None,
) -> Report:
    """Prove that `bot` never does worse than perfect play, or show the shortest game that beats it.

    `bot` is a `Player`, a function from a game to its move, or "random", "easy", "medium" or
    "hard". It plays each seat of `game`, by default 3x3, against every reply. With `optimal` it
    must keep the value of every reachable position, so it also has to punish mistakes. Raises
    `SearchLimitError` if the game is too large. The verdict is `unchecked` if the two seats need
    over `time_limit` seconds, by default 120.

    >>> from noughts.testing import check_bot
    >>> check_bot(lambda game: game.legal_moves()[0]).verdict
    'wrong'
    """
    problem = BotProblem()
    bot = as_bot(bot)
    options = problem.options(time_limit=time_limit, game=game, optimal=optimal)
    return problem.grade(bot, Session(options))


def _bot_in(script: Any) -> object:
    bot = script.members["choose_move"]
    try:
        as_bot(bot)
    except TypeError as why:
        return bot if isinstance(bot, Crash) else Crash(str(why))
    return script


def _asked_for(options: Options) -> tuple[Any, Any]:
    game = options.flags.get("game")
    return Game(3) if game is None else game, options.flags.get("optimal", False)


def _check(kind: str, opponent: Opponent, budget: Budget) -> Check:
    if failure := opponent.first_failure(budget):
        if opponent.by_chance and failure.verdict not in NO_MARK:
            note = Detail("note", "its moves vary, so it does not play this every time")
            failure = replace(failure, details=(*failure.details, note))
        return failed_check(kind, failure)
    positions = f"{len(opponent.by_position):,} positions"
    if budget.left <= 0:
        return Check(kind, "not checked", f"the time ran out at {positions}")
    if opponent.games:
        return Check(kind, "passed", f"{opponent.games:,} whole games")
    remark = f"{positions}, reached in {len(opponent.by_history):,} ways"
    if not opponent.optimal:
        remark += f"; perfect play gives {RESULTS[opponent.value(opponent.start)]}"
    return Check(kind, "passed", remark)


def _certainty(seats: list[Opponent], optimal: bool) -> Detail:
    claim = "always plays a best move" if optimal else "never does worse than perfect play"
    if any(seat.by_chance or seat.games for seat in seats):
        doubt = f"its moves vary, and it was asked {sum(seat.asks for seat in seats):,} times"
    elif all(seat.tried_every_history for seat in seats):
        return Detail("proved", f"it {claim}, from either seat and against every reply")
    elif any(len(moves) > 1 for seat in seats for moves in seat.by_position.values()):
        doubt = "its move depends on the order of the earlier ones, and not every order was tried"
    else:
        proviso = "if the order of the earlier moves never matters to it, as in all that were tried"
        return Detail("proved", f"it {claim}, {proviso}")
    return Detail("evidence", f"{doubt}: this is evidence, and not proof, that it {claim}")
