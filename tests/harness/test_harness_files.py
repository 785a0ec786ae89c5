"""Files as people save them."""

import html
import json
import sys
import textwrap
from pathlib import Path

import pytest
from solution_sources import COUNTERS, NO_ANTI_DIAGONAL, edited, starting_with

from noughts.testing._model.crash import Crash
from noughts.testing._model.errors import UnreadableError
from noughts.testing._model.session import Session
from noughts.testing._problems import PROBLEMS
from noughts.testing._submission import Submission
from noughts.testing._submission.reading import Source, read_source

PROSE = """\
348. Design Tic-Tac-Toe
Two players take turns (you needn't check that
Example:
Input
["TicTacToe", "move"]
Output: [null, 0]
toe.move(0, 0, 1); -> gives 0
|X| | |
    it's player 2's turn
for each move, say who has won:

"""
JAVA = "class TicTacToe {\n    int move(int row) {\n        abs = 0;\n    }\n}\n"
DOCUMENTED = edited(COUNTERS, "n):\n", 'n):\n        """\n        Start.\n        """\n')
BROKEN = edited(COUNTERS, "row == col:", "row = col:")


@pytest.fixture(autouse=True)
def own_import_path(monkeypatch):
    monkeypatch.setattr(sys, "path", sys.path.copy())


def found(source, problem="348"):
    path = Path("nowhere", "attempt.py").absolute()
    result = PROBLEMS[problem].find(Submission(path, (Source(str(path), source),)), Session())
    return result.candidates, "\n".join(result.notes)


def numbered(source, form):
    return "".join(form.format(*each) for each in enumerate(source.splitlines(True), 1))


