"""`noughts play` and `noughts solve`, through a pipe and through a pseudo-terminal."""

import os
import select
import signal
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
from rich.cells import cell_len

from games import numbered
from noughts import AiPlayer, Game, Player, RowWinStrategy, __version__
from noughts._notation import Notation
from noughts.cli import _save_file

COMMAND = [sys.executable, "-m", "noughts"]
TWO_PEOPLE = ["--players", "human,human", "--names", "Ada,Bo"]
NEEDS_TERMINAL = pytest.mark.unix("pseudo-terminals")
X_WINS = "1\n4\n2\n5\n3\n"


@pytest.fixture(autouse=True)
def _clean_surroundings(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYTHONIOENCODING", "utf-8")
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.delenv("NO_COLOR", raising=False)


def run(*arguments, typed="", code=0, **options):
    typed = typed.encode() if isinstance(typed, str) else typed
    done = subprocess.run(
        [*COMMAND, *arguments], input=typed, capture_output=True, timeout=120, **options
    )
    assert (done.returncode, b"Traceback" in done.stderr) == (code, False), done.stderr
    assert b"\x1b" not in done.stdout + done.stderr
    return [text.decode().replace(os.linesep, "\n") for text in (done.stdout, done.stderr)]


def play(*arguments, **options):
    return run("play", *arguments, **options)[0]


def saved(name="game.json"):
    with open(name, "rb") as file:
        return Game.from_json(file.read())


class OnATerminal:
    def __init__(self, *arguments):
        self.keyboard, far_end = os.openpty()
        self.process = subprocess.Popen(
            [*COMMAND, *arguments], stdin=far_end, stdout=far_end, stderr=far_end
        )
        os.close(far_end)
        self.screen, self.read_up_to = b"", 0

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.process.kill()
        self.process.wait()
        os.close(self.keyboard)

    def expect(self, *texts):
        """Wait for one of the texts, and return it."""
        while True:
            for text in texts:
                if (found := self.screen.find(text.encode(), self.read_up_to)) >= 0:
                    self.read_up_to = found + len(text)
                    return text
            assert select.select([self.keyboard], [], [], 60)[0], self.screen
            self.screen += os.read(self.keyboard, 65536)

    def type(self, text):
        os.write(self.keyboard, text.encode())


@pytest.mark.parametrize(
    ("notation", "typed"),
    [
        *[
            (Notation(), typed)
            for typed in [
                "8",
                "3 2",
                "3,2",
                "(3, 2)",
                "3;2",
                "b3",
                "B 3",
                " 3\t2 \r",
                "８",
                "（３，２）",
                "Ｂ３",
            ]
        ],
        *[(Notation(first=0), typed) for typed in ["7", "2 1", "b2"]],
        *[(Notation(column_first=True), typed) for typed in ["8", "(2,3)", "b3"]],
    ],
)
def test_every_way_to_type_one_cell(notation, typed):
    assert notation.read(typed, Game(3)) == (2, 1)


def test_every_cell_of_a_wide_board_reads_back():
    game, notation = Game((2, 1000)), Notation()
    for cell in game.legal_moves():
        assert notation.read(notation.name(*cell), game) == cell
        assert notation.read(str(notation.number(game.board, *cell)), game) == cell


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_whole_game_through_a_pipe(encoding):
    output = play(*TWO_PEOPLE, typed=X_WINS.replace("\n", " \r\n\r\n").encode(encoding))
    assert "Game over: Ada (X) wins!" in output
    assert "(X) │ (X) │ [X]" in output
    assert output.count("[O] │") == 2


def test_each_mistake_gets_one_line_and_the_same_player_again():
    mistakes = [b"5", b"0", b"10", b"4 1", b"-1 1", b"z1", b"1.5", b"\xff\x1b[2J", b"9" * 5000]
    output = play(*TWO_PEOPLE, typed=b"\n".join([b"5", *mistakes, b"QUIT"]))
    reasons = [turn.splitlines()[1:] for turn in output.split("Bo (O) to move")[1:-1]]
    whys = ["taken", *["off the board"] * 5, *["not a move"] * 3]
    assert [why in line for why, (line,) in zip(whys, reasons, strict=True)] == [True] * 9


def test_playing_again_keeps_the_score():
    output = play(
        *TWO_PEOPLE, typed=X_WINS + "Y\n1\n2\n3\n5\n4\n6\n8\n7\n9\ny\n" + X_WINS + "undo\n9\n6\nn\n"
    )
    assert output.count("it is a draw") == 1
    assert output.splitlines()[-3] == "Score: Ada (X) 1, Bo (O) 1, drawn 1"


def test_undo_goes_back_to_the_last_human_turn():
    flags = [
        "--size",
        "5",
        "--players",
        "random,human,random",
        "--seed",
        "1",
        "--save",
        "game.json",
    ]
    assert "nothing to undo" in play(*flags, typed="undo\n")
    opening = saved().history
    row, col = saved().legal_moves()[0]
    os.remove("game.json")
    play(*flags, typed=f"{row + 1} {col + 1}\nUnDo\n")
    assert saved().history == opening


def test_an_unfinished_game_is_never_saved_over():
    play(*TWO_PEOPLE, "--save", "game.json", typed="1\n4\n")
    play(*TWO_PEOPLE, "--save", "other.json", typed="9\n")
    for flags in ([], ["--load", "other.json"]):
        _, errors = run("play", *flags, "--save", "game.json", typed="5\n", code=2)
        assert "unfinished game. Resume that with --load game.json" in errors
    _, errors = run("play", *TWO_PEOPLE, typed="5\nsave game.json\n")
    assert "unfinished game" in errors
    assert saved().history == numbered(1, 4).history


def test_a_session_saves_over_its_own_games_and_over_finished_ones():
    play(*TWO_PEOPLE, typed="1\nsave game.json\nsave b.json\n4\nsave game.json\n")
    play("--load", "game.json", "--save", "./game.json", typed="2\n5\n3\n")
    assert saved().history == numbered(1, 4, 2, 5, 3).history
    play(*TWO_PEOPLE, "--save", "game.json", typed="9\n")
    assert saved().history == numbered(9).history


def test_two_sessions_do_not_save_over_each_other():
    first, second, path = _save_file.Saver(None), _save_file.Saver(None), Path("game.json")
    second.check(path)
    first.save(numbered(1), path)
    with pytest.raises(ValueError, match="unfinished game"):
        second.save(numbered(2), path)


def test_hint_help_and_save_commands(tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    output = play(
        *TWO_PEOPLE,
        "--zero-based",
        typed="0\n3\n1\nHINT\nHelp\nsave\nSave My Game.json\nsave notes.txt\n",
    )
    assert "Hint: try c0 (cell 2)." in output
    assert "A move is 0-8, row col like 2 1, or b2." in output
    assert (
        saved("noughts-game-1.json").history
        == saved("My Game.json").history
        == numbered(1, 4, 2).history
    )
    assert (tmp_path / "notes.txt").read_text() == "mine"


@pytest.mark.parametrize(
    ("platform", "name", "typed"),
    [
        ("linux", "game.json", "game.json"),
        ("linux", "Ada's game.json", """'Ada'"'"'s game.json'"""),
        ("win32", r"C:\games\one.json", r"C:\games\one.json"),
        ("win32", "Ada's game.json", '"Ada\'s game.json"'),
        ("win32", "a&b.json", '"a&b.json"'),
    ],
)
def test_the_resume_hint_quotes_a_path_for_the_systems_shell(platform, name, typed, monkeypatch):
    monkeypatch.setattr(_save_file, "sys", SimpleNamespace(platform=platform))
    assert _save_file.as_argument(Path(name)) == typed


@pytest.mark.parametrize("name", ["Ada's game & more.json", "-x.json"])
def test_the_resume_hint_can_be_pasted_into_the_shell(name):
    hint = play(*TWO_PEOPLE, typed=f"5\nsave {name}\n").partition("To resume: ")[2]
    command = f'"{sys.executable}" -m {hint.splitlines()[0]}'
    resumed = subprocess.run(command, shell=True, input=b"", capture_output=True, check=True)
    assert b"Ada (X) played b2" in resumed.stdout


def test_a_loaded_game_has_its_players_and_rule():
    flags = [
        "--size",
        "4x5",
        "--k",
        "3",
        "--rule",
        "row",
        "--level",
        "easy",
        "--pieces",
        "🐈",
        "--seed",
        "3",
    ]
    play(*flags, "--save", "game.json", typed="1\n")
    first = saved()
    row, col = first.legal_moves()[-1]
    play("--load", "game.json", "--save", "game.json", typed=f"{row + 1},{col + 1}\n")
    second = saved()
    assert second.history[:3] == (*first.history, (row, col, "🐈"))
    assert second.players == first.players
    assert second.players[1] == AiPlayer("Computer", "O", level="easy", seed=3)
    assert second.strategy == RowWinStrategy(3)


@pytest.mark.unix("a limit on the size of files")
def test_a_full_disk_keeps_the_earlier_save(tmp_path):
    import resource

    play(*TWO_PEOPLE, "--save", "game.json", typed="1\n")
    output, errors = run(
        *["play", "--load", "game.json", "--save", "game.json"],
        typed=X_WINS[2:],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100)),
    )
    assert ("wins" in output, "cannot save to game.json" in errors) == (True, True)
    assert saved().history == numbered(1).history
    assert os.listdir(tmp_path) == ["game.json"]


