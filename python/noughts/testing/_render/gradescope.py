"""Gradescope's `results.json`."""

import json

from noughts.testing._model.report import spoken
from noughts.testing._model.result import Result
from noughts.testing._render.gradebook import hint_of
from noughts.testing._render.text import finding_lines

_NO_MARK = (
    "This could not be graded. Gradescope needs a score, so it shows 0, but that is not a mark."
)
UNFINISHED = "The check did not finish. Send your work again, or ask your teacher."


def as_results(result: Result) -> str:
    """Give each kind of case as a test."""
    report, mark = result.worst, result.mark
    if report is None or mark.points is None:
        return without_a_mark(hint_of(result))
    checks = {check.kind: check for check in report._evidence.checks}
    tests = []
    for part in mark.parts:
        if part.kind in result.scheme.maxima:
            growth = getattr(report, part.kind) or "not measured"
            output = f"{growth}; the most allowed is {result.scheme.maxima[part.kind]}"
        elif part.outcome == "not checked":
            remark = checks[part.kind].remark if part.kind in checks else ""
            output = f"Not checked, so it earns the same share as the rest. {remark}".strip()
        else:
            output = str(checks[part.kind].failure or checks[part.kind].remark)
        test = {"name": spoken(part.kind), "score": round(part.earned, 3), "max_score": part.worth}
        status = {} if part.outcome == "not checked" else {"status": part.outcome}
        tests.append(test | status | {"output": output, "output_format": "text"})
    title = ": ".join(filter(None, [report.name, report.verdict, hint_of(result)]))
    return _file(mark.points, [title, *finding_lines(report), *result.notes], tests)


def without_a_mark(why: str) -> str:
    """Say that nothing could be graded."""
    return _file(0, [_NO_MARK, why], [])


def _file(score: float, lines: list[str], tests: list[dict[str, object]]) -> str:
    # Without `output_format`, Gradescope would read the student's text as HTML.
    head = {"extra_data": {"generator": "noughts"}, "score": round(score, 3)}
    return json.dumps(head | {"output": "\n".join(lines), "output_format": "text", "tests": tests})
