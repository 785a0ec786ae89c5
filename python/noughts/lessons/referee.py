"""The thin end of the model design: options in, plain numbers out, and no rule of its own."""

from __future__ import annotations

from noughts.lessons import follow_ups, whiteboard


class GameFactory:
    """The one place that knows what each option means."""

    @staticmethod
    def create(options: dict[str, int]) -> follow_ups.UndoGame:
        # before any-size: board = follow_ups.CountingBoard(3)
        board = follow_ups.CountingBoard(options.get("size", 3))  # since any-size
        # before players: pieces = list(whiteboard.Piece)[:2]
        pieces = list(whiteboard.Piece)[: options.get("players", 2)]  # since players
        players: list[whiteboard.Player] = [whiteboard.HumanPlayer(p.name, p) for p in pieces]
        strategy: whiteboard.WinStrategy = follow_ups.WholeLine(board)
        if "k" in options:  # since k-in-a-row
            strategy = whiteboard.InARow(options["k"])
        # before undo: game = whiteboard.Game(board, players, strategy)
        game = follow_ups.UndoGame(board, players, strategy)  # since undo
        if options.get("gravity"):  # since gravity
            game.placement = follow_ups.Gravity()
        return game


class Referee:
    """Translates between the interviewer's calls and the design."""

    def __init__(self, options: dict[str, int]) -> None:
        self._game = GameFactory.create(options)

    def move(self, row: int, col: int) -> bool:
        # before refusals: self._game.move(row, col)
        try:  # since refusals
            self._game.move(row, col)
        except whiteboard.IllegalMoveError:  # since refusals
            return False
        return True

    def cell(self, row: int, col: int) -> int:
        return follow_ups.NUMBERS[self._game.board.get_piece(row, col)]

    def turn(self) -> int:
        return follow_ups.NUMBERS[self._game.current_player.piece]

    def result(self) -> int:
        if self._game.winner:
            return follow_ups.NUMBERS[self._game.winner.piece]
        return -1 if self._game.is_over else 0

    def undo(self) -> bool:  # since undo
        try:
            self._game.undo()
        except whiteboard.IllegalMoveError:
            return False
        return True

    def use_rule(self, wins: follow_ups.Wins) -> None:  # since rule
        self._game.strategy = follow_ups.GridRule(wins)

    def suggest(self) -> whiteboard.Cell:  # since bot
        return follow_ups.Minimax(self._game).best_move()
