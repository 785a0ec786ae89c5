"""Grades many submissions at once, each in a copy of its own."""

import os
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import FIRST_COMPLETED, ThreadPoolExecutor, wait

from noughts.testing._grading.serving import empty_result
from noughts.testing._grading.submission import grade_submission
from noughts.testing._model.result import Result, usual_problem
from noughts.testing._model.session import Options
from noughts.testing._submission import Entry

# Each may take half a gigabyte.
_MOST_WORKERS = 8
_WAKE_SECONDS = 0.2


class Classroom:
    """With `alone`, the files beside a single one are other people's."""

    def __init__(self, entries: Sequence[Entry], options: Options, *, alone: bool) -> None:
        self._entries, self._options, self._alone = entries, options, alone
        self._done: dict[int, Result] = {}

    def grade(
        self, problem: str | None, one_done: Callable[[Result], object], *, one_problem: bool
    ) -> None:
        """Grade each entry; with no `problem`, as an answer to the one that it fits.

        With `one_problem`, they are then all held to the one that most of them answer.
        """
        try:
            self._grade(range(len(self._entries)), problem, one_done)
        finally:
            usual = usual_problem(list(self._done.values())) if one_problem and self._done else None
            strays = [at for at, each in self._done.items() if usual not in (None, each.problem)]
            for at in strays:
                del self._done[at]
        self._grade(strays, usual, lambda _: None)

    def results(self) -> dict[int, Result]:
        """Those that are finished, by their entries' places. After Ctrl-C, some are missing."""
        return dict(sorted(self._done.items()))

    def _grade(
        self, places: Sequence[int], problem: str | None, one_done: Callable[[Result], object]
    ) -> None:
        cancelled = threading.Event()
        allowed = getattr(os, "sched_getaffinity", None)
        processors = len(allowed(0)) if allowed else os.cpu_count() or 1
        pool = ThreadPoolExecutor(min(processors, _MOST_WORKERS))
        try:
            pending = {pool.submit(self._grade_one, at, problem, cancelled): at for at in places}
            while pending:
                # On Windows, a wait with no time limit cannot be interrupted by Ctrl-C.
                for future in wait(pending, _WAKE_SECONDS, FIRST_COMPLETED).done:
                    at = pending.pop(future)
                    self._done[at] = future.result()
                    one_done(self._done[at])
        finally:
            cancelled.set()
            pool.shutdown(cancel_futures=True)

    def _grade_one(self, at: int, problem: str | None, cancelled: threading.Event) -> Result:
        entry, options = self._entries[at], self._options
        try:
            return grade_submission(
                entry, problem, options, copy=True, alone=self._alone, cancelled=cancelled
            )
        except Exception as error:  # One row must not cost the class its marks.
            result = empty_result(entry.name, problem, options)
            result.error = f"the check itself failed: {type(error).__name__}: {error}"
            result.student, result.is_uncheckable = entry.student, True
            return result
