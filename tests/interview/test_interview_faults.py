"""A planted fault is blamed on its stage, with a hint and with calls that really show it."""

# ruff: noqa: E501
import json
import re
import subprocess
import sys

import pytest
from designs import COUNTERS, MAVEN

from noughts.testing import check
from noughts.testing._model import limits

pytestmark = pytest.mark.slow

SKIPPABLE = ["players", "undo", "k-in-a-row", "rule", "bot", "gravity"]
REFUSED = "return False  # refused"
SIGNED = """self.counts[line] += step if self.grid[row][col] == 1 else -step"""

# The stage, the other stages that it takes to show, the edits, a part of the hint, and how many
# moves and undos the shortest list has.
FAULTS = {
    "no anti-diagonal": ("classic", [], [', ("up", row + col)', ""], "an anti-diagonal", 5),
    "no draw": ("classic", [], ["(-1 if", "(0 if"], "a draw is -1", 9),
    "draw first": (
        "classic",
        [],
        [
            "self.winner or (-1 if self.placed == self.size**2 else 0)",
            "-(self.placed == 9) or self.winner",
        ],
        "a win on the last cell",
        9,
    ),
    "None for empty": (
        "classic",
        [],
        ["return self.grid[row][col]\n", "return self.grid[row][col] or None\n"],
        "an int",
        0,
    ),
    "static board": (
        "classic",
        [],
        [
            "self.grid = [[0] * self.size for _ in range(self.size)]",
            "",
            "class Referee:",
            "class Referee:\n    grid = [[0] * 3 for _ in range(3)]",
        ],
        "two referees share",
        1,
    ),
    "singleton": (
        "classic",
        [],
        [
            "class Referee:",
            "class Referee:\n    only = None\n    def __new__(cls, options):\n        cls.only = cls.only or object.__new__(cls)\n        return cls.only",
        ],
        "singleton",
        1,
    ),
    "costs the turn": (
        "refusals",
        [],
        [REFUSED, "self.player = 3 - self.player; return False"],
        "costs the turn",
        1,
    ),
    "counts as a move": (
        "refusals",
        [],
        [REFUSED, "self.placed += 1; return False"],
        "a full board",
        9,
    ),
    "negative index": (
        "refusals",
        [],
        ["not (0 <= row < self.size and 0 <= col", "not (-3 <= row < self.size and 0 <= col"],
        "negative index",
        1,
    ),
    "plays on": ("refusals", [], ["if self.result():", "if False:"], "the game is over", 6),
    "raises": ("refusals", [], [REFUSED, "raise ValueError('no')"], "an exception has to stop", 1),
    "still three": ("any-size", [], ["line] == self.size", "line] == 3"], "misses a win", 3),
    "one size": (
        "any-size",
        [],
        ["line] == self.size", "line] == self.size != 61"],
        "as the options grow",
        121,
    ),
    "plus and minus": (
        "players",
        [],
        [
            "self.counts[self.grid[row][col], line] += step",
            SIGNED,
            "self.counts[self.player, line]",
            "abs(self.counts[line])",
        ],
        "+1 and -1",
        5,
    ),
    **{
        f"keys of digits, {key}": (
            "players",
            [],
            [
                "self.counts[self.grid[row][col], line]",
                f"self.counts[line[0], '{key}'.format(self.grid[row][col], line[1])]",
                "self.counts[self.player, line]",
                f"self.counts[line[0], '{key}'.format(self.player, line[1])]",
            ],
            "a key with two digits",
            132,
        )
        for key in ("{0}{1}", "{1}{0}")
    },
    "one count for two players": (
        "players",
        [],
        [
            "self.counts[self.grid[row][col], line]",
            "self.counts[self.grid[row][col] % 10, line]",
            "self.counts[self.player, line]",
            "self.counts[self.player % 10, line]",
        ],
        "a count of their own",
        64,
    ),
    "the last player wins a piece early": (
        "players",
        [],
        [
            "line] == self.size for",
            "line] == self.size - (self.player == 16 and self.size > 8) for",
        ],
        "as the options grow",
        272,
    ),
    "undo keeps counters": (
        "undo",
        [],
        ["self.count(row, col, -1)", ""],
        "forgets the counters",
        5,
    ),
    "undo keeps the winner": (
        "undo",
        [],
        ["        self.winner = 0\n", ""],
        "forgets the winner",
        6,
    ),
    "undo keeps the turn": (
        "undo",
        [],
        ["self.player = self.grid[row][col]", ""],
        "forgets the turn",
        2,
    ),
    "undo goes forward": (
        "undo",
        ["players"],
        ["self.player = self.grid[row][col]", "self.player = self.player % self.seats + 1"],
        "forgets the turn",
        2,
    ),
    "static history": (
        "undo",
        [],
        ["self.history = []", "", "class Referee:", "class Referee:\n    history = []"],
        "two referees share",
        2,
    ),
    "no undo": (
        "undo",
        [],
        ["def undo", "def back"],
        "no attribute 'undo'; Referee must have this method",
        1,
    ),
    "short history": (
        "undo",
        [],
        ["self.history = []", "self.history = __import__('collections').deque(maxlen=300)"],
        "as far as the first",
        620,
    ),
    "result is used up": (
        "classic",
        [],
        [
            "        return self.winner or (",
            "        winner, self.winner = self.winner, 0\n        return winner or (",
            "if self.result():",
            "if self.winner or self.placed == self.size**2:",
        ],
        "must change nothing",
        5,
    ),
    "rule asked late": (
        "rule",
        [],
        ["if self.rule:", "if self.rule and self.placed > 1:"],
        "after every move",
        1,
    ),
    "exactly k": ("k-in-a-row", [], ["length >= self.k", "length == self.k"], "more than k", 5),
    "one way": ("k-in-a-row", [], [" + self.run(row, col, -a, -b) - 1", ""], "misses a win", 3),
    "lines too": (
        "rule",
        [],
        [
            "if self.rule:\n            return self.rule(self.grid, (row, col))",
            "if self.rule and self.rule(self.grid, (row, col)):\n            return True",
        ],
        "replaces the lines",
        5,
    ),
    "move swapped": (
        "rule",
        [],
        ["self.grid, (row, col))", "self.grid, (col, row))"],
        "its row and its column",
        2,
    ),
    "static rule": (
        "rule",
        [],
        [
            "self.rule = None",
            "",
            "self.rule = wins",
            "Referee.rule = staticmethod(wins)",
            "class Referee:",
            "class Referee:\n    rule = None",
        ],
        "two referees share",
        4,
    ),
    "first free cell": (
        "bot",
        [],
        ["max(self.legal(), key=lambda cell: self.worth(cell, known))", "self.legal()[0]"],
        "can force a win",
        1,
    ),
    "rare blunder": (
        "bot",
        [],
        [
            "        known = {}\n",
            "        known = {}\n        import random\n        if random.random() < 0.01: return self.legal()[0]\n",
        ],
        "its answer varies",
        7,
    ),
    "bot plays": (
        "bot",
        [],
        [
            "        return max(self.legal(), key=lambda cell: self.worth(cell, known))",
            "        best = max(self.legal(), key=lambda cell: self.worth(cell, known))\n        self.move(*best)\n        return best",
        ],
        "suggest changed the game",
        1,
    ),
    "stale suggestion": (
        "bot",
        ["undo"],
        [
            "        return max(self.legal(), key=lambda cell: self.worth(cell, known))",
            "        if vars(self).get('asked') != self.placed:\n            self.best = max(self.legal(), key=lambda cell: self.worth(cell, known))\n        self.asked = self.placed\n        return self.best",
        ],
        "suggest must give a legal move",
        11,
    ),
    "one cache for all rules": (
        "bot",
        ["k-in-a-row"],
        ["        known = {}\n", "        known = KNOWN\n", "WAYS =", "KNOWN = {}\nWAYS ="],
        "two referees share",
        8,
    ),
    "falls upwards": (
        "gravity",
        [],
        ["row == self.size - 1 or self.grid[row + 1]", "row == 0 or self.grid[row - 1]"],
        "the bottom is the last row",
        1,
    ),
    "bot ignores gravity": (
        "gravity",
        ["k-in-a-row", "bot"],
        [
            "    def suggest(self):\n",
            "    def suggest(self):\n        if self.gravity:\n            return next((r, c) for r in range(self.size) for c in range(self.size) if not self.grid[r][c])\n",
        ],
        "a legal move",
        2,
    ),
}


