"""Builds legal games that reach a chosen position.

Random games almost never end on a diagonal of a large board, so most games follow a script.
The builders only choose moves: every expected answer comes from `Rules.referee`.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import permutations, product
from random import Random

from noughts.testing._model.cases import Case
from noughts.testing._model.failure import Cell, Move
from noughts.testing._problems.method.games.rules import DIRECTIONS, Line, Rules

_RETRIES = 40
_LINES_SAMPLED = 20


def scripted(rules: Rules, script: Sequence[Move], starter: int, rng: Random) -> Case:
    """Play `script` in order, with random moves elsewhere whenever it is someone else's turn."""
    reserved = {(row, col) for row, col, _ in script}
    player = starter if len(reserved) < rules.n**2 else script[0][2]
    spare = _other_cells(rules.n, reserved, rng)
    moves: list[Move] = []
    for move in script:
        while player != move[2]:
            if (cell := next(spare, None)) is None:
                return rules.referee(moves)
            moves.append((*cell, player))
            player = rules.after(player)
        moves.append(move)
        player = rules.after(player)
    return rules.referee(moves)


def _other_cells(n: int, taken: set[Cell], rng: Random) -> Iterator[Cell]:
    """Draw them one by one, since a game uses few of a large board's cells."""
    while len(taken) < n * n:
        if (cell := divmod(int(rng.random() * n * n), n)) not in taken:
            taken.add(cell)
            yield cell


