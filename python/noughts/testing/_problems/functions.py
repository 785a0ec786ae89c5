"""Python that answers a problem with functions, rather than with a class."""

import contextlib
import gc
import importlib.util
import inspect
import re
import time
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from noughts._players import Player
from noughts.testing._languages.python import loading_notes
from noughts.testing._languages.python.loader import forget_imports, load_prepared
from noughts.testing._model import limits
from noughts.testing._model.crash import Crash
from noughts.testing._model.failure import NO_MARK, Failure
from noughts.testing._model.report import Check
from noughts.testing._model.session import Candidate, Found, Session
from noughts.testing._running.guard import guarded
from noughts.testing._submission import Submission
from noughts.testing._submission.reading import Source


class Script:
    """A loaded file. Each of its `members` is a global, or the `Crash` of a broken `def`."""

    def __init__(self, source: Source, submission: Submission, session: Session) -> None:
        self.name, self.source, self._submission = Path(source.file).name, source, submission
        self.members: dict[str, Any] = {}
        self._load(session)

    def reload(self) -> bool:
        """Start afresh, and so too the files of its own that it imports."""
        forget_imports(self._submission)
        # Two of its tables might not fit in the memory allowed.
        self.members.clear()
        self._session.loaded.clear()
        gc.collect()
        self._load(Session(fatal_lines=self._session.fatal_lines))
        return True

    def _load(self, session: Session) -> None:
        self._session, began = session, time.monotonic()
        loaded = load_prepared(self.source, self._submission, session)
        self.seconds, self.notes = time.monotonic() - began, loading_notes(loaded)
        self.members |= {each.name: each.outcome for each in loaded.functions} | loaded.namespace


class Module:
    """As `Script`, for a module or a notebook's `globals()` in the user's own process."""

    def __init__(self, given: Any, names: Sequence[str]) -> None:
        scope = given if isinstance(given, Mapping) else dict(inspect.getmembers(given))
        self.members = {name: scope.get(name) for name in names}
        self.name, self.seconds = str(scope.get("__name__") or "tictactoe"), 0.0
        spec: Any = scope.get("__spec__") if inspect.ismodule(given) else None
        # A module that checks itself as it runs would be imported without end.
        is_running = self.name == "__main__" or getattr(spec, "_initializing", False)
        self._spec: Any = None if is_running else spec
        self.reload()  # The user may have filled its cache already.

    def reload(self) -> bool:
        """Import a second copy, unless there is no file that still holds the same functions."""
        spec, self._spec, began = self._spec, None, time.monotonic()
        with contextlib.suppress(Exception):
            fresh = importlib.util.module_from_spec(spec)
            guarded(lambda _: spec.loader.exec_module(fresh), call_seconds=limits.LOADING_SECONDS)
            members = {name: getattr(fresh, name) for name in self.members}
            if all(_code_of(members[name]) == _code_of(old) for name, old in self.members.items()):
                self.members |= members
                self._spec, self.seconds = spec, time.monotonic() - began
        return self._spec is not None


def find_scripts(
    names: Sequence[str], fewest: int, submission: Submission, session: Session
) -> Found:
    """Find the files that hold at least `fewest` of these functions, once they are loaded."""
    found, name = Found(), f"({'|'.join(names)})"
    sources = [each for each in submission.sources if each.language in (None, "Python")]
    # A game's runner may never return, and a test imports what it tests. So the text decides
    # which files are loaded first; and when the problem is only a guess, whether any is.
    mentioned = set(re.findall(rf"\b{name}\b", "\n".join(each.text for each in sources)))
    if len(mentioned) < fewest and session.loaded:
        return found
    defines = rf"\bdef +{name}\b(?! *\(\s*self\b)" + (rf"|^{name} *[=:]" if fewest == 1 else "")
    for clue in (defines, rf"(?<!\.)\b{name}\b|import \*"):
        likely = [each for each in sources if re.search(clue, each.text, re.MULTILINE)]
        scripts = [Script(each, submission, session) for each in likely]
        held = {each: [*filter(_is_answer, map(each.members.get, names))] for each in scripts}
        for script, own in held.items():
            larger = (
                _code_of(each) for rest in held.values() if len(rest) > len(own) for each in rest
            )
            is_helper = any(code and code.co_filename == script.source.file for code in larger)
            if len(own) >= fewest and not is_helper:
                found.candidates.append(Candidate(script.name, script, script.source.file, 0))
            found.notes += [note for note in script.notes if note not in found.notes]
        if found.candidates:
            break
    return found


def failed_check(kind: str, failure: Failure) -> Check:
    """A failure that says nothing against the code leaves its kind not checked."""
    if failure.verdict in NO_MARK:
        return Check(kind, "not checked", failure.hint or "", failure)
    return Check(kind, "failed", failure=failure)


def _is_answer(member: object) -> bool:
    return callable(member) or isinstance(member, Crash | Player)


def _code_of(function: Any) -> Any:
    return getattr(inspect.unwrap(function), "__code__", None)
