import pickle
import random
from collections import Counter

import pytest

from games import Closed, SetRule, Steady, numbered, play_at_random, played
from noughts import (
    AiPlayer,
    Board,
    Game,
    GameOverError,
    PlacementStrategy,
    RandomPlayer,
    StandardWinStrategy,
    Status,
    WinStrategy,
    _players,
)
from oracles import filled_sets, windows

FIVES = windows(15, 15, 5)
FAR_APART = [(0, 0), (0, 14), (14, 0), (14, 14), (0, 7), (14, 7), (7, 14), (3, 14), (11, 14)]


def hard(seed=0, seconds=0.1):
    return Steady(seconds=seconds, seed=seed)


def gomoku(mine, theirs):
    """A position with X, who holds `mine`, to move. Harmless pieces even the counts."""
    board, spare = Board(15), iter(FAR_APART)
    for piece, cells in (("X", mine), ("O", theirs)):
        for cell in [
            *cells,
            *(next(spare) for _ in range(max(len(mine), len(theirs)) - len(cells))),
        ]:
            board.place_piece(*cell, piece)
    return Game(board, k=5)


def test_hard_wins_now_rather_than_block_or_dally():
    game = Game(Board.parse("XX./OO./X.."))
    assert {hard(seed).choose_move(game) for seed in range(20)} == {(1, 2)}


@pytest.mark.parametrize("seat", [0, 1])
def test_hard_never_loses_on_three_by_three(seat):
    game, player, seen, endings = (
        Game(),
        AiPlayer("Ada", "X", time_limit=60, seed=0),
        set(),
        Counter(),
    )

    def explore():
        if str(game.board) in seen:
            return
        seen.add(str(game.board))
        if game.is_over:
            endings[game.winner] += 1
            return
        moves = game.legal_moves()
        if game.current_player is game.players[seat]:
            # It picks at random among equals, so follow every pick.
            moves = {player.choose_move(game) for _ in range(12 * len(moves))}
        for move in moves:
            game.move(*move)
            explore()
            game.undo()

    explore()
    assert set(endings) == {game.players[seat], None}


@pytest.mark.parametrize("way", [(0, 1), (1, 0), (1, 1), (1, -1)])
@pytest.mark.parametrize(
    ("mine", "theirs", "answers"),
    [
        ([0, 1, 3, 4], [], {2}),
        ([-1], [0, 1, 2, 3], {4}),
        ([], [0, 2, 3, 4], {1}),
        ([], [0, 1, 2], {-1, 3}),
        ([], [0, 1, 3], {-1, 2, 4}),
        ([-2], [0, 1, 2], {-1, 3, 4}),
        ([0, 1, 2], [], {-1, 3}),
    ],
)
def test_hard_wins_blocks_and_answers_threes(way, mine, theirs, answers):
    def cells(steps):
        return [(6 + way[0] * step, 7 + way[1] * step) for step in steps]

    assert hard(seconds=0.03).choose_move(gomoku(cells(mine), cells(theirs))) in cells(answers)


def completions(held, others, short):
    """The empty cells of each five that `held` is this many pieces short of."""
    fives = (five - held for five in FIVES if five.isdisjoint(others))
    return {cell for missing in fives if len(missing) == short for cell in missing}


def wins_by_fours(mine, theirs, most):
    for four in completions(mine, theirs, 2) if most else ():
        threats = completions(mine | {four}, theirs, 1)
        if not completions(theirs, mine | {four}, 1) and (
            len(threats) > 1 or wins_by_fours(mine | {four}, theirs | threats, most - 1)
        ):
            return True
    return False


def test_hard_finds_long_wins_by_continuous_fours():
    rng, found = random.Random(1), 0
    middle = [(row, col) for row in range(3, 12) for col in range(3, 12)]
    while found < 8:
        cells = rng.sample(middle, 28)
        mine, theirs = set(cells[:14]), set(cells[14:])
        is_quiet = not completions(mine, theirs, 1) and not completions(theirs, mine, 1)
        if not is_quiet or wins_by_fours(mine, theirs, 2) or not wins_by_fours(mine, theirs, 4):
            continue
        found += 1
        game, player = gomoku(mine, theirs), hard(seconds=5)
        while game.move(*(move := player.choose_move(game))) is Status.ONGOING:
            mine.add(move)
            threats = completions(mine, theirs, 1)
            assert threats, f"{move} is not a four on\n{game.board}"
            theirs.add(min(threats))
            game.move(*min(threats))
        assert game.winner.piece == "X"


