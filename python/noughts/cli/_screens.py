"""What the console game says."""

from collections import Counter

from noughts import AiPlayer, Game, HumanPlayer, Player, WinStrategy
from noughts._notation import Notation
from noughts._rules import KINDS, AnyWinStrategy, LineWinStrategy
from noughts.cli._grid import Grid
from noughts.cli._terminal import Terminal

_LINES = {
    "standard": "in a row, column or diagonal",
    "row": "side by side in a row",
    "column": "down a column",
    "rowcol": "along a row or column",
    "diagonal": "along a diagonal",
}
_COMMANDS = {
    "undo": "go back to the last human turn",
    "hint": "ask the computer for a good move",
    "save": "write the game to a file; save FILE chooses which",
    "help": "show this",
    "quit": "leave the game",
}


def describe_goal(rule: WinStrategy, game: Game) -> str:
    if isinstance(rule, AnyWinStrategy):
        return " or ".join(dict.fromkeys(describe_goal(part, game) for part in rule._parts))
    if isinstance(rule, LineWinStrategy):
        return f"{rule.k or min(game.board.rows, game.board.cols)} {_LINES[KINDS[type(rule)]]}"
    return "every cell of a winning pattern"


class Screens:
    def __init__(self, game: Game, notation: Notation, terminal: Terminal) -> None:
        self._game, self._notation, self._say = game, notation, terminal.say
        self._grid = Grid(game, notation, terminal)

    def welcome(self) -> None:
        game, board = self._game, self._game.board
        self._say()
        self._say("N O U G H T S", "bold")
        goal = describe_goal(game.strategy, game)
        self._say(
            f"On this {board.rows}x{board.cols} board, the first to get {goal} takes the game."
        )
        self._say(" vs ".join(map(self._introduce, game.players)))
        if any(isinstance(player, HumanPlayer) for player in game.players):
            self._say(f"Type a move, or one of: {', '.join(_COMMANDS)}.", "dim")

    def help(self) -> None:
        self._say(f"A move is {self._notation.forms(self._game.board)}.")
        self._say("On the board, ( ) marks the last move and [ ] the winning line.")
        for command, meaning in _COMMANDS.items():
            self._say(f"  {command}  {meaning}")

    def position(self) -> None:
        """The last move, the board, and what happens next."""
        game = self._game
        self._say()
        if last := game._last_move:
            mover = self._grid.title(game.turn_order[-1])
            self._say(f"{mover} played {self._notation.name(last.row, last.col)}.")
            self._say()
        self._grid.show()
        self._say()
        if game.winner:
            self._say(f"Game over: {self._grid.title(game.winner)} wins!", "bold")
        elif game.is_over:
            self._say("Game over: it is a draw.", "bold")
        elif not isinstance(game.current_player, HumanPlayer):
            self._say(f"{self._grid.title(game.current_player)} is thinking...", "italic")

    def prompt(self) -> str:
        player, forms = self._game.current_player, self._notation.forms(self._game.board)
        return f"{self._grid.title(player)} to move [{forms}]: "

    def score(self, results: Counter[Player | None]) -> None:
        wins = (f"{self._grid.title(player)} {results[player]}" for player in self._game.players)
        self._say(f"Score: {', '.join(wins)}, drawn {results[None]}")

    def _introduce(self, player: Player) -> str:
        level = f" on {player.level}" if isinstance(player, AiPlayer) else ""
        return self._grid.title(player) + level
