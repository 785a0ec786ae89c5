"""`--problem minimax`: the eight functions of CS50 AI's `tictactoe.py`."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from noughts._pictures.subjects import game_scene
from noughts._text import shown
from noughts.testing._languages.python import loading_notes
from noughts.testing._languages.python.loader import load_prepared
from noughts.testing._model.crash import Crash, shorten
from noughts.testing._model.failure import Detail, Failure, crash_details, out_of_time
from noughts.testing._model.report import Check, Evidence, Report
from noughts.testing._model.session import Candidate, Found, Session
from noughts.testing._problems.minimax.grading import SECONDS, Homework, Mistake
from noughts.testing._problems.minimax.positions import Cell, Position
from noughts.testing._problems.minimax.questions import AN_EXCEPTION, FUNCTIONS, questions
from noughts.testing._problems.problem import Problem
from noughts.testing._submission import Submission

_FEWEST_FUNCTIONS = 5
_RESULTS = {1: "a win for X", 0: "a draw", -1: "a win for O"}


class Minimax(Problem):
    name = "minimax"
    shape = f"the functions {', '.join(FUNCTIONS)}"

    def kinds(self) -> list[str]:
        return list(FUNCTIONS)

    def find(self, submission: Submission, session: Session) -> Found:
        found = Found()
        for source in submission.sources:
            defined = set(re.findall(r"\bdef +(\w+) *\((?!\s*self\b)", source.text))
            if len(defined & set(FUNCTIONS)) >= _FEWEST_FUNCTIONS:
                loaded = load_prepared(source, submission, session)
                broken = {each.name: each.outcome for each in loaded.functions}
                functions = broken | loaded.namespace | {"__name__": Path(source.file).name}
                found.candidates.append(Candidate(functions["__name__"], functions, source.file, 0))
                found.notes += loading_notes(loaded)
        return found

    def grade(self, solution: object, session: Session) -> Report:
        def member(name: str) -> Any:
            return (
                solution.get(name)
                if isinstance(solution, Mapping)
                else getattr(solution, name, None)
            )

        if not any(callable(member(name)) for name in FUNCTIONS):
            raise TypeError(
                f"expected a module, or globals(), with {self.shape}; not {shown(solution)}"
            )
        functions = {name: member(name) or Crash(f"{name} is not defined") for name in FUNCTIONS}
        homework = Homework(functions, session.progress)
        homework.examine()
        checks = list(_checks(homework))
        is_unfinished = not any(check.failure for check in checks) and any(
            check.outcome != "passed" for check in checks
        )
        late = out_of_time(SECONDS, "no function was wrong") if is_unfinished else None
        facts = _search_facts(homework) if checks[-1].outcome == "passed" else ()
        evidence = Evidence(checks, late, True, [Detail(*fact) for fact in facts])
        return Report(str(member("__name__") or "tictactoe"), evidence)


def _checks(homework: Homework) -> Iterator[Check]:
    culprits = {name: homework.culprit(name) for name in homework.mistakes}
    for name in FUNCTIONS:
        right, culprit = homework.right[name], culprits.get(name)
        if culprit and not culprits[culprit]:
            yield Check(name, "not checked", f"it relies on {culprit}, which is wrong")
        elif name in homework.mistakes:
            yield Check(name, "failed", failure=_failure(homework.mistakes[name]))
        elif homework.is_cut_short and right < (total := sum(1 for _ in questions(name))):
            remark = f"right in {right:,} of {total:,} calls when the time ran out"
            yield Check(name, "passed" if 2 * right > total else "not checked", remark)
        else:
            yield Check(name, "passed", f"{right:,} call{'s' * (right > 1)}")


def _search_facts(homework: Homework) -> Iterator[tuple[str, str]]:
    if homework.largest_search:
        searched, position = homework.largest_search
        marks = len(position.game.history)
        where = "the empty board" if marks == 0 else f"a board with {9 - marks} cells left"
        yield "searched", f"{searched:,} positions at most for one move, on {where}"
        if searched > 10 * position.tree_size:
            return  # It filled a table for later calls, which says nothing of pruning.
        if searched >= 0.9 * position.tree_size > 1000:
            yield (
                "pruning",
                "none: alpha-beta pruning finds as good a move in under a tenth of that",
            )
        else:
            yield "pruning", f"yes, or a memory: the whole tree there has {position.tree_size:,}"


def _failure(mistake: Mistake) -> Failure:
    question, crash = mistake.question, mistake.crash
    position, arguments = question.position, question.arguments()
    expected = repr(question.expected) if question.expected != AN_EXCEPTION else AN_EXCEPTION
    if question.function == "minimax" and question.expected:
        expected = " or ".join(map(str, question.expected))
    details = [
        Detail("call", f"{question.function}({', '.join(map(repr, arguments))})"),
        Detail("expected", expected),
        *(crash_details(crash) if crash else [Detail("got", shorten(_written(mistake.got)))]),
    ]
    hint = crash.message if crash else mistake.hint or _hint(mistake)
    if hint and not crash:
        details.append(Detail("hint", hint))
    if question.function == "minimax" and (move := _legal_move(mistake)):
        details.append(Detail("yours", _line_of_play(position, move)))
        details.append(Detail("best", _line_of_play(position, position.best_play()[0][1])))
    what = "gives no answer" if crash else "is wrong"
    return Failure(
        arguments,
        [[move.row, move.col] for move in position.game.history],
        question.expected,
        mistake.got if _is_plain(mistake.got) else _written(mistake.got),
        f"{question.function} {what}" + (f": {hint}" if hint else ""),
        headline=f"{question.function} {what}" + (" on this board." if arguments else "."),
        picture=replace(game_scene(position.game), last=None, notes=()) if arguments else None,
        verdict=crash.verdict if crash else "wrong",
        crash=crash,
        details=tuple(details),
    )


def _hint(mistake: Mistake) -> str | None:
    question, position = mistake.question, mistake.question.position
    if mistake.changed_board is not None:
        return "it changes the board that it was given: copy each row, and not only the outer list"
    if question.expected == AN_EXCEPTION and question.action:
        if min(question.action) < 0:
            return "that cell is off the board, but Python reads index -1 as the last"
        return "that cell is off the board" if max(question.action) > 2 else "that cell is taken"
    if question.function == "winner" and position.winner and mistake.got is None:
        if any(not any(line) for line in (*position.rows, *zip(*position.rows, strict=True))):
            return "a line of three empty cells is all alike too: does it end the search?"
        return f"it misses the line {', '.join(map(str, position.game.winning_cells))}"
    if question.function == "minimax" and (move := _legal_move(mistake)):
        due, got = _RESULTS[position.value], _RESULTS[position.children[move].value]
        return f"best play gives {due}, but after {move} it gives {got}"
    return None


def _legal_move(mistake: Mistake) -> Cell | None:
    """Return the move that `minimax` chose, if it is legal but not among the best."""
    position = mistake.question.position
    worse = (move for move in position.children if move not in position.best_moves())
    return next((move for move in worse if mistake.got in (move, list(move))), None)


def _line_of_play(position: Position, move: Cell) -> str:
    after = position.children[move]
    moves = [(position.player, move), *after.best_play()]
    return f"{', '.join(f'{player} {cell}' for player, cell in moves)}: {_RESULTS[after.value]}"


def _is_plain(value: object) -> bool:
    if type(value) in (list, tuple):
        return all(map(_is_plain, value))  # type: ignore[call-overload]
    return value is None or type(value) in (bool, int, str)


def _written(value: object) -> str:
    return repr(value) if _is_plain(value) else shown(value)
