"""`tournament` and `noughts match`."""

import contextlib
import csv
import io
import random
import subprocess
import sys
import time
import traceback

import numpy as np
import psutil
import pytest

from games import numbered
from noughts import VARIANTS, AiPlayer, Game, GameOverError, Player, RandomPlayer
from noughts.cli import main
from noughts.testing import tournament

FIRST = "def choose_move(game):\n    return game.legal_moves()[0]\n"


def first(game):
    return game.legal_moves()[0]


def histories(result):
    return [game.history for game in result.games]


def write(folder, name, text, encoding="utf-8"):
    (folder / name).parent.mkdir(exist_ok=True)
    (folder / name).write_text(text, encoding=encoding)
    return folder / name


def test_the_table_is_a_count_of_the_games():
    bots = {"first": first, "random": RandomPlayer("R", "X"), "hard": AiPlayer("A", "X")}
    result = tournament(Game(), bots, games=6, time_limit=30, seed=1)
    assert len(result.games) == 18
    assert [row.points for row in result.rows] == sorted(row.points for row in result.rows)[::-1]
    assert (result.rows[0].name, result.rows[0].losses) == ("hard", 0)
    for name, points, wins, draws, losses, forfeits in result.rows:
        own = [game for game in result.games if name in [p.name for p in game.players]]
        winners = [game.winner and game.winner.name for game in own if game.is_over]
        assert (wins, draws, wins + draws + losses) == (
            winners.count(name),
            winners.count(None),
            12,
        )
        assert (points, forfeits) == (wins + draws / 2, 0)
        assert [game.players[0].name == name for game in own].count(True) == 6
    assert Game.from_json(result.games[0].to_json()) == result.games[0]


@pytest.mark.parametrize("name", VARIANTS)
def test_every_variant(name):
    result = tournament(Game.variant(name), {"a": "random", "b": "easy"}, games=2)
    assert [game.is_over for game in result.games] == [True, True]


def test_three_seats_rotate_and_a_forfeit_is_a_draw_for_the_others():
    bots = {"a": first, "b": first, "c": first, "broken": lambda game: None}
    result = tournament(Game(4, 3, k=3), bots, games=3, time_limit=30)
    assert ["".join(p.name for p in g.players) for g in result.games[:3]] == ["abc", "bca", "cab"]
    assert {row[1:] for row in result.rows} == {(4, 1, 6, 2, 0), (0, 0, 0, 9, 9)}


def test_a_player_finds_itself_to_move_whatever_its_piece():
    class Checker(Player):
        def choose_move(self, game):
            assert game.current_player is self
            assert game.history[0][:2] == (1, 1)
            return first(game)

    bots = {"a": Checker("a", "X"), "b": Checker("b", "X"), "c": Checker("c", "🐈")}
    assert tournament(numbered(5), bots, games=2, time_limit=30).forfeits == []


def test_a_seed_repeats_the_games_and_leaves_the_callers_generators_alone(tmp_path):
    source = "import random, numpy\nSHIFT = numpy.random.randint(9)\n"
    source += "def choose_move(game):\n    m = game.legal_moves()\n"
    source += "    return m[(SHIFT + random.randrange(9)) % len(m)]\n"
    bots = {
        "ours": RandomPlayer("R", "X"),
        "seeded": RandomPlayer("R", "X", seed=4),
        "random": lambda game: random.choice(game.legal_moves()),
        "numpy": lambda game: game.cell_of(np.random.choice(game.legal_actions())),
        "file": write(tmp_path, "bot.py", source),
    }
    before = random.getstate(), np.random.get_state()[1].tolist()
    one, again, other = (
        tournament(Game(), bots, games=2, time_limit=30, seed=seed) for seed in (7, 7, 8)
    )
    assert one.forfeits == []
    assert histories(one) == histories(again) != histories(other)
    assert len(set(histories(one))) == 20
    assert (random.getstate(), np.random.get_state()[1].tolist()) == before


def raises(game):
    return 1 / 0


def exits(game):
    sys.exit(3)


def asks(game):
    return input("Move? ")