def edited(text, edits):
    for old, new in zip(edits[::2], edits[1::2], strict=True):
        assert text.count(old) == 1, old
        text = text.replace(old, new)
    return text


def check_up_to(stage, needed, solution):
    skip = [each for each in SKIPPABLE if each != stage and each not in needed]
    return check(solution, problem="interview", stage=stage, skip=skip)


def first_failed(report):
    return next(kind for kind, how in report.checks.items() if how == "failed").replace("_", "-")


@pytest.mark.parametrize("name", FAULTS)
def test_a_fault_is_blamed_on_its_stage(name, project):
    stage, needed, edits, hint, shortest = FAULTS[name]
    folder = project(edited(COUNTERS, edits))
    report = check_up_to(stage, needed, folder)
    failure = report.failure
    assert first_failed(report) == stage, str(report)
    assert failure.headline.startswith(f"Stage {stage}:")
    assert hint in failure.hint, str(report)
    assert len(re.findall(r"\.(move|undo)\(", "".join(failure.arguments))) <= shortest, str(report)
    if "varies" not in hint:
        code = "\n".join(["from referee import Referee", *failure.arguments])
        ran = subprocess.run(
            [sys.executable, "-c", code], cwd=folder, capture_output=True, text=True
        )
        if report.verdict == "wrong":
            assert ran.stdout.splitlines()[-1] == str(failure.got)
        else:
            assert ran.stderr.splitlines()[-1] in failure.hint


