"""Every lesson runs alone, its saved outputs are fresh, and its checks tell right from wrong."""

import inspect
import re
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest
from run_lessons import FOLDER, LESSONS, WIDGET, comparable, execute, read, text_of

from noughts import Board, Game
from noughts.cli import main
from noughts.lessons import lesson4, whiteboard
from noughts.lessons.lesson5 import compare
from noughts.testing import check

pytestmark = pytest.mark.slow

RIGHT = "✓ Correct."
CHEAT = "[(0, 0, 1), (0, 0, 1), (0, 0, 1)]"
MEMORY = """
known, signs = {}, {"mine": 1}
plain = quicker
def quicker(game):
    if game.key not in known:
        known[game.key] = signs["mine"] * plain(game)
    return known[game.key]
"""
FRESH_GAMES = """
def quicker(game):
    return minimax(Game(game.board)) if not game.is_over else minimax(game)
"""
OWN_CACHE = """
values = {}
def quicker(game):
    if game.is_over:
        return -1 if game.winner else 0
    game.board[2, 2]
    if (key := str(game.board)) not in values:
        values[key] = max(-quicker(after(Game(game.board), cell)) for cell in game.legal_moves())
    return values[key]
quicker(Game(3))
"""
CUT_OFF = """
def quicker(game, depth=5):
    if game.is_over or not depth:
        return -1 if game.winner else 0
    return max(-quicker(after(game, cell), depth - 1) for cell in game.legal_moves())
"""
TRAINED = """misere_learner.train(Game.variant("misere"), games=10_000)
misere_bot = misere_learner.choose_move"""
ENGINE = 'AiPlayer("Hard", "X")'
# Each attempt edits the published answer: (what to replace, with what, what the check says).
ATTEMPTS = {
    "1-1": [
        ('"anti_diagonal": 1', '"anti_diagonal": 0', "anti_diagonal is not 0. The moves on"),
        ("[0, 0, 0, 1]", "[0, 0, 0, 0]", "rows[3] is not 0. The moves on that line: (3, 0, 1)."),
        ("[0, 0, 0, 1]", "[0, 0, 1]", "is not [a, b, c, d]"),
        ("[0, 0, 0, 1]", "(0, 0, 0, 1)", RIGHT),
        ("anti_diagonal", "anti-diagonal", "with the key 'anti_diagonal'"),
    ],
    "1-2": [
        (CHEAT, "[(0, 0, 1), (0, 1, 1), (0, 2, 1)]", "a real one"),
        (CHEAT, "[(0, 0, 1), (1, 1, 2), (0, 1, 1), (1, 1, 2), (0, 2, 1)]", "a real one"),
        ("(0, 0, 1)]", "(0, 0, 2)]", "never report a win"),
        ("(0, 0, 1)]", "(0, -1, 1)]", "Stay on the 3×3 board"),
        ("(0, 0, 1)]", "(0, 0)]", "is not (row, col, player)"),
        (CHEAT, "[(1, 0, 2), (1, 1, 2), (1, 1, 2)]", RIGHT),
        (CHEAT, "[(0, 0, 1), (0, 0, 2), (0, 1, 1), (0, 1, 1), (0, 2, 1)]", RIGHT),
    ],
    "1-3": [
        ("if row + col", "elif row + col", "anti-diagonal"),
        ("for line in lines:", "for line in [*lines, (row, col)]:", "keeps O(n^2)"),
        ("lines = [", "[i for i in range(self.n)]; lines = [", "takes O(n)"),
        ("self.n = n", "self.n, self.engine = n, TicTacToe(n)", "space was not measured"),
    ],
    "2-1": [
        ('"Di", "Ada", "Bo", "Cy"', '"Ada", "Bo", "Cy", "Di"', "turn the queue"),
        (', "Cy"]', "]", "all four names"),
        ('"Cy"', "...", "Replace each ..."),
        ('["Di", "Ada", "Bo", "Cy"]', '"Di Ada Bo Cy"', "is not a list of names"),
        ('"Di"', '"di"', RIGHT),
    ],
    "2-2": [
        ("player - 1", "min(player - 1, 1)", "wrong"),
        # It asks nothing about space.
        ("self.n = n", "self.n, self.grid = n, [[0] * n for _ in range(n)]", RIGHT),
    ],
    "2-3": [
        ("[-1]", "[0]", "not the last empty cell"),
        ("return ", "", "Is a return missing?\nat line 5: def choose_move(self, game):"),
        ("legal_moves()", "legal_moves", "at line 6: return game.legal_moves[-1]"),
        ('"last"', '"final"', "The factory says"),
    ],
    "3-1": [
        ("board.cols", "board.rows", "It says"),
        ("move.piece", "1 / 0", "ZeroDivisionError: division by zero\nat line"),
        ("== move.piece", "is not None", "It says True"),
        ("move.piece", '"X"', "It says"),
    ],
    "3-2": [("(3, 3)]", "(3, 0)]", "O does not win"), ("(0, 1)", "(0, 0)", "already taken")],
    "3-3": [
        ("game.turn_order", "game.turn_order[:1]", "should block"),
        ("game.turn_order", "game.turn_order[::-1]", "should win"),
        ("return game.legal_moves()[0]", "pass", "Is a return missing?"),
        ("game.turn_order", "self, next(p for p in game.players if p is not self)", RIGHT),
    ],
    "4-1": [
        ("0 if game.winner else 1", "1", "It says"),
        ("draws = 0", "return count_games(game).draws", "without count_games"),
    ],
    "4-2": [("= (1, 0)", "= (1, 1)", "has an answer"), ("= (1, 0)", "= (0, 0)", "not an empty")],
    "4-3": [
        ("best == 1", "best >= 0", "It says"),
        ("best == 1", "False", "The values are right so far, but"),
        ("    return best\n", "    return best\n" + MEMORY, RIGHT),
        ("    return best\n", "    return best\n" + FRESH_GAMES, "it tried 70,203 moves"),
        ("    return best\n", "    return best\n" + OWN_CACHE, RIGHT),
        ("    return best\n", "    return best\n" + CUT_OFF, "It says 0, not -1"),
    ],
    "5-1": [('"Game"', '"Player"', "turn queue"), ('"Board"', "Board", RIGHT)],
    "5-2": [
        ("self.undone.clear()", "pass", "with nothing to redo"),
        ("super().move(*self", "self.move(*self", "still to redo"),
        ("super().move(row, col)", "self.undone.clear(); super().move(row, col)", "still to redo"),
        ("pop()", "pop(0)", "After redo(), the board is"),
        ("self.undone.clear()", "pass", "game: move(0, 2), undo(), move(0, 0), redo()\n"),
    ],
    "5-3": [
        ("== self.k", ">= self.k", "none is exactly 3"),
        ("return any", "while True: pass\n        return any", "loop?\nat line 4: while True"),
        ("== self.k", "== 3", "With k=4"),
        (
            "any(self.run_length(board, move, *way) == self.k for way in self.DIRECTIONS)",
            "max(self.run_length(board, move, *way) for way in self.DIRECTIONS) == self.k",
            "it says False",
        ),
    ],
    "6-1": [
        ("game.canonical_key", "game.key", "lead to the same"),
        ("values())", "values())[:3]", "none of those is like"),
        ("list(firsts", "len(firsts", "3 is not a list of actions"),
        (".setdefault(game.canonical_key, action)", "[game.canonical_key] = action", RIGHT),
    ],
    "6-2": [
        (TRAINED, "misere_bot = learner.choose_move", "loses a game"),
        ("games=10_000", "games=10", "loses a game"),
        (TRAINED, "misere_bot = misere_learner", "Give the learner's method"),
        (TRAINED, f"misere_bot = {ENGINE}.choose_move", "without AiPlayer"),
    ],
    "6-3": [
        ("max(game", "min(game", "It needs 36 points"),
        ("game.cell_of(max", "str(max", "must be (row, col)"),
        ("return game.cell_of", "game.cell_of", "Is a return missing?"),
        ("my_bot(game)", f"my_bot(game, helper={ENGINE})", "without AiPlayer"),
    ],
}  # fmt: skip
# Results that the prose of each lesson relies on.
FINDINGS = {
    "1": ["diagonal +3", "AlmostRight: wrong", "O(n) per move"],
    "2": ["The game is unchanged: True", "[1, 1, -3] | won | ongoing", "Bo (O) wins!"],
    "3": ["Diagonals do not count\nBo (O) wins", "Our rule\nAda (X) wins"],
    "4": ["255,168 games pass through 5,478 positions", "loss in 2", "loss in 10", "too big"],
    "5": [
        "After undo(), the winner is",
        "the winner is X where",
        "wins\nminimax: pass",
        "loses\nminimax: pass",
    ],
    "6": ["(5478, 765)", "choose_move: wrong", "10,000 | 763 | never loses", "centre forfeited"],
}