def repeats(game):
    if game.history:
        return game.history[0][:2]
    return (7, 7)


def mumbles(game):
    return "b2"


def tampers(game):
    game.step(game.legal_actions()[-1])
    return first(game)


def spins(game):
    while True: pass  # fmt: skip  # noqa: E701


def sleeps(game):
    time.sleep(20)


@pytest.mark.parametrize(
    ("bot", "reason", "source"),
    [
        (raises, "ZeroDivisionError", "return 1 / 0"),
        (exits, "sys.exit()", "sys.exit(3)"),
        (asks, "input()", "return input("),
        (repeats, "illegal move: cell (", "def repeats"),
        (mumbles, "must be (row, col), not 'b2'", 'return "b2"'),
        (tampers, "tampered", "return first(game)"),
        (spins, "took over 0.5 s", "while True"),
        (sleeps, "took over 0.5 s", "time.sleep(20)"),
    ],
)
def test_a_misbehaving_bot_forfeits_with_its_line(bot, reason, source):
    # Only a bot that never answers has a short limit, and the built-in ones are not timed.
    seconds = 0.5 if bot in (spins, sleeps) else 60
    bots = {"good": "random", "bad": bot, "ours": "easy"}
    result = tournament(Game(), bots, games=1, time_limit=seconds)
    assert result.rows[-1] == ("bad", 0, 0, 0, 2, 2)
    assert [game.is_over for game in result.games] == [False, True, False]
    forfeit = result.forfeits[0]
    assert (forfeit.game, forfeit.name) == (0, "bad")
    assert reason in forfeit.reason
    assert forfeit.source.startswith(source)
    assert f"line {forfeit.line}: {source}" in str(result)
    assert len(result.games[0].history) == 1


def test_forfeits_are_grouped_by_their_kind_and_not_by_their_words():
    errors = iter([KeyError("a"), KeyError("b"), ValueError("a")])

    def fails(game):
        raise next(errors)

    text = str(tournament(Game(), {"a": fails, "b": first}, games=3, time_limit=30))
    assert "games[0] and 1 more: KeyError: 'a'" in text
    assert "games[2]: ValueError: a" in text


def test_trying_moves_is_not_tampering(capsys):
    def tries(game):
        print("thinking")
        for move in game.legal_moves():
            game.move(*move)
            if game.is_over:
                return move
            game.undo()
        return np.array(first(game))

    result = tournament(Game(), {"a": tries, "b": "random"}, time_limit=30, seed=0)
    assert result.forfeits == []
    assert any(game.winner and game.winner.name == "a" for game in result.games)
    assert capsys.readouterr() == ("", "")


def test_a_file_that_ends_or_sticks_forfeits_and_leaves_no_process(tmp_path):
    head = "import os\ndef choose_move(game):\n    "
    children, forfeits = psutil.Process().children(), []
    # The limit is short only for the one that never answers.
    for body, seconds in [("os._exit(1)", 60), ("return sum(iter(int, 1))", 1)]:
        bots = {"file": write(tmp_path, "a.py", head + body), "ours": "random"}
        forfeits += tournament(Game(), bots, games=1, time_limit=seconds).forfeits
    ends, stuck = forfeits
    assert "ended abruptly" in ends.reason
    assert (stuck.line, stuck.source) == (3, "return sum(iter(int, 1))")
    assert psutil.Process().children() == children


def test_a_file_plays_on_after_its_process_has_ended(tmp_path):
    source = "import os\n" + FIRST.replace("return", "game.history or os._exit(1)\n    return")
    bots = {"file": write(tmp_path, "a.py", source), "first": first}
    result = tournament(Game(), bots, games=2, time_limit=30)
    assert [game.is_over for game in result.games] == [False, True]


