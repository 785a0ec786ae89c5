"""Takes a program through the whole checklist."""

from __future__ import annotations

import contextlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import product

from noughts.testing._problems.console import findings, prompts
from noughts.testing._problems.console.computer import Challenger
from noughts.testing._problems.console.endings import Endings
from noughts.testing._problems.console.findings import Fault, Finding, Trial, comes_back
from noughts.testing._problems.console.games import Cells, Rules, all_games, some_games
from noughts.testing._problems.console.learning import Hints, Learner
from noughts.testing._problems.console.playing import Dialect, Sitting, play, sit
from noughts.testing._problems.console.program import Dialogue, OutOfTimeError, Program
from noughts.testing._problems.console.prompts import Role, Wish
from noughts.testing._problems.console.refusals import Attempt, Refusals

_ENDING_KINDS = (
    findings.WINS,
    findings.NO_EARLY_END,
    findings.DRAWS,
    findings.LAST_CELL,
    findings.WINNER,
    findings.PLAY_STOPS,
)
_REFUSAL_KINDS = (findings.TAKEN_CELL, findings.OFF_THE_BOARD, findings.NO_MOVE)
_THREE_PLAYERS = "three_players"
KINDS = (*_ENDING_KINDS, *_REFUSAL_KINDS, "4x4", "5x5", _THREE_PLAYERS)
_SUSPECTS_TRIED = 3

_Suspect = tuple[Fault, Trial]


@dataclass
class Results:
    """All that an examination found."""

    dialect: Dialect | None = None
    checklist: dict[str, Finding] = field(default_factory=dict)
    computer: str | None = None
    """Whether its computer player can be beaten."""
    lost_at: Dialogue | None = None
    """Where the program could not be followed."""
    saw_a_move: bool = False
    ran_out_of_time: bool = False


