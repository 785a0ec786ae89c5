"""Bots from files: each has its own process, folder and limits."""

import subprocess
import sys
import threading
import zipfile

import psutil
import pytest

from games import Falling
from noughts import Game
from noughts.cli import main
from noughts.testing import tournament

pytestmark = pytest.mark.slow

FIRST = "def choose_move(game):\n    return game.legal_moves()[0]\n"


@pytest.fixture
def play(tmp_path, monkeypatch):
    """Write the files, and play those that are called `bot.py`, or else all of them."""
    monkeypatch.chdir(tmp_path)

    def run(files, game=None, others=(), games=2):
        for name, text in files.items():
            (tmp_path / name).parent.mkdir(exist_ok=True)
            (tmp_path / name).write_text(text)
        paths = [name for name in files if name.endswith("bot.py")] or files
        bots = {name: name for name in [*paths, *others]}
        return tournament(game or Game(), bots, games=games, time_limit=60)

    return run


def test_what_a_bot_writes_is_its_own(play, tmp_path):
    (tmp_path / "q.json").write_text("mine")
    source = "open('q.json', 'w').write(__file__)\ndef choose_move(game):\n"
    source += "    assert open('q.json').read() == __file__\n    return game.legal_moves()[0]\n"
    assert play({"a.py": source, "b.py": source}).forfeits == []
    assert (tmp_path / "q.json").read_text() == "mine"


def test_under_a_python_rule_each_has_its_own_modules(play, tmp_path, monkeypatch):
    class Local(Falling):
        pass

    (tmp_path / "teacher").mkdir()
    (tmp_path / "teacher" / "utils.py").write_text("END = 1")
    monkeypatch.syspath_prepend(tmp_path / "teacher")
    source = "import utils\n" + FIRST.replace("[0]", "[utils.END]")
    files = {"a/bot.py": source, "a/utils.py": "END = 0", "b/bot.py": source}
    result = play(files | {"b/utils.py": "END = -1"}, Game(3, placement=Local()), games=1)
    assert [move[:2] for move in result.games[0].history[:2]] == [(2, 0), (2, 2)]


def test_a_rule_that_cannot_be_sent_is_refused(play):
    rule = Falling()
    rule.lock = threading.Lock()
    with pytest.raises(ValueError, match="cannot be sent to a bot's own process"):
        play({"a.py": FIRST}, Game(3, placement=rule), ["random"])


TRAINER = """\
import enum, functools, os, time, psutil
import brain
with open({log!r}, "a") as log:
    log.write("{name} ")
class Mood(enum.Enum):
    KEEN = 1
brain.train()
mood = Mood.KEEN
@functools.cache
def depth(n):
    assert is_loading
    return n and 1 + depth(n - 1)
is_loading = True
depth(3)
is_loading = False
{extra}
def choose_move(game):
    assert len(psutil.Process().parent().children()) <= {alive}
    brain.moves += depth(1)
    assert mood is Mood.KEEN and brain.count() == brain.moves and brain.table == {{"best": 0}}
    return game.legal_moves()[brain.table["best"]]
"""
BRAIN = (
    "moves, table = 0, {}\ndef train():\n    table['best'] = 0\ndef count():\n    return moves\n"
)


@pytest.mark.parametrize(
    "extra", ["", "endless = (each for each in [time.sleep(0.6)])"], ids=["saved", "kept alive"]
)
def test_only_those_in_play_are_alive_and_each_trains_once(extra, play, tmp_path):
    log, files = tmp_path / "log", {}
    alive = len(psutil.Process().children()) + 2 + bool(extra)
    for name in "abcd":
        own = extra if name == "c" else ""
        files[f"{name}/bot.py"] = TRAINER.format(log=str(log), name=name, extra=own, alive=alive)
        files[f"{name}/brain.py"] = BRAIN
    result = play(files)
    assert (result.forfeits, len(result.games)) == ([], 12)
    assert sorted(log.read_text().split()) == list("abcd")


def test_a_bot_that_starts_again_still_has_its_lines(play):
    result = play({"a.py": FIRST, "b.py": FIRST, "c.py": "choose_move = lambda game: 1 / 0"})
    assert {(each.line, each.source[-5:]) for each in result.forfeits} == {(1, "1 / 0")}


def test_what_does_not_load_is_set_aside(play):
    files = {
        "typo.py": "def choose_move(game):\n    return (1, ",
        "other.py": "def best_move(game):\n    return 1, 1",
        "starter.py": "def choose_move(game):\n    raise NotImplementedError",
        "needy.py": "import not_here\n" + FIRST.replace("[0]", "[not_here.best]"),
        "large.py": "table = b'x' * 1_500_000_000\n" + FIRST,
        "demo.py": FIRST + "print(choose_move(input()))",
    }
    result = play(files, others=["random"])
    assert {row.name for row in result.rows} == set(result.ratings) == {"demo.py", "random"}
    assert (len(result.games), result.forfeits) == (2, [])
    reasons = ["line 2: SyntaxError", "does not define", "not filled in", "not_here", "512 MB"]
    for (name, why), words in zip(result.set_aside.items(), reasons, strict=True):
        assert words in why
        assert f"{name} was set aside: {why}" in str(result)


def test_memory_that_grows_a_little_at_each_move_is_limited(play):
    source = "kept = []\n" + FIRST.replace("return", "kept.append(b'x' * 200_000_000)\n    return")
    [forfeit] = play({"a.py": source}, Game(4), ["random"], games=1).forfeits
    assert "512 MB" in forfeit.reason


LOOP = "def first(game):\n    return game.legal_moves()[0]\nwhile True:\n"


def test_a_script_that_starts_its_game_may_be_imported(play):
    bot = "from game import first\ndef choose_move(game):\n    return first(game)\n"
    files = {"a/bot.py": bot, "a/game.py": LOOP + "    move = input()\n", "b/bot.py": bot}
    files["b/game.py"] = LOOP + "    try: move = input()\n    except: pass\n"
    files |= {"c/bot.py": bot, "c/game.py": "\nname = input()\n" + LOOP + "    pass\n"}
    result = play(files)
    assert (len(result.games), result.forfeits) == (2, [])
    assert "game.py runs line 2 as it is imported" in result.set_aside["c/bot.py"]


@pytest.mark.unix("a limit on open files")
def test_a_class_plays_with_few_open_files(tmp_path):
    with zipfile.ZipFile(tmp_path / "bots.zip", "w") as archive:
        for number in range(101, 105):
            archive.writestr(f"ann_{number}_9{number}_bot.py", FIRST)
        engine = "import noughts\nchoose_move = lambda game: noughts.solve(game).move"
        archive.writestr("ben_105_9105_bot.py", engine)
    command = f'ulimit -n 20; "{sys.executable}" -m noughts match --each bots.zip --games 1'
    out = subprocess.check_output(f"{command} --time-limit 60", shell=True, cwd=tmp_path, text=True)
    marks = {line.split()[0]: line.endswith("yes") for line in out.splitlines()[1:]}
    assert marks == {f"ann_{number}": False for number in range(101, 105)} | {"ben": True}


def test_a_class_is_not_played_as_one_bot(tmp_path, capsys):
    with zipfile.ZipFile(tmp_path / "bots.zip", "w") as archive:
        archive.writestr("ada.py", FIRST)
        archive.writestr("bo/bot.py", FIRST)
    assert main(["match", str(tmp_path / "bots.zip"), "random"]) == 2
    assert "add --each" in capsys.readouterr().err
