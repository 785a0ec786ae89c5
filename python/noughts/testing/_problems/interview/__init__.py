"""`--problem interview`: any design, reached through its `Referee`, one follow-up at a time.

`scripts` makes up the calls and `oracle` has the engine answer them. `judge` plays them, and
`isolating`, `hints` and `explaining` turn a wrong answer into a failure.
"""

import contextlib
import random
from typing import Any

from noughts.testing._languages import find_solutions
from noughts.testing._languages.language import Request
from noughts.testing._languages.python.shape import has_method, require_class
from noughts.testing._languages.source.syntax import words_in
from noughts.testing._model.report import Report
from noughts.testing._model.runner import Runner
from noughts.testing._model.session import Found, Options, Session
from noughts.testing._problems.interview.judge import Judge
from noughts.testing._problems.interview.referees import (
    LANGUAGES,
    SIGNATURE,
    PythonReferee,
    declares_referee,
)
from noughts.testing._problems.interview.stages import Stage, stages_asked
from noughts.testing._problems.problem import Problem
from noughts.testing._submission import Submission


class Interview(Problem):
    name = "interview"
    shape = "a class Referee, in Python or Java; `noughts interview` writes one to start from"
    flags = ("stage", "skip")
    has_complexity = True
    time_limit = 600.0
    may_be_guessed = False

    def kinds(self) -> list[str]:
        return [stage.kind for stage in Stage]

    def kinds_asked(self, options: Options) -> list[str]:
        return [stage.kind for stage in stages_asked(options.flags)]

    def options(self, *maxima: Any, **given: Any) -> Options:
        options = super().options(*maxima, **given)
        if options.max_space:
            raise ValueError("problem interview measures only time, so no maximum of space applies")
        if Stage.ANY_SIZE not in stages_asked(options.flags) and options.max_time:
            raise ValueError("time is measured from the stage any-size on, so no maximum applies")
        return options

    def is_announced_by(self, submission: Submission) -> bool:
        sources = [each for each in submission.sources if each.language in LANGUAGES]
        # A referee may inherit its methods from a class in another file.
        return any(map(declares_referee, sources)) and any(
            "turn" in words_in(each.text) for each in sources
        )

    def find(self, submission: Submission, session: Session) -> Found:
        return find_solutions(Request(submission, SIGNATURE, (), session), LANGUAGES)

    def grade(self, solution: object, session: Session) -> Report:
        if not isinstance(solution, Runner):
            if not has_method(referee := require_class(solution), "move"):
                raise TypeError(f"{referee.__name__} has no method move: expected {self.shape}")
            solution = PythonReferee(referee)
        language = "Python" if isinstance(solution, PythonReferee) else "Java"
        # A bot that uses chance gets the same games each time.
        state = random.getstate()
        random.seed(0)
        try:
            with contextlib.closing(solution):
                return Judge(solution, language, session, self.seconds_allowed(session)).report()
        finally:
            random.setstate(state)