class Round:
    """The checks of one kind of game: one size, one number of players, one opponent."""

    def __init__(self, program: Program, dialect: Dialect, sittings: Sequence[Sitting]) -> None:
        self._program = program
        self._dialect = dialect
        self._sittings = sittings
        with sit(program, dialect) as sitting:
            cell = dialect.rules.free(sitting.cells)[0]
            sitting.play(cell)
            self._endings = Endings(dialect, sittings, sitting.say(*dialect.key(cell)))
        self._suspects = [
            (fault, each) for each in sittings for fault in self._endings.faults(each)
        ]
        explained = {id(each) for _, each in self._suspects}
        self.lost = [
            each
            for each in sittings
            if id(each) not in explained and not self._endings.ending(each)
        ]

    def endings(self) -> Iterator[Finding]:
        """Yield a finding for each kind of ending."""
        ends = [(each, end) for each in self._sittings if (end := self._endings.ending(each))]
        kinds = [end.kind for _, end in ends]
        counts = {kind: kinds.count(kind) for kind in _ENDING_KINDS}
        counts[findings.NO_EARLY_END] = len(ends)
        counts[findings.WINNER] = sum(bool(self._endings.names_winner(each)) for each, _ in ends)
        counts[findings.PLAY_STOPS] = sum(
            end.kind == findings.WINS and not each.went_on for each, end in ends
        )
        for kind in _ENDING_KINDS:
            found = [(fault, each) for fault, each in self._suspects if fault.kind == kind]
            suspects: list[_Suspect] = [
                (fault, partial(self._replay, each.cells)) for fault, each in found
            ]
            if kind == findings.NO_EARLY_END and found and not self._dialect.has_computer:
                suspects.insert(0, self._shrunk(*found[0]))
            if fault := self._confirmed(suspects):
                yield Finding(kind, False, f"wrong in {_games(len(found))}", fault)
            elif suspects:
                yield Finding(kind, None, "what looked wrong once did not happen again")
            elif self.lost and kind == findings.WINS and not self._dialect.has_computer:
                yield Finding(kind, None, f"lost track of {_games(len(self.lost))}")
            elif counts[kind]:
                yield Finding(kind, True, _games(counts[kind]))
            elif kind == findings.WINNER and counts[findings.WINS]:
                yield Finding(kind, None, "could not tell whom it names")
            else:
                yield Finding(kind, None, "no game came to that")

    def refusals(self, *, thorough: bool) -> Iterator[Finding]:
        """Yield a finding for each kind of bad input."""
        refusals = Refusals(self._program, self._dialect, self._endings)

        def trial(attempt: Attempt, patience: float) -> list[Fault]:
            outcome = refusals.outcome(attempt, patience)
            return [outcome] if isinstance(outcome, Fault) else []

        def shortest(attempt: Attempt, fault: Fault) -> _Suspect:
            if shorter := refusals.shorter(attempt):
                for other in trial(shorter, 1.0):
                    if other.what == fault.what:
                        return other, partial(trial, shorter)
            return fault, partial(trial, attempt)

        attempts = refusals.attempts(thorough=thorough)
        outcomes = list(zip(attempts, self._program.each(refusals.outcome, attempts), strict=True))
        for kind in _REFUSAL_KINDS:
            own = [(attempt, outcome) for attempt, outcome in outcomes if attempt.kind == kind]
            if kind != findings.TAKEN_CELL and isinstance(outcomes[0][1], Fault):
                own = [each for each in own if len(each[0].keys) == 1]  # The rest begin with it.
            failed = [(attempt, outcome) for attempt, outcome in own if isinstance(outcome, Fault)]
            refused = sum(outcome is True for _, outcome in own)
            failed.sort(key=lambda each: each[1].typed)
            suspects = [shortest(*each) for each in failed[:1]]
            suspects += [(fault, partial(trial, attempt)) for attempt, fault in failed[1:]]
            if fault := self._confirmed(suspects):
                yield Finding(kind, False, f"wrong in {len(failed)} of {len(own)} tries", fault)
            elif refused and 2 * refused >= len(own) and not failed:
                yield Finding(
                    kind,
                    True,
                    f"{refused} of {len(own)} tries could be followed"
                    if refused < len(own)
                    else f"{refused} tries",
                )
            else:
                why = (
                    "could not tell what it made of that" if own else "its keys have no such thing"
                )
                yield Finding(kind, None, why)

    def _replay(self, game: Cells, patience: float) -> list[Fault]:
        return list(self._endings.faults(play(self._program, self._dialect, game, patience)))

    def _shrunk(self, fault: Fault, sitting: Sitting) -> _Suspect:
        """Leave out a move of each player, for as long as the game still ends too early."""
        rules = self._dialect.rules
        best, game = fault, sitting.cells
        while len(game) > 2 * rules.players + 1:
            hands = [game[seat :: rules.players] for seat in range(rules.players)]
            options = [_without(hands, dropped) for dropped in product(*hands)]
            options = [each for each in options if _is_unfinished(rules, each)][:24]
            replays = self._program.each(lambda each: self._replay(each, 1.0), options)
            smaller = [
                (other, option)
                for option, faults in zip(options, replays, strict=True)
                for other in faults
                if other.what == fault.what and other.typed < best.typed
            ]
            if not smaller:
                break
            best, game = min(smaller, key=lambda each: each[0].typed)
        return best, partial(self._replay, game)

    def _confirmed(self, suspects: Sequence[_Suspect]) -> Fault | None:
        """Return the shortest fault that comes back when it is played again."""
        ordered = sorted(suspects, key=lambda suspect: suspect[0].typed)
        for fault, trial in ordered[:_SUSPECTS_TRIED]:
            # A computer that moves by chance may never repeat a game, but it repeats its fault.
            others = sum(other.what == fault.what for other, _ in suspects) - 1
            if (self._dialect.has_computer and others) or comes_back(fault, trial):
                return fault
        return None


def examine(program: Program, hints: Hints, status: Callable[[str, float], object]) -> Results:
    """Learn to play the program, and check all that can be checked in the time."""
    results = Results()
    learner = Learner(program, hints, Wish())
    try:
        status("learning to play it", 0.0)
        results.dialect = learner.learn()
        if results.dialect:
            _check(program, hints, results, status)
    except OutOfTimeError:
        results.ran_out_of_time = True
    if results.dialect is None:
        results.lost_at, results.saw_a_move = learner.stuck_at, learner.saw_a_move
    why = "the time ran out" if results.ran_out_of_time else "it could not be played"
    results.checklist = {k: results.checklist.get(k) or Finding(k, None, why) for k in KINDS}
    return results


