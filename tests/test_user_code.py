"""Rules and players written by users can do anything, and the game stays whole."""

import contextlib
import gc
import random
import threading
import time
import weakref

import pytest

from games import SetRule, numbered, played, state
from noughts import (
    Board,
    CellOccupiedError,
    Game,
    HumanPlayer,
    IllegalMoveError,
    Move,
    Piece,
    Player,
    PlayerFactory,
    RandomPlayer,
    RowWinStrategy,
    StandardWinStrategy,
    Status,
    WinStrategy,
)


class Hook(WinStrategy):
    def __init__(self, action):
        self.action = action

    def check_win(self, board, move):
        return self.action(board, move)


class FirstFree(Player):
    def choose_move(self, game):
        return game.legal_moves()[0]


def test_a_rule_sees_the_move_on_the_board_and_may_read_its_game():
    seen = []

    def look(board, move):
        seen.append((board, move, game.board, game.current_player.piece, game.status, game.copy()))

    game = Game(1, strategy=Hook(look))
    assert game.move(0, 0) is Status.DRAW
    game.undo()
    after = Board.parse("X")
    assert seen == [(after, Move(0, 0, Piece.X), after, Piece.X, Status.ONGOING, game)]


@pytest.mark.parametrize("error", [ZeroDivisionError("mine"), KeyboardInterrupt(), SystemExit(3)])
def test_a_rule_that_raises_rolls_the_move_back(error):
    def fail_in_the_centre(board, move):
        if move[:2] == (1, 1):
            raise error

    game = played(Game(strategy=RowWinStrategy() | Hook(fail_in_the_centre)), (0, 0))
    before = state(game)
    with pytest.raises(type(error)) as caught:
        game.move(1, 1)
    assert caught.value is error
    assert state(game) == before
    assert game.move(2, 2) is Status.ONGOING


@pytest.mark.parametrize("meddle", [lambda game: game.move(2, 2), Game.undo, Game.reset])
def test_a_rule_cannot_change_its_game(meddle):
    game = Game(strategy=Hook(lambda board, move: meddle(game)))
    with pytest.raises(RuntimeError, match="while its rule is judging"):
        game.move(0, 0)
    assert state(game) == state(Game())


def test_an_override_of_a_built_in_rule_is_never_skipped():
    class NotThroughTheCorner(StandardWinStrategy):
        def check_win(self, board, move):
            return move[:2] != (0, 2) and super().check_win(board, move)

    for rule in (NotThroughTheCorner(), NotThroughTheCorner() | SetRule([])):
        game = played(Game(strategy=rule), (0, 0), (1, 0), (0, 1), (1, 1))
        assert [game.move(0, 2), game.move(1, 2)] == [Status.ONGOING, Status.WON]
        assert (game.strategy, game.winning_cells) == (rule, ())


def test_a_built_in_rule_can_be_asked_directly():
    board = Board.parse("XXX/OO./...")
    assert StandardWinStrategy().check_win(board, Move(0, 1, Piece.X))
    assert not StandardWinStrategy().check_win(board, Move(0, 1, Piece.O))
    assert not StandardWinStrategy().check_win(board, Move(1, 1, Piece.O))


def test_cycles_are_collected_but_not_too_soon():
    rule, player = Hook(lambda board, move: False), Player("Ada", "X")
    game = rule.game = player.game = Game(3, [player, "Bo"], RowWinStrategy() | rule)
    survivor, watched = game.copy(), [weakref.ref(thing) for thing in (rule, player, game)]
    del rule, player, game
    gc.collect()
    assert survivor.move(0, 0) is Status.ONGOING
    del survivor
    gc.collect()
    assert [ref() for ref in watched] == [None] * 3


