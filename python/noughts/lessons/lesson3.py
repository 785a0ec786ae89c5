"""The checks on lesson 3's exercises."""

from collections.abc import Sequence

from noughts import (
    ColumnWinStrategy,
    Game,
    Move,
    PatternWinStrategy,
    Piece,
    Player,
    RowWinStrategy,
    WinStrategy,
)
from noughts.lessons.checking import (
    answer_of,
    exercise,
    listed,
    numbers,
    random_positions,
    require,
    require_answer,
)

Cell = tuple[int, int]


@exercise
def check_corners(rule: WinStrategy) -> str:
    """Check that your rule gives a win for the four corners, on any board."""
    for rows, cols in [(3, 3), (4, 4), (2, 5), (5, 3)]:
        corners = [(row, col) for row in (0, rows - 1) for col in (0, cols - 1)]
        start = Game((rows, cols), strategy=PatternWinStrategy([corners]))
        for game in random_positions(start, games=100):
            answer = rule.check_win(game.board, game.history[-1])
            require_answer(answer)
            right = bool(answer) == (game.winner is not None)
            has = "has" if game.winner else "does not have"
            row, col, piece = game.history[-1]
            said = f"It says {answer} for the move {row, col}, but {piece} {has} all four corners."
            require(right, said, game.board)
    return "It agrees with the engine's pattern rule on boards of four shapes."


@exercise
def check_two_winners(cells: Sequence[Cell]) -> str:
    """Check that the same moves win for X by rows, and for O by columns."""
    moves = [numbers(cell, "(row, col)") for cell in listed(cells, "(row, col)")]
    for rule, symbol in [(RowWinStrategy(3), "X"), (ColumnWinStrategy(3), "O")]:
        game = Game(4, strategy=rule)
        for cell in moves:
            if not game.is_over:
                game.move(*cell)
        won = game.winner is not None and game.winner.piece.symbol == symbol
        require(won, f"{symbol} does not win under {rule}.", game.board)
    return "The same moves, two rules, two winners."


@exercise
def check_blocker(player_class: type[Player]) -> str:
    """Check that your player wins if it can, and otherwise blocks."""
    # They have the seats, so that each can find itself in the game that it is handed.
    pair = [player_class("Ada", Piece.X), player_class("Bo", Piece.O)]
    for start in (Game(3, pair), Game(4, pair, k=3), Game(4, pair, ColumnWinStrategy(3))):
        for game in random_positions(start, games=40):
            if game.is_over:
                continue
            me, rival = game.turn_order
            wins, blocks = _winning_cells(game, me), _winning_cells(game, rival)
            choice = numbers(answer_of(me.choose_move, game.copy()), "(row, col)")
            duty = "win" if wins else "block" if blocks else "play an empty cell"
            require(
                choice in (wins or blocks or game.legal_moves()),
                f"{me.piece} should {duty} under {game.strategy}, not play {choice}.",
                game.board,
            )
    return "It wins when it can and blocks when it must, whatever the rule."


def _winning_cells(game: Game, player: Player) -> list[Cell]:
    def wins(row: int, col: int) -> bool:
        board = game.board.copy()
        board.place_piece(row, col, player.piece)
        return game.strategy.check_win(board, Move(row, col, player.piece))

    return [cell for cell in game.legal_moves() if wins(*cell)]