# fmt: off
LOADABLE = {
    "prose above": (PROSE + COUNTERS, "not Python, in lines 1-10"),
    "prose below": (COUNTERS + PROSE, "not Python, in lines 21-30"),
    "indented prose below": (COUNTERS + "\n  Time: it is O(1) a move\n", "not Python, line 22"),
    "prose after the last return": (COUNTERS + "\n        Beats 90% of entries.\n", "line 22"),
    "prose that names code": (COUNTERS + "  We keep self.rows and\n  return the winner\n", "21-22"),
    "attached fences": (f"```python {COUNTERS.rstrip()}```\n", ""),
    "html": (f"<pre><code>{html.escape(starting_with('assert row < 9'))}</code></pre>", ""),
    "a whole web page": (f"<html><p>Mine:</p><pre>{COUNTERS.rstrip()}</pre></html>", ""),
    "python 2 exceptions": (
        starting_with("try: raise KeyError, 'k'\nexcept KeyError, error: print error"), "Python 2"),
    "damaged header": ("- coding: uft-8 -*-\n@lc app=leetcode id=348\n" + COUNTERS, "lines 1-2"),
    "header never opened": ('Author: me, today\n"""\n' + DOCUMENTED, "lines 1-2"),
    "header never closed": ("'''\nAuthor: me, today\n" + COUNTERS, "lines 1-2"),
    "quoted prose and bare prose": (f'"""\n{PROSE}"""\n{COUNTERS}It works!\n', "line 34"),
    "markdown": (f"# 348\nIt's easy.\n```java\n{JAVA}```\n```python\n{COUNTERS}```\n", "Python"),
    "markdown list": ("1. Code:\n" + textwrap.indent(f"```\n{COUNTERS}```\n", "   "), "Python"),
    "markdown quote": (textwrap.indent(COUNTERS, "> ", lambda line: True), ""),
    "beside java": (JAVA + COUNTERS, "lines 1-5"),
    "all indented": (textwrap.indent(COUNTERS, "    "), ""),
    "web spaces": ("\u200b" + COUNTERS.replace("    ", "\xa0 \xa0 "), ""),
    "tabs and spaces": (edited(COUNTERS, "        self.diag = 0", "\tself.diag = 0"), "tab"),
    "curly quotes": (starting_with("mark = \u201cX\u201d"), "curly quotes"),
    "xrange": (edited(COUNTERS, "[0] * n", "[0 for _ in xrange(n)]"), "supplied xrange"),
    "no imports": (
        edited(COUNTERS, "rows = [0] * n", "rows = defaultdict(int)", "n):", "n) -> List[int]:",
               "cols = [0] * n", "cols = collections.Counter()"),
        "supplied List, collections, defaultdict"),
    "future import": (
        "Notes to self!\nfrom __future__ import annotations\n"
        + edited(COUNTERS, "player):", "player: Unknown):"), "line 1"),
    "missing module": ("from no_such_helpers import *\n" + COUNTERS, "ModuleNotFoundError"),
    "demo raises": (COUNTERS + "print(TicTacToe(3).move(9, 9, 1))\n", "line 21: IndexError"),
    "demo exits": ("import sys\nsys.exit(3)\n" + COUNTERS, "sys.exit"),
    "demo asks": (COUNTERS + "while True:\n    input()\n", "input()"),
    "demo loops": ("while True: pass\n" + COUNTERS, "endless loop"),
    "broken demo": (COUNTERS + "if __name__ == '__main__':\n    1 1\n", "block at line 21"),
    "python 2 demo": (COUNTERS + "if TicTacToe(2):\n    print 'made', 1\n", "as Python 2"),
    "python 2 prints": (starting_with('print row,\nif col: print"c%d" % col'), "as Python 2"),
    "python 2 prints and tabs": (
        edited(starting_with("print row"), "        self.diag = 0", "\tself.diag = 0"), "tab"),
    "python 2 helper": ("def log(x):\n    print x\n" + starting_with("log(row)"), "as Python 2"),
    "python 2 division": (starting_with("row = xrange(9)[(2 * row + 1) / 2]"), "as Python 2"),
    "python 2 dicts": (starting_with("assert {0: 0}.has_key(*{0: 0}.iterkeys())"), "as Python 2"),
    "python 2 lists": (starting_with("row = map(abs, zip(xrange(9))[row])[0]"), "as Python 2"),
    "python 2 with new division": (
        "from __future__ import division\n" + starting_with("print 1\nassert 1 / 2"), "Python 2"),
    "python 3 beside python 2": (
        "print 'old'\n" + edited(starting_with("assert 1 / 2"), "n):", "n: int):"), "Python 2"),
    "python 3 with its own xrange": ("xrange = range\n" + starting_with("assert xrange(1 / 2 > 0)"),
                                     ""),
    "main guard": (COUNTERS + "if __name__ == '__main__':\n    del TicTacToe.move\n", ""),
    "stray return": (COUNTERS + "return 0\n", "'return' outside function"),
    "decorated": ("Look here!\n@(lambda cls: cls)\n" + COUNTERS, "line 1"),
    "another name": (edited(COUNTERS, "TicTacToe", "Solution"), "expects the name TicTacToe"),
    "nested": ("class Solution:\n" + textwrap.indent(COUNTERS, "    "), ""),
    "imported": ("from noughts import TicTacToe\n", ""),
    "built on a base": (
        edited(COUNTERS, "TicTacToe", "Base") + "class TicTacToe(Base): pass\n", "built on"),
    "column first": (edited(COUNTERS, "row, col, player", "col, row, player"), "column first"),
    "indented dashes below": (COUNTERS + "        --------------------\n", ""),
    "a ruler, then prose": (COUNTERS + "\n    =====\n    It beats most entries\n", "line 23"),
    **{f"numbered as {form!r}": (numbered(COUNTERS, form), "")
       for form in ("{} {}", "{}{}", "{:>3}  {}", "{:<4}{}", "{}. {}", "{:>6}\t{}", "{:02}: {}")},
    "numbered, after prose": (PROSE + numbered(COUNTERS, "{} {}"), "lines 1-10"),
    "code between prose": ("Dear me!\nimport math\nHere it is:\n" + COUNTERS, "in lines 1, 3"),
    "quotes inside out": (f"'''\nBy me, today\n{COUNTERS}'''\nIt is fast\n'''\n", "Python"),
}
# fmt: on


@pytest.mark.usefixtures("impatient")
@pytest.mark.parametrize("name", LOADABLE)
def test_the_class_is_found_and_the_rest_explained(name, capsys):
    source, note = LOADABLE[name]
    (solution,), notes = found(source)
    game = solution.solution.solution(2)
    assert [game.move(0, 1, 1), game.move(1, 1, 2), game.move(1, 0, 1)] == [0, 0, 1]
    assert note in notes if note else not notes
    assert solution.name in source.split("\n")[solution.line - 1]
    assert capsys.readouterr() == ("", "")


