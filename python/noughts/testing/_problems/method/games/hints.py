"""Names a solution's fault, when trials beyond the one failing game bear it out."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from itertools import chain
from random import Random

from noughts.testing._model.cases import Case, Mismatch
from noughts.testing._model.runner import Runner
from noughts.testing._problems.method.games import builders
from noughts.testing._problems.method.games.missed_wins import describe_missed_wins
from noughts.testing._problems.method.games.rules import DIRECTIONS, Rules

Trial = tuple[Rules, Case, Mismatch | None]

_ENOUGH_EXAMPLES = 3


def diagnose(
    mismatch: Mismatch, rules: Rules, small: list[Rules], nearby: list[Rules], runner: Runner
) -> str | None:
    """Explain `mismatch`, which happened under `rules`, by trying other variants too."""
    if not mismatch.case.calls:
        return None
    if hint := (not mismatch.crash and _odd_answer(mismatch, rules)) or runner.inspect(
        mismatch.case
    ):
        return hint
    if _works_only_on_three(small, runner):
        return "works only when n is 3"
    if mismatch.crash:
        return None
    games = [
        (variant, case)
        for variant in dict.fromkeys([*small, rules, *nearby])
        for case in _survey(variant, thorough=variant in small)
    ]
    outcomes = runner.attempts(case for _, case in games)
    trials = [(*game, outcome) for game, outcome in zip(games, outcomes, strict=True)]
    if not mismatch.expected:
        return _false_win(mismatch, rules, trials)
    if mismatch.got:
        return _wrong_winner(mismatch, trials)
    if _misses_only_long_runs(mismatch, rules, trials):
        return "misses wins when the run is longer than k"
    wins = [
        (variant, case, outcome is None)
        for variant, case, outcome in trials
        if case.expected[-1] and (outcome is None or (outcome.expected and outcome.got == 0))
    ]
    return describe_missed_wins(rules, mismatch.case, wins)


def _survey(rules: Rules, *, thorough: bool) -> Iterator[Case]:
    rng = Random(0)
    if not thorough:
        return chain(*(builders.one_win_each_way(rules, player, rng) for player in (1, 2)))
    return chain(
        *(builders.wins(rules, direction, rng) for direction in DIRECTIONS),
        builders.mixed_lines(rules, rng),
        builders.last_cell_wins(rules, rng),
        builders.draws(rules, rng),
    )


def _works_only_on_three(small: list[Rules], runner: Runner) -> bool:
    return all(
        any(runner.mismatches(_survey(rules, thorough=True))) == (rules.n != 3) for rules in small
    )


def _odd_answer(mismatch: Mismatch, rules: Rules) -> str | None:
    """Explain an answer that is neither 0 nor a player."""
    got = mismatch.got
    if got is None:
        return f"returns None instead of {mismatch.expected}: is a `return` missing?"
    if not isinstance(got, int) or isinstance(got, bool):
        return f"returns {got!r}, but the answer is a number: 0, or the player who won"
    if got == 0 or got in rules.everyone:
        return None
    if mismatch.expected:
        return f"returns {got} instead of the winner's number"
    if len(mismatch.case.calls) == rules.n**2:
        return f"returns {got} for a draw, which is 0 like any other move that does not win"
    return f"returns {got} instead of 0 when nobody has won"


def _misses_only_long_runs(mismatch: Mismatch, rules: Rules, trials: list[Trial]) -> bool:
    missed = [(variant, outcome) for variant, _, outcome in trials if outcome]
    return rules.k < rules.n and all(
        len(variant.winning_cells(outcome.case.calls)) > variant.k
        for variant, outcome in [(rules, mismatch), *missed]
    )


def _wrong_winner(mismatch: Mismatch, trials: list[Trial]) -> str:
    theirs = [outcome for _, case, outcome in trials if case.expected[-1] == mismatch.expected]
    always = all(outcome and outcome.got == mismatch.got for outcome in theirs)
    if always:
        return f"reports every win by player {mismatch.expected} as player {mismatch.got}'s"
    return "sees the win, but names the wrong player"


def _false_win(mismatch: Mismatch, rules: Rules, trials: list[Trial]) -> str | None:
    # On a board of two or three, nearly every position fits every explanation.
    examples = [
        (variant, outcome.case.calls)
        for variant, _, outcome in trials
        if outcome and outcome.got and not outcome.expected and variant.k > 3
    ]
    if len(examples) < _ENOUGH_EXAMPLES:
        return None
    examples.append((rules, mismatch.case.calls))
    if all(len(moves) == variant.n**2 for variant, moves in examples):
        return "names a winner when the game is drawn"
    explanations: dict[str, Callable[[list[int], int], bool]] = {
        "takes a full line for a win even when it holds different players' marks": (
            lambda owners, _: all(owners)
        ),
        "calls a win when a line is still one mark short": (
            lambda owners, player: owners.count(player) == len(owners) - 1
        ),
        "adds up the players' numbers, but other marks than a win's reach the same total": (
            lambda owners, _: sum(owners) % len(owners) == 0
        ),
    }
    for hint, fits in explanations.items():
        if all(
            any(fits(owners, moves[-1][2]) for owners in variant.owners_around(moves).values())
            for variant, moves in examples
        ):
            return hint
    return None
