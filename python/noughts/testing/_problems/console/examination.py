"""Takes a program through every check, in each kind of game that it offers."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace

from noughts.testing._model.report import Check, spoken
from noughts.testing._problems.console import prompts
from noughts.testing._problems.console.checklist import Checklist
from noughts.testing._problems.console.computer import Challenger
from noughts.testing._problems.console.failures import ENDING_KINDS, THREE_PLAYERS, GameFailure
from noughts.testing._problems.console.games import Cells, all_games, some_games
from noughts.testing._problems.console.learning import Hints, Learner
from noughts.testing._problems.console.obstacles import Obstacle, find_obstacle
from noughts.testing._problems.console.playing import Dialect, play
from noughts.testing._problems.console.program import Dialogue, Program
from noughts.testing._problems.console.prompts import Role, WantedGame
from noughts.testing._problems.console.refusals import Refusals
from noughts.testing._problems.console.undo import Undoing
from noughts.testing._running.terminal import OutOfTimeError, State

Progress = Callable[[str, float], object]


@dataclass
class Results:
    """All that an examination found."""

    dialect: Dialect | None = None
    checks: dict[str, Check] = field(default_factory=dict)
    computer: str | None = None
    """Whether its computer player can be beaten."""
    lost_at: Dialogue | None = None
    """Where the program could not be followed."""
    obstacle: Obstacle = Obstacle.LOST
    activity: str = ""
    """What was being done last."""
    ran_out_of_time: bool = False


def examine(program: Program, hints: Hints, progress: Progress) -> Results:
    """Learn to play the program, and check all that can be checked in the time."""
    examiner = _Examiner(program, hints, progress)
    try:
        examiner.run()
    except OutOfTimeError:
        examiner.results.ran_out_of_time = True
    return examiner.results


class _Examiner:
    def __init__(self, program: Program, hints: Hints, progress: Progress) -> None:
        self._program = program
        self._hints = hints
        self._progress = progress
        self.results = Results()

    def run(self) -> None:
        program, results = self._program, self.results
        self._begin("learning to play it", 0.0)
        learner = Learner(program, self._hints, WantedGame())
        dialect = results.dialect = learner.learn()
        if not dialect:
            results.lost_at = learner.stuck_at
            results.obstacle = find_obstacle(program, self._hints, learner)
            return
        self._begin("playing games", 0.15)
        scripts = all_games if dialect.rules.size == 3 else some_games
        checklist = (
            self._challenge(dialect)
            if dialect.has_computer
            else self._play(dialect, scripts(dialect.rules))
        )
        results.lost_at = checklist.lost[0].dialogue if checklist.lost else None
        if results.lost_at and results.lost_at.screen.state is State.LACKING:
            results.obstacle = Obstacle.LACKING
        self._record(checklist.checks())
        self._begin("typing what is no move", 0.5)
        self._record(Refusals(program, dialect, checklist.endings).checks(thorough=True))
        self._begin("taking moves back", 0.6)
        self._record([Undoing(program, dialect, checklist.endings, self._known()).check()])
        self._begin("trying the follow-ups", 0.65)
        with program.start([each.line for each in dialect.setup]) as dialogue:
            questions = "\n".join(screen.text for screen in dialogue.screens[:-1])
        self._record(self._follow_ups(dialect, questions))
        has_choice = any(each.role is Role.CHOICE and each.line for each in dialect.setup)
        may_have_one = learner.other or has_choice or prompts.offers_computer(questions)
        if may_have_one and not dialect.has_computer:
            self._begin("playing its computer", 0.85)
            wanted = WantedGame(computer=True)
            versus = learner.other or Learner(program, self._hints, wanted, dialect).learn()
            if versus and versus.has_computer:
                self._check_computer_too(versus)

    def _begin(self, activity: str, share_done: float) -> None:
        self.results.activity = activity
        self._progress(activity, share_done)

    def _record(self, checks: Iterable[Check]) -> None:
        for check in checks:
            self.results.checks[check.kind] = check

    def _known(self) -> list[GameFailure]:
        return _failures(self.results.checks.values())

    def _play(self, dialect: Dialect, scripts: Sequence[Cells]) -> Checklist:
        """Each game has its number for a seed."""
        games = self._program.each(
            lambda number: play(self._program, dialect, scripts[number], number),
            range(len(scripts)),
        )
        return Checklist(self._program, dialect, games)

    def _challenge(self, dialect: Dialect) -> Checklist:
        challenger = Challenger(self._program, dialect)
        challenger.play()
        self.results.computer = challenger.conclusion()
        return Checklist(self._program, dialect, challenger.games)

    def _check_computer_too(self, versus: Dialect) -> None:
        """A check that two people passed still fails if the game against the computer does."""
        checklist, known, results = self._challenge(versus), self._known(), self.results
        answers = ", ".join(each.line or "Enter" for each in versus.setup)
        results.computer = f"after the set-up {answers}, it {results.computer}"
        refusals = Refusals(self._program, versus, checklist.endings).checks(thorough=True)
        for failure in _failures([*checklist.checks(), *refusals]):
            is_new = not any(failure.symptom is each.symptom for each in known)
            if is_new and results.checks[failure.kind].outcome != "failed":
                self._record([_failed(failure.kind, "a game against its computer", failure)])

    def _follow_ups(self, dialect: Dialect, questions: str) -> Iterator[Check]:
        asks_players = any(each.role.gives("players") for each in dialect.setup)
        asks_size = any(each.role.gives("size") for each in dialect.setup)
        sizes = [n for n in (4, 5) if asks_size or prompts.offers_size(questions, n)]
        with_three: Check | None = None
        for size in (4, 5):
            kind = f"{size}x{size}"
            if size not in sizes:
                yield Check(kind, "not checked", "it does not ask for a size")
                continue
            # Some designs insist on one player fewer than the board has rows.
            counts = (2, size - 1) if asks_players else (2,)
            check, players = self._follow_up(kind, dialect, [WantedGame(size, n) for n in counts])
            with_three = check if players == 3 else with_three
            yield check
        if with_three:
            yield replace(with_three, kind=THREE_PLAYERS)
        elif asks_players:
            wanted = WantedGame(sizes[0] if sizes else dialect.rules.size, 3)
            yield self._follow_up(THREE_PLAYERS, dialect, [wanted])[0]
        else:
            yield Check(THREE_PLAYERS, "not checked", "it does not ask for a number of players")

    def _follow_up(
        self, kind: str, usual: Dialect, choices: Sequence[WantedGame]
    ) -> tuple[Check, int]:
        """Check the first of `choices` that can be set up, and say how many players it has."""
        if usual.has_computer:
            return Check(kind, "not checked", "it has no game for people alone"), 0
        for wanted in choices:
            other = Learner(self._program, self._hints, wanted, usual).learn()
            is_for_people = other and not other.has_computer
            if other and is_for_people and (kind != THREE_PLAYERS or other.rules.players == 3):
                return self._sum_up(kind, other), other.rules.players
        return Check(kind, "not checked", "could not get such a game started"), 0

    def _sum_up(self, kind: str, dialect: Dialect) -> Check:
        """Give another kind of game one line, leaving out the faults of the usual one."""
        rules = dialect.rules
        game = f"{rules.size}x{rules.size}, {rules.players} players, {rules.run} in a row"
        checklist = self._play(dialect, some_games(rules))
        parts = [
            *checklist.checks(),
            *Refusals(self._program, dialect, checklist.endings).checks(thorough=False),
        ]
        known = _failures(
            each for each in self.results.checks.values() if each.kind not in ("4x4", "5x5")
        )
        found = sorted(_failures(parts), key=lambda each: len(each.arguments))
        for failure in found:
            if not any(map(failure.is_like, known)):
                return _failed(kind, game, failure)
        for failure in found:
            if failure.kind in ENDING_KINDS:
                return Check(
                    kind,
                    "not checked",
                    f"{game}: it has the fault shown under {spoken(failure.kind)}",
                )
        part = next((each for each in parts if each.failure and each.outcome != "failed"), parts[0])
        return replace(part, kind=kind, remark=f"{game}: {part.remark}")


def _failures(checks: Iterable[Check]) -> list[GameFailure]:
    failures = (each.failure for each in checks if each.outcome == "failed")
    return [each for each in failures if isinstance(each, GameFailure)]


def _failed(kind: str, game: str, failure: GameFailure) -> Check:
    headline = f"On {game}: {failure.headline}"
    return Check(kind, "failed", game, replace(failure, hint=headline, headline=headline))
