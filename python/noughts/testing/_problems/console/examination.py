"""Takes a program through every check, in each kind of game that it offers."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice

from noughts.testing._model.failure import Detail, Failure, out_of_time
from noughts.testing._model.report import Check, Evidence, Report, spoken
from noughts.testing._problems.console import prompts
from noughts.testing._problems.console.checklist import Checklist
from noughts.testing._problems.console.computer import Challenger
from noughts.testing._problems.console.failures import (
    ENDING_KINDS,
    KINDS,
    TAKEN_CELL,
    THREE_PLAYERS,
    UNDO,
    GameFailure,
    Symptom,
)
from noughts.testing._problems.console.games import Cells, all_games, some_games
from noughts.testing._problems.console.keys import spelled
from noughts.testing._problems.console.learning import Hints, Learner
from noughts.testing._problems.console.obstacles import undriven, why_lost, why_unlearned
from noughts.testing._problems.console.playing import Dialect
from noughts.testing._problems.console.program import Program
from noughts.testing._problems.console.prompts import Role, WantedGame
from noughts.testing._problems.console.refusals import Refusals
from noughts.testing._problems.console.second_game import check_second_game
from noughts.testing._problems.console.settings import other_choices, with_guesses_explained
from noughts.testing._problems.console.undo import Undoing
from noughts.testing._running.terminal import OutOfTimeError

_MOST_OTHER_LEVELS = 3


class Examination:
    """Learns to play a program, and checks all that can be checked in the time."""

    def __init__(self, program: Program, hints: Hints) -> None:
        self._program = program
        self._hints = hints
        self._checks: dict[str, Check] = {}
        self._facts: list[tuple[str, str]] = []
        self._undriven: Failure | None = None
        """Why the program could not be played, which stands unless a fault is found."""

    def report(self, name: str, seconds: float, progress: Callable[[str, float], object]) -> Report:
        """Say what was learned, what passed and failed, and how to see each fault."""
        late = None
        try:
            for activity, share_done in self._steps():
                progress(activity, share_done)
        except OutOfTimeError:
            how_far = f"{len(self._checks)} of {len(KINDS)} checks were made"
            late = out_of_time(seconds, f"{how_far}, and it was still {activity}")
        why = "the time ran out" if late else "it could not be played"
        checks = [self._checks.get(kind) or Check(kind, "not checked", why) for kind in KINDS]
        fault = next((each.failure for each in checks if each.outcome == "failed"), None)
        facts = [Detail(*each) for each in self._facts]
        notes = ["the time ran out before every check was made"] if late and fault else []
        overall = fault or late or self._undriven
        return Report(name, Evidence(checks, overall, bool(facts), facts), notes)

    def _steps(self) -> Iterator[tuple[str, float]]:
        """Make the checks. Before each step, yield what it does and the share that is done."""
        program, hints = self._program, self._hints
        yield "learning to play it", 0.0
        learner = Learner(program, hints, WantedGame())
        if not (dialect := learner.learn()):
            self._undriven = undriven(*why_unlearned(program, hints, learner), learner.stuck_at)
            return
        self._facts += _learned(dialect)
        yield "playing games", 0.15
        if dialect.has_computer:
            checklist = self._challenge(dialect)
        else:
            scripts = all_games if dialect.rules.size == 3 else some_games
            checklist = self._play(dialect, scripts(dialect.rules))
        self._record(checklist.checks())
        endings = self._checks[checklist.main_kind]
        if endings.outcome != "passed" and not endings.failure:
            lost_at = checklist.lost[0].dialogue if checklist.lost else None
            self._undriven = undriven(*why_lost(lost_at, dialect.has_computer), lost_at)
        yield "typing what is no move", 0.5
        self._record(Refusals(checklist.endings).checks(thorough=True))
        yield "taking moves back", 0.6
        self._record([Undoing(checklist.endings, self._known()).check(thorough=True)])
        yield "playing a second game", 0.63
        self._record([check_second_game(checklist.endings, self._known())])
        yield "trying the follow-ups", 0.65
        with dialect.new_game() as game:
            questions = "\n".join(screen.text for screen in game.dialogue.screens[:-1])
        self._record(self._follow_ups(with_guesses_explained(dialect), questions))
        has_choice = any(each.role is Role.CHOICE and each.line for each in dialect.setup)
        may_have_one = learner.other or has_choice or prompts.offers_computer(questions)
        versus = dialect if dialect.has_computer else None
        if may_have_one and not versus:
            yield "playing its computer", 0.85
            wanted = WantedGame(computer=True)
            versus = learner.other or Learner(program, hints, wanted, dialect).learn()
            if versus and versus.has_computer:
                self._check_computer_too(versus)
            elif prompts.offers_computer(questions):
                self._facts.append(("computer", "could not get a game against one started"))
        if versus and versus.has_computer:
            yield "playing its computer's other levels", 0.92
            try:
                self._check_other_levels(versus)
            except OutOfTimeError:  # A plain minimax that opens takes seconds for each game.
                self._facts.append(("levels", "the time ran out before all were played"))

    def _record(self, checks: Iterable[Check]) -> None:
        """Keep the first fault of each kind."""
        for check in checks:
            if self._checks.setdefault(check.kind, check).outcome != "failed":
                self._checks[check.kind] = check

    def _known(self) -> list[GameFailure]:
        return _failures(self._checks.values())

    def _play(self, dialect: Dialect, scripts: Sequence[Cells]) -> Checklist:
        """Each game has its number for a seed."""
        games = self._program.each(lambda n: dialect.play(scripts[n], seed=n), range(len(scripts)))
        return Checklist(dialect, games)

    def _challenge(self, dialect: Dialect, preamble: str = "") -> Checklist:
        challenger = Challenger(dialect)
        challenger.play(thorough=True)
        self._facts.append(("computer", preamble + challenger.conclusion()))
        return Checklist(dialect, challenger.games)

    def _check_computer_too(self, versus: Dialect) -> None:
        """A check that two people passed still fails if the game against the computer does."""
        checklist = self._challenge(versus, f"after the set-up {_setup_of(versus)}, it ")
        known, refusals = self._known(), Refusals(checklist.endings).checks(thorough=True)
        for failure in _failures([*checklist.checks(), *refusals]):
            if not any(failure.symptom is each.symptom for each in known):
                self._record([_failed(failure.kind, "a game against its computer", failure)])

    def _check_other_levels(self, versus: Dialect) -> None:
        """Another choice may change the rules, so only the computer's own moves are judged."""
        wanted = WantedGame(versus.rules.size, computer=True)
        known = {each.symptom for each in self._known()}
        for lines in islice(other_choices(versus), _MOST_OTHER_LEVELS):
            hints = replace(self._hints, setup=lines, keys=versus.style)
            other = Learner(self._program, hints, wanted).learn_as_hinted()
            if other and other.has_computer:
                challenger = Challenger(other)
                challenger.play(thorough=False)
                for failure in _failures(Checklist(other, challenger.games).checks()):
                    is_its_own = failure.kind == TAKEN_CELL or failure.symptom is Symptom.BREAKS
                    if is_its_own and failure.symptom not in known:
                        game = f"the set-up {_setup_of(other)}"
                        self._record([_failed(failure.kind, game, failure)])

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
            if not other or other.has_computer:
                continue
            size, players = other.rules.size, other.rules.players
            if players == 3 if kind == THREE_PLAYERS else size == wanted.size:
                return self._sum_up(kind, other), players
        return Check(kind, "not checked", "could not get such a game started"), 0

    def _sum_up(self, kind: str, dialect: Dialect) -> Check:
        """Give another kind of game one line, leaving out the faults of the usual one."""
        rules = dialect.rules
        game = f"{rules.size}x{rules.size}, {rules.players} players, {rules.run} in a row"
        checklist = self._play(dialect, some_games(rules))
        parts = [*checklist.checks(), *Refusals(checklist.endings).checks(thorough=False)]
        known = _failures(each for each in self._checks.values() if each.kind not in ("4x4", "5x5"))
        # With two players, handing the turn on is the same as handing it back.
        if self._checks[UNDO].outcome == "passed":
            undoing = Undoing(checklist.endings, [*known, *_failures(parts)])
            parts.append(undoing.check(thorough=False))
        found = sorted(_failures(parts), key=lambda each: len(each.arguments))
        for failure in found:
            if not any(map(failure.is_like, known)):
                return _failed(kind, game, failure)
        for failure in found:
            if failure.kind in ENDING_KINDS:
                remark = f"{game}: it has the fault shown under {spoken(failure.kind)}"
                return Check(kind, "not checked", remark)
        part = next((each for each in parts if each.failure and each.outcome != "failed"), parts[0])
        return replace(part, kind=kind, remark=f"{game}: {part.remark}")


