"""The games of each stage: alone, and mixed with the stages before it. Short ones come first."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence, Set
from itertools import chain, product
from random import Random

from noughts import Game
from noughts.testing._model.cases import Case
from noughts.testing._model.failure import Cell
from noughts.testing._problems.interview.calls import RULES, Call, Member, Script, Setup
from noughts.testing._problems.interview.games import (
    RandomGame,
    cells_of,
    interleaved,
    played,
    rules_of,
    whole_look,
)
from noughts.testing._problems.interview.stages import Stage
from noughts.testing._problems.method.games import builders
from noughts.testing._problems.method.games.rules import (
    COLUMN,
    DIRECTIONS,
    LARGEST_N,
    ROW,
    SMALLEST_N,
)

_GAMES_ALONE, _GAMES_IN_A_PAIR, _GAMES_IN_A_MIX = 30, 14, 50
_LARGEST_IN_A_MIX = 6
_PUZZLE_GAMES, _LARGEST_PUZZLE = {Stage.BOT: 300, Stage.GRAVITY: 1000}, 4
_LARGEST_WON_EVERY_WAY = 12
_MOST_PLAYERS = 16
_CLASSIC = Setup()


def alone(stage: Stage) -> Iterator[Script]:
    """Yield the games that lean on nothing but this stage, and the first."""
    rng = Random(stage.kind)
    yield from _SCRIPTED[stage](rng) if stage in _SCRIPTED else ()
    # There is no telling where a rule's wins lie, so that stage has more of these.
    yield from _random_games({stage}.copy, _GAMES_ALONE * (3 if stage is Stage.RULE else 1), rng)


def mixed(stage: Stage, earlier: Sequence[Stage]) -> Iterator[Script]:
    """Yield games of this stage with each `earlier` one, and then with several at once."""
    rng = Random(f"{stage.kind} in a mix")
    others = [each for each in earlier if each is not Stage.CLASSIC]
    if stage in _ON_OTHER_BOARDS and Stage.ANY_SIZE in others:
        yield from _ON_OTHER_BOARDS[stage](rng)
    for other in others:
        yield from _random_games({stage, other}.copy, _GAMES_IN_A_PAIR, rng)

    def some() -> set[Stage]:
        return {stage, *(each for each in others if rng.random() < _share_of(each, stage))}

    # A bot is asked only near the end, which few games reach.
    count = _GAMES_IN_A_MIX * (2 if stage >= Stage.BOT else 1)
    yield from _random_games(some, count if len(others) > 1 else 0, rng)
    if Stage.BOT in (stage, *others):
        yield from _puzzles(stage, others, rng)


def _puzzles(stage: Stage, others: Sequence[Stage], rng: Random) -> Iterator[Script]:
    """In most positions any legal move will do, so look for those in which a bot can go wrong."""
    board = {stage, *others} & {Stage.ANY_SIZE, Stage.GRAVITY}
    wins = [each for each in others if each in (Stage.K_IN_A_ROW, Stage.RULE)]
    wins = [each for each in wins if each is Stage.K_IN_A_ROW or Stage.GRAVITY not in board]
    for _ in range(_PUZZLE_GAMES[stage]):
        mix = board | set(rng.sample(wins, min(len(wins), rng.choice((0, 1, 1)))))
        if script := RandomGame(mix, rng, _LARGEST_PUZZLE).puzzles():
            yield script


def long_games(stage: Stage) -> Iterable[Script]:
    """Yield the games, by their size, that a design with costly moves may not have the time for."""
    return _LONG[stage](Random(0)) if stage in _LONG else ()


def _large_wins(rng: Random) -> Iterator[Script]:
    for size in range(_LARGEST_WON_EVERY_WAY + 1, LARGEST_N + 1):
        # Every way on either side of where machine words end.
        ways = DIRECTIONS if size in (33, 65, LARGEST_N) else [DIRECTIONS[size % 4]]
        yield from (_win(Setup(size), way, rng.randint(1, 2), rng) for way in ways)


def _share_of(other: Stage, stage: Stage) -> float:
    if other is Stage.PLAYERS:  # With more than two, little is asked of a bot.
        return 0.25 if stage >= Stage.BOT else 0.5
    return 0.9 if other is Stage.ANY_SIZE else 0.5


def _random_games(choose: Callable[[], set[Stage]], count: int, rng: Random) -> list[Script]:
    """Every fourth game shares the room with another, whose options differ."""

    def game(mix: Set[Stage]) -> Script:
        if Stage.RULE in mix and not mix.isdisjoint((Stage.K_IN_A_ROW, Stage.GRAVITY)):
            keeps_rule = Stage.GRAVITY not in mix and (max(mix) is Stage.RULE or rng.random() < 0.5)
            mix = mix - {Stage.K_IN_A_ROW if keeps_rule else Stage.RULE}
        return RandomGame(mix, rng, rng.randint(3, _LARGEST_IN_A_MIX)).script()

    games = []
    for number in range(count):
        games.append(game(mix := choose()))
        if number % 4 == 3:
            games[-1] = interleaved(games[-1], game(rng.choice((mix, set()))), rng)
    return sorted(games, key=len)


def _cells(case: Case) -> list[Cell]:
    """Whoever the builder let start is player 1 here."""
    return [(row, col) for row, col, _ in case.calls]


def _win(setup: Setup, direction: Cell, winner: int, rng: Random) -> Script:
    rules = rules_of(setup)
    row, col = (rng.choice((span[0], span[-1])) for span in rules.starts(direction))
    line = rules.line((row, col), direction)
    cells = _cells(builders.win(rules, line, rng.choice(line), winner, 1, rng))
    return [*played(setup, cells), *whole_look(0, setup, cells[-2:])]


def _lines_and_near_lines(setup: Setup, rng: Random) -> list[Script]:
    """Win on every line, and fill the shapes that wrong arithmetic takes for lines."""
    rules, games = rules_of(setup), []
    for at, line in enumerate(lines := rules.lines()):
        ends = list(dict.fromkeys((line[-1], line[rules.k // 2], line[0])))
        # Where lines are many, one way to finish each is enough.
        for end, last in enumerate(ends if len(lines) <= 24 else [rng.choice(ends)]):
            games.append(builders.win(rules, line, last, rules.after(1, at + end), 1, rng))
    for build in (builders.near_misses, builders.mixed_lines, builders.last_cell_wins):
        built = list(build(rules, rng))
        games += rng.sample(built, min(len(built), 40))
    games += builders.draws(rules, rng)
    games += builders.long_runs(rules, rng) if rules.k < rules.n else ()
    return [played(setup, cells) for cells in sorted(map(_cells, games), key=len)]


def _classic(rng: Random) -> Iterator[Script]:
    """Look at a new referee, and at each first move; then reach each of the 958 endings."""
    yield [*played(_CLASSIC, []), *whole_look(0, _CLASSIC)]
    for cell in cells_of(3):
        yield [*played(_CLASSIC, [cell]), *whole_look(0, _CLASSIC)]
    rules = rules_of(_CLASSIC)
    for winner, line, at in product(rules.everyone, rules.lines(), range(3)):
        yield played(_CLASSIC, _cells(builders.win(rules, line, line[at], winner, 1, rng)))
    games = [Game(3)]
    while games:
        following: dict[bytes, Game] = {}
        # Two lines at once come last, so that a failure on them is not one of every late win.
        for game in sorted(rng.sample(games, len(games)), key=lambda each: len(each.winning_cells)):
            if game.is_over:
                yield played(_CLASSIC, [(move.row, move.col) for move in game.history])
            for cell in game.legal_moves():
                game.move(*cell)
                if game.key not in following:
                    following[game.key] = game.copy()
                game.undo()
        games = list(following.values())


def _each_looked_at(setup: Setup, *steps: Cell | Call) -> Script:
    calls = (each if isinstance(each, Call) else Call(0, Member.MOVE, each) for each in steps)
    looked_at = ((call, *whole_look(0, setup, [call.arguments or (0, 0)])) for call in calls)
    return [Call(0, Member.NEW, setup), *chain.from_iterable(looked_at)]


_WIN = ((0, 0), (1, 0), (0, 1), (1, 1), (0, 2))
_DRAW = ((0, 0), (0, 1), (0, 2), (1, 1), (1, 0), (1, 2), (2, 1), (2, 0), (2, 2))
_UNDO = Call(0, Member.UNDO)


def _refusals(rng: Random) -> Iterator[Script]:
    for cell in product(range(-1, 4), range(-1, 4)):
        yield _each_looked_at(_CLASSIC, cell, cell)
    yield _each_looked_at(_CLASSIC, *_WIN, (1, 2), (2, 2))
    yield _each_looked_at(_CLASSIC, *_DRAW, (0, 0))
    # A refused move must not count towards a line, or towards a full board.
    yield _each_looked_at(_CLASSIC, *(cell for cell in _DRAW for _ in range(3)))


def _any_size(rng: Random) -> Iterator[Script]:
    for size in range(SMALLEST_N, 7):
        yield from _lines_and_near_lines(Setup(size), rng)
    for size, way in product(range(7, _LARGEST_WON_EVERY_WAY + 1), DIRECTIONS):
        yield _win(Setup(size), way, rng.randint(1, 2), rng)
    # More moves than a byte can count, signed or not.
    for setup in (Setup(12), Setup(17)):
        rules = rules_of(setup)
        for case in (builders.random_game(rules, 1, rng), *builders.late_wins(rules, rng)):
            yield played(setup, _cells(case))
    for size in range(SMALLEST_N, LARGEST_N + 1):
        yield _each_looked_at(Setup(size), (size - 1, 0), (size - 1, size - 1))


def _players(rng: Random) -> Iterator[Script]:
    for players in range(2, _MOST_PLAYERS + 1):
        yield _each_looked_at(Setup(players=players), *_DRAW[:3])
    yield from _lines_and_near_lines(Setup(players=3), rng)


def _players_on_other_boards(rng: Random) -> Iterator[Script]:
    for setup in (Setup(2, 3), Setup(4, 3), Setup(4, 4), Setup(5, 4)):
        yield from _lines_and_near_lines(setup, rng)
    for players in range(5, _MOST_PLAYERS + 1):
        yield _win(Setup(players + 1, players), DIRECTIONS[players % 4], players, rng)
        yield _each_looked_at(Setup(4, players), *rng.sample(cells_of(4), 16))
    yield from _lines_of_two_players(rng)
    # In a key made of digits, player 11's first lines are player 1's last. 16 needs a fifth bit.
    for players, repeats in ((11, 3), (_MOST_PLAYERS, 1)):
        rules = rules_of(setup := Setup(players + 1, players))
        for way, at, _ in product((ROW, COLUMN), (0, 1), range(repeats)):
            line = rules.lines([way])[at]
            yield played(setup, _cells(builders.win(rules, line, line[-1], players, 1, rng)))


def _lines_of_two_players(rng: Random) -> Iterator[Script]:
    """Have every two of the most players share a line, which wins if they are taken for one."""
    setup = Setup(_MOST_PLAYERS // 2, _MOST_PLAYERS)
    *circle, fixed = range(_MOST_PLAYERS)
    for turn in circle:
        seats = [*circle[turn:], *circle[:turn], fixed]
        lines = rules_of(setup).lines([rng.choice((ROW, COLUMN))])
        cells = {seat: lines[at][::2] for at, seat in enumerate(seats[: setup.side])}
        cells |= {seat: lines[at][1::2] for at, seat in enumerate(seats[::-1][: setup.side])}
        yield played(setup, chain(*zip(*(cells[seat] for seat in sorted(cells)), strict=True)))


def _undo(rng: Random) -> Iterator[Script]:
    yield _each_looked_at(_CLASSIC, _UNDO, (1, 1), _UNDO, _UNDO, (1, 1))
    for cell in cells_of(3):
        yield _each_looked_at(_CLASSIC, *(cell, _UNDO) * 4)
    for game in (_WIN, _DRAW):
        yield _each_looked_at(_CLASSIC, *game, _UNDO, game[-1], *[_UNDO] * 10, *game)
    for script in _lines_and_near_lines(_CLASSIC, rng)[:24]:
        moves = script[1::2]
        again = moves if rng.random() < 0.5 else _DRAW
        yield _each_looked_at(_CLASSIC, *moves, *[_UNDO] * len(moves), *again)


def _long_histories(rng: Random) -> Iterator[Script]:
    """Fill a board, and take it all back: a history must have no limit."""
    for setup in map(Setup, (4, 8, 17, 33)):
        cells = _cells(builders.random_game(rules_of(setup), 1, rng))
        yield [*played(setup, cells), *[_UNDO] * (len(cells) + 1), *whole_look(0, setup, cells[:1])]


def _k_in_a_row(rng: Random) -> Iterator[Script]:
    for k in (2, 3):
        yield from _lines_and_near_lines(Setup(k=k), rng)


def _k_on_other_boards(rng: Random) -> Iterator[Script]:
    for size, k in ((2, 2), (4, 3), (5, 3), (5, 4), (6, 4), (7, 5)):
        yield from _lines_and_near_lines(Setup(size, k=k), rng)
    for (size, k), way in product(((9, 9), (12, 7), (15, 5), (20, 12), (100, 5)), DIRECTIONS):
        yield _win(Setup(size, k=k), way, rng.randint(1, 2), rng)


def _rule(rng: Random) -> Iterator[Script]:
    """A rule may give the very first move a win."""
    for index, cell in product(range(len(RULES)), cells_of(3)):
        new, *first_move = played(_CLASSIC, [cell])
        yield [new, Call(0, Member.USE_RULE, (index,)), *first_move]


def _gravity(rng: Random) -> Iterator[Script]:
    for row, col in cells_of(3):
        yield _each_looked_at(Setup(k=3, gravity=1), (row, col), (1, col))


def _gravity_on_other_boards(rng: Random) -> Iterator[Script]:
    for size in (2, 7, 12, LARGEST_N):
        last = size - 1
        cells = ((0, last), (last, last), (last - 2, last), (last - 1, last), (last - 1, 0))
        yield _each_looked_at(Setup(size, k=size, gravity=1), *(c for c in cells if c[0] >= 0))


_Scripted = Callable[[Random], Iterable[Script]]
_SCRIPTED: dict[Stage, _Scripted] = {
    Stage.CLASSIC: _classic,
    Stage.REFUSALS: _refusals,
    Stage.ANY_SIZE: _any_size,
    Stage.PLAYERS: _players,
    Stage.UNDO: _undo,
    Stage.K_IN_A_ROW: _k_in_a_row,
    Stage.RULE: _rule,
    Stage.GRAVITY: _gravity,
}
_LONG: dict[Stage, _Scripted] = {Stage.ANY_SIZE: _large_wins, Stage.UNDO: _long_histories}
_ON_OTHER_BOARDS: dict[Stage, _Scripted] = {
    Stage.PLAYERS: _players_on_other_boards,
    Stage.K_IN_A_ROW: _k_on_other_boards,
    Stage.GRAVITY: _gravity_on_other_boards,
}