def win(rules: Rules, line: Line, last: Cell, winner: int, starter: int, rng: Random) -> Case:
    """Have `winner` fill `line`, ending on `last`, unless the others cannot help winning first."""
    script = [(*cell, winner) for cell in line if cell != last]
    rng.shuffle(script)
    script.append((*last, winner))
    for _ in range(_RETRIES // 4):
        case = scripted(rules, script, starter, rng)
        if case.calls[-1] == script[-1]:
            break
    return case


def wins(rules: Rules, direction: Cell, rng: Random) -> Iterator[Case]:
    """Win on every line in `direction`, for every player, moving first and moving last."""
    for line, winner in product(rules.lines([direction]), rules.everyone):
        ends = list(dict.fromkeys((line[-1], line[rules.k // 2], line[0])))
        for starter in (winner, rules.after(winner)):
            # Short lines are many, so one way to finish each is enough.
            for last in ends if rules.k == rules.n else [rng.choice(ends)]:
                case = win(rules, line, last, winner, starter, rng)
                if case.calls[-1] == (*last, winner):
                    yield case


def edge_win(rules: Rules, direction: Cell, winner: int, rng: Random) -> Case:
    """Win in `direction`, favouring the edges of the board."""
    spans = rules.starts(direction)
    row, col = (rng.choice((span[0], span[-1], rng.choice(span))) for span in spans)
    line = rules.line((row, col), direction)
    return win(rules, line, rng.choice(line), winner, rng.choice(rules.everyone), rng)


def one_win_each_way(rules: Rules, winner: int, rng: Random) -> Iterator[Case]:
    """Win once in each direction."""
    return (edge_win(rules, direction, winner, rng) for direction in DIRECTIONS)


def late_wins(rules: Rules, rng: Random) -> Iterator[Case]:
    """Win only after more moves than a byte can count, signed or not, or on a nearly full board."""
    line = rng.choice(rules.lines())
    elsewhere = [cell for cell in product(range(rules.n), range(rules.n)) if cell not in line]
    for length in (130, 260, rules.n * (rules.n - 1)):
        before = max(0, min(length, rules.n**2) - (rules.k + 1) * rules.players)
        script = rules.take_turns(rng.sample(elsewhere, before), 1)
        winner = rng.choice(rules.everyone)
        yield scripted(rules, [*script, *((*cell, winner) for cell in line)], 1, rng)


def near_misses(rules: Rules, rng: Random) -> Iterator[Case]:
    """Block a line at its last cell, or bend it out of true; then win on another line."""
    lines = rules.lines()
    for line, player in product(_some(lines, rng), rules.everyone):
        cells = rng.sample(line, rules.k)
        script = [(*cell, player) for cell in cells[1:]] + [(*cells[0], rules.after(player))]
        script += [(*cell, player) for cell in rng.choice(lines) if cell not in line]
        yield scripted(rules, script, rng.choice(rules.everyone), rng)
    for shape in _false_lines(rules, rng):
        player = rng.choice(rules.everyone)
        script = [(*cell, player) for cell in rng.sample(shape, len(shape))]
        yield scripted(rules, script, player, rng)


def _false_lines(rules: Rules, rng: Random) -> Iterator[list[Cell]]:
    """Yield shapes that index arithmetic mistakes for lines: wrapped round an edge, or gapped."""
    n, k = rules.n, rules.k
    for (down, across), _ in product(DIRECTIONS, range(2 * n)):
        row, col = rng.randrange(n), rng.randrange(n)
        steps = [(row + step * down, col + step * across) for step in range(k + 1)]
        on_a_torus = [(row % n, col % n) for row, col in steps]
        in_a_flat_list = [divmod((row * n + col) % n**2, n) for row, col in steps]
        with_a_gap = on_a_torus[: k // 2] + on_a_torus[k // 2 + 1 :]
        for shape in (on_a_torus[:k], in_a_flat_list[:k], with_a_gap):
            yield list(dict.fromkeys(shape))


def mixed_lines(rules: Rules, rng: Random) -> Iterator[Case]:
    """Fill lines with the marks of more than one player."""
    pairs = list(permutations(rules.everyone, 2))
    for line in _some(rules.lines(), rng):
        one, other = rng.choice(pairs)
        mixes = [[one, other] * rules.k, [other] + [one] * rules.k, [one] * (rules.k - 1) + [other]]
        # Players 1 and 3 add up to player 2 twice.
        mixes += [[player - 1, player + 1] + [player] * rules.k for player in rules.everyone[1:-1]]
        for owners in mixes:
            cells = rng.sample(line, rules.k)
            script = [(*cell, owner) for cell, owner in zip(cells, owners, strict=False)]
            yield scripted(rules, script, owners[0], rng)


def long_runs(rules: Rules, rng: Random) -> Iterator[Case]:
    """Join two runs into one that is longer than `k`."""
    longer = replace(rules, k=rules.k + 1)
    for line, player in product(_some(longer.lines(), rng), rules.everyone):
        yield win(rules, line, rng.choice(line[1:-1]), player, player, rng)


def random_game(rules: Rules, starter: int, rng: Random) -> Case:
    """Play at random to the end."""
    order = rng.sample(range(rules.n**2), rules.n**2)
    return rules.referee(rules.take_turns((divmod(index, rules.n) for index in order), starter))


def random_games(rules: Rules, rng: Random) -> Iterator[Case]:
    """Play many games on the smallest boards, and a few on the others."""
    for _ in range(2000 // rules.n**2 // (1 if rules.k == rules.n else 4)):
        yield random_game(rules, rng.choice(rules.everyone), rng)


def crowded_games(rules: Rules, rng: Random) -> Iterator[Case]:
    """With more players than n, play at random, and let whoever starts try to fill a line."""
    for starter in (rules.players, rng.choice(rules.everyone)):
        yield random_game(rules, starter, rng)
        line = rng.choice(rules.lines())
        yield win(rules, line, line[-1], starter, starter, rng)


def draws(rules: Rules, rng: Random) -> Iterator[Case]:
    """Fill the board with no winner, with each player starting, where chance allows."""
    for starter in rules.everyone:
        games = (random_game(rules, starter, rng) for _ in range(_RETRIES))
        drawn = next((game for game in games if not game.expected[-1]), None)
        if drawn:
            yield drawn


def last_cell_wins(rules: Rules, rng: Random) -> Iterator[Case]:
    """Win with the move that fills the board."""
    board = list(product(range(rules.n), range(rules.n)))
    winners_turns = range(len(board) - 1, -1, -rules.players)
    if len(winners_turns) < rules.k:
        return
    for line in _some(rules.lines(), rng):
        starter = rng.choice(rules.everyone)
        for _ in range(_RETRIES // 4):
            order = [cell for cell in rng.sample(board, len(board)) if cell not in line]
            turns = [*sorted(rng.sample(winners_turns[1:], rules.k - 1)), winners_turns[0]]
            for turn, cell in zip(turns, rng.sample(line, rules.k), strict=True):
                order.insert(turn, cell)
            case = rules.referee(rules.take_turns(order, starter))
            if len(case.calls) == len(board):
                yield case
                break


def every_tiny_game(rules: Rules) -> Iterator[Case]:
    """Play every game that a 2x2 board allows."""
    clockwise = ((0, 1), (1, 1), (1, 0), (0, 0))
    for starter, order in product(rules.everyone, permutations(clockwise)):
        yield rules.referee(rules.take_turns(order, starter))


def _some(lines: list[Line], rng: Random) -> list[Line]:
    return lines if len(lines) <= _LINES_SAMPLED else rng.sample(lines, _LINES_SAMPLED)