def _failures(checks: Iterable[Check]) -> list[GameFailure]:
    failures = (each.failure for each in checks if each.outcome == "failed")
    return [each for each in failures if isinstance(each, GameFailure)]


def _failed(kind: str, game: str, failure: GameFailure) -> Check:
    headline = f"On {game}: {failure.headline}"
    return Check(kind, "failed", game, replace(failure, hint=headline, headline=headline))


def _setup_of(dialect: Dialect) -> str:
    return ", ".join(each.line or "Enter" for each in dialect.setup)


def _learned(dialect: Dialect) -> Iterator[tuple[str, str]]:
    rules, layout = dialect.rules, dialect.layout
    yield "set-up", _setup_of(dialect) or "none"
    corners = (0, rules.size - 1, rules.size**2 - 1)
    left, right, last = (spelled(dialect.key(cell)) for cell in corners)
    yield "moves", f"{left} is top left, {right} top right and {last} bottom right"
    for question, line in dialect.side_questions.learned.items():
        yield "answers", f'{line or "Enter"} to "{question}"'
    height = layout.places[-1][0] + 1
    lines = f"{height} lines" if height > 1 else "1 line"
    drawing = f"drawn on {lines} with {' and '.join(layout.marks)}"
    opponent = ", against its computer" if dialect.has_computer else ""
    yield "board", f"{rules.size}x{rules.size}, {drawing}{opponent}"
