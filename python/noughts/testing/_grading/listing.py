"""A student's own code, with the lines that the failures point to."""

import re
from collections import defaultdict
from collections.abc import Sequence

from noughts.testing._model.failure import NO_MARK
from noughts.testing._model.result import Graded, Listing
from noughts.testing._submission import Submission
from noughts.testing._submission.starter import definitions


def listings(submission: Submission, solutions: Sequence[Graded]) -> list[Listing]:
    """List each file that was read, those with a marked line first."""
    texts = {source.file: source.text for source in submission.sources}
    marks: dict[str, dict[int, str]] = defaultdict(dict)
    for each in solutions:
        text = texts.get(each.place.file, "")
        for check in each.report._evidence.checks:
            failure = check.failure
            if failure and failure.verdict not in NO_MARK and not failure.crash:
                # A wrong answer has no line, but it came from a function, which may name its kind.
                found = [*definitions(text, re.escape(check.kind)), *definitions(text)]
                for line in [line for line, _ in found if line >= each.place.line][:1]:
                    marks[each.place.file][line] = "a wrong answer came from this function"
        for failure in reversed(each.report.failures):
            if failure.crash and failure.crash.places:
                place = failure.crash.places[-1]
                marks[place.file][place.line] = failure.crash.message
    files = [Listing(submission.name_of(file), text, marks[file]) for file, text in texts.items()]
    return sorted(files, key=lambda listing: not listing.marks)
