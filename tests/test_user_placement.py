"""A placement written by a user has the guarantees of a user's win rule."""

import contextlib
import copy
import gc
import pickle
import random
import threading
import time
import weakref

import pytest

from games import Falling, played, state
from noughts import (
    AiPlayer,
    Board,
    ForbiddenMoveError,
    Game,
    GravityPlacement,
    IllegalMoveError,
    Move,
    Piece,
    PlacementStrategy,
    RandomPlayer,
    Status,
    UltimatePlacement,
    analyze,
    count_games,
    simulate,
    solve,
)


class Hook(PlacementStrategy):
    def __init__(self, action=lambda *_: True):
        self.action = action

    def allows(self, board, move, last):
        return self.action(board, move, last)


class OneMoveOnly(PlacementStrategy):
    def allows(self, board, move, last):
        return last is None


def test_it_sees_the_board_before_the_move_and_then_the_next_turn():
    seen, game = [], played(Game((1, 3), k=3, placement=Hook()), (0, 0))
    game.placement.action = lambda *question: seen.append(question) or True
    game.move(0, 1)
    first, second = Move(0, 0, Piece.X), Move(0, 1, Piece.O)
    assert seen == [
        (Board.parse("X.."), second, first),
        (Board.parse("XO."), Move(0, 2, Piece.X), second),
    ]


def test_a_refusal_names_the_placement():
    with pytest.raises(ForbiddenMoveError, match=r"\(0, 0\) may not be played: Falling"):
        Game(placement=Falling()).move(0, 0)


def test_no_allowed_cell_is_a_draw():
    game = Game(placement=OneMoveOnly())
    assert count_games(game) == simulate(game, 9) == ((0, 0), 9)
    assert (game.move(1, 1), game.legal_moves(), game.winner) == (Status.DRAW, [], None)
    assert pickle.loads(pickle.dumps(game)).status is Status.DRAW
    assert Game(placement=Hook(lambda *_: False)).status is Status.DRAW


@pytest.mark.parametrize("piece", ["X", "O"])
@pytest.mark.parametrize("error", [ZeroDivisionError("mine"), KeyboardInterrupt()])
def test_one_that_raises_about_this_move_or_the_next_changes_nothing(error, piece):
    def fail(board, move, last):
        if move.piece == piece:
            raise error
        return True

    game = Game(placement=Hook())
    game.placement.action = fail
    with pytest.raises(type(error)) as caught:
        game.move(1, 1)
    assert caught.value is error
    assert state(game) == state(Game())


@pytest.mark.parametrize(
    "ask",
    [
        *[Game.legal_moves, solve, analyze, count_games, lambda game: simulate(game, 9)],
        *[AiPlayer("Ada", "X").choose_move, RandomPlayer("Ada", "X").choose_move],
    ],
)
def test_its_errors_come_through_every_question(ask):
    game = Game(placement=Hook())
    game.placement.action = lambda *_: 1 / 0
    with pytest.raises(ZeroDivisionError):
        ask(game)


@pytest.mark.parametrize("meddle", [lambda game: game.move(2, 2), Game.undo, Game.reset])
def test_it_may_read_its_game_but_not_change_it(meddle):
    game = Game(placement=Hook())
    game.placement.action = lambda *_: game.current_player.piece == "X" and game.copy() and True
    assert game.move(0, 0) is Status.ONGOING
    game.placement.action = lambda *_: meddle(game)
    with pytest.raises(RuntimeError, match="while its rule is judging"):
        game.move(0, 1)
    assert len(game.history) == 1


def test_an_answer_that_is_always_true_is_a_mistake():
    with pytest.raises(TypeError, match=r"what \w+\.allows returns must be True or False"):
        Game(placement=Hook(lambda *_: (x for x in [False])))


def test_an_override_of_a_built_in_placement_is_never_skipped():
    class NotTheMiddle(GravityPlacement):
        def allows(self, board, move, last):
            return move.col != 1 and super().allows(board, move, last)

    assert Game(placement=NotTheMiddle()).legal_moves() == [(2, 0), (2, 2)]


def test_a_built_in_placement_can_be_asked_directly():
    board, last = played(Game.variant("ultimate"), (0, 1)).board, Move(0, 1, Piece.X)
    answers = [UltimatePlacement().allows(board, Move(0, col, Piece.O), last) for col in (0, 1, 3)]
    assert answers == [False, False, True]


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda game: pickle.loads(pickle.dumps(game))])
def test_one_that_holds_its_game_is_copied_and_collected_with_it(clone):
    rule = Falling()
    game = rule.game = played(Game(placement=rule), (2, 0))
    other, watched = clone(game), weakref.ref(game)
    assert (other, other.legal_moves()) == (game, game.legal_moves())
    assert other.placement.game is other
    del rule, game
    gc.collect()
    assert watched() is None


def test_threads_share_its_game():
    game, balances = Game(6, 3, k=6, placement=Hook(lambda *_: time.sleep(0) or True)), []

    def meddle(seed):
        rng, balance = random.Random(seed), 0
        for _ in range(60):
            with contextlib.suppress(IllegalMoveError):
                game.move(rng.randrange(6), rng.randrange(6))
                balance += 1
                balance -= rng.random() < 0.5 and bool(game.undo())
        balances.append(balance)

    threads = [threading.Thread(target=meddle, args=(seed,)) for seed in range(4)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert (len(balances), sum(balances)) == (4, len(game.history))
