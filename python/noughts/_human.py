"""The player at the keyboard, and what the front ends need to know of people."""

from noughts._core import Game, check_ongoing
from noughts._notation import Notation, tidy
from noughts._players import Player
from noughts._text import printable


class HumanPlayer(Player):
    """Asks on the console or in a notebook's input box, and again after a bad answer.

    On 3x3, `8`, `3 2` and `b3` all name the middle of the bottom row. Where pieces drop, `4` and
    `d` name a column.
    """

    _notation = Notation()

    def choose_move(self, game: Game) -> tuple[int, int]:
        """Show the board and ask until the answer is a legal move."""
        check_ongoing(game)
        self._show(game)
        while True:
            typed = self._ask(game)
            if not tidy(typed):
                continue
            try:
                return self._notation.read(typed, game)
            except ValueError as why:
                print(why)

    def _show(self, game: Game) -> None:
        if game.placement is None and game._blocks is None:
            print(game.board)
            return
        # The board's own text shows neither its blocks nor which cells are open. Imported here so
        # that `import noughts` need not load the pictures.
        from noughts._pictures.subjects import game_scene
        from noughts._pictures.text import grid

        print(*grid(game_scene(game), self._notation), sep="\n")

    def _ask(self, game: Game) -> str:
        forms = self._notation.forms(game)
        return input(f"{printable(self.name)} ({self.piece}) to move [{forms}]: ")


def is_person(player: Player) -> bool:
    """Whether a front end must ask for this player's moves."""
    cannot_choose = getattr(player.choose_move, "__func__", None) is Player.choose_move
    return cannot_choose or isinstance(player, HumanPlayer)


def moves_since_a_person(game: Game) -> int:
    """How many moves to undo to reach a person's last turn; 0 if no person has moved."""
    movers = game.turn_order[::-1][: len(game.history)]
    return next((count for count, mover in enumerate(movers, 1) if is_person(mover)), 0)
