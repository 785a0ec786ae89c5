"""What a chat bot or a web service asks of a game."""

import json
import pickle
import typing

import pytest

from games import numbered
from noughts import (
    Board,
    Game,
    GameDict,
    GameOverError,
    GravityPlacement,
    IllegalMoveError,
    Player,
    Status,
)

WAYS_TO_MOVE = {
    "move": lambda game, col, **who: game.move(2, col, **who),
    "drop": Game.drop,
    "step": Game.step,
}


@pytest.mark.parametrize(
    ("position", "options", "standing"),
    [
        ("X../.../...", {}, "Bo (O) to move"),
        ("XXX/OO./...", {}, "Ada (X) wins"),
        ("XXX/OO./...", {"misere": True}, "Bo (O) wins: X made a line"),
        ("XOX/XOO/OXX", {}, "Draw"),
    ],
)
def test_printing_shows_the_board_and_how_it_stands(position, options, standing):
    game = Game(Board.parse(position), ["Ada", "Bo"], **options)
    assert str(game) == f"{game}" == f"{Board.parse(position)}\n{standing}"
    assert "\n" not in repr(game)


def test_a_printed_name_stays_text():
    assert str(Game(1, ["\x1b[2J\nEve", "Bo"])) == ".\n\\x1b[2J\\nEve (X) to move"


@pytest.mark.parametrize("play", WAYS_TO_MOVE.values(), ids=WAYS_TO_MOVE)
def test_every_way_to_move_checks_the_turn(play):
    game = Game(3, ["Ada", "Bo"], placement=GravityPlacement())
    assert play(game, 0, player="Ada") is Status.ONGOING
    for early in ("Ada", game.players[0]):
        with pytest.raises(IllegalMoveError, match=r"the turn of Bo \(O\), not of Ada"):
            play(game, 1, player=early)
    play(game, 1, player=game.players[1])
    assert [move[:2] for move in game.history] == [(2, 0), (2, 1)]


@pytest.mark.parametrize("play", WAYS_TO_MOVE.values(), ids=WAYS_TO_MOVE)
def test_a_name_that_two_players_share_is_not_enough(play):
    game = Game(3, ["Sam", "Sam", "Bo"], placement=GravityPlacement())
    for col, player in enumerate([Player("Sam", "X"), game.players[1], "Bo"]):
        with pytest.raises(IllegalMoveError, match='the name "Sam" is not enough'):
            play(game, col, player="Sam")
        play(game, col, player=player)
    assert len(game.history) == 3


def test_a_typed_move_is_read_and_not_played():
    game = Game((3, 4))
    assert {game.parse_move(text) for text in ("c2", " C 2\n", "7", "2,3", "(2, 3)")} == {(1, 2)}
    assert game.history == ()
    game = Game.variant("connect-four")
    game.drop(3)
    assert (game.parse_move("4"), game.parse_move("a")) == ((4, 3), (5, 0))


@pytest.mark.parametrize(
    ("game", "text", "error", "words"),
    [
        (numbered(5), "b2", ValueError, "b2 is already taken"),
        (Game(), "0", ValueError, "cells go from 1 to 9"),
        (Game(), "", ValueError, "is not a move: type 1-9"),
        (Game(), "9" * 10**6, ValueError, "is not a move"),
        (Game.variant("connect-four"), "a1", ValueError, "may not be played now"),
        (numbered(1, 4, 2, 5, 3), "9", GameOverError, "the game is over"),
        (Game(), 5, TypeError, "text must be a str"),
    ],
    ids=range(7),
)
def test_a_typed_move_is_refused_in_the_consoles_words(game, text, error, words):
    with pytest.raises(error, match=words):
        game.parse_move(text)


def test_a_status_is_text_and_prints_as_before():
    assert json.dumps({Status.WON: Game().status}) == '{"won": "ongoing"}'
    assert str(Status.WON) == f"{Status.WON}" == "Status.WON"
    assert pickle.loads(pickle.dumps(Status.DRAW)) is Status.DRAW


def test_the_dict_is_as_its_type_says():
    state = Game(3, [Player("Ada", "🐈"), "Bo"]).to_dict()
    assert list(state) == list(typing.get_type_hints(GameDict))
    assert state["players"] == [{"name": "Ada", "piece": "🐈"}, {"name": "Bo", "piece": "O"}]
    assert type(state["status"]) is str