@pytest.mark.parametrize(
    ("players", "is_user_written"), [(3, False), (5, False), (2, True), (3, True)]
)
def test_any_game_takes_a_win_and_stops_the_next_player(players, is_user_written):
    rng, sets, seen = random.Random(players), windows(7, 7, 3), Counter()
    for _ in range(60):
        game = Game(7, players, SetRule(sets)) if is_user_written else Game(7, players, k=3)
        play_at_random(game, rng, rng.randint(4, 20))
        owners = {move[:2]: move.piece for move in game.history}
        mine, theirs = (
            [c for c in game.legal_moves() if filled_sets(owners | {c: player.piece}, sets)]
            for player in game.turn_order[:2]
        )
        if mine or (theirs and players > 2):
            assert hard(seconds=5).choose_move(game) in (mine or theirs)
            seen[bool(mine)] += 1
    assert seen[True]
    assert seen[False] or players == 2


@pytest.mark.parametrize(("size", "k", "games"), [(3, 3, 60), (12, 5, 6)])
@pytest.mark.parametrize(
    ("stronger", "weaker"), [("hard", "medium"), ("medium", "easy"), ("easy", None)]
)
def test_each_level_beats_the_one_below(size, k, games, stronger, weaker):
    wins = Counter()
    for seed in range(games):
        players = [
            Steady("stronger", "X", seconds=0.01, seed=seed)
            if stronger == "hard"
            else AiPlayer("stronger", "X", level=stronger, time_limit=60, seed=seed),
            AiPlayer("weaker", "O", level=weaker, time_limit=60, seed=seed)
            if weaker
            else RandomPlayer("weaker", "O", seed=seed),
        ]
        game = Game(size, players[:: -1 if seed % 2 else 1], k=k)
        game.play()
        wins[game.winner and game.winner.name] += 1
    assert wins["stronger"] > 2 * wins["weaker"]


@pytest.mark.parametrize("level", ["easy", "medium", "hard"])
def test_games_vary_unless_seeded(level):
    def history(seed):
        game = Game(
            3, [AiPlayer(name, name, level=level, time_limit=60, seed=seed) for name in "XO"]
        )
        game.play()
        return game.history

    assert history(1) == history(1)
    assert len({history(None) for _ in range(12)}) > 1


@pytest.mark.parametrize("level", ["easy", "medium", "hard"])
@pytest.mark.parametrize("time_limit", [1e-9, 0.02])
def test_any_board_and_any_hurry_gets_a_legal_move(level, time_limit):
    player = AiPlayer("Ada", "X", level=level, time_limit=time_limit, seed=1)
    for game in [
        Game(1),
        Game((1, 1000), k=2),
        Game(1000),
        Game(1000, 16, k=4),
        Game(99, 2, SetRule([])),
    ]:
        played(game, *[(0, 0)][: game.board.cols - 1])
        assert game.board.get_piece(*player.choose_move(game)) is None


def test_a_threat_far_from_the_last_move_is_still_blocked():
    game = Game(1000, k=5)
    played(game, (500, 499), (500, 500), (0, 0), (500, 501), (0, 9), (500, 502), (9, 0), (500, 503))
    played(game, (9, 9), (999, 999))
    assert hard(seconds=5).choose_move(game) == (500, 504)


def test_what_an_ai_refuses():
    with pytest.raises(GameOverError):
        hard().choose_move(numbered(1, 4, 2, 5, 3))
    with pytest.raises(ValueError, match="'easy', 'medium' or 'hard', not 'expert'"):
        AiPlayer("Ada", "X", level="expert")
    with pytest.raises(TypeError, match="time_limit"):
        AiPlayer("Ada", "X", time_limit="1")
    with pytest.raises(TypeError, match="seed"):
        AiPlayer("Ada", "X", seed=1.5)


@pytest.mark.parametrize("players", [2, 3])
@pytest.mark.parametrize("level", ["easy", "medium", "hard"])
def test_the_computer_plays_near_the_action(level, players):
    game = played(Game(50, players, k=5), (25, 25))
    for seed in range(5):
        other = AiPlayer("Bo", "O", level=level, time_limit=60, seed=seed)
        row, col = (hard(seed, 0.02) if level == "hard" else other).choose_move(game)
        assert max(abs(row - 25), abs(col - 25)) <= 4


