"""What each click on the `play` widget does to a game. It needs no browser, and no anywidget."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any
from weakref import WeakValueDictionary

from noughts._core import Game
from noughts._human import is_person, moves_since_a_person
from noughts._pictures.wording import describe_player, describe_rule, describe_standing, short_name
from noughts._play import _ask
from noughts._players import AiPlayer, Player
from noughts._text import shown
from noughts._view import game_state
from noughts.notebook._user_code import Printed, explain_error, misspelled_choice

_SITTINGS: "WeakValueDictionary[int, Sitting]" = WeakValueDictionary()


def sitting_at(game: Game) -> "Sitting":
    """The one sitting that all the widgets of this game share."""
    return _SITTINGS.get(id(game)) or _SITTINGS.setdefault(id(game), Sitting(game))


class Sitting:
    """A game with people and computers sitting at it.

    The browser asks for each computer move separately. That keeps the kernel free in between,
    and means that nothing touches the game until somebody clicks.
    """

    def __init__(self, game: Game) -> None:
        self.game = game
        self.followers: list[Callable[[dict[str, Any]], None]] = []
        # JupyterLab can deliver clicks on one thread while a cell runs on another.
        self._busy = threading.Lock()
        self._has_people = any(map(is_person, game.players))
        self._is_paused = True
        self._hint: tuple[int, int] | None = None
        self._error = ""
        self._warning = misspelled_choice(game)
        self._printed = Printed()
        self._revision = 0
        self._seen = self._position()
        self._publish()

    def act(self, request: dict[str, Any]) -> None:
        """Do what the browser asks, keeping any error to show, since nothing else would."""
        with self._busy:
            has_changed = self._notice_change()
            action = request.get("action")
            # A move chosen on an older position is a double click, or comes from a second view.
            if action not in ("move", "advance") or request.get("revision") == self._revision:
                self._try(action, request)
            elif not has_changed:
                return
            self._publish()

    def catch_up(self) -> None:
        """Follow a change made from Python."""
        # No cell should wait for a thinking computer, which will publish the game itself.
        if self._busy.acquire(blocking=False):
            try:
                if self._notice_change():
                    self._publish()
            finally:
                self._busy.release()

    def _try(self, action: object, request: dict[str, Any]) -> None:
        self._hint, self._error = None, ""
        # What a person's move printed stays beside what the computer's reply does.
        if action != "advance":
            self._printed.text = ""
        with self._reporting(self.game.current_player if action == "advance" else None):
            self._perform(action, request)
        self._seen = self._position()
        self._revision += 1

    @contextmanager
    def _reporting(self, chooser: Player | None) -> Iterator[None]:
        try:
            with self._printed.listening():
                yield
        except (Exception, KeyboardInterrupt, SystemExit) as error:
            self._error, self._is_paused = explain_error(error, self.game, chooser), True

    def _publish(self) -> None:
        # A user's placement can fail on a cell that nobody has tried yet.
        if self.game.placement is not None and not self._error:
            with self._reporting(None):
                self.game.legal_moves()
        # Drawing asks it all over again, which is not worth hearing.
        with Printed().listening():
            self.state = self._describe()
            for follower in self.followers:
                follower(self.state)

    def _notice_change(self) -> bool:
        if self._seen == self._position():
            return False
        self._seen = self._position()
        self._revision += 1
        # Otherwise the computer would at once replay a move that a cell had just undone.
        self._is_paused, self._hint, self._error = True, None, ""
        return True

    def _describe(self) -> dict[str, Any]:
        """Everything that `_play.js` shows."""
        game, phase = self.game, self._phase()
        return {
            "board": game_state(game) | {"hint": self._hint, "readOnly": phase != "turn"},
            "names": [short_name(player.name) for player in game.players],
            "phase": phase,
            "isNew": game._last_move is None,
            "hasPeople": self._has_people,
            "canUndo": self._moves_to_undo() > 0,
            "headline": self._headline(phase),
            "rule": describe_rule(game),
            "error": self._error or self._warning,
            "printed": str(self._printed),
            "revision": self._revision,
        }

    def _perform(self, action: object, request: dict[str, Any]) -> None:
        match action, self._phase():
            case "move", "turn":
                self.game.move(request["row"], request["col"])
                self._is_paused = False
            case "advance", "thinking":
                self._let_computer_move()
            case "hint", "turn":
                adviser = AiPlayer("Hint", self.game.current_player.piece)
                self._hint = adviser.choose_move(self.game.copy())
            case "undo", _:
                for _ in range(self._moves_to_undo()):
                    self.game.undo()
                self._is_paused = True
            case "new", _:
                self.game.reset()
                self._is_paused = not self._has_people
            case "start" | "pause", _:
                self._is_paused = action == "pause"
            case "move" | "advance" | "hint", _:
                pass  # The game has moved on since the click.
            case _:
                raise ValueError(f"there is no action called {shown(action)}")

    def _let_computer_move(self) -> None:
        before = self._position()
        row, col = _ask(self.game.current_player, self.game.copy())
        # A cell can run while the computer thinks.
        if before == self._position():
            self.game.move(row, col)
        else:
            self._is_paused = True

    def _phase(self) -> str:
        if self.game.is_over:
            return "over"
        if is_person(self.game.current_player):
            return "turn"
        return "paused" if self._is_paused else "thinking"

    def _headline(self, phase: str) -> str:
        mover = describe_player(self.game.current_player)
        if phase == "thinking":
            return f"{mover} is thinking…"
        if phase != "over" and self.game._last_move is None:
            return f"{mover} starts"
        return describe_standing(self.game)

    def _moves_to_undo(self) -> int:
        """How far back a person last had the move; one move when only computers play."""
        if self._has_people:
            return moves_since_a_person(self.game)
        return int(self.game._last_move is not None)

    def _position(self) -> object:
        return self.game.board, self.game._last_move
