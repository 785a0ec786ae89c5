"""Carries out `noughts interview`."""

from __future__ import annotations

import argparse
import contextlib
import os
import shlex
import subprocess
from collections.abc import Iterable
from pathlib import Path

from rich.status import Status
from rich.text import Text

from noughts._text import printable
from noughts.cli._terminal import BAD_USAGE, Terminal, open_console, refuse
from noughts.testing._grading.serving import Working
from noughts.testing._interview.debrief import debrief
from noughts.testing._interview.model import model_sources
from noughts.testing._interview.progress import (
    STATE_FOLDER,
    InterviewError,
    Progress,
    holds_interview,
    load,
    save,
)
from noughts.testing._interview.questions import QUESTIONS
from noughts.testing._interview.statement import contract_lines, heading, statement_lines, wrapped
from noughts.testing._interview.workspace import check_work, start, write_new
from noughts.testing._model.result import Result
from noughts.testing._render.text import failure_lines, measurement_lines

_USUAL_FOLDER = "noughts-interview"
_HINT = "hint      "


def interview(args: argparse.Namespace) -> int:
    """Do what `args` asks, and return the exit status."""
    usual = Path() if holds_interview(Path()) else Path(_USUAL_FOLDER)
    folder = Path(args.folder) if args.folder else usual
    command = _Command(folder, args, "" if folder == usual else f" {_quoted(folder)}")
    try:
        return int(getattr(command, args.action or "check")())
    except ValueError as why:
        return refuse("interview", why)
    except OSError as why:
        if not why.filename:  # A closed pipe is not about the folder.
            raise
        is_file = isinstance(why, FileExistsError | NotADirectoryError)
        cause = "a file is in the way of a folder" if is_file else why.strerror
        return refuse("interview", f"cannot write {why.filename}: {cause}")


def _quoted(path: Path) -> str:
    text = os.path.join(".", path) if str(path).startswith("-") else str(path)
    return subprocess.list2cmdline([text]) if os.name == "nt" else shlex.quote(text)


