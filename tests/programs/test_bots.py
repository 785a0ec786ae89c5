"""`check_bot`, and `--problem bot`."""

import csv
import random
import sys
import time

import pytest

from noughts import (
    AiPlayer,
    Board,
    Game,
    GravityPlacement,
    HumanPlayer,
    PlacementStrategy,
    Player,
    SearchLimitError,
    StandardWinStrategy,
    WinStrategy,
    solve,
)
from noughts.cli import main
from noughts.testing import check, check_bot, tournament
from noughts.testing._languages.python import loader
from noughts.testing._model.session import Session
from noughts.testing._problems.bot import BotProblem
from noughts.testing._submission import open_submission

pytestmark = pytest.mark.slow


class TwoWinForO(WinStrategy):
    def check_win(self, board, move):
        return StandardWinStrategy(2 if move.piece.symbol == "O" else 3).check_win(board, move)


class NextToTheLast(PlacementStrategy):
    def allows(self, board, move, last):
        return last is None or max(abs(move.row - last.row), abs(move.col - last.col)) == 1


class Perfect(Player):
    def choose_move(self, game):
        assert game.current_player is self
        return solve(game).move


GAMES = {
    "classic": Game(3),
    "misere": Game.variant("misere"),
    "gravity": Game((3, 4), k=3, placement=GravityPlacement()),
    "gravity and misere": Game((3, 4), k=3, placement=GravityPlacement(), misere=True),
    "wrap": Game(3, strategy=StandardWinStrategy(wrap=True)),
    "a start": Game(Board.parse("X../.../...")),
    "a rule that favours O": Game(3, strategy=TwoWinForO()),
    "a user's placement": Game(3, placement=NextToTheLast()),
}


def perfect(game):
    return solve(game).move


def first_free(game):
    return game.legal_moves()[0]


def score(game, seat):
    winner = game.winner if game.is_over else solve(game).winner
    return 0 if winner is None else 1 if winner == game.players[seat] else -1


def shortest_defeat(bot, game, seat, due):
    """By trying every game."""
    if game.is_over:
        return len(game.history) if score(game, seat) < due else 99
    lengths = []
    for move in [bot(game)] if game.current_player == game.players[seat] else game.legal_moves():
        game.move(*move)
        lengths.append(shortest_defeat(bot, game, seat, due))
        game.undo()
    return min(lengths)


@pytest.mark.parametrize("name", GAMES)
@pytest.mark.parametrize("bot", [perfect, Perfect("Player 1", "O"), Perfect("Hal", "#")])
def test_perfect_play_is_proved_whatever_the_piece(bot, name):
    report = check_bot(bot, GAMES[name])
    assert report.passed, report
    assert "proved" in str(report)
    assert GAMES[name].history == ()


@pytest.mark.parametrize("name", GAMES)
def test_the_game_that_beats_it_is_a_shortest(name):
    game = GAMES[name].copy()
    shortest = min(shortest_defeat(first_free, game, seat, score(game, seat)) for seat in (0, 1))
    report = check_bot(first_free, game)
    assert (len(report.failure.moves) if report.failure else 99) == shortest
    for move in report.failure.moves if report.failure else ():
        game.move(*move)
    assert game.is_over or report.passed


def test_optimal_also_asks_for_mistakes_to_be_punished():
    def content_with_a_draw(game):
        me = game.players.index(game.current_player)
        for move in game.legal_moves():
            after = game.copy()
            after.move(*move)
            if score(after, me) == 0:
                return move
        return perfect(game)

    assert check_bot(content_with_a_draw).passed
    report = check_bot(content_with_a_draw, optimal=True)
    assert "only draws a game that it could have won" in str(report)
    assert "<img" in report._repr_html_()
    assert "always plays a best move" in str(
        check_bot(perfect, Game(3, placement=GravityPlacement()), optimal=True)
    )