WINS_OR_BLOCKS = """
    def would_win(self, row, col, player):
        mover, self.player, self.grid[row][col] = self.player, player, player
        self.count(row, col, 1)
        wins = self.wins(row, col)
        self.count(row, col, -1)
        self.player, self.grid[row][col] = mover, 0
        return wins

    def suggest(self):
        if self.size == 3 and self.seats == 2 and not (self.k or self.rule):
            return self.search()
        legal = self.legal()
        empty = [(r, c) for r in range(self.size) for c in range(self.size) if not self.grid[r][c]]
        wins = [cell for cell in legal if self.would_win(*cell, self.player)]
        threats = [cell for cell in legal if self.would_win(*cell, self.player % self.seats + 1)]
        blocks = threats if len(threats) == 1 and threats[0] in legal else []
        return (wins + blocks + legal)[0]

    def search(self):
"""


@pytest.mark.parametrize(
    ("edits", "stage"),
    [
        ([], None),
        (["threats = [cell for cell in legal", "threats = [cell for cell in empty"], "gravity"),
        (["wins + blocks", "blocks + wins"], "bot"),
        (["len(threats) == 1", "len(threats) == 1 and not self.rule"], "bot"),
    ],
)
def test_a_bot_is_asked_where_its_choice_matters(edits, stage, project):
    text = edited(COUNTERS, ["    def suggest(self):\n", WINS_OR_BLOCKS, *edits])
    report = check(project(text), problem="interview", skip=["players", "undo"])
    assert (None if report.passed else first_failed(report)) == stage, str(report)


def test_one_fault_costs_one_stage(project):
    faulty = edited(COUNTERS, [*FAULTS["undo keeps the turn"][2], *FAULTS["falls upwards"][2]])
    report = check(project(faulty), problem="interview", skip="bot")
    assert [kind for kind, how in report.checks.items() if how != "passed"] == ["undo", "gravity"]
    assert (report.score, len(report.failures), report.time) == (6 / 8, 2, None)


