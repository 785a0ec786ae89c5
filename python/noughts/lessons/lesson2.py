"""The checks on lesson 2's exercises."""

import contextlib
from collections.abc import Sequence

from noughts import CellOccupiedError, Game, PlayerFactory
from noughts.lessons.checking import (
    NotYetError,
    answer_of,
    exercise,
    listed,
    numbers,
    require,
    require_fast_and_right,
)


@exercise
def check_queue(names: Sequence[str]) -> str:
    """Check the order that you predict for the turn queue."""
    guess = [str(getattr(name, "name", name)).title() for name in listed(names, "names")]
    game = Game(5, ["Ada", "Bo", "Cy", "Di"], k=4)
    for cell in [(0, 0), (1, 1), (1, 1), (2, 2), (3, 3)]:
        with contextlib.suppress(CellOccupiedError):
            game.move(*cell)
    game.undo()
    queue = [player.name for player in game.turn_order]
    require(sorted(guess) == sorted(queue), "List all four names, the next to move first.")
    require(guess == queue, "Which of those calls turn the queue, and which way?")
    return "A refused move leaves the queue alone, and undo turns it back."


@exercise
def check_many_players(solution: type) -> str:
    """Check that your class is right for many players, with O(1) time."""
    return f"The harness says:\n\n{require_fast_and_right(solution, 'many-players')}"


@exercise
def check_factory(factory: PlayerFactory) -> str:
    """Check the player that your factory makes for "last"."""
    try:
        player = factory.create("last", "Omega", "O")
    except ValueError as why:
        raise NotYetError(f"The factory says: {why}") from None
    for size in (3, (2, 5)):
        game = Game(size, ["Ada", player])
        while not game.is_over:
            choice = numbers(answer_of(player.choose_move, game.copy()), "(row, col)")
            right = choice == game.legal_moves()[-1]
            require(right, f"It chose {choice}, which is not the last empty cell.", game.board)
            game.move(*choice)
    return "A new kind of player, and neither Game nor PlayerFactory had to change."
