import copy
import json
import math
import pickle
import random
from pathlib import Path

import pytest

from games import Falling, SetRule, numbered, play_at_random, played, random_rule, state
from noughts import (
    VARIANTS,
    AiPlayer,
    Board,
    CubeWinStrategy,
    Game,
    GravityPlacement,
    HumanPlayer,
    Move,
    PatternWinStrategy,
    Piece,
    Player,
    RandomPlayer,
    RowColWinStrategy,
    RowWinStrategy,
    Status,
    TicTacToe,
)
from oracles import windows

FIXTURES = Path(__file__).parent / "fixtures"


def everything():
    """A game that uses every part of the format, as the fixtures hold it."""
    players = [
        HumanPlayer("Zoë", "🐈"),
        AiPlayer("花子", "O", level="medium", time_limit=0.5, seed=7),
        RandomPlayer('"علي"\n', "*", seed=-(10**30)),
        Player("Ada", "#"),
    ]
    rule = RowColWinStrategy(3) | PatternWinStrategy([[(0, 0), (3, 4)]])
    start = Board.parse("🐈O.../...../...../.....")
    return played(Game(start, players, rule), (1, 1), (2, 2), (3, 4))


def everything_in_format_2():
    rule = RowWinStrategy(3, exact=True, wrap=True) | CubeWinStrategy(3)
    start = Board.parse("........./........./X.......O")
    game = Game(start, ["Ada", "Bo"], rule, placement=GravityPlacement(), misere=True)
    return played(game, (2, 1), (2, 7), (2, 2))


def by_pickle(thing):
    return pickle.loads(pickle.dumps(thing))


def by_json(game):
    return Game.from_json(game.to_json())


def edited(**fields):
    return json.dumps(json.loads(numbered(1, 5).to_json()) | fields)


def test_the_format_1_fixture_opens_whole_and_is_what_we_write():
    text = (FIXTURES / "game-format-1.json").read_text(encoding="utf-8")
    game = Game.from_json(text)
    assert (game, game.winner.name, game.to_json()) == (everything(), "Zoë", text)


def test_the_format_2_fixtures_open_whole_and_are_what_we_write():
    expected = everything_in_format_2()
    text = (FIXTURES / "game-format-2.json").read_text(encoding="utf-8")
    game = Game.from_json(text)
    assert (game, game.winner.name, game.to_json()) == (expected, "Bo", text)
    game, ultimate = pickle.loads((FIXTURES / "objects-format-2.pickle").read_bytes())
    assert (game, state(game)) == (expected, state(expected))
    assert (ultimate, len(ultimate.legal_moves())) == (played(Game.variant("ultimate"), (4, 4)), 8)


def test_only_a_game_that_needs_format_2_is_written_in_it():
    formats = {name: json.loads(Game.variant(name).to_json())["format"] for name in VARIANTS}
    assert [name for name, version in formats.items() if version == 1] == ["classic", "gomoku"]
    joined = Game(strategy=RowWinStrategy() | RowColWinStrategy(wrap=True))
    assert json.loads(joined.to_json())["format"] == 2


def test_a_user_written_placement_must_be_passed_back_in():
    game = played(Game(placement=Falling()), (2, 0), (1, 0))
    with pytest.raises(ValueError, match=r"user-written rule 'Falling'.*placement="):
        by_json(game)
    assert Game.from_json(game.to_json(), placement=Falling()) == game


@pytest.mark.parametrize("game", [Game(), Game.variant("misere")])
@pytest.mark.parametrize("players", [(), (Player("Ada", "X"),), (None, None)])
def test_a_pickle_without_its_players_is_refused(game, players):
    restore, (record, _, *rules) = game.__reduce__()
    with pytest.raises(ValueError, match=r"2 seats and [01] players"):
        restore(record, players, *rules)


def test_every_game_is_pickled_in_one_version():
    restorers = {Game.variant(name).__reduce__()[0].__name__ for name in VARIANTS}
    assert restorers == {"_from_pickle_v2"}


def test_the_pickle_fixture_opens_whole():
    game, toe, *values = pickle.loads((FIXTURES / "objects-format-1.pickle").read_bytes())
    assert (game, state(game)) == (everything(), state(everything()))
    assert (toe.n, toe.rows, toe.diagonal) == (3, (1, -1, 0), 0)
    assert values == [Board.parse("X./.🐈"), Move(1, 2, Piece.O), Status.DRAW]


@pytest.mark.parametrize("clone", [Game.copy, copy.copy, copy.deepcopy, by_pickle, by_json])
def test_copies_are_equal_and_independent(clone):
    rng = random.Random(1)
    games = [everything(), Game(Board.parse("XXX/OO./...")), numbered(1, 2, 3, 5, 4, 6, 8, 7, 9)]
    games.append(Game(3, [AiPlayer("Ada", "X", time_limit=math.inf), "Bo"]))
    for _ in range(40):
        size = rng.randint(2, 6), rng.randint(2, 6)
        game = Game(size, rng.randint(2, 5), random_rule(rng, *size)[0])
        games.append(play_at_random(game, rng, rng.randint(0, 12)))
    for game in games:
        other, before = clone(game), state(game)
        assert (other, state(other)) == (game, before)
        if other.history:
            other.reset()
            assert other != game
        assert state(game) == before


def test_games_differ_by_rule_players_and_order_of_moves():
    games = [
        Game(),
        Game(k=2),
        Game(3, 3),
        Game(3, ["A", "B"]),
        numbered(1, 2, 3),
        numbered(3, 2, 1),
        Game(misere=True),
        Game(placement=GravityPlacement()),
        Game(placement=Falling()),
        Game(strategy=RowWinStrategy()),
        Game(strategy=RowWinStrategy(wrap=True)),
        Game(strategy=RowWinStrategy(exact=True)),
    ]
    assert all((a == b) == (a is b) for a in games for b in games)


