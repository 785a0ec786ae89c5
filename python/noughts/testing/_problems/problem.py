"""What the command, pytest and notebooks need to know about a problem."""

from abc import ABC, abstractmethod
from typing import Any

from noughts._arguments import check_time_limit
from noughts.testing._model.growth import parse_growth
from noughts.testing._model.report import Report
from noughts.testing._model.session import Found, Options, Session
from noughts.testing._submission import Submission


class Problem(ABC):
    """Subclass this, and add an instance to `PROBLEMS`."""

    name: str
    shape: str
    """What a submission must hold, to follow "expected"."""
    flags: tuple[str, ...] = ()
    """Its own options: keywords of `check`, attributes of a suite, and flags of the command."""
    has_complexity = False
    time_limit = 60.0
    """The seconds that one solution may take in all, unless the user says otherwise."""
    may_be_guessed = True
    """Whether `find` is cheap and sure enough to be tried when no problem is named."""
    may_import_noughts = False

    @abstractmethod
    def kinds(self) -> list[str]:
        """Name the kinds of case: each is a test under pytest, and a column of the CSV."""

    @abstractmethod
    def find(self, submission: Submission, session: Session) -> Found:
        """Look for solutions, in the worker process. May raise `UncheckableError`."""

    @abstractmethod
    def grade(self, solution: object, session: Session) -> Report:
        """Grade what `find` found, or what the user passed; `TypeError` if that will not do."""

    def kinds_asked(self, options: Options) -> list[str]:
        """Name the kinds that these options leave in."""
        return self.kinds()

    def is_announced_by(self, submission: Submission) -> bool:
        """Say whether a submission is plainly for this problem, when none was named."""
        return False

    def options(
        self,
        max_time: object = None,
        max_space: object = None,
        time_limit: Any = None,
        **flags: Any,
    ) -> Options:
        """Check what the user asked for, and raise `ValueError` if it does not apply."""
        if (max_time is not None or max_space is not None) and not self.has_complexity:
            raise ValueError(f"problem {self.name} has no n to grow, so no maximum applies")
        for name in flags:
            if name not in self.flags:
                raise ValueError(f"problem {self.name} has no option {name!r}")
        limits = (None if limit is None else parse_growth(limit) for limit in (max_time, max_space))
        seconds = None if time_limit is None else check_time_limit(time_limit)
        return Options(next(limits), next(limits), flags, seconds)

    def seconds_allowed(self, session: Session) -> float:
        """Return the time limit for one solution."""
        return session.options.time_limit or self.time_limit
