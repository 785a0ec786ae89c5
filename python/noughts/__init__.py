"""Tic-tac-toe and its family: any board, k in a row, many players, any win rule.

`TicTacToe` is the O(1) interview problem and `Game` is the extensible design.
`noughts.testing` checks solutions and bots, `noughts.notebook` has the widgets, and
`noughts.env` the environments for learning.
"""

from noughts._core import (
    Board,
    CellOccupiedError,
    ForbiddenMoveError,
    Game,
    GameOverError,
    IllegalMoveError,
    OutOfBoundsError,
    Piece,
    SearchLimitError,
    TicTacToe,
)
from noughts._core import __version__ as __version__
from noughts._factory import PlayerFactory
from noughts._human import HumanPlayer
from noughts._players import AiPlayer, Player, RandomPlayer
from noughts._rules import (
    ColumnWinStrategy,
    CubeWinStrategy,
    DiagonalWinStrategy,
    GravityPlacement,
    PatternWinStrategy,
    PlacementStrategy,
    RowColWinStrategy,
    RowWinStrategy,
    StandardWinStrategy,
    UltimatePlacement,
    UltimateWinStrategy,
    WinStrategy,
)
from noughts._search import Evaluation, Solution, Tally, analyze, count_games, simulate, solve
from noughts._values import GameDict, Move, Status, Symmetry
from noughts._variants import VARIANTS

__all__ = [
    "VARIANTS",
    "AiPlayer",
    "Board",
    "CellOccupiedError",
    "ColumnWinStrategy",
    "CubeWinStrategy",
    "DiagonalWinStrategy",
    "Evaluation",
    "ForbiddenMoveError",
    "Game",
    "GameDict",
    "GameOverError",
    "GravityPlacement",
    "HumanPlayer",
    "IllegalMoveError",
    "Move",
    "OutOfBoundsError",
    "PatternWinStrategy",
    "Piece",
    "PlacementStrategy",
    "Player",
    "PlayerFactory",
    "RandomPlayer",
    "RowColWinStrategy",
    "RowWinStrategy",
    "SearchLimitError",
    "Solution",
    "StandardWinStrategy",
    "Status",
    "Symmetry",
    "Tally",
    "TicTacToe",
    "UltimatePlacement",
    "UltimateWinStrategy",
    "WinStrategy",
    "analyze",
    "count_games",
    "simulate",
    "solve",
]