@pytest.mark.parametrize("optimal", [False, True])
def test_a_slip_after_one_order_of_moves_is_found(optimal):
    def forgetful(game):
        moves = [(move.row, move.col) for move in game.history]
        if moves == [(0, 1), (1, 1), (0, 0)]:
            return (2, 2)
        return (1, 1) if len(moves) == 1 and moves != [(1, 1)] else perfect(game)

    game = Game(3)
    if optimal:
        game.move(0, 1)
    assert check_bot(forgetful, game, optimal=optimal).failure.moves[:4] == [
        [0, 1],
        [1, 1],
        [0, 0],
        [2, 2],
    ]


def test_a_bot_that_keeps_notes_between_moves_is_not_accused():
    notes = Game(3)

    def keeps_notes(game):
        if len(game.history) < 2:
            notes.reset()
        for move in game.history[-1:]:
            notes.move(move.row, move.col)
        move = perfect(notes)
        notes.move(*move)
        return move

    assert check_bot(keeps_notes).passed


def test_chance_gives_evidence_and_not_proof():
    report = check_bot(AiPlayer("Hal", "O", seed=1))
    assert report.passed
    assert "evidence, and not proof" in str(report)
    assert "proved" not in str(report)


def test_a_rare_blunder_is_caught():
    chance = random.Random(0)
    report = check_bot(lambda game: first_free(game) if chance.random() < 0.02 else perfect(game))
    assert report.verdict == "wrong"


@pytest.mark.parametrize(
    ("bot", "verdict", "words"),
    [
        (lambda game: (0, 0), "wrong", "already taken"),
        (lambda game: (-1, 0), "wrong", "illegal move"),
        (lambda game: None, "error", "(row, col)"),
        (lambda game: 1 / 0, "error", "ZeroDivisionError"),
        (lambda game: input(), "error", "input()"),
    ],
)
def test_a_bot_that_gives_no_legal_move(bot, verdict, words):
    report = check_bot(bot)
    assert (report.verdict, words in str(report)) == (verdict, True)


def test_the_time_limit_is_for_both_seats_and_gives_no_verdict():
    def slow_as_second(game):
        time.sleep(30 * (len(game.history) % 2))
        return perfect(game)

    report = check_bot(slow_as_second, time_limit=6)
    assert (report.verdict, report.score) == ("unchecked", None)
    assert report.checks == {"first_player": "passed", "second_player": "not checked"}
    assert "not finished in 6 s" in report.failure.hint


def test_a_missing_module_is_no_fault_and_hides_none():
    def needy(game):
        return first_free(game) if len(game.history) % 2 else __import__("not_on_this_machine")

    assert check_bot(lambda game: __import__("not_on_this_machine")).verdict == "unchecked"
    assert [each.verdict for each in check_bot(needy).failures] == ["wrong", "unchecked"]


def test_a_bot_may_experiment_on_its_game():
    def scribbler(game):
        move = perfect(game)
        game.reset()
        return move

    assert check_bot(scribbler).passed


@pytest.mark.parametrize("game", [Game(4), Game(1000), Game.variant("connect-four")])
def test_a_large_game_is_refused_before_the_bot_is_asked(game):
    with pytest.raises(SearchLimitError, match="too large"):
        check_bot(pytest.fail, game)


@pytest.mark.parametrize(
    ("arguments", "error", "words"),
    [
        ((AiPlayer,), TypeError, "not the class"),
        ((Player("Ada", "X"),), TypeError, "choose_move"),
        ((HumanPlayer("Ada", "X"),), TypeError, "not a bot"),
        ((perfect, 3), TypeError, "a Game"),
        ((perfect, Game(3, 3)), ValueError, "two players"),
        ((perfect, Game(Board.parse("XXX/OO./..."))), ValueError, "over"),
    ],
)
def test_bad_arguments(arguments, error, words):
    with pytest.raises(error, match=words):
        check_bot(*arguments)


PERFECT = """\
values = {}
def worth(game, cell):
    game.move(*cell)
    if game.key not in values:
        replies = (worth(game, each) for each in game.legal_moves())
        values[game.key] = int(bool(game.winner)) if game.is_over else -max(replies)
    value = values[game.key]
    game.undo()
    return value
def choose_move(game):
    return max(game.legal_moves(), key=lambda cell: worth(game, cell))
"""