@pytest.mark.parametrize("rule", [RowWinStrategy(3), Hook(lambda board, move: time.sleep(0))])
def test_threads_share_a_game(rule):
    game, balances = Game(6, 3, rule), []

    def meddle(seed):
        rng, balance = random.Random(seed), 0
        for _ in range(300):
            with contextlib.suppress(IllegalMoveError):
                game.move(rng.randrange(6), rng.randrange(6))
                balance += 1
            Game.from_json(game.to_json(), strategy=RowWinStrategy(6) | Hook(lambda *_: False))
            with contextlib.suppress(IllegalMoveError):
                balance -= rng.random() < 0.5 and bool(game.undo())
        balances.append(balance)

    threads = [threading.Thread(target=meddle, args=(seed,)) for seed in range(4)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert len(balances) == 4
    assert sum(balances) == len(game.history)
    assert state(played(Game(6, 3, rule), *(move[:2] for move in game.history))) == state(game)


def test_a_rule_that_waits_for_a_thread_that_moves_does_not_deadlock():
    refusals = []

    def intrude():
        with pytest.raises(RuntimeError) as refusal:
            game.move(2, 2)
        refusals.append(refusal)

    def wait_for_intruder(board, move):
        thread = threading.Thread(target=intrude)
        thread.start()
        thread.join()

    game = Game(strategy=Hook(wait_for_intruder))
    game.move(0, 0)
    assert (len(refusals), len(game.history)) == (1, 1)


def test_play_reports_each_move_and_shields_the_game_from_its_players():
    class Vandal(FirstFree):
        def choose_move(self, game):
            choice = super().choose_move(game)
            game.reset()
            game.move(2, 2)
            return choice

    game, reported = Game(3, [Vandal("Ada", "X"), FirstFree("Bo", "O")]), []
    assert game.play(on_move=lambda *report: reported.append(report)) is Status.WON
    assert game.history == numbered(1, 2, 3, 4, 5, 6, 7).history
    assert reported == [(game, move) for move in game.history]


@pytest.mark.parametrize(("choice", "error"), [((0, 0), CellOccupiedError), (None, TypeError)])
def test_a_bad_choice_stops_play_where_it_was(choice, error):
    stubborn = Player("Bo", "O")
    stubborn.choose_move = lambda game: choice
    game = Game(3, [FirstFree("Ada", "X"), stubborn])
    with pytest.raises(error, match="'Bo' chose"):
        game.play()
    assert game.history == numbered(1).history


def test_play_refuses_a_player_who_cannot_choose_before_anyone_moves():
    game = Game(3, [FirstFree("Ada", "X"), "Bo"])
    with pytest.raises(TypeError, match="'Bo' cannot choose"):
        game.play()
    assert game.history == ()


def test_a_subclass_that_skips_init_is_told_so():
    class Forgetful(Player):
        def __init__(self):
            pass

    with pytest.raises(TypeError, match=r"must call super\(\)"):
        Game(3, [Forgetful(), "Bo"])


def test_a_human_is_asked_again_after_a_bad_answer(monkeypatch, capsys):
    answers = iter(["", "what", "1", "4 1", "B 3"])
    monkeypatch.setattr("builtins.input", lambda prompt: next(answers))
    assert HumanPlayer("Bo", "O").choose_move(numbered(1)) == (2, 1)
    *board, nonsense, taken, off = capsys.readouterr().out.splitlines()
    assert board == ["X . .", ". . .", ". . ."]
    assert ("not a move" in nonsense, "taken" in taken, "off the board" in off) == (True,) * 3


def test_random_players_are_uniform_and_repeat_only_when_seeded():
    def choices(seed):
        player, game = RandomPlayer("Bo", "O", seed=seed), numbered(5)
        return [player.choose_move(game) for _ in range(4000)]

    assert choices(1) == choices(1) != choices(2)
    assert choices(None) != choices(None)
    assert all(400 < choices(1).count(cell) < 600 for cell in numbered(5).legal_moves())


def test_each_factory_has_its_own_kinds():
    factory = PlayerFactory()
    factory.register("first", FirstFree)
    assert factory.create("first", "Ada", "X") == FirstFree("Ada", "X")
    assert factory.create("ai", "Bo", "O", level="easy").level == "easy"
    with pytest.raises(ValueError, match="'first': choose from 'human', 'random', 'ai'"):
        PlayerFactory().create("first", "Ada", "X")
    with pytest.raises(TypeError, match="subclass of Player"):
        factory.register("other", dict)


def test_subclasses_may_assign_what_their_base_would():
    class Student(FirstFree):
        def __init__(self, name, piece):
            self.name, self.piece = name, piece

    class Pair(RowWinStrategy):
        def __init__(self):
            self.k = 2

    game = Game((1, 4), [Student("Ada", "x"), Student("Bo", "o")], Pair())
    assert played(game, (0, 0), (0, 3)).play() is Status.WON
    with pytest.raises(AttributeError, match="cannot change"):
        game.winner.piece = "O"
    with pytest.raises(AttributeError, match="cannot change"):
        RowWinStrategy().k = 2


@pytest.mark.parametrize("verdict", [(False, None), Status.ONGOING, (x for x in [False])])
def test_a_verdict_that_is_always_true_is_a_mistake(verdict):
    game = Game(strategy=Hook(lambda board, move: verdict))
    with pytest.raises(TypeError, match="True or False"):
        game.move(0, 0)
    assert game.history == ()