def test_control_characters_and_markup_in_a_loaded_name_stay_text(tmp_path):
    game = Game(3, [Player("\x1b[2J\x07[red]Eve\x9b", "X"), "Bo"])
    (tmp_path / "game.json").write_text(game.to_json(), encoding="utf-16")
    assert r"\x1b[2J\x07[red]Eve\x9b (X) wins" in play("--load", "game.json", typed=X_WINS)


def test_columns_line_up_beside_emoji():
    output = play(
        "--size", "15", "--k", "5", "--players", "random,random", "--pieces", "🐈,o", "--seed", "1"
    )
    rows = output.split("Game over")[0].rstrip().splitlines()[-16:-1]
    for row in rows:
        starts = [cell_len(row[:at]) for at, char in enumerate(row) if char in "🐈O."]
        assert starts == list(range(5, 65, 4))


def test_a_terminal_that_is_not_utf_8(monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "ascii")
    output = play("--players", "human,human", "--pieces", "🐈,🐕", "--names", "Zoë", typed=X_WINS)
    assert "(X) | (X) | [X]" in output


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("play --size 3y4", "not a size"),
        ("play --size 1001", "from 1 to 1000"),
        ("play --k 4", "at most 3"),
        ("play --rule snake", "invalid choice"),
        ("play --variant chess", "choose from classic, misere"),
        ("play --variant ultimate --size 5", "needs a 9x9 board"),
        ("play --misere --players human,ai,ai", "needs 2 players"),
        ("play --load cut.json --gravity", "--gravity cannot go with --load"),
        ("solve X../.../... --gravity", "(0, 0)"),
        ("play --players human", "from 2 to 16"),
        ("play --players human,cat", "'cat' is not a kind"),
        ("play --names A,B,C", "--names lists 3"),
        ("play --pieces x,X", "both have the piece X"),
        ("play --pieces XX,O", "cannot be a piece"),
        ("play --load missing.json", "cannot open missing.json"),
        ("play --load .", "cannot open ."),
        ("play --load cut.json", "truncated"),
        ("play --load cut.json --k 3", "--k cannot go with --load"),
        ("play --save nowhere/game.json", "no such folder"),
        ("play --save .", "not a regular file"),
        ("play --save cut.json", "will not save over cut.json"),
        ("solve X........", "put / between rows"),
        ("solve OOO/.../XXX", "two winners"),
        ("solve X../.../... --size 4", "not both"),
        ("solve --time-limit 0", "more than 0"),
    ],
)
def test_bad_flags_exit_with_2_and_the_cause(arguments, cause, tmp_path):
    (tmp_path / "cut.json").write_text(Game().to_json()[:50])
    assert cause in run(*arguments.split(), code=2)[1].splitlines()[-1]