def test_files_from_the_command(tmp_path, capfd):
    folder, table = tmp_path / "bots", tmp_path / "marks.csv"
    folder.mkdir()
    (folder / "good.py").write_text(PERFECT)
    for name, body in {"poor": "game.legal_moves()[0]", "torn": "("}.items():
        (folder / f"{name}.py").write_text(f"def choose_move(game):\n    return {body}\n")
    assert main(["check", "--problem", "bot", "--each", str(folder), "--csv", str(table)]) == 1
    rows = csv.DictReader(table.read_text(encoding="utf-8-sig").splitlines())
    assert [row["verdict"] for row in rows] == ["pass", "wrong", "error"]
    good = ["check", "--problem", "bot", str(folder / "good.py")]
    assert main([*good, "--size", "3", "--k", "2"]) == 0
    assert "perfect play gives a win" in capfd.readouterr().out
    assert main([*good, "--size", "9"]) == 2
    assert "too large" in capfd.readouterr().err


def test_a_file_has_a_minute_to_train(tmp_path, monkeypatch):
    allowed, guarded = set(), loader.guarded

    def noting(task, budget, call_seconds):
        allowed.update([call_seconds, budget.seconds if budget else call_seconds])
        return guarded(task, budget, call_seconds=call_seconds)

    monkeypatch.setattr(loader, "guarded", noting)
    (tmp_path / "bot.py").write_text(f"for game in range(3):\n    pass\n{PERFECT}")
    monkeypatch.setattr(sys, "path", sys.path.copy())
    assert BotProblem().find(open_submission(tmp_path / "bot.py", tmp_path), Session()).candidates
    assert allowed == {60}


@pytest.mark.parametrize("problem", [[], ["--problem", "bot"]], ids=["guessed", "named"])
def test_a_file_may_read_the_data_beside_it(tmp_path, problem):
    (tmp_path / "tables").mkdir()
    (tmp_path / "tables" / "q.txt").write_text("0")
    (tmp_path / "best move.txt").write_text("0")
    reads = "ZERO = int(open('./tables/q.txt').read() + open('best move.txt').read())\n"
    bot = tmp_path / "bot.py"
    bot.write_text(reads + PERFECT.replace("return max", "return ZERO or max"))
    for paths in ([bot], [tmp_path], [bot, bot]):
        assert main(["check", *problem, *map(str, paths)]) == 0
    assert not tournament(Game(), {"a": tmp_path, "b": "random"}, games=1, time_limit=60).forfeits


def graded_file(folder, source):
    (folder / "bot.py").write_text(source)
    return check(folder / "bot.py", problem="bot")


def test_a_class_is_no_bot(tmp_path):
    report = graded_file(tmp_path, "class choose_move: pass")
    assert (report.verdict, "not the class" in report.failure.hint) == ("error", True)


@pytest.mark.parametrize("rest", [": return game.legal_moves()[0", " return (0, 0)"])
def test_a_one_line_bot_with_a_syntax_error_is_given_its_line(rest, tmp_path):
    report = graded_file(tmp_path, f"import os\ndef choose_move(game){rest}")
    assert (report.verdict, report.failure.crash.line) == ("error", 2)


def test_a_module_that_is_missing_as_the_file_loads_is_no_fault(tmp_path):
    source = "import not_here\ndef choose_move(game):\n    return not_here.best(game)"
    assert graded_file(tmp_path, source).verdict == "unchecked"


def test_a_file_is_asked_what_it_holds(tmp_path):
    (tmp_path / "brain.py").write_text(PERFECT)
    (tmp_path / "bot.py").write_text("from brain import *\n")
    assert check(tmp_path / "bot.py", problem="bot").passed
    assert check(tmp_path, problem="bot").name == "brain.py"


def test_choose_move_may_be_imported(tmp_path):
    (tmp_path / "brain.py").write_text(PERFECT.replace("choose_move", "think"))
    (tmp_path / "bot.py").write_text("from brain import (\n    think as choose_move,\n)\n")
    assert main(["check", "--problem", "bot", str(tmp_path / "bot.py")]) == 0