class _Command:
    def __init__(self, folder: Path, args: argparse.Namespace, argument: str) -> None:
        self._folder, self._time_limit = folder, args.time_limit
        self._language: str | None = args.language and args.language.title()
        self._again = f"noughts interview{argument}"
        self._terminal = Terminal()

    def check(self) -> int:
        if not holds_interview(self._folder):
            progress, written = start(self._folder, self._language)
            wrote = f"Wrote {' and '.join(written)} in" if written else "Found your Referee in"
            self._say([f"{wrote} {self._folder.resolve()}.", ""])
            self._ask(progress)
            return 0
        progress = self._load()
        stage, was_finished = progress.stage, progress.record.is_done
        result = self._checked(progress)
        if (report := result.worst) is not None and report.passed:
            passed = (
                "Every stage that you took passes" if was_finished else f"{heading(stage)} passes"
            )
            self._terminal.say(f"{passed}.", "bold green")
            time = measurement_lines("time", f"{report.time} per move", report._evidence.time)
            self._say([*time[:1], *self._notes(result), ""])
            self._ask(progress)
            return 0
        if not was_finished:
            self._terminal.say(heading(stage), "bold")
            self._say(["", *contract_lines(stage, progress.language), ""])
        return self._show_failure(result, progress)

    def hint(self) -> int:
        progress = self._open_stage()
        hints, record = QUESTIONS[progress.stage].hints, progress.record
        was_last = record.hints >= len(hints)
        record.hints = min(record.hints + 1, len(hints))
        save(progress, self._folder)
        self._terminal.say(heading(progress.stage), "bold")
        for number, text in enumerate(hints[: record.hints], 1):
            self._say(["", *wrapped(text, f"Hint {number} of {len(hints)}: ", "")])
        if was_last:
            self._say(["", "There are no more hints for this stage."])
        return 0

    def skip(self) -> int:
        progress = self._open_stage()
        if not (stage := progress.stage).may_be_skipped:
            raise InterviewError(f"{stage.title} cannot be skipped, as later stages build on it")
        progress.record.is_skipped = True
        progress.advance()
        save(progress, self._folder)
        self._say([f"Skipped {stage.title}. No later stage will ask for it.", ""])
        self._ask(progress)
        return 0

    def review(self) -> int:
        progress = self._load()
        if not progress.sources:
            raise InterviewError("there is nothing to review until the first stage has passed")
        found = debrief(progress)
        page = self._folder / STATE_FOLDER / "debrief.html"
        page.write_text(found.page(), encoding="utf-8")
        for title, lines in found.sections():
            self._terminal.say(title, "bold")
            self._say(["", *lines, ""])
        self._say(["The same as a page, with a class diagram:", str(page.resolve())])
        return 0

    def answer(self) -> int:
        started = holds_interview(self._folder) and not self._language
        language = self._load().language if started else self._language or "Python"
        # Beside the interview's folder, or it would be checked as the candidate's own work.
        folder = Path(f"{self._folder.resolve()}-answer-{language.lower()}")
        folder.mkdir(parents=True, exist_ok=True)
        files = model_sources(language)
        kept = sorted(files.keys() - write_new(folder, files))
        self._say([f"The model design, in {language} and for every stage, is in {folder}"])
        if kept:
            self._say(wrapped(f"Left as found: {', '.join(kept)}. Delete one to get a new copy."))
        return 0

    def _load(self) -> Progress:
        progress = load(self._folder)
        if self._language not in (None, progress.language):
            raise InterviewError(
                f"the interview in {self._folder} is in {progress.language}: "
                f"name another folder for one in {self._language}"
            )
        return progress

    def _open_stage(self) -> Progress:
        if (progress := self._load()).record.is_done:
            raise InterviewError(
                f"the interview is over: `{self._again} --review` gives the debrief"
            )
        return progress

    def _checked(self, progress: Progress) -> Result:
        console = open_console(stderr=True)
        status = Status("building", console=console)

        def show(message: object) -> None:
            if isinstance(message, Working):
                status.update(Text(f"checking: {printable(message.activity)}"))

        with status if console.is_interactive else contextlib.nullcontext():
            return check_work(self._folder, progress, self._time_limit, show)

    def _show_failure(self, result: Result, progress: Progress) -> int:
        report = result.worst
        if report is None or report.failure is None:
            self._say([*self._notes(result)])
            return refuse("interview", result.error, BAD_USAGE if result.is_uncheckable else 1)
        headline, *rest = failure_lines(report.failure)
        at = next((at for at, line in enumerate(rest) if line.startswith(_HINT)), None)
        if at is not None:
            rest[at : at + 1] = wrapped(rest[at].removeprefix(_HINT), _HINT)
        is_unchecked = report.verdict == "unchecked"
        self._terminal.say(headline, "bold yellow" if is_unchecked else "bold red")
        self._say([*rest, "", *self._notes(result)])
        if len(result.solutions) > 1:
            places = " and ".join(each.where for each in result.solutions)
            assert result.counted
            said = f"There is a Referee at {places}. This one is at {result.counted.where}"
            self._say(wrapped(f"{said}. Each is checked, so keep only one."))
        blamed = next((kind for kind, how in report.checks.items() if how == "failed"), None)
        if blamed not in (None, progress.stage.kind) and report.failure.arguments:
            self._say(["That is an earlier stage, which has to go on passing."])
        if not (is_unchecked or progress.record.is_done):
            self._say([f"Run `{self._again}` to try again, or add --hint for a hint."])
        return BAD_USAGE if is_unchecked else 1

    def _notes(self, result: Result) -> list[str]:
        report = result.worst
        notes = [*result.notes, *(report.notes if report is not None else ())]
        if report is not None and report.failure and (crash := report.failure.crash):
            notes = [note for note in notes if crash.message not in note]  # It has been said.
        return [line for note in notes for line in wrapped(note, "note      ")]

    def _ask(self, progress: Progress) -> None:
        if progress.record.is_done:
            self._say([f"That was the last stage. `{self._again} --review` gives the debrief."])
            return
        self._terminal.say(heading(progress.stage), "bold")
        self._say(["", *statement_lines(progress.stage, progress.language), ""])
        skip = ", and --skip leaves this stage out" if progress.stage.may_be_skipped else ""
        self._say([f"When you are ready, run `{self._again}`.", f"--hint gives a hint{skip}."])

    def _say(self, lines: Iterable[str]) -> None:
        for line in lines:
            self._terminal.say(line)
