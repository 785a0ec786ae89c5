"""Holding the whiteboard design to the engine, and the checks on lesson 5's exercises."""

import random
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from noughts import Board, Game, StandardWinStrategy
from noughts.lessons import whiteboard
from noughts.lessons.checking import (
    NotYetError,
    entry,
    exercise,
    random_positions,
    require,
    require_answer,
)

_Call = Any
"""A cell to play, "undo" or "redo"."""

_PLAYERS = [whiteboard.RandomPlayer(symbol, whiteboard.Piece(symbol)) for symbol in "XO"]
_OWNERS = {
    "a 2×2 square wins": ("WinStrategy", "Which class is asked whether a move has won?"),
    "moves arrive over a network": ("Player", "Which class is asked for a move?"),
    "each player moves twice in a row": ("Game", "Which class keeps the turn queue?"),
    "some cells are holes": ("Board", "Which class knows what cells there are?"),
}


def picture(board: whiteboard.Board) -> Board:
    """The engine's copy of a board, which draws itself."""
    return Board.parse(str(board))


@exercise
def compare(new_game: Callable[[], whiteboard.Game], engine: Game, *, games: int = 200) -> str:
    """Play random games on both, with illegal moves, and with undo if `new_game` has it."""
    dice, moves = random.Random(0), 0
    size = engine.board
    cells = [(row, col) for row in range(-1, size.rows + 1) for col in range(-1, size.cols + 1)]
    for _ in range(games):
        ours: Any = new_game()
        theirs = engine.copy()
        while not theirs.is_over:
            cell = dice.choice(theirs.legal_moves())
            ours.move(*cell)
            theirs.move(*cell)
            moves += 1
            _require_alike(ours, theirs, f"move{cell}")
            if (wrong := dice.choice(cells)) not in theirs.legal_moves():
                _require_refusal(ours, theirs, ours.move, *wrong)
            if hasattr(ours, "undo") and dice.random() < 0.2:
                ours.undo()
                theirs.undo()
                _require_alike(ours, theirs, "undo()")
    return f"It agrees with the engine on {moves:,} moves of {games} random games."


@exercise
def check_owners(owners: Mapping[str, Any]) -> str:
    """Check the class that you would change for each request."""
    for request, (owner, question) in _OWNERS.items():
        guess = entry(owners, request)
        name = str(getattr(guess, "__name__", guess))
        require(name.lower() == owner.lower(), f"Look again at {request!r}. {question}")
    return "Each request has one home, which is what the design is for."


@exercise
def check_redo(game_class: type[Any], board_class: type[whiteboard.Board]) -> str:
    """Check your game's `redo`, on random mixtures of moves, undos and redos."""

    def fault_in(calls: Sequence[_Call]) -> NotYetError | None:
        ours = game_class(board_class(3, 3), _PLAYERS, whiteboard.InARow(3))
        try:
            _redo_along(ours, calls)
        except NotYetError as fault:
            return fault
        return None

    dice = random.Random(0)
    cells = [(row, col) for row in range(3) for col in range(3)]
    for _ in range(100):
        calls = dice.choices([*cells, *["undo", "redo"] * 3, (3, 3)], k=60)
        if fault := fault_in(calls):
            # Leave out every call that it goes wrong without, until none can go.
            at = 0
            while at < len(calls):
                shorter = (calls[:at] + calls[at + length :] for length in (2, 1))
                found = next(((each, why) for each in shorter if (why := fault_in(each))), None)
                at, (calls, fault) = (0, found) if found else (at + 1, (calls, fault))
            led_there = ", ".join(map(_call_text, calls))
            raise NotYetError(f"{fault}\nThe calls on a new game: {led_there}", fault.boards)
    return "It redoes what was undone, until a new move is made."


def _call_text(call: _Call) -> str:
    return f"{call}()" if isinstance(call, str) else f"move{call}"


def _redo_along(ours: Any, calls: Sequence[_Call]) -> None:
    theirs, undone = Game(3), []
    for call in calls:
        if call == "undo":
            if theirs.history:
                ours.undo()
                undone.append(theirs.undo()[:2])
        elif call == "redo" and undone:
            try:
                require_answer(ours.redo())
            except whiteboard.IllegalMoveError:
                raise NotYetError(f"redo() refuses, with {undone} still to redo.") from None
            theirs.move(*undone.pop())
        elif call == "redo":
            _require_refusal(ours, theirs, lambda: require_answer(ours.redo()))
        elif call in theirs.legal_moves():
            ours.move(*call)
            theirs.move(*call)
            undone.clear()
        else:
            _require_refusal(ours, theirs, ours.move, *call)
        _require_alike(ours, theirs, _call_text(call))


@exercise
def check_exactly(rule_class: Callable[[int], whiteboard.WinStrategy]) -> str:
    """Check that your rule gives a win for exactly k in a row, and no more."""
    for side, k in [(5, 3), (7, 4), (9, 5)]:
        start = Game(side, strategy=StandardWinStrategy(k, exact=True))
        for game in random_positions(start, games=200):
            if len(game.history) == 1:
                board = whiteboard.Board(side, side)
            row, col, piece = game.history[-1]
            move = whiteboard.Move(row, col, whiteboard.Piece(piece.symbol))
            board.place_piece(*move)
            answer = rule_class(k).check_win(board, move)
            require_answer(answer)
            if bool(answer) != (game.winner is not None):
                ruler = whiteboard.InARow(k)
                runs = [ruler.run_length(board, move, *way) for way in ruler.DIRECTIONS]
                which = "one" if k in runs else "none"
                raise NotYetError(
                    f"With k={k}, it says {answer} for the move {row, col}. The four runs through "
                    f"that cell are {runs} long, and {which} is exactly {k}.",
                    game.board,
                )
    return "It agrees with the engine's exact rule."


def _require_refusal(ours: Any, theirs: Game, call: Callable[..., object], *cell: int) -> None:
    what = f"move{cell}" if cell else "redo(), with nothing to redo,"
    try:
        call(*cell)
    except whiteboard.IllegalMoveError:
        _require_alike(ours, theirs, f"refusing {what}")
    else:
        raise NotYetError(f"{what} should raise IllegalMoveError.", theirs.board)


def _require_alike(ours: Any, theirs: Game, after: str) -> None:
    if str(ours.board) != str(theirs.board):
        boards = {"Yours": picture(ours.board), "The engine's": theirs.board}
        raise NotYetError(f"After {after}, the board is not the engine's.", boards)
    for name, mine, right in [
        ("the winner", ours.winner and ours.winner.piece.value, theirs.to_dict()["winner"]),
        ("the player to move", ours.current_player.piece.value, theirs.current_player.piece),
        ("legal_moves()", sorted(ours.legal_moves()), theirs.legal_moves()),
    ]:
        if mine != right:
            complaint = f"After {after}, {name} is {mine} where the engine has {right}."
            raise NotYetError(complaint, theirs.board)
