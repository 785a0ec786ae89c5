"""Makes up one game on one referee, with whatever the stages in a mix allow."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Set
from itertools import product
from random import Random

from noughts.testing._model.failure import Cell
from noughts.testing._problems.interview.calls import RULES, Call, Member, Script, Setup
from noughts.testing._problems.interview.oracle import MOST_EMPTY_FOR_A_BOT, RightReferee
from noughts.testing._problems.interview.stages import Stage
from noughts.testing._problems.method.games.rules import Rules

# The contract allows 8, but a plain minimax would take 50 times as long, except under gravity.
_EMPTY_FOR_A_BOT = (5, 5, 6)
_LARGEST_SHOWN_WHOLE = 8
_RESULT, _TURN = Call(0, Member.RESULT), Call(0, Member.TURN)


def rules_of(setup: Setup) -> Rules:
    return Rules(setup.side, setup.k or setup.side, setup.seats, ())


def cells_of(side: int) -> list[Cell]:
    return list(product(range(side), range(side)))


def played(setup: Setup, cells: Iterable[Cell]) -> list[Call]:
    """Make these moves, asking for the result after each."""
    moves = (each for cell in cells for each in (Call(0, Member.MOVE, cell), _RESULT))
    return [Call(0, Member.NEW, setup), *moves]


def whole_look(referee: int, setup: Setup, cells: Iterable[tuple[int, ...]] = ()) -> list[Call]:
    """Ask for all that can be seen; but on a large board, only for these cells."""
    if setup.side <= _LARGEST_SHOWN_WHOLE:
        cells = cells_of(setup.side)
    queries = [(Member.RESULT, ()), (Member.TURN, ()), *((Member.CELL, each) for each in cells)]
    return [Call(referee, *each) for each in queries]


def interleaved(first: Script, second: Script, rng: Random) -> list[Call]:
    """Play two games at once. The second referee is made once the first has got going."""
    waiting = [[*reversed(first)], [call._replace(referee=1) for call in reversed(second)]]
    calls = [waiting[0].pop() for _ in range(min(len(first), 6))]
    while waiting := [each for each in waiting if each]:
        calls.append(rng.choice(waiting).pop())
    return calls


def random_setup(mix: Set[Stage], rng: Random, largest: int) -> Setup:
    """Choose options that use every stage in `mix`, with a side of at most `largest`."""
    size = rng.randint(2, largest) if Stage.ANY_SIZE in mix else 0
    players = rng.choice((2, 3, 3, 4, 5, rng.randint(2, 16))) if Stage.PLAYERS in mix else 0
    gravity = int(Stage.GRAVITY in mix)
    # Gravity always comes with k. For one who has skipped that, the whole side changes nothing.
    k = rng.randint(2, size or 3) if Stage.K_IN_A_ROW in mix else gravity and (size or 3)
    return Setup(size, players, k, gravity)


class RandomGame:
    """Plays towards a line, away from every line, or anyhow, with detours on the way."""

    def __init__(self, mix: Set[Stage], rng: Random, largest: int) -> None:
        self._mix, self._rng = mix, rng
        self._setup = random_setup(mix, rng, largest)
        self._right = RightReferee(self._setup)
        # A design that works things out only when it is asked must not need the asking.
        self._looks = rng.random() < 0.8
        self._calls = [Call(0, Member.NEW, self._setup)]

    def script(self) -> list[Call]:
        rng = self._rng
        self._choose_rule()
        self._play_out()
        if Stage.UNDO in self._mix:
            for _ in range(rng.choice((1, 2, 3, len(self._right.moves) + 1))):
                self._undo()
            self._play_out()
        return [*self._calls, *whole_look(0, self._setup, self._right.moves)]

    def puzzles(self) -> list[Call]:
        """Put off the end, and ask for a suggestion wherever some legal move would be wrong."""
        right, suggest, asked = self._right, Call(0, Member.SUGGEST), 0
        most_empty = MOST_EMPTY_FOR_A_BOT if self._setup.gravity else min(_EMPTY_FOR_A_BOT)
        choose = self._rng.choice((self._harmless, self._quiet, self._quiet))
        self._choose_rule()
        while not right.game.is_over:
            legal = right.game.legal_moves()
            if right.empty_cells <= most_empty and len(right.good_moves()) < len(legal):
                self._calls.append(suggest)
                asked = len(self._calls)
            self._call(Member.MOVE, *choose(self._rng.sample(legal, len(legal))))
        return self._calls[:asked]

    def _choose_rule(self) -> None:
        if Stage.RULE in self._mix:
            self._call(Member.USE_RULE, self._rng.randrange(len(RULES)))

    def _play_out(self) -> None:
        rng, right, mix = self._rng, self._right, self._mix
        style = rng.random()
        line = rng.choice(rules_of(self._setup).lines()) if style < 0.4 else ()
        is_careful, seat = style < 0.75 or Stage.BOT in mix, rng.randrange(self._setup.seats)
        first_asked_at = rng.choice(_EMPTY_FOR_A_BOT)
        while not right.game.is_over:
            legal = right.game.legal_moves()
            if Stage.REFUSALS in mix and rng.random() < 0.25:
                self._move(rng.choice([*self._illegal_moves(legal)]))
            if asks := Stage.BOT in mix and right.empty_cells <= first_asked_at:
                self._call(Member.SUGGEST)
                self._calls += whole_look(0, self._setup) if self._looks else ()
            if Stage.UNDO in mix and rng.random() < (0.6 if asks else 0.2):
                self._move(rng.choice(legal))
                if asks and not right.game.is_over:  # What it works out here must not be kept.
                    self._call(Member.SUGGEST)
                self._undo()
            is_its_turn = len(right.moves) % self._setup.seats == seat
            wanted = [cell for cell in legal if (cell in line) == is_its_turn]
            choices = rng.sample(wanted or legal, len(wanted or legal))
            aims = is_its_turn and wanted
            self._move(self._harmless(choices) if is_careful and not aims else choices[0])
        if Stage.REFUSALS in mix:
            self._move((rng.randrange(self._setup.side), rng.randrange(self._setup.side)))

    def _harmless(self, choices: list[Cell]) -> Cell:
        game = self._right.game
        for cell in choices:
            game.move(*cell)
            has_won = game.winner
            game.undo()
            if not has_won:
                return cell
        return choices[0]

    def _quiet(self, choices: list[Cell]) -> Cell:
        """Prefer a move that neither wins nor lets the opponent win."""
        game = self._right.game
        for cell in choices:
            game.move(*cell)
            is_quiet = not (game.winner or self._right.winning_moves())
            game.undo()
            if is_quiet:
                return cell
        return self._harmless(choices)

    def _illegal_moves(self, legal: list[Cell]) -> Iterator[Cell]:
        side, rng = self._setup.side, self._rng
        inside = rng.randrange(side)
        for outside in (-1, side, rng.choice((-side, side + 1, 1000))):
            yield rng.choice(((inside, outside), (outside, inside)))
        on_board = [cell for cell in cells_of(side) if cell not in legal]
        yield from rng.choices(on_board, k=3) if on_board else ()

    def _move(self, cell: Cell) -> None:
        self._call(Member.MOVE, *cell)
        self._look(cell)

    def _undo(self) -> None:
        last = self._right.moves[-1] if self._right.moves else (0, 0)
        self._call(Member.UNDO)
        self._look(last)

    def _look(self, cell: Cell) -> None:
        self._calls += [_RESULT, _TURN, Call(0, Member.CELL, cell)] if self._looks else ()

    def _call(self, member: Member, *arguments: int) -> None:
        self._calls.append(Call(0, member, arguments))
        if member is not Member.SUGGEST:
            self._right.answer(self._calls[-1])
