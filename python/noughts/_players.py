"""Who takes turns: the base class and the computer players."""

from __future__ import annotations

import weakref
from typing import Any, Literal, SupportsIndex, get_args

from noughts import _core
from noughts._arguments import check_seed, check_time_limit, native_seed, wrong_type
from noughts._core import Game, Piece
from noughts._text import shown

Level = Literal["easy", "medium", "hard"]
LEVELS: tuple[Level, ...] = get_args(Level)

# What the hard computer has learned, by the id of the player. Only the latest few keep it, so that
# a server with thousands of games has a bound on its memory.
_MOST_REMEMBERING = 8
_memories: dict[int, tuple[object, _core.Memory]] = {}


class Player:
    """A name and a piece: enough for a game driven by `Game.move`.

    For `Game.play`, subclass it and write `choose_move`.

    >>> from noughts import Game, Player
    >>> class FirstFree(Player):
    ...     def choose_move(self, game):
    ...         return game.legal_moves()[0]
    >>> game = Game(3, [FirstFree("Ada", "X"), FirstFree("Bo", "O")])
    >>> game.play(), game.winner.name
    (<Status.WON: 'won'>, 'Ada')
    """

    _name: str
    _piece: Piece

    def __init__(self, name: str, piece: Piece | str) -> None:
        self.name = name
        self.piece = piece

    @property
    def name(self) -> str:
        """What messages call the player."""
        return self._name

    @name.setter
    def name(self, name: str) -> None:
        self._set_once("name", _check_name(name))

    @property
    def piece(self) -> Piece:
        """What the player puts on the board."""
        return self._piece

    @piece.setter
    def piece(self, piece: Piece | str) -> None:
        self._set_once("piece", Piece(piece))

    def _set_once(self, attribute: str, value: object) -> None:
        if vars(self).setdefault(f"_{attribute}", value) != value:
            raise AttributeError(f"a player's {attribute} cannot change, as games rely on it")

    def choose_move(self, game: Game) -> tuple[int, int]:
        """The (row, col) to play. `Game.play` passes a copy of the game, free to experiment on."""
        raise NotImplementedError(f"{type(self).__name__} does not define choose_move(game)")

    def _saved_options(self) -> dict[str, Any]:
        """The keyword arguments that make this player again."""
        return {}

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Player) or type(other) is not type(self):
            return NotImplemented
        mine = (self._name, self._piece, self._saved_options())
        return mine == (other._name, other._piece, other._saved_options())

    def __hash__(self) -> int:
        return hash((self._name, self._piece))

    def __repr__(self) -> str:
        settings = "".join(f", {name}={value!r}" for name, value in self._saved_options().items())
        return f"{type(self).__name__}({self._name!r}, {str(self._piece)!r}{settings})"


class _Computer(Player):
    """A player whose choices repeat when it is seeded, and vary when it is not."""

    def __init__(self, name: str, piece: Piece | str, *, seed: SupportsIndex | None = None) -> None:
        super().__init__(name, piece)
        self._seed = check_seed(seed)
        self._choices = 0

    @property
    def seed(self) -> int | None:
        """What makes the player's choices repeatable, or None."""
        return self._seed

    def _next_seed(self) -> int:
        self._choices += 1
        return native_seed(self._seed, f"{self._piece}/{self._choices}")

    def _saved_options(self) -> dict[str, Any]:
        return {"seed": self._seed}


class RandomPlayer(_Computer):
    """Plays any legal move, each as likely as the next. A `seed` makes its choices repeat.

    >>> from noughts import Game, RandomPlayer
    >>> RandomPlayer("Ada", "X").choose_move(Game()) in Game().legal_moves()
    True
    """

    def choose_move(self, game: Game) -> tuple[int, int]:
        """A random legal move."""
        return _core.random_move(game, self._next_seed())


class AiPlayer(_Computer):
    """The computer, for any board, rule and number of players.

    `level` is "easy", "medium" or "hard", and `time_limit` is the most seconds for a move.

    >>> from noughts import AiPlayer, Board, Game
    >>> AiPlayer("Computer", "O", level="medium").choose_move(Game(Board.parse("XX./.O./...")))
    (0, 2)
    """

    def __init__(
        self,
        name: str,
        piece: Piece | str,
        *,
        level: Level = "hard",
        time_limit: float = 1.0,
        seed: SupportsIndex | None = None,
    ) -> None:
        super().__init__(name, piece, seed=seed)
        if not isinstance(level, str):
            raise wrong_type("level", "'easy', 'medium' or 'hard'", level)
        if level not in LEVELS:
            raise ValueError(f"level must be 'easy', 'medium' or 'hard', not {shown(level)}")
        self._level: Level = level
        self._time_limit = check_time_limit(time_limit)

    @property
    def level(self) -> Level:
        """How well the player plays: "easy", "medium" or "hard"."""
        return self._level

    @property
    def time_limit(self) -> float:
        """The most seconds that a move may take."""
        return self._time_limit

    def choose_move(self, game: Game) -> tuple[int, int]:
        """The move that this level would make for the player whose turn it is."""
        seed, is_seeded = self._next_seed(), self._seed is not None
        return _core.ai_move(game, self._level, self._time_limit, seed, is_seeded, self._memory())

    def _memory(self) -> _core.Memory:
        if self._level != "hard":
            return _core.Memory()
        key, memories = id(self), _memories
        kept = memories.pop(key, None)
        memory = kept[1] if kept else _core.Memory()
        memories[key] = weakref.ref(self, lambda _: memories.pop(key, None)), memory
        for oldest in list(memories)[:-_MOST_REMEMBERING]:
            memories.pop(oldest, None)
        return memory

    def _saved_options(self) -> dict[str, Any]:
        return {"level": self._level, "time_limit": self._time_limit, **super()._saved_options()}


def catch_up(game: Game) -> None:
    """Bring new seeded players to where they would be had they made their moves in `game`."""
    pieces = [move.piece for move in game.history]
    for player in game.players:
        if isinstance(player, _Computer):
            player._choices = pieces.count(player.piece)


def name_and_piece(entrant: object) -> tuple[str, Piece | None]:
    """What the core needs to know of one item of `Game`'s players."""
    if isinstance(entrant, str):
        return _check_name(entrant), None
    if not isinstance(entrant, Player):
        raise wrong_type("a player", "a name or a Player", entrant)
    if not (hasattr(entrant, "name") and hasattr(entrant, "piece")):
        kind = type(entrant).__name__
        raise TypeError(f"{kind}.__init__ must call super().__init__(name, piece)")
    return entrant.name, entrant.piece


def _check_name(name: object) -> str:
    if not isinstance(name, str):
        raise wrong_type("a player's name", "a str", name)
    try:
        name.encode()
    except UnicodeEncodeError:
        raise ValueError(f"the name {shown(name)} is not valid Unicode text") from None
    return name
