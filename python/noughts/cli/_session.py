"""One sitting at the console: game after game, and the commands typed in between the moves."""

import argparse
import os
from collections import Counter
from pathlib import Path

from noughts import AiPlayer, Player
from noughts._human import is_person, moves_since_a_person
from noughts._notation import Notation, tidy
from noughts.cli import _save_file
from noughts.cli._screens import Screens
from noughts.cli._seating import set_up
from noughts.cli._terminal import Terminal, refuse


class _Quit(Exception):
    """Leaves `Game.play` and the session."""


class _Undone(Exception):
    """Leaves `Game.play`, since the player being asked may no longer be the one to move."""


class Session:
    def __init__(self, args: argparse.Namespace) -> None:
        self._notation = Notation(first=0 if args.zero_based else 1, column_first=args.xy)
        self._game = set_up(args, self._notation, self._ask_for_move)
        self._autosave: Path | None = args.save
        self._file: Path | None = args.save or args.load
        self._saver = _save_file.Saver(args.load)
        if self._autosave:
            self._saver.check(self._autosave)
        self._terminal = Terminal()
        self._screens = Screens(self._game, self._notation, self._terminal)
        self._results: Counter[Player | None] = Counter()
        self._seed: int | None = args.seed

    def run(self) -> None:
        self._screens.welcome()
        try:
            while True:
                self._screens.position()
                try:
                    self._game.play(on_move=lambda game, move: self._after_move())
                    self._offer_another()
                except _Undone:
                    continue
        except EOFError:
            self._terminal.say()
        except _Quit:
            pass
        self._terminal.say("Goodbye.")

    def _after_move(self) -> None:
        self._keep_saved()
        self._screens.position()

    def _offer_another(self) -> None:
        # The result is banked only on a yes, as `undo` can still reopen the game.
        results = self._results + Counter([self._game.winner])
        self._screens.score(results)
        if not (any(map(is_person, self._game.players)) or self._terminal.is_interactive):
            raise _Quit
        while (answer := tidy(self._ask("Play again? [y/n]: "))) not in ("y", "yes"):
            if answer in ("n", "no"):
                raise _Quit
            if answer:
                self._terminal.say("Type y to play again, or n to leave.")
        self._results = results
        self._game.reset()

    def _ask_for_move(self) -> str:
        return self._ask(self._screens.prompt())

    def _ask(self, prompt: str) -> str:
        """The next line that is not a command. Commands are obeyed on the way."""
        while True:
            typed = self._terminal.ask(prompt)
            match tidy(typed).split():
                case ["quit" | "q" | "exit"]:
                    raise _Quit
                case ["help" | "?"]:
                    self._screens.help()
                case ["hint"]:
                    self._hint()
                case ["undo"]:
                    self._undo()
                case ["save", *_]:
                    self._save("".join(typed.split(maxsplit=1)[1:]).strip().strip("\"'"))
                case _:
                    return typed

    def _hint(self) -> None:
        if self._game.is_over:
            self._terminal.say("The game is over, so there is no move to suggest.")
            return
        row, col = AiPlayer("Hint", "?", seed=self._seed).choose_move(self._game)
        place = f"cell {self._notation.number(self._game.board, row, col)}"
        if self._game._drops:
            place = f"column {col + self._notation.first}"
        self._terminal.say(f"Hint: try {self._notation.name(row, col)} ({place}).")

    def _undo(self) -> None:
        if not (moves := moves_since_a_person(self._game)):
            self._terminal.say("There is nothing to undo.")
            return
        for _ in range(moves):
            self._game.undo()
        self._keep_saved()
        self._terminal.say("Taken back.")
        raise _Undone

    def _save(self, name: str) -> None:
        path = Path(os.path.expanduser(name)) if name else self._file or _save_file.unused_name()
        try:
            self._saver.save(self._game, path)
        except ValueError as why:
            refuse("play", why)
            return
        self._file = path
        self._terminal.say(f"Saved. To resume: noughts play --load {_save_file.as_argument(path)}")

    def _keep_saved(self) -> None:
        """A failure is reported, and the game goes on."""
        try:
            if self._autosave:
                self._saver.save(self._game, self._autosave)
        except ValueError as why:
            refuse("play", why)
