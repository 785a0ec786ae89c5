"""Every lesson runs, and every exercise's check tells a right answer from a wrong one."""

import functools

import nbformat
import pytest
from run_lessons import FOLDER, LESSONS, WIDGET, execute, read

# Each mistake is an edit to the published answer: (what to replace, with what, the complaint).
MISTAKES = {
    "1-1": [('"anti_diagonal": 1', '"anti_diagonal": 0', "anti_diagonal")],
    "1-2": [
        ("(0, 0, 1), (0, 0, 1)]", "(0, 1, 1), (0, 2, 1)]", "a real one"),
        ("(0, 0, 1)]", "(0, 0, 2)]", "never report a win"),
    ],
    "1-3": [
        ("if row + col", "elif row + col", "anti-diagonal"),
        ("for line in lines:", "for line in [*lines, (row, col)]:", "keeps O(n^2)"),
        ("lines = [", "[i for i in range(self.n)]; lines = [", "takes O(n)"),
    ],
    "2-1": [('"Di", "Ada", "Bo", "Cy"', '"Ada", "Bo", "Cy", "Di"', "turn the queue")],
    "2-2": [("player - 1", "min(player - 1, 1)", "wrong")],
    "2-3": [("[-1]", "[0]", "not the last empty cell")],
    "3-1": [("board.cols", "board.rows", "It says"), ("move.piece", "1 / 0", "ZeroDivisionError")],
    "3-2": [("(3, 3)]", "(3, 0)]", "O does not win")],
    "3-3": [
        ("game.turn_order", "game.turn_order[:1]", "should block"),
        ("game.turn_order", "game.turn_order[::-1]", "should win"),
    ],
    "4-1": [("0 if game.winner else 1", "1", "It says")],
    "4-2": [("= (1, 0)", "= (1, 1)", "has an answer")],
    "4-3": [("best == 1", "best >= 0", "It says")],
}
# Results that the prose of each lesson relies on.
FINDINGS = {
    "1": ["diagonal +3", "AlmostRight: wrong", "O(n) per move"],
    "2": ["The game is unchanged: True", "[1, 1, -3] | won | ongoing"],
    "3": ["Diagonals do not count\nBo (O) wins", "Our rule\nAda (X) wins"],
    "4": ["255,168 games pass through 5,478 positions", "loss in 2", "loss in 10"],
}

each_lesson = pytest.mark.parametrize("number", FINDINGS)


def answer(exercise):
    return (FOLDER / "answers" / f"exercise_{exercise.replace('-', '_')}.py").read_text("utf-8")


@functools.cache
def outputs(number):
    """Runs a lesson as it is handed out, then with each answer and mistake. Text by cell id."""
    (lesson,) = FOLDER.glob(f"{number}-*.ipynb")
    notebook = read(lesson)
    for check in [cell for cell in notebook.cells if cell.id.startswith("check-")]:
        exercise = check.id.removeprefix("check-")
        attempts = {f"right-{exercise}": answer(exercise)}
        for index, (old, new, _) in enumerate(MISTAKES[exercise]):
            attempts[f"wrong-{exercise}-{index}"] = answer(exercise).replace(old, new)
        for name, source in attempts.items():
            notebook.cells.append(nbformat.v4.new_code_cell(f"{source}\n{check.source}", id=name))
    return {cell.id: text_of(cell) for cell in execute(notebook).cells}


def text_of(cell):
    shown = cell.get("outputs", [])
    assert all(output.get("name") != "stderr" for output in shown), shown
    return "\n".join(output.get("text") or output.data["text/plain"] for output in shown)


def test_no_lesson_or_answer_is_left_untested():
    assert [lesson.name[0] for lesson in LESSONS] == list(FINDINGS)
    assert len(list(FOLDER.glob("answers/*.py"))) == len(MISTAKES)


@each_lesson
def test_the_lesson_runs_and_finds_what_it_says(number):
    everything = "\n".join(outputs(number).values())
    assert [finding for finding in FINDINGS[number] if finding not in everything] == []


@pytest.mark.parametrize("exercise", MISTAKES)
def test_the_check_accepts_the_answer_and_nothing_less(exercise):
    shown = outputs(exercise[0])
    assert shown[f"check-{exercise}"].startswith("✗ Not yet.")
    assert shown[f"right-{exercise}"].startswith("✓ Correct.")
    for index, (_, _, complaint) in enumerate(MISTAKES[exercise]):
        assert shown[f"wrong-{exercise}-{index}"].startswith("✗ Not yet.")
        assert complaint in shown[f"wrong-{exercise}-{index}"]


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.stem)
def test_the_saved_lesson_can_be_read_without_a_kernel(lesson):
    notebook = read(lesson)
    nbformat.validate(notebook)
    assert "widgets" not in notebook.metadata
    saved = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert any("<img" in output.get("data", {}).get("text/html", "") for output in saved)
    assert not any(WIDGET in output.get("data", {}) for output in saved)
