"""What the console game says."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace

from rich.text import Text

from noughts import AiPlayer, Game, Player
from noughts._human import is_person
from noughts._notation import Notation
from noughts._pictures.scene import Mark, Window
from noughts._pictures.subjects import game_scene
from noughts._pictures.text import ASCII_RULES, BOX_RULES, Grid, Span, legend
from noughts._pictures.wording import describe_rule, describe_size
from noughts.cli._terminal import Terminal

_COLOURS = ("cyan", "yellow", "magenta", "green", "red", "blue")
_STYLES = {
    "faint": "dim",
    "legal": "bold",
    "piece": "bold {}",
    "winning": "bold {} reverse",
    "losing": "bold red underline",
}
_STAND_INS = "XO*#ABCDEFGHIJKL"
_MOST_ROWS = 40
_COMMANDS = {
    "undo": "go back to the last human turn",
    "hint": "ask the computer for a good move",
    "save": "write the game to a file; save FILE chooses which",
    "help": "show this",
    "quit": "leave the game",
}


class Screens:
    def __init__(self, game: Game, notation: Notation, terminal: Terminal) -> None:
        self._game, self._notation, self._say = game, notation, terminal.say
        self._terminal = terminal
        self._marks = _showable_marks(game, terminal.can_show)

    def welcome(self) -> None:
        game = self._game
        self._say()
        self._say("N O U G H T S", "bold")
        self._say(self.rules())
        self._say(" vs ".join(map(self._introduce, game.players)))
        if any(map(is_person, game.players)):
            self._say(f"Type a move, or one of: {', '.join(_COMMANDS)}.", "dim")

    def rules(self) -> str:
        return f"{describe_size(self._game, 'x')} board. {describe_rule(self._game)}"

    def help(self) -> None:
        self._say(f"A move is {self._notation.forms(self._game)}.")
        if marks := legend(game_scene(self._game)):
            self._say(f"On the board: {'; '.join(marks)}.")
        for command, meaning in _COMMANDS.items():
            self._say(f"  {command}  {meaning}")

    def position(self) -> None:
        """The last move, the board, and what happens next."""
        game = self._game
        self._say()
        if last := game._last_move:
            mover = self._title(game.turn_order[-1])
            self._say(f"{mover} played {self._notation.name(last.row, last.col)}.")
            self._say()
        self.board()
        self._say()
        if game.winner:
            if game.misere:
                self._say(f"{self._title(game.turn_order[-1])} made a line, and loses.")
            self._say(f"Game over: {self._title(game.winner)} wins!", "bold")
        elif game.is_over:
            self._say("Game over: it is a draw.", "bold")
        elif not is_person(game.current_player):
            self._say(f"{self._title(game.current_player)} is thinking...", "italic")

    def board(self) -> None:
        """As much of the board as fits the terminal, round the last move."""
        scene, notation = game_scene(self._game, self._marks), self._notation
        rules = BOX_RULES if self._terminal.can_show(BOX_RULES) else ASCII_RULES
        rows, cols = size = scene.window.size
        whole = Grid(replace(scene, window=Window(size, range(rows), range(cols))), notation)
        room = _MOST_ROWS, whole.columns_within(self._terminal.width - 1)
        middle = rows - 1 if scene.drops else rows // 2, cols // 2
        window = Window.around(scene.last or middle, size, room)
        for spans in Grid(replace(scene, window=window), notation, rules).lines():
            line = Text.assemble(*map(_styled, spans))
            line.rstrip()
            self._say(line)
        if scene.legal or scene.losing:
            self._say("; ".join(legend(scene)), "dim")
        if not window.is_whole:
            first, last = (notation.name(window.rows[end], window.cols[end]) for end in (0, -1))
            self._say(f"Showing {first} to {last} of the {rows}x{cols} board.", "dim")

    def prompt(self) -> str:
        player, forms = self._game.current_player, self._notation.forms(self._game)
        return f"{self._title(player)} to move [{forms}]: "

    def score(self, results: Counter[Player | None]) -> None:
        wins = (f"{self._title(player)} {results[player]}" for player in self._game.players)
        self._say(f"Score: {', '.join(wins)}, drawn {results[None]}")

    def _introduce(self, player: Player) -> str:
        level = f" on {player.level}" if isinstance(player, AiPlayer) else ""
        return self._title(player) + level

    def _title(self, player: Player) -> str:
        return f"{player.name} ({self._marks[self._game.players.index(player)].symbol})"


def _styled(span: Span) -> tuple[str, str]:
    return span.text, _STYLES[span.role].format(_COLOURS[span.seat % len(_COLOURS)])


def _showable_marks(game: Game, can_show: Callable[[str], bool]) -> list[Mark]:
    """Each seat's piece, or an unused letter where the terminal's encoding lacks it."""
    symbols = [player.piece.symbol for player in game.players]
    spare = (symbol for symbol in _STAND_INS if symbol not in symbols)
    return [Mark(s if can_show(s) else next(spare), seat) for seat, s in enumerate(symbols)]