@NEEDS_TERMINAL
@pytest.mark.parametrize("no_color", ["", "1"])
def test_a_whole_game_against_the_computer_on_a_terminal(no_color, monkeypatch):
    monkeypatch.setenv("NO_COLOR", no_color)
    with OnATerminal("play") as terminal:
        cells = iter("123456789")
        while terminal.expect("to move", "Play again") == "to move":
            terminal.type(next(cells) + "\n")
        terminal.type("n\n")
        assert terminal.process.wait(60) == 0
    assert b"Computer (O) is thinking" in terminal.screen
    assert b"Computer (O) wins" in terminal.screen
    assert (b"\x1b" in terminal.screen) == (not no_color)


@NEEDS_TERMINAL
@pytest.mark.parametrize(("key", "code"), [("ctrl-c", 130), ("ctrl-d", 0)])
def test_leaving_a_terminal(key, code):
    with OnATerminal("play") as terminal:
        terminal.expect("b3]: ")
        if key == "ctrl-c":
            terminal.process.send_signal(signal.SIGINT)
        terminal.type("\x04")
        assert terminal.process.wait(60) == code
        assert b"Traceback" not in os.read(terminal.keyboard, 65536)


def test_solve():
    assert "With perfect play: a draw." in run("solve", "--size", "4", "--k", "4")[0]
    assert "With perfect play: X wins." in run("solve", "3x4", "--k", "3")[0]
    assert "O wins.\nA best move for O: c2" in run("solve", "XX./OO./X..")[0]
    assert "already over: X has won" in run("solve", "XXX/OO./...")[0]
    assert "time limit" in run("solve", "8", "--k", "5", "--time-limit", "0.05", code=1)[1]


@NEEDS_TERMINAL
def test_solve_shows_progress_on_a_terminal():
    with OnATerminal("solve", "8", "--k", "5") as terminal:
        terminal.expect("Searching")
        terminal.expect("0:00:01")
        terminal.process.send_signal(signal.SIGINT)
        assert terminal.process.wait(60) == 130


def test_version_and_help():
    assert run("--version")[0] == f"noughts {__version__}\n"
    assert "examples:" in play("--help")