def test_an_open_three_is_seen_among_many_starting_pieces():
    board = Board(100)
    for index in range(40):
        board.place_piece(2 + index // 20 * 5, 2 + index % 20 * 5, "XO"[index % 2])
    for row, col, piece in [(92, 92, "X"), (92, 93, "X"), (92, 94, "X"), (0, 0, "O"), (0, 99, "O")]:
        board.place_piece(row, col, piece)
    assert hard(seconds=0.2).choose_move(Game(board, k=5)) in [(92, 91), (92, 95)]


class ExactlyFive(WinStrategy):
    def check_win(self, board, move):
        def run(down, right):
            row, col, length = move.row + down, move.col + right, 0
            while 0 <= row < 15 and 0 <= col < 15 and board.get_piece(row, col) == move.piece:
                row, col, length = row + down, col + right, length + 1
            return length

        return any(run(a, b) + run(-a, -b) == 4 for a, b in [(0, 1), (1, 0), (1, 1), (1, -1)])


@pytest.mark.parametrize("rule", [ExactlyFive(), StandardWinStrategy(5, exact=True)])
def test_hard_answers_an_open_three_and_makes_an_open_four_under_exactly_five(rule):
    game = played(Game(15, strategy=rule), (7, 6), (8, 8), (7, 7), (6, 5), (7, 8))
    assert hard(seconds=0.05).choose_move(game) in [(7, 5), (7, 9)]
    assert hard(seconds=0.05).choose_move(played(game, (0, 0))) in [(7, 5), (7, 9)]


class BesideAPiece(PlacementStrategy):
    def allows(self, board, move, last):
        rows, cols = (range(max(0, at - 2), min(15, at + 3)) for at in move[:2])
        return last is None or any(board.get_piece(row, col) for row in rows for col in cols)


class NotUnderTheLast(PlacementStrategy):
    def allows(self, board, move, last):
        return last is None or (move.row - 1, move.col) != last[:2]


OPEN_THREE = [(7, 6), (8, 8), (7, 7), (6, 5), (7, 8)]
PLACEMENTS = {
    "a corner": Closed([(0, 0)]),
    "a corner for one": Closed([(0, 0)], "O"),
    "half the board": Closed((row, col) for row in range(15) for col in range(15) if row % 10 < 5),
    "beside a piece": BesideAPiece(),
    "by the last move": NotUnderTheLast(),
}


@pytest.mark.parametrize("name", PLACEMENTS)
@pytest.mark.parametrize("rule", [StandardWinStrategy(5), ExactlyFive()], ids=["native", "Python"])
def test_hard_answers_an_open_three_and_makes_an_open_four_under_a_placement(rule, name):
    game = played(Game(15, strategy=rule, placement=PLACEMENTS[name]), *OPEN_THREE)
    assert {hard(seed, 0.03).choose_move(game) for seed in range(2)} <= {(7, 5), (7, 9)}
    if isinstance(rule, StandardWinStrategy):
        assert hard(seconds=0.03).choose_move(played(game, (9, 9))) in [(7, 5), (7, 9)]


@pytest.mark.parametrize(("size", "exact"), [(15, False), (25, False), (15, True)])
def test_hard_knows_that_a_closed_cell_ends_a_line(size, exact):
    """X's three has no room for five, so O need not block it."""
    closed = Closed([(7, 4), (7, 9)])
    game = Game(size, strategy=StandardWinStrategy(5, exact=exact), placement=closed)
    played(game, (7, 6), (11, 5), (7, 7), (11, 6), (7, 8), (9, 7), (0, 0), (10, 7), (0, 14))
    assert hard(seconds=0.03).choose_move(game)[0] != 7


def test_hard_plays_only_where_it_may_though_the_best_cells_are_closed_to_it():
    closed = Closed([(7, 4), (7, 5), (7, 9), (7, 10)], "O")
    for size in (15, 25):
        game = played(Game(size, k=5, placement=closed), *OPEN_THREE)
        assert hard(seconds=0.02).choose_move(game) in game.legal_moves()


@pytest.mark.parametrize(("size", "k"), [(15, 5), (7, 4)])
def test_hard_beats_medium_with_a_corner_closed(size, k):
    wins = Counter()
    for seed in range(4):
        medium = AiPlayer("medium", "O", level="medium", time_limit=60, seed=seed)
        players = [hard(seed, 0.01), medium][:: -1 if seed % 2 else 1]
        game = Game(size, players, k=k, placement=Closed([(0, 0)]))
        game.play()
        wins[game.winner and game.winner.name] += 1
    assert wins["hard"] >= 3


def test_under_exactly_five_hard_does_not_block_a_six():
    rows = [*["." * 15] * 7, "..XXX.XX.......", "..OOO..........", "O.O" + "." * 12]
    game = Game(Board.parse([*rows, *["." * 15] * 5]), strategy=StandardWinStrategy(5, exact=True))
    assert hard(seconds=0.03).choose_move(played(game, (14, 14))) in [(8, 1), (8, 5)]


@pytest.mark.parametrize(
    "make", [RandomPlayer, lambda *a, seed: AiPlayer(*a, level="easy", seed=seed)]
)
def test_a_seeded_player_reloaded_before_each_move_plays_as_if_it_never_was(make):
    game = Game(7, [make(name, name, seed=3) for name in "XO"], k=5)
    text = game.to_json()
    while not (reloaded := Game.from_json(text)).is_over:
        text = played(reloaded, reloaded.current_player.choose_move(reloaded)).to_json()
    game.play()
    assert reloaded.history == game.history


def test_only_the_latest_hard_players_keep_a_memory_and_none_pickles_it():
    players = [AiPlayer("hard", "X", seed=seed) for seed in range(12)]
    for player in players:
        player.choose_move(Game())
    assert list(_players._memories) == [id(player) for player in players[-8:]]
    assert pickle.loads(pickle.dumps(player)) == player
    del players, player
    assert _players._memories == {}
