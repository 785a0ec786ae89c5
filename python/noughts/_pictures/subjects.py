"""The scene for a `Board`, a `Game` or a `TicTacToe`."""

from noughts._core import Board, Game, TicTacToe
from noughts._pictures.counters import read_counters, winning_cells
from noughts._pictures.scene import LARGEST_WHOLE, Cell, Mark, Scene, Window
from noughts._pictures.wording import describe_player, describe_rule, describe_standing

Subject = Board | Game | TicTacToe

_USUAL_SYMBOLS = ["X", "O", "*", "#"]
_SIDES = {1: Mark("X", 0), 2: Mark("O", 1)}


def scene_of(subject: Subject) -> Scene:
    if isinstance(subject, Game):
        # One copy gives one moment's state, whatever other threads do.
        return game_scene(subject.copy())
    if isinstance(subject, TicTacToe):
        return counters_scene(subject)
    return board_scene(subject)


def board_scene(board: Board) -> Scene:
    window = Window.around(_first_piece(board), (board.rows, board.cols))
    symbols = _symbols_in(window, board)
    seats = _USUAL_SYMBOLS + sorted(set(symbols.values()) - set(_USUAL_SYMBOLS))
    marks = {cell: Mark(symbol, seats.index(symbol)) for cell, symbol in symbols.items()}
    return Scene(window, marks, f"{board.rows}×{board.cols} board")


def game_scene(game: Game) -> Scene:
    board, move, winning = game.board, game._last_move, game.winning_cells
    last = None if move is None else (move.row, move.col)
    focus = last or (winning[0] if winning else _first_piece(board))
    window = Window.around(focus, (board.rows, board.cols))
    pieces = {p.piece.symbol: Mark(p.piece.symbol, seat) for seat, p in enumerate(game.players)}
    featured = game.winner if game.is_over else game.current_player
    notes = [describe_rule(game)]
    if len(game.players) > 2 and not game.is_over:
        notes.append("Turn queue: " + " → ".join(map(describe_player, game.turn_order)))
    return Scene(
        window,
        {cell: pieces[symbol] for cell, symbol in _symbols_in(window, board).items()},
        describe_standing(game),
        caption_mark=None if featured is None else pieces[featured.piece.symbol],
        last=last,
        winning=frozenset(winning),
        notes=tuple(notes),
    )


def counters_scene(toe: TicTacToe) -> Scene:
    n, moves = toe.n, toe._moves()
    last = moves[-1][:2] if moves else None
    window = Window.around(last or (0, 0), (n, n))
    counters = read_counters(toe, window, last)
    if not moves:
        caption, mover = "Either player may start", None
    else:
        row, col, player = moves[-1]
        mover = _SIDES[player]
        caption = (
            f"Player {player} wins" if toe.winner else f"Player {player} played ({row}, {col})"
        )
        if not toe.winner and len(moves) == n * n:
            caption, mover = "Draw", None
    return Scene(
        window,
        {(row, col): _SIDES[player] for row, col, player in moves if window.shows(row, col)},
        caption,
        caption_mark=mover,
        last=last,
        winning=winning_cells(counters, window),
        counters=counters,
        notes=("Player 1 (X) adds 1, player 2 (O) subtracts 1",),
    )


def _symbols_in(window: Window, board: Board) -> dict[Cell, str]:
    return {cell: piece.symbol for cell in window.cells() if (piece := board.get_piece(*cell))}


def _first_piece(board: Board) -> Cell:
    """Where to look on a board too large to show whole, when there is no last move."""
    if max(board.rows, board.cols) > LARGEST_WHOLE:
        for row, line in enumerate(str(board).split("\n")):
            if rest := line.lstrip(". "):
                return row, board.cols - len(rest.split())
    return 0, 0
