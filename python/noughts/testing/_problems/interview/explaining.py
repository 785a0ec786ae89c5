"""Words a failure for the candidate: the board, what was expected, a hint, and calls to paste."""

from __future__ import annotations

from noughts.testing._model.cases import Mismatch, as_lists
from noughts.testing._model.failure import Detail, Diagram, Failure, crash_details
from noughts.testing._problems.interview.calls import Member, call_text, code_lines, value_text
from noughts.testing._problems.interview.games import rules_of
from noughts.testing._problems.interview.oracle import AnyOf, RightReferee, calls_of, refereed
from noughts.testing._problems.interview.stages import Stage

_LARGEST_DRAWN_WHOLE = 12
# A design is often in many files, so none is the home whose name goes without saying.
_ANY_FILE = ""


def explain(mismatch: Mismatch, stage: Stage, hint: str | None, language: str) -> Failure:
    """Describe `mismatch`, which is blamed on `stage`."""
    calls, crash, due = calls_of(mismatch.case), mismatch.crash, mismatch.expected
    referees: dict[int, RightReferee] = {}
    refereed(calls, referees)
    right, last = referees[calls[-1].referee], calls[-1]
    got = str(mismatch.got) if isinstance(due, AnyOf) else value_text(mismatch.got, language)
    details: list[Detail | str] = []
    if due is not None:
        details.append(Detail("expected", value_text(due, language)))
    details += crash_details(crash, _ANY_FILE) if crash else [Detail("got", got)]
    details += [Detail("hint", hint)] if hint else []
    code = list(code_lines(calls, mismatch.case.expected, language))
    what = {"wrong": "a wrong answer", "error": "an error"}.get(mismatch.verdict, "no answer")
    call = call_text(last, language).partition("(")[0] if last.member is Member.USE_RULE else None
    is_about_a_move = [each.member for each in calls[-2:]] == [Member.MOVE, Member.RESULT]
    return Failure(
        arguments=code,
        moves=as_lists(right.moves),
        expected=as_lists(due.cells) if isinstance(due, AnyOf) else due,
        got=mismatch.got,
        hint="; ".join(filter(None, (crash.summary(_ANY_FILE) if crash else None, hint))) or None,
        verdict=mismatch.verdict,
        headline=f"Stage {stage.title}: {what} from {call or call_text(last, language)}.",
        picture=None if last.member is Member.NEW else _diagram(right, is_about_a_move),
        crash=crash,
        details=(*details, "", "These calls show it:", *code),
    )


def _diagram(right: RightReferee, is_about_a_move: bool) -> Diagram:
    rules, line = rules_of(right.setup), right.game.winning_cells
    is_marked = right.moves and (is_about_a_move or rules.n > _LARGEST_DRAWN_WHOLE)
    return Diagram(
        rules.n,
        tuple(rules.take_turns(right.moves, 1)),
        right.moves[-1] if is_marked else None,
        line if right.rule is None else (),
        won=True,
        symbols=tuple(map(str, rules.everyone)),
        key="the board as it should be",
    )
