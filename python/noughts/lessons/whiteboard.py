"""Tic-tac-toe as an object design, as you might write it at a whiteboard.

`python whiteboard.py` is a game for two, and `python whiteboard.py human random` for one.
"""

# ruff: noqa: E741
from __future__ import annotations

import random
import sys
from abc import ABC, abstractmethod
from collections import deque
from enum import Enum
from typing import NamedTuple

Cell = tuple[int, int]


class IllegalMoveError(Exception):
    """A refused move. It has changed nothing."""


class Piece(Enum):
    """What a player puts on the board."""

    X = "X"
    O = "O"
    STAR = "*"
    A, B, C, D, E, F, G, H, I, J, K, L, M = tuple("ABCDEFGHIJKLM")  # For a crowd of 16.


class Move(NamedTuple):
    """A piece put on a cell."""

    row: int
    col: int
    piece: Piece


class Board:
    """Holds pieces. It knows nothing of players or of winning."""

    def __init__(self, rows: int, cols: int) -> None:
        self.rows, self.cols = rows, cols
        self._pieces: dict[Cell, Piece] = {}

    def get_piece(self, row: int, col: int) -> Piece | None:
        """None for an empty cell, and for one off the board, so that a scan needs no bounds."""
        return self._pieces.get((row, col))

    def place_piece(self, row: int, col: int, piece: Piece) -> None:
        if not (0 <= row < self.rows and 0 <= col < self.cols):
            raise IllegalMoveError("that cell is off the board")
        if (row, col) in self._pieces:
            raise IllegalMoveError("that cell is taken")
        self._pieces[row, col] = piece

    def empty_cells(self) -> list[Cell]:
        cells = ((row, col) for row in range(self.rows) for col in range(self.cols))
        return [cell for cell in cells if cell not in self._pieces]

    def is_full(self) -> bool:
        return len(self._pieces) == self.rows * self.cols

    def __str__(self) -> str:
        rows = ([self.get_piece(row, col) for col in range(self.cols)] for row in range(self.rows))
        return "\n".join(" ".join(piece.value if piece else "." for piece in row) for row in rows)


class WinStrategy(ABC):
    """What it takes to win."""

    @abstractmethod
    def check_win(self, board: Board, move: Move) -> bool:
        """Whether `move`, which is already on the board, wins."""


class InARow(WinStrategy):
    """k in a row. A new line must pass through the move, so only four need a look."""

    DIRECTIONS = ((0, 1), (1, 0), (1, 1), (1, -1))

    def __init__(self, k: int) -> None:
        self.k = k

    def check_win(self, board: Board, move: Move) -> bool:
        return any(self.run_length(board, move, *way) >= self.k for way in self.DIRECTIONS)

    def run_length(self, board: Board, move: Move, down: int, right: int) -> int:
        length = 1
        for sign in (1, -1):
            row, col = move.row + sign * down, move.col + sign * right
            while board.get_piece(row, col) is move.piece:
                length += 1
                row, col = row + sign * down, col + sign * right
        return length


class Player(ABC):
    """A name, a piece, and a way to choose moves."""

    def __init__(self, name: str, piece: Piece) -> None:
        self.name, self.piece = name, piece

    @abstractmethod
    def choose_move(self, game: Game) -> Cell:
        """A wish. Whether it is legal is for the game to say."""


class HumanPlayer(Player):
    """Asks at the keyboard."""

    def choose_move(self, game: Game) -> Cell:
        while True:
            try:
                row, col = input(f"{self.name} ({self.piece.value}), row and column: ").split()
                return int(row), int(col)
            except ValueError:
                print("Type two numbers, counting from 0, such as: 0 2")


class RandomPlayer(Player):
    """Plays any legal move."""

    def choose_move(self, game: Game) -> Cell:
        return random.choice(game.legal_moves())


class PlayerFactory:
    """The one place that knows which class each word means."""

    def __init__(self) -> None:
        self._kinds: dict[str, type[Player]] = {"human": HumanPlayer, "random": RandomPlayer}

    def register(self, kind: str, player_class: type[Player]) -> None:
        self._kinds[kind] = player_class

    def create(self, kind: str, name: str, piece: Piece) -> Player:
        if kind not in self._kinds:
            raise ValueError(f"no player is of the kind {kind!r}: choose from {list(self._kinds)}")
        return self._kinds[kind](name, piece)


class Game:
    """The referee: it keeps the turns in order, and asks the strategy who has won."""

    def __init__(self, board: Board, players: list[Player], strategy: WinStrategy) -> None:
        if len(players) < 2 or len({player.piece for player in players}) < len(players):
            raise ValueError("a game needs two or more players, each with a different piece")
        self.board, self.strategy = board, strategy
        self.turn_queue = deque(players)
        self.winner: Player | None = None

    @property
    def current_player(self) -> Player:
        return self.turn_queue[0]

    @property
    def is_over(self) -> bool:
        return self.winner is not None or self.board.is_full()

    def legal_moves(self) -> list[Cell]:
        return [] if self.is_over else self.board.empty_cells()

    def move(self, row: int, col: int) -> None:
        if self.is_over:
            raise IllegalMoveError("the game is over")
        player = self.current_player
        self.board.place_piece(row, col, player.piece)  # If this refuses, the turn is not lost.
        if self.strategy.check_win(self.board, Move(row, col, player.piece)):
            self.winner = player
        self.turn_queue.rotate(-1)


def play(game: Game) -> None:
    """The console loop. Game itself never prints, so a web page could use it just as well."""
    while not game.is_over:
        print(f"{game.board}\n")
        try:
            game.move(*game.current_player.choose_move(game))
        except IllegalMoveError as why:
            print(f"Try again: {why}.")
    print(f"{game.board}\n")
    print(f"{game.winner.name} ({game.winner.piece.value}) wins!" if game.winner else "A draw.")


if __name__ == "__main__":
    factory, kinds = PlayerFactory(), sys.argv[1:] or ["human", "human"]
    seats = enumerate(zip(kinds, Piece, strict=False), 1)
    players = [factory.create(kind, f"Player {number}", piece) for number, (kind, piece) in seats]
    play(Game(Board(3, 3), players, InARow(3)))
