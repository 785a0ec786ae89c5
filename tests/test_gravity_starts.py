"""Which starting positions gravity accepts, against a search of every order of moves."""

import json
import pickle
import random
from functools import cache

import pytest

from noughts import Board, Game, GravityPlacement, PatternWinStrategy, RandomPlayer
from noughts.cli import main
from noughts.env import gymnasium_env

# The last move was O's, and yet every column has an X on top.
IMPOSSIBLE = Board.parse([pair * 10 for pair in ("X.", "O.", "O.", "X.")])


def start_from(columns, players=2):
    """Under a rule that nobody has met. Each column is its pieces from the bottom up."""
    height = max(map(len, columns)) + 1
    rows = ["".join(row) for row in zip(*(c.ljust(height, ".") for c in columns), strict=True)]
    rule = PatternWinStrategy([[(0, 0)]])
    return Game(Board.parse(rows[::-1]), players, rule, placement=GravityPlacement())


def stacked_at_random(rng, width, moves, pieces):
    columns, col = [""] * width, 0
    for number in range(moves):
        col = rng.choice([col, rng.randrange(width)])
        columns[col] += pieces[number % len(pieces)]
    return columns


@cache
def has_an_order(columns, turns):
    return not any(columns) or any(
        has_an_order((*columns[:col], column[1:], *columns[col + 1 :]), turns[1:] + turns[0])
        for col, column in enumerate(columns)
        if column.startswith(turns[0])
    )


@pytest.mark.parametrize("pieces", ["XO", "XO*"])
def test_small_positions_agree_with_trying_every_order(pieces):
    rng, outcomes = random.Random(0), []
    for _ in range(400):
        columns = stacked_at_random(rng, rng.randint(2, 6), rng.randint(3, 22), pieces)
        columns = tuple("".join(rng.sample(column, len(column))) for column in columns)
        outcomes.append(has_an_order(columns, pieces))
        if outcomes[-1]:
            start_from(columns, len(pieces))
        else:
            with pytest.raises(ValueError, match="cannot stack"):
                start_from(columns, len(pieces))
    assert 40 < sum(outcomes) < 360


@pytest.mark.parametrize("pieces", ["XO", "XO*"])
@pytest.mark.parametrize(("width", "moves"), [(7, 42), (20, 400), (6, 300), (200, 900), (60, 3600)])
def test_large_legal_positions_are_accepted(pieces, width, moves):
    for seed in range(3):
        columns = stacked_at_random(random.Random(seed), width, moves, pieces)
        assert start_from(columns, len(pieces)).current_player.piece == pieces[moves % len(pieces)]


@pytest.mark.parametrize(
    "columns",
    [
        ["XOOX"] * 10,
        ["XOOX"] * 300,
        ["OXXO"] * 300,
        ["XO"] * 20 + ["XO" + "X" * 5 + "O" * 5 + "XO"],
    ],
)
def test_large_impossible_positions_are_refused(columns):
    with pytest.raises(ValueError, match="cannot stack"):
        start_from(columns)


def test_a_position_that_the_search_cannot_settle_is_refused():
    # The others hold too few Os to go between all these Xs.
    columns = stacked_at_random(random.Random(0), 30, 300, "XO")
    with pytest.raises(ValueError, match="no legal game is known to reach"):
        start_from([*columns, "XO" * 9 + "X" * 200 + "O" * 200 + "XO" * 9])


def saved_with(board):
    saved = json.loads(Game((board.rows, board.cols), placement=GravityPlacement()).to_json())
    return json.dumps(saved | {"start": str(board).splitlines()})


def test_a_saved_game_with_an_impossible_start_still_opens(tmp_path, monkeypatch, capsys):
    with pytest.raises(ValueError, match="cannot stack"):
        Game(IMPOSSIBLE, k=4, placement=GravityPlacement())
    game = Game.from_json(saved_with(IMPOSSIBLE))
    game.drop(1)
    assert pickle.loads(pickle.dumps(game)) == Game.from_json(game.to_json()) == game
    gymnasium_env(game, RandomPlayer("Bot", "O")).reset()
    (tmp_path / "game.json").write_text(game.to_json())
    monkeypatch.setattr("builtins.input", lambda *_: "quit")
    assert main(["play", "--load", str(tmp_path / "game.json")]) == 0
    assert "Player 2 (O)" in capsys.readouterr().out


def test_a_saved_start_that_no_release_accepted_is_refused():
    with pytest.raises(ValueError, match="cannot stack"):
        Game.from_json(saved_with(Board.parse(".../X../O..")))
