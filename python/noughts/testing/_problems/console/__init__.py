"""`--problem console`: a whole program that is played by typing.

`building` makes it runnable, `program` runs it, `learning` finds its ways, and
`examination` takes it through `endings`, `refusals`, `undo` and `computer`.
"""

import contextlib
import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from noughts._text import shown
from noughts.testing._model.errors import BuildError, UncheckableError
from noughts.testing._model.report import Report
from noughts.testing._model.session import Candidate, Found, Options, Session
from noughts.testing._problems.console import building
from noughts.testing._problems.console.building import Built
from noughts.testing._problems.console.examination import Examination
from noughts.testing._problems.console.failures import KINDS
from noughts.testing._problems.console.keys import parse_keys
from noughts.testing._problems.console.learning import Hints
from noughts.testing._problems.console.program import Program
from noughts.testing._problems.problem import Problem
from noughts.testing._running.terminal import State
from noughts.testing._submission import Submission
from noughts.testing._submission.reading import Source

_LONGEST_LINE = 200


class Console(Problem):
    name = "console"
    shape = "a program with a main that is played by typing, or --run COMMAND"
    flags = ("run", "setup", "keys", "answers")
    time_limit = 120.0
    may_be_guessed = False

    def kinds(self) -> list[str]:
        return list(KINDS)

    def options(
        self,
        max_time: object = None,
        max_space: object = None,
        time_limit: Any = None,
        **flags: Any,
    ) -> Options:
        options = super().options(max_time, max_space, time_limit, **flags)
        _hints(options.flags)
        return options

    def find(self, submission: Submission, session: Session) -> Found:
        if command := session.options.flags.get("run"):
            built = building.given_command(submission, command, session.scratch)
            return Found([Candidate(built.name, built, str(submission.path), 0)])
        if not (entries := building.entry_points(submission)):
            return Found()
        entry, runners_up = entries[0], entries[1:4]
        session.progress("building", 0.0)
        try:
            built = building.build(submission, entry, session.scratch)
        except BuildError as error:
            return Found([Candidate(Path(entry.file).name, error.crash, entry.file, 0)])
        mains = [entry, *filter(building.has_own_main, runners_up)]
        readers = [each for each in runners_up if building.may_read_keys(each, submission)]
        rivals = [each for each in runners_up if each in mains or each in readers]
        if rivals and _first_state(built) is State.EXITED:
            # People leave scraps beside a game, and a main in a class to try it out.
            entry, built = _first_to_read(submission, rivals, session.scratch) or (entry, built)
        others = ", ".join(Path(each.file).name for each in mains if each is not entry)
        note = f"started {built.name}; to check {others} instead, give its path"
        return Found([Candidate(built.name, built, entry.file, 0)], [note] if others else [])

    def grade(self, solution: object, session: Session) -> Report:
        if not isinstance(solution, Built):
            raise TypeError(f"a console program is given as a pathlib.Path, not {shown(solution)}")
        seconds = self.seconds_allowed(session)
        with contextlib.closing(Program(solution.command, solution.folder, seconds)) as program:
            examination = Examination(program, _hints(session.options.flags))
            return examination.report(solution.name, seconds, session.progress)


def _first_state(built: Built) -> State:
    program = Program(built.command, built.folder, Console.time_limit)
    with contextlib.closing(program), program.start(may_think=True) as dialogue:
        return dialogue.screen.state


def _first_to_read(
    submission: Submission, entries: Sequence[Source], scratch: Path
) -> tuple[Source, Built] | None:
    for entry in entries:
        with contextlib.suppress(BuildError, UncheckableError):
            built = building.build(submission, entry, Path(tempfile.mkdtemp(dir=scratch)))
            if _first_state(built) is State.WAITING:
                return entry, built
    return None


def _hints(flags: Mapping[str, Any]) -> Hints:
    setup, keys, answers = flags.get("setup") or (), flags.get("keys"), flags.get("answers") or {}
    if not isinstance(setup, list | tuple):
        raise ValueError(f"setup must be a list of lines, not {shown(setup)}")
    if not isinstance(answers, Mapping) or not all(answers):
        raise ValueError(f"answers must map a part of a prompt to a line, not {shown(answers)}")
    for text in (*setup, *answers, *answers.values(), keys or ""):
        if not isinstance(text, str) or not text.isprintable() or len(text) > _LONGEST_LINE:
            raise ValueError(f"a hint must be one short line of text, not {shown(text)}")
    if not isinstance(flags.get("run") or "", str):
        raise ValueError(f"run must be a command line, not {shown(flags['run'])}")
    return Hints(tuple(setup), None if keys is None else parse_keys(keys), dict(answers))