each_lesson = pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.stem)


@pytest.fixture(scope="module")
def written(tmp_path_factory):
    folder = tmp_path_factory.mktemp("course") / "new" / "folder"
    assert main(["lessons", str(folder), "--answers"]) == 0
    return folder


def add_attempts(notebook, folder):
    """Follow a lesson with each attempt and its check, and say what each cell should show."""
    expected = {}
    for check_cell in [cell for cell in notebook.cells if cell.id.startswith("check-")]:
        exercise = check_cell.id.removeprefix("check-")
        answer = (folder / f"exercise_{exercise.replace('-', '_')}.py").read_text("utf-8")
        expected[check_cell.id] = "Not yet"
        for index, (old, new, words) in enumerate([("", "", RIGHT), *ATTEMPTS[exercise]]):
            assert old in answer
            name, source = f"try-{exercise}-{index}", answer.replace(old, new)
            source = f"from noughts import AiPlayer\n{source}" if ENGINE in new else source
            notebook.cells.append(nbformat.v4.new_code_cell(source + check_cell.source, id=name))
            expected[name] = words
    return expected


def moves_below(text):
    games, seen = [Game(Board.parse(text))], set()
    for game in games:
        for cell in game.legal_moves():
            (child := game.copy()).move(*cell)
            if child.key not in seen:
                seen.add(child.key)
                games.append(child)
    return sum(len(game.legal_moves()) for game in games)