def _check(
    program: Program, hints: Hints, results: Results, status: Callable[[str, float], object]
) -> None:
    dialect = results.dialect
    assert dialect
    status("playing games", 0.15)
    if dialect.has_computer:
        challenger = Challenger(program, dialect)
        challenger.play(until_beaten=False)
        results.computer, sittings = challenger.conclusion(), challenger.sittings
    else:
        games = all_games if dialect.rules.size == 3 else some_games
        sittings = program.each(partial(play, program, dialect), games(dialect.rules))
    checks = Round(program, dialect, sittings)
    results.lost_at = checks.lost[0].dialogue if checks.lost else None
    results.checklist |= {each.kind: each for each in checks.endings()}
    status("typing what is no move", 0.5)
    results.checklist |= {each.kind: each for each in checks.refusals(thorough=True)}
    status("trying the follow-ups", 0.65)
    with program.start([each.line for each in dialect.setup]) as dialogue:
        questions = "\n".join(screen.text for screen in dialogue.screens[:-1])
    for finding in _follow_ups(program, hints, dialect, questions, results.checklist):
        results.checklist[finding.kind] = finding
    if not dialect.has_computer and prompts.offers_computer(questions):
        status("playing its computer", 0.85)
        with contextlib.suppress(OutOfTimeError):
            versus = Learner(program, hints, Wish(computer=True), dialect).learn()
            if versus and versus.has_computer:
                challenger = Challenger(program, versus)
                challenger.play(until_beaten=True)
                answers = ", ".join(each.line or "Enter" for each in versus.setup)
                results.computer = f"after the set-up {answers}, it {challenger.conclusion()}"


def _follow_ups(
    program: Program, hints: Hints, dialect: Dialect, questions: str, known: dict[str, Finding]
) -> Iterator[Finding]:
    roles = {each.role for each in dialect.setup}
    asks_players = Role.PLAYERS in roles
    asks_size = not roles.isdisjoint(prompts.SIZING)
    sizes = [n for n in (4, 5) if asks_size or prompts.offers_size(questions, n)]
    reported = {each.fault.what for each in known.values() if each.fault}
    with_three: Finding | None = None

    def attempt(kind: str, *wishes: Wish) -> tuple[Finding, int]:
        if dialect.has_computer:
            return Finding(kind, None, "it has no game for people alone"), 0
        for wish in wishes:
            other = Learner(program, hints, wish, dialect).learn()
            is_for_people = other and not other.has_computer
            if other and is_for_people and (kind != _THREE_PLAYERS or other.rules.players == 3):
                return _follow_up(program, other, kind, reported), other.rules.players
        return Finding(kind, None, "could not get such a game started"), 0

    for size in (4, 5):
        kind = f"{size}x{size}"
        if size not in sizes:
            yield Finding(kind, None, "it does not ask for a size")
            continue
        # Some designs insist on one player fewer than the board has rows.
        finding, players = attempt(kind, Wish(size), *[Wish(size, size - 1)] * asks_players)
        with_three = finding if players == 3 else with_three
        yield finding
    if with_three:
        yield replace(with_three, kind=_THREE_PLAYERS, fault=None)
    elif asks_players:
        yield attempt(_THREE_PLAYERS, Wish(sizes[0] if sizes else dialect.rules.size, 3))[0]
    else:
        yield Finding(_THREE_PLAYERS, None, "it does not ask for a number of players")


def _follow_up(program: Program, dialect: Dialect, kind: str, reported: set[str]) -> Finding:
    """Sum up another size or number of players in one line, leaving out faults already shown."""
    rules = dialect.rules
    checks = Round(
        program, dialect, program.each(partial(play, program, dialect), some_games(rules))
    )
    parts = list(checks.endings())
    game = f"{rules.size}x{rules.size}, {rules.players} players, {rules.run} in a row"
    wins = parts[0]
    parts += checks.refusals(thorough=False)
    faults = [each.fault for each in parts if each.fault]
    faults = [f for f in faults if f.kind in _ENDING_KINDS or not _is_like(f, reported)]
    if faults:
        return Finding(
            kind, False, game, min(faults, key=lambda fault: (fault.what in reported, fault.typed))
        )
    return Finding(kind, wins.passed, f"{game}: {wins.detail}")


def _is_like(fault: Fault, reported: set[str]) -> bool:
    return any(what.split()[-2:] == fault.what.split()[-2:] for what in reported)


def _without(hands: Sequence[Cells], dropped: Cells) -> Cells:
    kept = [[cell for cell in hand if cell not in dropped] for hand in hands]
    return tuple(kept[turn % len(kept)][turn // len(kept)] for turn in range(sum(map(len, kept))))


def _is_unfinished(rules: Rules, cells: Cells) -> bool:
    return not any(rules.after(cells[:length]).is_over for length in range(len(cells) + 1))


def _games(count: int) -> str:
    return "1 game" if count == 1 else f"{count} games"
