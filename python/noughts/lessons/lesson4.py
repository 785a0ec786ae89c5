"""The checks on lesson 4's exercises."""

from collections.abc import Callable

from noughts import Board, Game, Move, StandardWinStrategy, WinStrategy, analyze, count_games, solve
from noughts.lessons.checking import (
    answer_of,
    exercise,
    forgetting,
    numbers,
    require,
    require_own_work,
)

POSITIONS = ["X../.../...", "XO./.../...", "XO./.X./...", "XX./OO./...", "X../.O./..X"]


class _CountingRule(WinStrategy):
    """The usual rule. It is asked once a move, so it can count the moves that a search tries."""

    def __init__(self) -> None:
        self.moves = 0
        self._rule = StandardWinStrategy()

    def check_win(self, board: Board, move: Move) -> bool:
        self.moves += 1
        return self._rule.check_win(board, move)


@exercise
def check_winning_move(game: Game, move: tuple[int, int]) -> str:
    """Check that `move` wins `game` against any defence."""
    row, col = numbers(move, "(row, col)")
    evaluations = analyze(game)
    require((row, col) in evaluations, f"{move} is not an empty cell.")
    winner, plies = evaluations[row, col]
    require(winner == game.current_player, f"The other player has an answer to {move}.")
    return f"It wins in {plies}, counting both players' moves."


@exercise
def check_count(count: Callable[[Game], int]) -> str:
    """Check that your function counts every possible game from a position."""
    require_own_work(count, count_games)
    for game in [Game(2), Game((2, 3), 3), *(Game(Board.parse(text)) for text in POSITIONS[1:])]:
        tally = count_games(game)
        with forgetting(count):
            answer = answer_of(count, game.copy())
        require(answer == tally.draws, f"It says {answer}, not {tally.draws}, for\n{game.board}")
    return "It agrees with count_games."


@exercise
def check_quicker(search: Callable[[Game], int]) -> str:
    """Check that your search is right, and tries fewer moves than plain minimax."""
    require_own_work(search, solve, analyze)
    quick, slow = _CountingRule(), _CountingRule()
    for text in POSITIONS:
        game = Game(Board.parse(text))
        winner = solve(game).winner
        value = 0 if winner is None else 1 if winner == game.current_player else -1
        with forgetting(search):
            answer = answer_of(search, Game(game.board, strategy=quick))
        require(answer == value, f"It says {answer}, not {value}, for\n{game.board}")
        _visit_all(Game(game.board, strategy=slow))
    counts = f"it tried {quick.moves:,} moves where minimax tried {slow.moves:,}."
    require(2 * quick.moves < slow.moves, f"The values are right, but {counts}")
    return f"The values are right, and {counts}"


def _visit_all(game: Game) -> None:
    """Try the moves that plain minimax does, whatever has become of the notebook's own."""
    for cell in game.legal_moves():
        game.move(*cell)
        _visit_all(game)
        game.undo()