@each_lesson
def test_a_lesson_and_its_exercises(lesson, written):
    """One test, as every part of it needs the same slow run."""
    saved, notebook = read(lesson), read(written / lesson.name)
    expected = add_attempts(notebook, written / "answers")
    # 4.3 counts moves, and an attempt remembers positions from a student's own trial.
    if "check-4-3" in expected:
        again = "lesson4.check_quicker(quicker)"
        notebook.cells.append(nbformat.v4.new_code_cell(OWN_CACHE + again, id="again"))
    cells = execute(notebook).cells
    outputs = {cell.id: cell.get("outputs", []) for cell in cells}
    assert [
        each for shown in outputs.values() for each in shown if each.get("name") == "stderr"
    ] == []
    text = {name: "\n".join(map(text_of, shown)) for name, shown in outputs.items()}

    everything = "\n".join(text[cell.id] for cell in saved.cells)
    assert [finding for finding in FINDINGS[lesson.name[0]] if finding not in everything] == []
    misjudged = {
        name: text[name]
        for name, words in expected.items()
        if words not in text[name] or text[name].startswith(RIGHT) != (words == RIGHT)
    }
    assert misjudged == {}
    if "again" in text:
        assert text["again"] == text["try-4-3-5"]
        # A cache tries each move of each position once, even if it was full before the check.
        assert f"tried {sum(map(moves_below, lesson4.POSITIONS)):,} moves" in text["again"]
    for old, new in zip(saved.cells, cells, strict=False):
        assert comparable(old) == comparable(new), "stale: run tests/notebook/run_lessons.py"


def test_no_lesson_or_answer_is_left_untested(written):
    assert [lesson.name[0] for lesson in LESSONS] == list(FINDINGS)
    cells = [cell.id for lesson in LESSONS for cell in read(lesson).cells]
    assert [name[6:] for name in cells if name.startswith("check-")] == list(ATTEMPTS)
    assert len(list(written.glob("answers/*.py"))) == len(ATTEMPTS)


@each_lesson
def test_the_saved_lesson_can_be_read_without_a_kernel(lesson):
    notebook, text = read(lesson), lesson.read_text("utf-8")
    nbformat.validate(notebook)
    assert "widgets" not in notebook.metadata
    assert "data:image/png" in text
    assert [form for form in ("image/svg", "<svg", WIDGET) if form in text] == []
    assert "run it **twice**" in text
    links = re.findall(r"\]\((\S+?\.ipynb)\)", text)
    assert links == [later.name for later in LESSONS[LESSONS.index(lesson) + 1 :][:1]]


def test_the_command_overwrites_nothing(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    folder = Path("noughts-lessons")
    assert main(["lessons"]) == 0
    names = [lesson.name for lesson in LESSONS]
    assert sorted(path.name for path in folder.iterdir()) == [*names, "whiteboard.py"]
    (folder / names[0]).write_text("my work")
    (folder / names[1]).unlink()
    capsys.readouterr()
    assert main(["lessons"]) == 0
    assert names[0] in capsys.readouterr().out
    assert (folder / names[0]).read_text() == "my work"
    assert (folder / names[1]).read_bytes() == LESSONS[1].read_bytes()
    assert main(["lessons", str(folder / names[0])]) == 2
    assert "a file is in the way" in capsys.readouterr().err


@pytest.mark.parametrize(("size", "k", "seats"), [((3, 3), 3, 2), ((4, 6), 3, 3), ((7, 5), 4, 2)])
def test_the_whiteboard_design_plays_as_the_engine_does(size, k, seats):
    players = [whiteboard.RandomPlayer("", piece) for piece in whiteboard.Piece][:seats]

    def new_game(k):
        return lambda: whiteboard.Game(whiteboard.Board(*size), players, whiteboard.InARow(k))

    verdict = compare(new_game(k), Game(size, seats, k=k))
    assert verdict.is_correct, verdict
    assert not compare(new_game(k + 1), Game(size, seats, k=k)).is_correct


def test_the_whiteboard_design_is_a_whole_program(written):
    program = written / "whiteboard.py"
    assert "noughts" not in program.read_text("utf-8")
    report = check(program, problem="console")
    assert report.passed, str(report)
    command = [sys.executable, "-I", program, "random", "random", "random"]
    assert re.search(r"(wins!|A draw\.)$", subprocess.check_output(command, text=True).strip())


def test_lesson_2_shows_the_whole_design():
    cells = read(FOLDER / "2-design.ipynb").cells
    shown = "\n".join(text_of(output) for cell in cells for output in cell.get("outputs", []))
    parts = [p for p in vars(whiteboard).values() if inspect.getmodule(p) is whiteboard]
    assert len(parts) > 10
    assert [part for part in parts if inspect.getsource(part) not in shown] == []