@pytest.mark.parametrize("clone", [copy.deepcopy, by_pickle])
def test_a_rule_and_a_player_that_hold_their_game_are_copied_with_it(clone):
    rule, player = SetRule(windows(3, 3, 2)), Player("Ada", "X")
    game = rule.game = player.game = Game(3, [player, "Bo"], RowWinStrategy() | rule)
    other = clone(played(game, (0, 0), (2, 2)))
    assert other == game
    assert other.players[0].game is other
    assert (other.move(1, 0), game.status) == (Status.WON, Status.ONGOING)


def test_a_pickled_player_carries_on_where_it_was():
    player, game = RandomPlayer("Ada", "X", seed=1), Game(30)
    player.choose_move(game)
    assert by_pickle(player).choose_move(game) == player.choose_move(game)
    assert by_pickle(TicTacToe(1)) == TicTacToe(1)


def test_a_user_written_rule_must_be_passed_back_in():
    rule = RowWinStrategy() | SetRule(windows(3, 3, 2))
    game = played(Game(strategy=rule), (0, 0), (2, 2), (1, 1))
    with pytest.raises(ValueError, match=r"user-written rule 'SetRule'.*strategy="):
        by_json(game)
    assert Game.from_json(game.to_json(), strategy=rule) == game


def test_a_user_written_player_comes_back_as_a_name_and_a_piece():
    class Mine(RandomPlayer):
        pass

    assert by_json(Game(3, [Mine("Ada", "A"), "Bo"])).players[0] == Player("Ada", "A")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
def test_files_as_people_save_them(encoding):
    text = "\r\n" + everything().to_json().replace("\n", "\r\n\r\n")
    assert Game.from_json(text.encode(encoding)) == everything()
    assert Game.from_json("\ufeff" + text) == everything()
    for word in ("format", "kind", "rowcol", "human", "medium"):
        text = text.replace(f'"{word}"', f'"{word.upper()}"')
    assert Game.from_json(text) == everything()


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "empty"),
        (Game().to_json()[:-20], "truncated"),
        ("hello", "not valid JSON"),
        (b'{"format": "\xe9"}', "not UTF-8"),
        ("[]", "expected a JSON object"),
        ("[" * 100_000, "nested too deeply"),
        ('{"format": 1, "format": 1}', "appears twice"),
        ('{"format": 3}', "newer format 3.*upgrade"),
        ('{"format": 1}', "'size' is missing"),
        (edited(format="1"), "format must be 1"),
        (edited(winner="X"), "'winner' is unknown"),
        (edited(size=[10**9, 3]), "from 1 to 1000"),
        (edited(start=["X."]), "the start is 1x2"),
        (edited(start=["OOO", "...", "XXX"]), "two winners"),
        (edited(moves=[[0, 0], [0, 0]]), "move 2 .* taken"),
        (edited(moves=[[0, -1]]), "move 1 .* off the"),
        (edited(moves=[[True, 0]]), "pair of whole numbers"),
        (edited(rule={"kind": "os.system"}), "the kind must be one of"),
        (edited(rule={"kind": "standard", "k": 2.5}), "k must be an integer"),
        (edited(rule={"kind": "any", "rules": [{"kind": "any"}]}), "the kind must be one of"),
        (edited(misere=True), "'misere' is unknown"),
        (edited(format=2, placement=None), "'misere' is missing"),
        (edited(format=2, placement=None, misere=1), "true or false"),
        (edited(format=2, placement={"kind": "row"}, misere=False), "gravity, ultimate"),
        (edited(format=2, placement={"kind": "gravity"}, misere=False), r"move 1 .* \(2, 0\)"),
        (edited(players=[]), "from 2 to 16"),
        (edited(players=[{"kind": "player", "name": 1, "piece": "X"}] * 2), "name must be a str"),
    ],
    ids=lambda value: str(value)[-16:],
)
def test_a_damaged_file_names_its_cause(text, cause):
    with pytest.raises(ValueError, match=cause):
        Game.from_json(text)


def test_too_large_a_file():
    with pytest.raises(ValueError, match="64 MB"):
        Game.from_json(Game().to_json() + " " * 64_000_000)


def mutate(value, rng):
    junk = [None, True, -1, 0, 1, 2, 10**30, 0.5, math.nan, "", "X", "ai", "any", "\ud800", [], {}]
    if not value or not isinstance(value, list | dict) or rng.random() < 0.1:
        return copy.copy(rng.choice([*junk, [value]]))
    key = rng.choice(list(value) if isinstance(value, dict) else range(len(value)))
    if rng.random() < 0.15:
        del value[key]
    else:
        value[key] = mutate(value[key], rng)
    return value


@pytest.mark.parametrize("make", [everything, everything_in_format_2])
def test_a_fuzzed_file_is_a_game_or_a_value_error(make):
    rng, original, opened = random.Random(3), make().to_json(), 0
    for _ in range(3000):
        cut = rng.randrange(len(original))
        spliced = (
            original[:cut] + rng.choice(["", *'0-"[{,\\é']) + original[cut + rng.randrange(3) :]
        )
        for text in (spliced, json.dumps(mutate(json.loads(original), rng))):
            try:
                game = Game.from_json(text)
            except ValueError:
                continue
            opened += 1
            assert by_json(game) == game
    assert 100 < opened < 3000
