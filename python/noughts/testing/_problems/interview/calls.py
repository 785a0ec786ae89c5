"""The calls that are made on referees, as data and as the candidate's own code."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from enum import IntEnum
from functools import cache
from typing import NamedTuple

from noughts.testing._model.failure import Cell

Wins = Callable[[Sequence[Sequence[int]], Cell], bool]


class Member(IntEnum):
    """What a call asks of a referee. Interviewer.java knows these numbers."""

    NEW = 0
    MOVE = 1
    CELL = 2
    TURN = 3
    RESULT = 4
    UNDO = 5
    USE_RULE = 6
    SUGGEST = 7
    MOVE_AND_RESULT = 8
    """What is timed."""


QUERIES = (Member.CELL, Member.TURN, Member.RESULT)
MUST_NOT_LOSE = (1,)
"""The arguments of a `SUGGEST` in a classic game in which the bot has followed its own advice."""


class Call(NamedTuple):
    """One call, on the referee with this number."""

    referee: int
    member: Member
    arguments: tuple[int, ...] = ()
    """For `NEW` a `Setup`, and for `USE_RULE` an index of `RULES`."""


Script = Sequence[Call]


class Setup(NamedTuple):
    """The options of a new referee. One that is 0 is left out."""

    size: int = 0
    players: int = 0
    k: int = 0
    gravity: int = 0

    @property
    def options(self) -> dict[str, int]:
        return {name: value for name, value in zip(self._fields, self, strict=True) if value}

    @property
    def side(self) -> int:
        return self.size or 3

    @property
    def seats(self) -> int:
        return self.players or 2


class Rule(NamedTuple):
    """A rule to plug in. What a failure prints is the very text that was run."""

    words: str
    python: str
    java: str

    def code(self, language: str) -> str:
        if language == "Java":
            return f"(grid, move) -> {self.java}"
        return f"lambda grid, move: {self.python}"


# Each tells rows from columns, players from each other, or an empty cell from a taken one.
RULES = (
    Rule(
        "player 2 wins on reaching the top row",
        "move[0] == 0 and grid[0][move[1]] == 2",
        "move[0] == 0 && grid[0][move[1]] == 2",
    ),
    Rule(
        "whoever fills the last empty cell of a row wins",
        "0 not in grid[move[0]]",
        "java.util.Arrays.stream(grid[move[0]]).allMatch(each -> each != 0)",
    ),
    Rule(
        "three pieces anywhere in one column win",
        "sum(row[move[1]] == grid[move[0]][move[1]] for row in grid) >= 3",
        "java.util.Arrays.stream(grid)"
        ".filter(row -> row[move[1]] == grid[move[0]][move[1]]).count() >= 3",
    ),
    Rule(
        "the top left and the bottom right corner together win",
        "grid[0][0] == grid[-1][-1] != 0",
        "grid[0][0] != 0 && grid[0][0] == grid[grid.length - 1][grid.length - 1]",
    ),
    Rule("the cell (1, 1) wins", "move[0] == move[1] == 1", "move[0] == 1 && move[1] == 1"),
    Rule("nothing wins", "False", "false"),
)


@cache
def rule_function(index: int) -> Wins:
    """Return one of `RULES`, as a Python referee is given it."""
    wins: Wins = eval(compile(RULES[index].code("Python"), __file__, "eval"))
    return wins


def renumbered(scripts: Iterable[Script]) -> list[Call]:
    """Join scripts end to end, giving each of their referees a number of its own."""
    numbers: dict[tuple[int, int], int] = {}
    return [
        call._replace(referee=numbers.setdefault((at, call.referee), len(numbers)))
        for at, script in enumerate(scripts)
        for call in script
    ]


def call_text(call: Call, language: str) -> str:
    """Write a call without the name of its referee."""
    if call.member is Member.NEW:
        options = Setup(*call.arguments).options
        if language != "Java":
            return f"Referee({json.dumps(options)})"
        pairs = ", ".join(f'"{name}", {value}' for name, value in options.items())
        return f"new Referee(Map.of({pairs}))"
    if call.member is Member.USE_RULE:
        method = "useRule" if language == "Java" else "use_rule"
        return f"{method}({RULES[call.arguments[0]].code(language)})"
    arguments = () if call.member is Member.SUGGEST else call.arguments
    return f"{call.member.name.lower()}({', '.join(map(str, arguments))})"


def value_text(value: object, language: str) -> str:
    """Write an answer as the language prints it."""
    is_java_word = language == "Java" and (value is None or isinstance(value, bool | str))
    return json.dumps(value) if is_java_word and type(value) in _PLAIN else repr(value)


_PLAIN = (type(None), bool, str)


def code_lines(
    script: Script, expected: Sequence[object], language: str, shown: Sequence[Member] = ()
) -> Iterator[str]:
    """Write a script to be pasted. It prints the last answer, the queries', and those `shown`."""
    numbers = list(dict.fromkeys(call.referee for call in script))
    is_java = language == "Java"
    mark = "//" if is_java else "#"
    for at, (call, due) in enumerate(zip(script, expected, strict=True), 1):
        name = "referee" if len(numbers) == 1 else f"referee{numbers.index(call.referee) + 1}"
        text, remark = f"{name}.{call_text(call, language)}", ""
        if call.member is Member.NEW:
            text = f"{'Referee ' if is_java else ''}{name} = {call_text(call, language)}"
        elif call.member is Member.USE_RULE:
            yield f"{mark} Under this rule, {RULES[call.arguments[0]].words}."
        elif call.member in (*QUERIES, *shown) or at == len(script):
            if is_java and call.member is Member.SUGGEST:
                text = f"java.util.Arrays.toString({text})"
            text = f"System.out.println({text})" if is_java else f"print({text})"
            remark = f"expected {value_text(due, language)}"
            remark = remark.replace("(", "[").replace(")", "]") if is_java else remark
        elif due is False:
            remark = "refused"
        comment = f"  {mark} {remark}" if remark else ""
        yield f"{text};{comment}" if is_java else text + comment
