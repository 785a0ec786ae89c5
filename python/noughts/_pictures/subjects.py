"""The scene for a `Board`, a `Game` or a `TicTacToe`."""

from collections.abc import Sequence

from noughts._core import Board, Game, TicTacToe
from noughts._pictures.scene import Blocks, Cell, Counter, Counters, Mark, Scene, Window
from noughts._pictures.wording import describe_player, describe_rule, describe_standing, short_name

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
    symbols = _symbols(board)
    window = Window.around(next(iter(symbols), (0, 0)), (board.rows, board.cols))
    seats = _USUAL_SYMBOLS + sorted(set(symbols.values()) - set(_USUAL_SYMBOLS))
    marks = {cell: Mark(symbol, seats.index(symbol)) for cell, symbol in symbols.items()}
    return Scene(window, marks, f"{board.rows}×{board.cols} board")


def game_scene(game: Game, marks: Sequence[Mark] = ()) -> Scene:
    """`marks` stand in for the players' own pieces, by seat."""
    board, move, line = game.board, game._last_move, game.winning_cells
    last = None if move is None else (move.row, move.col)
    symbols = _symbols(board)
    legal, trouble = _legal_cells(game)
    focus = last or next(iter(line or symbols or legal or ()), (0, 0))
    window = Window.around(focus, (board.rows, board.cols))
    marks = marks or [Mark(player.piece.symbol, seat) for seat, player in enumerate(game.players)]
    pieces = {player.piece.symbol: mark for player, mark in zip(game.players, marks, strict=True)}
    won = {block: marks[seat] for block, seat in game._won_blocks}
    featured = game.winner if game.is_over else game.current_player
    notes = [describe_rule(game), trouble]
    if len(game.players) > 2 and not game.is_over:
        notes.append("Turn queue: " + " → ".join(map(describe_player, game.turn_order)))
    return Scene(
        window,
        {cell: pieces[symbol] for cell, symbol in symbols.items()},
        describe_standing(game),
        pieces=marks,
        caption_mark=None if featured is None else pieces[featured.piece.symbol],
        last=last,
        winning=frozenset(() if game.misere else line),
        losing=frozenset(line if game.misere else ()),
        legal=None if legal is None else frozenset(legal),
        drops=game._drops,
        blocks=game._blocks and Blocks(*game._blocks, won),
        notes=tuple(notes),
    )


def counters_scene(toe: TicTacToe) -> Scene:
    n, moves = toe.n, toe._moves()
    last = moves[-1][:2] if moves else None
    window = Window.around(last or (0, 0), (n, n))
    counters = _read_counters(toe, window, last)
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
        winning=_full_lines(counters, window),
        counters=counters,
        notes=("Player 1 (X) adds 1, player 2 (O) subtracts 1",),
    )


def _legal_cells(game: Game) -> tuple[list[Cell] | None, str]:
    """None for any empty cell; and a note, if a user's placement could not say."""
    try:
        return (game.legal_moves() if game.is_over or game.placement is not None else None), ""
    except Exception as error:
        return None, f"legal_moves() raises {short_name(type(error).__name__)}"


def _symbols(board: Board) -> dict[Cell, str]:
    # Reading the board's text is far quicker than a million calls to `get_piece`.
    return {
        (row, col): symbol
        for row, line in enumerate(str(board).split("\n"))
        for col, symbol in enumerate(line.rstrip(". ").split())
        if symbol != "."
    }


def _read_counters(toe: TicTacToe, window: Window, last: Cell | None) -> Counters:
    # Each of these properties copies all n counters, so read them once.
    n, rows, cols = toe.n, toe.rows, toe.cols

    def counter(value: int, just_changed: bool) -> Counter:
        return Counter(value, just_changed, is_full=abs(value) == n)

    return Counters(
        [counter(rows[row], last is not None and last[0] == row) for row in window.rows],
        [counter(cols[col], last is not None and last[1] == col) for col in window.cols],
        counter(toe.diagonal, last is not None and last[0] == last[1]),
        counter(toe.anti_diagonal, last is not None and sum(last) == n - 1),
    )


def _full_lines(counters: Counters, window: Window) -> set[Cell]:
    """The cells in view that lie on a line whose counter is full."""
    return {
        (row, col)
        for row, row_counter in zip(window.rows, counters.rows, strict=True)
        for col, col_counter in zip(window.cols, counters.cols, strict=True)
        if row_counter.is_full
        or col_counter.is_full
        or (counters.diagonal.is_full and row == col)
        or (counters.anti_diagonal.is_full and row + col == window.size[0] - 1)
    }