def test_a_class_that_shares_its_board_is_told_so():
    namespace = {}
    exec(edited(COUNTERS, FAULTS["static board"][2]), namespace)
    report = check(namespace["Referee"], problem="interview", stage="classic")
    assert "two referees share" in report.failure.hint


def test_an_endless_loop_is_a_timeout_of_its_stage(monkeypatch):
    monkeypatch.setattr(limits, "CALL_CPU_SECONDS", 0.3)
    namespace = {}
    exec(edited(COUNTERS, ["        self.placed -= 1\n", "        while True: pass\n"]), namespace)
    report = check_up_to("undo", [], namespace["Referee"])
    assert (report.verdict, first_failed(report)) == ("timeout", "undo")
    assert report.failure.arguments[-1] == "print(referee.undo())  # expected True"


def test_running_out_of_time_accuses_nobody(project):
    report = check(project(COUNTERS), problem="interview", time_limit=0.01)
    assert (report.verdict, report.score) == ("unchecked", None)
    assert "failed" not in report.checks.values()


def test_a_scan_fails_only_a_maximum(project, noughts):
    scan = "if all(map(all, self.grid)) else"
    folder = project(edited(COUNTERS, ["if self.placed == self.size**2 else", scan]))
    checked = noughts("check", folder, "--problem", "interview", "--stage", "any_size", "--json")
    assert json.loads(checked.out)["solutions"][0]["verdict"] == "pass"
    report = check(folder, problem="interview", stage="any-size", max_time="O(1)")
    assert report.verdict == "over-limit"


def test_a_referee_that_inherits_its_methods_needs_no_problem_named(project, noughts):
    referee = "from game import Game\n\n\nclass Referee(Game):\n    pass\n"
    game = edited(COUNTERS, ["class Referee", "class Game"])
    done = noughts("check", project({"referee.py": referee, "game.py": game}))
    assert done.status == 0, done
    assert "grading it as problem interview" in done.words


def test_a_typo_in_an_imported_file_is_named(project):
    files = {"referee.py": "from board import Board\n" + COUNTERS.replace("Counter()", "Board()")}
    report = check(project(files | {"board.py": "class Board\n    pass\n"}), problem="interview")
    assert (report.verdict, report.score) == ("error", 0)
    assert re.search(r"SyntaxError: .*board\.py, line 1", report.failure.hint)


GAME = "src/main/java/org/example/model/Game.java"


@pytest.mark.parametrize(
    ("stage", "file", "edits", "hint"),
    [
        ("undo", GAME, ["winner = was[3];", ""], "forgets the winner"),
        ("undo", GAME, ["public final Deque", "public static final Deque"], "a static field"),
        ("refusals", GAME, [" || col < 0", ""], "line 23 of Game.java: ArrayIndexOutOfBounds"),
        ("rule", GAME, ["new int[] {row, col}))", "new int[] {col, row}))"], "its column"),
        (
            "undo",
            "src/main/java/org/example/Referee.java",
            ["undo()", "back()"],
            "no method undo()",
        ),
    ],
)
def test_a_fault_in_java_comes_with_java_to_paste(stage, file, edits, hint, project, tmp_path):
    files = MAVEN | {file: edited(MAVEN[file], edits)}
    report = check_up_to(stage, [], project(files))
    assert first_failed(report) == stage
    assert hint in report.failure.hint, str(report)
    if report.verdict == "wrong":
        body = "\n".join(report.failure.arguments)
        head = "package org.example; import java.util.Map;"
        main = f"{head} class Main {{ public static void main(String[] a) {{\n{body}\n}} }}"
        folder = project(files | {"src/main/java/org/example/Main.java": main}) / "src/main/java"
        subprocess.run(["javac", "-d", tmp_path, "org/example/Main.java"], cwd=folder, check=True)
        output = subprocess.check_output(["java", "-cp", tmp_path, "org.example.Main"], text=True)
        assert output.splitlines()[-1] == json.dumps(report.failure.got)
