"""The games that a program is made to play. Cells are numbered in reading order, from 0."""

import random
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import combinations, product

from noughts._core import Game

Cells = tuple[int, ...]

_RANDOM_GAMES = 400


@dataclass(frozen=True)
class Rules:
    """A square board, on which `run` marks in a row win."""

    size: int
    players: int
    run: int

    def after(self, cells: Iterable[int]) -> Game:
        """Return the game in which `cells` were played."""
        game = Game(self.size, self.players, k=self.run)
        for cell in cells:
            game.move(*divmod(cell, self.size))
        return game

    def free(self, cells: Sequence[int]) -> list[int]:
        return [cell for cell in range(self.size**2) if cell not in cells]

    def winner(self, cells: Sequence[int]) -> int | None:
        """Return the seat that has won, if any."""
        return (len(cells) - 1) % self.players if self.after(cells).winner else None

    def lines(self) -> list[Cells]:
        """Return the rows, the columns and then the diagonals that win."""
        return _lines(self.size, self.run)

    def line_won(self, cells: Cells) -> Cells:
        """Return the cells of the winning line, if there is one."""
        return tuple(sorted(row * self.size + col for row, col in self.after(cells).winning_cells))

    def name_of(self, line: Cells) -> str:
        """Say where a line is on the board as it is drawn."""
        if line not in _lines(self.size, len(line)):
            return "two lines at once"
        (row, col), step = divmod(line[0], self.size), line[1] - line[0]
        if step in (1, self.size):
            return f"row {row + 1} from the top" if step == 1 else f"column {col + 1} from the left"
        return f"the diagonal from the top {'left' if step > self.size else 'right'}"

    def can_be_won(self, cells: Cells, by: int | None = None) -> bool:
        """Say whether anybody, or the seat `by`, has the room and the turns left for a line."""
        for seat, line in product(range(self.players) if by is None else [by], self.lines()):
            missing = set(line) - set(cells[seat :: self.players])
            turns = sum(turn % self.players == seat for turn in range(len(cells), self.size**2))
            if missing.isdisjoint(cells) and len(missing) <= turns:
                return True
        return False


@cache
def _lines(size: int, run: int) -> list[Cells]:
    span = range(size)
    found = []
    for (down, across), row, col in product(((0, 1), (1, 0), (1, 1), (1, -1)), span, span):
        path = [(row + down * step, col + across * step) for step in range(run)]
        if all(r in span and c in span for r, c in path):
            found.append(tuple(r * size + c for r, c in path))
    return found


def shortest_win(rules: Rules, line: Cells, seat: int, last: int) -> Cells | None:
    """Return a shortest game in which `seat` makes `line`, finishing on its cell number `last`."""
    others = rules.free(line)
    if line[1] - line[0] == rules.size:
        others.sort(key=lambda cell: cell % rules.size)
    # Bunched at either end, the other marks leave a whole line empty, which hides many a win.
    if last == 1:
        others.reverse()
    elif last > 1:
        random.Random(sum(line) + seat).shuffle(others)
    own = iter((*line[:last], *line[last + 1 :], line[last]))
    cells: list[int] = []
    for turn in range((rules.run - 1) * rules.players + seat + 1):
        if turn % rules.players == seat:
            cells.append(next(own))
            continue
        harmless = (c for c in others if c not in cells and not rules.after([*cells, c]).is_over)
        if (cell := next(harmless, None)) is None:
            return None
        cells.append(cell)
    return tuple(cells)


def full_games(rules: Rules, opening: Cells = ()) -> Iterator[Cells]:
    """Yield games that fill the board, of which some are won on the last cell."""
    chance = random.Random(0)
    for _ in range(_RANDOM_GAMES):
        game, cells, free = rules.after(opening), list(opening), rules.free(opening)
        chance.shuffle(free)
        while len(free) > 1 and (cell := _harmless(game, free, rules.size)) is not None:
            free.remove(cell)
            cells.append(cell)
        if len(free) == 1 and not _wins_by_house_rule(rules, (*cells, *free)):
            yield (*cells, *free)


@cache
def all_games(rules: Rules) -> list[Cells]:
    """Return every line for each player on each cell, and every three marks that are no line."""
    wins = product(rules.lines(), range(rules.players), range(rules.run))
    games = [game for each in wins if (game := shortest_win(rules, *each))]
    full = list(full_games(rules))
    late_wins = {rules.after(game).winning_cells: game for game in full}
    games += [game for line, game in late_wins.items() if len(line) == rules.run]
    games += [game for game in full if rules.winner(game) is None][:3]

    def held(game: Cells) -> set[tuple[int, Cells]]:
        hands = (sorted(game[seat : -1 : rules.players]) for seat in range(rules.players))
        return {(seat, some) for seat, hand in enumerate(hands) for some in combinations(hand, 3)}

    unseen = {game: held(game) for game in full}
    seen = set().union(*map(held, games))
    while unseen := {game: rest for game, some in unseen.items() if (rest := some - seen)}:
        games.append(max(unseen, key=lambda game: len(unseen[game])))
        seen |= unseen[games[-1]]
    return games


def some_games(rules: Rules) -> list[Cells]:
    """Return each line once, sharing out the players and the last cells, and a few full games."""
    lines = rules.lines()
    diagonals = [line for line in lines if line[1] - line[0] not in (1, rules.size)]
    wins = [
        shortest_win(rules, line, number % rules.players, number % rules.run)
        for number, line in enumerate([*lines, *reversed(diagonals[-2:])])
    ]
    full = {rules.winner(game) is None: game for game in full_games(rules)}
    return [*filter(None, wins), *full.values()]


def long_game(rules: Rules) -> Cells:
    """Return a draw; or where a short run makes those rare, the longest of some wins."""
    draws = (game for game in full_games(rules) if rules.winner(game) is None)
    return next(draws, None) or max(some_games(rules), key=len)


def _harmless(game: Game, free: list[int], size: int) -> int | None:
    """Play the first free cell that does not end the game."""
    for cell in free:
        game.move(*divmod(cell, size))
        if not game.is_over:
            return cell
        game.undo()
    return None


def _wins_by_house_rule(rules: Rules, cells: Cells) -> bool:
    """On larger boards, some people let a small square or the four corners win."""
    size, last = rules.size, rules.size - 1
    corners = [row * size + col for row, col in product(range(last), repeat=2)]
    shapes = [{cell, cell + 1, cell + size, cell + size + 1} for cell in corners]
    shapes.append({0, last, last * size, size * size - 1})
    hands = [set(cells[seat :: rules.players]) for seat in range(rules.players)]
    return size > 3 and any(shape <= hand for shape in shapes for hand in hands)