@pytest.mark.parametrize(
    ("source", "message", "line"),
    [
        (BROKEN, "SyntaxError", 13),
        (PROSE + BROKEN + PROSE, "SyntaxError", 24),
        (edited(COUNTERS, "Toe:", "Toe"), "expected ':'", 1),
        (edited(COUNTERS, "return 0", "return 0 0"), "SyntaxError", 20),
        (edited(COUNTERS, "self.anti]", "self.anti"), "never closed", 17),
        (starting_with("print row\nrow = = 1"), "SyntaxError", 11),
        (COUNTERS + "            or 1\n", "IndentationError", 21),
        (edited(COUNTERS, "        return 0", "\n        retrun 0"), "SyntaxError", 21),
        (edited(COUNTERS, "def move", "deff move"), "SyntaxError", 9),
        (edited(COUNTERS, "Toe:", "Toe(Base):"), "NameError", 1),
    ],
)
def test_a_class_that_does_not_load_is_a_solution_with_an_error(source, message, line):
    (solution,), notes = found(source)
    assert message in solution.solution.message
    assert solution.solution.line == line
    assert solution.solution.places[-1].source == source.split("\n")[line - 1].strip()
    assert "cannot run" not in notes


@pytest.mark.parametrize(
    ("source", "note"),
    [
        (edited(COUNTERS, "__init__", "_init_"), "is __init__ misspelled?"),
        ("class Node:\n    def __init__(self, move):\n        self.move = move\n", "no methods"),
        (edited(COUNTERS, "row, col, player", "player, row, col"), "move(player, row, col), but"),
        (edited(COUNTERS, "def move", "def play"), "found TicTacToe(n).play(row, col, player)"),
        (edited(COUNTERS, "(self, n)", "(self)"), "found TicTacToe().move"),
        (edited(COUNTERS, "(self, n)", "(self, n, k)"), "it would fit problem k-in-a-row"),
        ("def move(row, col, player):\n    return 0\n", "found a function move"),
    ],
)
def test_what_cannot_run_is_explained(source, note):
    solutions, notes = found(source)
    assert solutions == []
    assert note in notes


def test_a_broken_class_beside_a_good_one_is_listed():
    (broken, good), _ = found(BROKEN + COUNTERS)
    assert isinstance(broken.solution, Crash)
    assert (broken.solution.line, good.line) == (13, 21)


def test_a_class_in_a_string_is_not_a_solution():
    (solution,), _ = found(f"'''\n{NO_ANTI_DIAGONAL}'''\n{COUNTERS}")
    assert solution.line == 23


def test_each_class_of_one_name_keeps_its_own_helpers():
    attempt = "def answer():\n    return {}\n" + starting_with("return answer() + TicTacToe.tens")
    source = "".join(f"{attempt.format(i)}    tens = {i * 10}\n" for i in (1, 2, 3))
    grade = PROBLEMS["348"].grade
    results = [
        (each.line, grade(each.solution, Session()).failure.got) for each in found(source)[0]
    ]
    assert results == [(3, 11), (27, 22), (51, 33)]


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
)
def test_any_encoding_and_newline_reads_the_same(encoding, newline, save):
    text = "# Vérifie si la dernière pièce posée complète une rangée\n" + COUNTERS
    assert read_source(save(text.replace("\n", newline).encode(encoding))).text == text


@pytest.mark.parametrize(
    ("comment", "encoding"), [("café", "latin-1"), ("勝敗の判定に使う表", "shift_jis")]
)
def test_a_legacy_encoding_changes_no_line_of_code(comment, encoding, save):
    source = read_source(save(f"# {comment}\r\n{COUNTERS}".encode(encoding)))
    first, _, code = source.text.partition("\n")
    assert (code, len(first)) == (COUNTERS, 2 + len(comment))
    assert source.guessed_encoding


def test_a_declared_encoding_is_used(save):
    text = "# coding: gbk\n# 井字棋\n" + COUNTERS
    assert read_source(save(text.encode("gbk"))).text == text


def test_a_notebook_gives_its_code_cells(save):
    cells = [
        {"cell_type": "markdown", "source": ["# Notes"]},
        {"cell_type": "code", "source": COUNTERS.splitlines(keepends=True)},
    ]
    assert read_source(save(json.dumps({"cells": cells}))).text == COUNTERS


@pytest.mark.parametrize(
    ("content", "message"),
    [(bytes(range(256)), "not a text file"), (b"#" * (2**22 + 1), "over 4 MB")],
    ids=["binary", "huge"],
)
def test_other_files_are_refused(content, message, save):
    with pytest.raises(UnreadableError, match=message):
        read_source(save(content))
