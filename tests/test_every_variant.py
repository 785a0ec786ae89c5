"""One suite of random-play checks, run on the whole catalogue and on other mixtures of rules."""

import copy
import pickle
import random
from collections import Counter

import pytest

from games import ALL_GAMES, CATALOGUE, played, state
from noughts import (
    VARIANTS,
    AiPlayer,
    ForbiddenMoveError,
    Game,
    RandomPlayer,
    Status,
    analyze,
    count_games,
    simulate,
    solve,
)
from oracles import best_value

every_game = pytest.mark.parametrize("name", ALL_GAMES)


def cells_of(game):
    return [move[:2] for move in game.history]


def rules_of(game):
    return {"strategy": game.strategy, "placement": game.placement, "misere": game.misere}


def seat_of(game, player):
    return None if player is None else game.players.index(player)


def near_the_end(game, model, rng):
    """An unfinished game whose tree the model can walk, reached by putting off the end."""
    for _ in range(200):
        game.reset()
        while not game.is_over:
            for cell in rng.sample(game.legal_moves(), len(game.legal_moves())):
                if game.move(*cell) is Status.ONGOING:
                    break
                game.undo()
            else:
                game.move(*cell)
        game.undo()
        if games_within(game, 150):
            while game.history and games_within(game, 150):
                last = game.undo()
            return played(game, last[:2])
    raise AssertionError("no game lasted long enough")


def games_within(game, most):
    def leaves():
        yield from [None] * game.is_over
        for cell in game.legal_moves():
            yield from leaves_after(cell)

    def leaves_after(cell):
        game.move(*cell)
        try:
            yield from leaves()
        finally:
            game.undo()

    walk = leaves()
    found = sum(1 for _ in zip(range(most + 1), walk, strict=False))
    walk.close()
    return found <= most


def test_the_suite_covers_the_catalogue():
    assert tuple(CATALOGUE) == VARIANTS


@every_game
def test_random_play_and_undo_agree_with_the_model(name):
    (game, model), rng, moves, endings = ALL_GAMES[name](), random.Random(name), [], 0
    while endings < 6:
        if moves and (game.is_over or rng.random() < 0.1):
            endings += game.is_over
            for _ in range(rng.randint(1, len(moves)) if game.is_over else 1):
                assert game.undo()[:2] == moves.pop()
        else:
            moves.append(rng.choice(game.legal_moves()))
            assert game.move(*moves[-1]) is game.status
        legal, line = model.legal(moves), model.line(moves)
        assert game.legal_moves() == legal
        assert game.status is (Status.WON if line else Status.ONGOING if legal else Status.DRAW)
        assert game.winning_cells == tuple(sorted(line))
        assert seat_of(game, game.winner) == model.winner(moves)
        assert seat_of(game, game.current_player) == len(moves) % model.players
        if legal and (forbidden := sorted(set(model.cells) - {*moves, *legal})):
            before = state(game)
            with pytest.raises(ForbiddenMoveError):
                game.move(*rng.choice(forbidden))
            assert state(game) == before


@every_game
def test_any_position_can_be_copied_saved_and_started_from(name):
    (game, _), rng = ALL_GAMES[name](), random.Random(name)
    code = game.placement if "Python" in name else None
    for _ in range(4):
        game.reset()
        while not game.is_over:
            game.move(*rng.choice(game.legal_moves()))
            if game.is_over or rng.random() < 0.1:
                saved = Game.from_json(game.to_json(), placement=code)
                for other in (
                    game.copy(),
                    copy.deepcopy(game),
                    pickle.loads(pickle.dumps(game)),
                    saved,
                ):
                    assert (other, state(other)) == (game, state(game))
                    assert other.legal_moves() == game.legal_moves()
                start = Game(game.board, game.players, **rules_of(game))
                assert state(start)[2:] == state(game)[2:]
                assert set(start.legal_moves()) >= set(game.legal_moves())
                assert state(pickle.loads(pickle.dumps(start))) == state(start)


@every_game
def test_every_search_agrees_with_the_model_near_the_end(name):
    (game, model), rng = ALL_GAMES[name](), random.Random(name)
    for seed in range(3):
        moves = cells_of(near_the_end(game, model, rng))
        endings, seats = list(model.endings(moves)), [*range(model.players), None]
        counts = Counter(winner for winner, _ in endings)
        wins, draws = count_games(game)
        assert [*wins, draws] == [counts[seat] for seat in seats]
        wins, draws = simulate(game, 2_000, seed=seed)
        for count, seat in zip([*wins, draws], seats, strict=True):
            odds = sum(chance for winner, chance in endings if winner == seat)
            assert abs(count - 2_000 * odds) <= 4.5 * abs(2_000 * odds * (1 - odds)) ** 0.5 + 1e-6
        if model.players > 2:
            continue
        me, you = game.turn_order
        values = {cell: model.value([*moves, cell]) for cell in model.legal(moves)}
        expected = {
            cell: (me if value > 0 else you if value else None, abs(value) or None)
            for cell, value in values.items()
        }
        assert list(analyze(game).items()) == list(expected.items())
        best = AiPlayer("Ada", "X", time_limit=60).choose_move(game)
        assert values[best] == best_value(values.values())
        winner, move = solve(game)
        assert winner is expected[move][0] is expected[best][0]


@every_game
@pytest.mark.parametrize("level", ["random", "easy", "medium", "hard"])
def test_every_computer_plays_legally_and_takes_a_win(name, level):
    (game, model), rng = ALL_GAMES[name](), random.Random(name)
    player = RandomPlayer("Ada", "X", seed=1)
    if level != "random":
        player = AiPlayer(
            "Ada", "X", level=level, time_limit=0.005 + 5 * ("Python" in name), seed=1
        )
    while not game.is_over:
        moves, seat = cells_of(game), seat_of(game, game.current_player)
        if seat or ("Python" in name and len(moves) < 12):
            game.move(*rng.choice(game.legal_moves()))
            continue
        choice, legal = player.choose_move(game), model.legal(moves)
        wins = [cell for cell in legal if level != "random" and model.winner([*moves, cell]) == 0]
        assert choice in (wins or legal)
        game.move(*choice)


@pytest.mark.parametrize("name", ["misere", "connect-four", "torus", "ultimate", "everything"])
def test_medium_never_loses_at_once_when_it_need_not(name):
    (game, _), rng, spared = ALL_GAMES[name](), random.Random(name), 0
    player = AiPlayer("Ada", "X", level="medium", time_limit=60, seed=1)

    def loses(cell):
        after = played(game.copy(), cell)
        ends = [after, *(played(after.copy(), reply) for reply in after.legal_moves())]
        return any(end.winner is game.turn_order[1] for end in ends)

    while spared < 15:
        losing = [cell for cell in game.legal_moves() if loses(cell)]
        if 0 < len(losing) < len(game.legal_moves()):
            assert player.choose_move(game) not in losing
            spared += 1
        if game.move(*rng.choice(game.legal_moves())) is not Status.ONGOING:
            game.reset()