def test_a_file_ends_with_its_tournament_even_if_that_is_killed(tmp_path):
    source = f"import os, time\nopen({str(tmp_path / 'pid')!r}, 'w').write(f'{{os.getpid()}} ')\n"
    bot = write(tmp_path, "a.py", source + "def choose_move(game):\n    time.sleep(600)\n")
    command = [sys.executable, "-m", "noughts", "match", bot, "random", "--time-limit", "600"]
    with subprocess.Popen(command) as match:
        while not ((tmp_path / "pid").exists() and (pid := (tmp_path / "pid").read_text())):
            assert match.poll() is None
            time.sleep(0.05)
        worker = psutil.Process(int(pid))
        match.kill()
    deadline = time.monotonic() + 30
    with contextlib.suppress(psutil.NoSuchProcess):
        while worker.status() != psutil.STATUS_ZOMBIE:
            assert time.monotonic() < deadline
            time.sleep(0.05)


def test_names_stay_text(tmp_path):
    names = ["=1+1", "007", "<b>\x1b[2J", 'a,"b"']
    result = tournament(Game(), dict.fromkeys(names, first), games=2, time_limit=30)
    head, *rows = csv.reader(io.StringIO(result.to_csv(tmp_path / "t.csv")))
    assert head == ["name", "points", "wins", "draws", "losses", "forfeits", "elo", "elo_error"]
    assert [row[0] for row in rows] == ["'=1+1", "'007", "<b>\\x1b[2J", 'a,"b"']
    assert rows[0][1:7] == ["3", "3", "0", "3", "0", "0"]
    assert (tmp_path / "t.csv").read_text(encoding="utf-8-sig") == result.to_csv()
    assert "\x1b" not in str(result)
    assert "&lt;b&gt;" in result._repr_html_()


@pytest.mark.parametrize(
    ("changes", "error", "words"),
    [
        ({"game": "classic"}, TypeError, "a Game"),
        ({"game": numbered(1, 4, 2, 5, 3)}, GameOverError, "over"),
        ({"bots": [first, first]}, TypeError, "a dict from names to bots"),
        ({"bots": {"a": first}}, ValueError, "at least 2 bots"),
        ({"bots": {"a": first, 2: first}}, TypeError, "name must be a str"),
        ({"bots": {"a": first, "b": RandomPlayer}}, TypeError, "'b': .* not the class"),
        ({"bots": {"a": first, "b": "hardest"}}, ValueError, "not a file, nor one of random"),
        ({"games": 0}, ValueError, "at least 1"),
        ({"games": 10**9}, ValueError, "at most"),
        ({"games": 2.5}, TypeError, "an integer"),
        ({"time_limit": 0}, ValueError, "more than 0"),
        ({"seed": "x"}, TypeError, "seed"),
    ],
)
def test_bad_arguments(changes, error, words):
    with pytest.raises(error, match=words):
        tournament(**{"game": Game(), "bots": {"a": first, "b": first}} | changes)


def test_the_command(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    write(tmp_path, "mine.py", FIRST.replace("\n", "\r\n"), "utf-16")
    flags = ["--games", "2", "--seed", "1", "--time-limit", "30", "--size", "4x5", "--gravity"]
    assert main(["match", "mine.py", "random", "random", *flags, "--csv", "t.csv"]) == 0
    printed = [line.rsplit(None, 7) for line in capsys.readouterr().out.splitlines()]
    assert printed == list(csv.reader((tmp_path / "t.csv").read_text("utf-8-sig").splitlines()))
    assert {(row[0], row[5]) for row in printed[1:]} == {
        (name, "0") for name in ("mine", "random", "random (2)")
    }
    for arguments, words in [
        (["mine.py"], "at least 2 bots"),
        (["mine.py", "gone.py"], "'gone.py' is not a file"),
        (["mine.py", "easy", "--csv", "mine.py"], "named twice"),
        (["easy", "easy", "--games", "0"], "at least 1"),
    ]:
        assert main(["match", *arguments]) == 2
        assert words in capsys.readouterr().err


def test_play_says_whose_code_raised():
    class Broken(Player):
        def choose_move(self, game):
            return 1 / 0

    with pytest.raises(ZeroDivisionError) as caught:
        Game(3, [RandomPlayer("Ann", "X"), Broken("Bo", "O")]).play()
    assert "the player 'Bo'" in "".join(traceback.format_exception_only(caught.value))
