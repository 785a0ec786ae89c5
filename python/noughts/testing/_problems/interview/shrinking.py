"""Cuts a list of calls that goes wrong down to a shortest one that still does."""

from __future__ import annotations

import contextlib
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice, product, tee

from noughts.testing._model.cases import Case, Mismatch
from noughts.testing._problems.interview.calls import MUST_NOT_LOSE, QUERIES, Call, Member, Setup
from noughts.testing._problems.interview.games import whole_look
from noughts.testing._problems.interview.oracle import (
    OutOfContractError,
    calls_of,
    refereed,
    stages_in,
)

Attempts = Callable[[Iterable[Case]], Iterable[Mismatch | None]]

_MOST_REDEALS = 400


def shrink(mismatch: Mismatch, attempts: Attempts) -> Iterator[Mismatch]:
    """Yield ever smaller failures with the same verdict, which lean on no further stage."""
    right: set[object] = set()
    while True:
        cases, ahead = tee(
            each for each in _smaller_cases(mismatch.case) if each.calls not in right
        )
        for case, other in zip(cases, attempts(ahead), strict=True):
            if other is None:
                right.add(case.calls)
            elif other.verdict == mismatch.verdict and _size(other.case) < _size(mismatch.case):
                mismatch = other
                yield mismatch
                break
        else:
            return


def without_queries(case: Case) -> Case:
    """Keep the calls that may change something, and the last."""
    *calls, last = calls_of(case)
    return refereed([*(each for each in calls if each.member not in QUERIES), last])


def _size(case: Case) -> tuple[int, int, int]:
    actions = [call for call in calls_of(case) if call.member not in QUERIES]
    options = sum(sum(call.arguments) for call in actions if call.member is Member.NEW)
    return len(actions), options, len(case.calls)


def _smaller_cases(case: Case) -> Iterator[Case]:
    if (bare := without_queries(case)).calls != case.calls:
        yield bare
    calls, allowed = calls_of(case), stages_in(case)
    # A bot is held to not losing only in a game that it has played itself.
    asked = (each for each in calls if each[1:] == (Member.SUGGEST, MUST_NOT_LOSE))
    fixed = {each.referee: _own(calls, each.referee) for each in asked}
    seen = {tuple(calls)}
    for script in chain(_fewer_referees(calls), _plainer(case), _fewer_calls(calls)):
        if tuple(script) in seen or any(_own(script, at) not in ([], fixed[at]) for at in fixed):
            continue
        seen.add(tuple(script))
        with contextlib.suppress(OutOfContractError):
            smaller = refereed([*script, *_final_looks(script)])
            if stages_in(smaller) <= allowed:
                yield smaller


def _own(calls: list[Call], referee: int) -> list[Call]:
    return [call for call in calls if call.referee == referee]


def _final_looks(script: list[Call]) -> Iterator[Call]:
    """With fewer moves, the fault may show in another query."""
    if (new := _own(script, script[-1].referee)[0]).member is Member.NEW:
        cells = [call.arguments for call in script if call.member is Member.MOVE]
        yield from whole_look(new.referee, Setup(*new.arguments), cells[-4:])


def _fewer_referees(calls: list[Call]) -> Iterator[list[Call]]:
    others = list(dict.fromkeys(c.referee for c in calls if c.referee != calls[-1].referee))
    length = len(others)
    while length:
        for start in range(0, len(others), length):
            dropped = set(others[start : start + length])
            yield [call for call in calls if call.referee not in dropped]
        length //= 2


def _plainer(case: Case) -> Iterator[list[Call]]:
    """Leave out a whole stage, or lower an option."""
    calls = calls_of(case)
    *earlier, last = calls
    yield earlier or calls  # The fault may show in a query, a call sooner.
    for member in (Member.SUGGEST, Member.USE_RULE):
        yield [*(call for call in earlier if call.member is not member), last]
    yield [*(c for c, due in zip(earlier, case.expected, strict=False) if due is not False), last]
    yield [*_without_undone_moves(earlier, case), last]
    for at, call in enumerate(calls):
        if call.member is Member.NEW:
            setup = Setup(*call.arguments)
            for name, value in setup.options.items():
                for lower in dict.fromkeys(each for each in (0, 3, value - 1) if 1 != each < value):
                    new = call._replace(arguments=setup._replace(**{name: lower}))
                    yield [*calls[:at], new, *calls[at + 1 :]]


def _without_undone_moves(calls: list[Call], case: Case) -> list[Call]:
    kept: dict[int, Call] = {}
    standing: dict[int, list[int]] = {call.referee: [] for call in calls}
    for at, (call, due) in enumerate(zip(calls, case.expected, strict=False)):
        if call.member is not Member.UNDO:
            kept[at] = call
            standing[call.referee] += [at] if call.member is Member.MOVE and due else []
        elif due:
            del kept[standing[call.referee].pop()]
    return list(kept.values())


def _fewer_calls(calls: list[Call]) -> Iterator[list[Call]]:
    """Remove stretches, the longest first; and then any one move of each player."""
    for new in (call for call in calls if call.member is Member.NEW):
        seats = Setup(*new.arguments).seats
        own = [at for at, call in enumerate(calls[:-1]) if call.referee == new.referee][1:]
        rounds = (len(own) // seats >> shift for shift in range(len(own).bit_length()))
        for length in dict.fromkeys((*(seats * each for each in rounds if each), 2, 1)):
            for start in range(0, len(own) - length + 1, length if length > 2 * seats else 1):
                dropped = set(own[start : start + length])
                yield [call for at, call in enumerate(calls) if at not in dropped]
        moves = [at for at in own if calls[at].member is Member.MOVE]
        hands = [moves[seat::seats] for seat in range(seats)]
        for picked in islice(product(*hands), _MOST_REDEALS):
            kept = [iter([at for at in hand if at not in picked]) for hand in hands]
            dealt = {at: next(kept[turn % seats]) for turn, at in enumerate(moves[:-seats])}
            yield [calls[dealt.get(at, at)] for at in range(len(calls)) if at not in moves[-seats:]]
