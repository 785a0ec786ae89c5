"""What a right referee answers, as the engine has it."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass

from noughts import Board, Game, GravityPlacement, IllegalMoveError, Move, WinStrategy, analyze
from noughts.testing._model.cases import Case
from noughts.testing._model.failure import Cell
from noughts.testing._problems.interview.calls import (
    MUST_NOT_LOSE,
    QUERIES,
    Call,
    Member,
    Setup,
    rule_function,
)
from noughts.testing._problems.interview.stages import Stage

_OPTION_STAGES = (Stage.ANY_SIZE, Stage.PLAYERS, Stage.K_IN_A_ROW, Stage.GRAVITY)
_MEMBER_STAGES = {Member.UNDO: Stage.UNDO, Member.USE_RULE: Stage.RULE, Member.SUGGEST: Stage.BOT}
MOST_EMPTY_FOR_A_BOT = 8
_NUMBERS = {each.piece.symbol: at for at, each in enumerate(Game(3, 16).players, 1)}
_classic_values: dict[bytes, dict[Cell, int]] = {}


class OutOfContractError(Exception):
    """The contract promises that this call is never made."""


@dataclass(frozen=True, eq=False)
class AnyOf:
    """Equals the text of any of these cells, which is how a suggestion comes back."""

    cells: tuple[Cell, ...]

    def __eq__(self, answer: object) -> bool:
        return any(answer == str(cell) for cell in self.cells)

    def __repr__(self) -> str:
        return " or ".join(map(str, self.cells))


class _PluggedIn(WinStrategy):
    def __init__(self, index: int) -> None:
        self._wins = rule_function(index)

    def check_win(self, board: Board, move: Move) -> bool:
        grid = [[_NUMBERS.get(symbol or "", 0) for symbol in row] for row in board.to_list()]
        return self._wins(grid, (move.row, move.col))


class RightReferee:
    """The contract, played by the engine."""

    def __init__(self, setup: Setup) -> None:
        if setup.k > setup.side or (setup.gravity and not setup.k):
            raise OutOfContractError
        self.setup = setup
        self.rule: int | None = None
        self.moves: list[Cell] = []
        """Those that stand."""
        placement = GravityPlacement() if setup.gravity else None
        self.game = Game(setup.side, setup.seats, k=setup.k or setup.side, placement=placement)

    @property
    def empty_cells(self) -> int:
        return self.setup.side**2 - len(self.moves)

    def answer(self, call: Call) -> object:
        """Make a call, and return what is due."""
        member, game = call.member, self.game
        if member is Member.MOVE:
            return self._move(*call.arguments)
        if member is Member.RESULT:
            if not game.is_over:
                return 0
            return _NUMBERS[game.winner.piece.symbol] if game.winner else -1
        if member is Member.TURN and not game.is_over:
            return _NUMBERS[game.current_player.piece.symbol]
        if member is Member.CELL and self.is_on_board(*call.arguments):
            piece = game.board.get_piece(*call.arguments)
            return _NUMBERS[piece.symbol] if piece else 0
        if member is Member.UNDO:
            return bool(self.moves and self.moves.pop() and game.undo())
        if member is Member.USE_RULE and not (self.moves or self.setup.k):
            (self.rule,) = call.arguments
            self.game = Game(self.setup.side, self.setup.seats, _PluggedIn(self.rule))
            return None
        if member is Member.SUGGEST and not game.is_over:
            return AnyOf(tuple(self.good_moves(call.arguments == MUST_NOT_LOSE)))
        raise OutOfContractError

    def is_on_board(self, *cell: int) -> bool:
        return all(0 <= each < self.setup.side for each in cell)

    def winning_moves(self) -> list[Cell]:
        """List the moves with which the player to move wins at once."""
        found = []
        for cell in self.game.legal_moves():
            self.game.move(*cell)
            if self.game.winner:
                found.append(cell)
            self.game.undo()
        return found

    def threats(self) -> set[Cell]:
        """Return the legal cells on which the opponent wins, wherever else this move goes."""
        found = set(legal := self.game.legal_moves())
        for cell in legal:
            self.game.move(*cell)
            found &= {cell, *self.winning_moves()}
            self.game.undo()
        return found

    def _move(self, *cell: int) -> bool:
        row, col = cell
        try:
            self.game.move(row, col)
        except IllegalMoveError:
            return False
        self.moves.append((row, col))
        return True

    def good_moves(self, must_not_lose: bool = False) -> list[Cell]:
        """List the moves that a bot may suggest."""
        setup, legal = self.setup, self.game.legal_moves()
        if must_not_lose:
            if (key := self.game.key) not in _classic_values:
                _classic_values[key] = self._values()
            return [cell for cell in legal if _classic_values[key][cell] >= 0]
        if self.empty_cells > MOST_EMPTY_FOR_A_BOT:
            raise OutOfContractError
        # In the classic game a bot only promises not to lose when it has played from the start.
        rules = (setup.side, setup.k or setup.side, setup.gravity, self.rule)
        if setup.seats > 2 or rules == (3, 3, 0, None):
            return legal
        if not (due := self.winning_moves()) and len(due := [*self.threats()]) != 1:
            return legal
        values = self._values()
        return [cell for cell in legal if values[cell] >= values[due[0]]]

    def _values(self) -> dict[Cell, int]:
        mover = self.game.current_player
        return {
            cell: 0 if winner is None else 1 if winner == mover else -1
            for cell, (winner, _) in analyze(self.game).items()
        }


def refereed(script: Iterable[Call], referees: dict[int, RightReferee] | None = None) -> Case:
    """Give each call its answer, and leave the `referees` as they are at the end.

    A query that the contract rules out is dropped. Any other such call raises.
    """
    referees = {} if referees is None else referees
    calls, expected = [], []
    for call in script:
        answer = None
        try:
            if call.member is Member.NEW:
                referees[call.referee] = RightReferee(Setup(*call.arguments))
            else:
                answer = referees[call.referee].answer(call)
        except OutOfContractError:
            if call.member not in QUERIES:
                raise
        else:
            calls.append(call)
            expected.append(answer)
    return Case((), tuple(calls), tuple(expected))


def calls_of(case: Case) -> list[Call]:
    return [Call(*each) for each in case.calls]


def stages_in(case: Case) -> set[Stage]:
    """Return the stages whose contract a case leans on."""
    found = {Stage.CLASSIC}
    for (_, member, arguments), due in zip(case.calls, case.expected, strict=True):
        if member is Member.NEW:
            found |= {
                stage for stage, value in zip(_OPTION_STAGES, arguments, strict=True) if value
            }
        elif member is Member.MOVE and due is False:
            found.add(Stage.REFUSALS)
        elif member in _MEMBER_STAGES:
            found.add(_MEMBER_STAGES[member])
    return found
