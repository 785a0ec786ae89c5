# The docstrings of classes and methods are written in src/python/. After a change there, build, and
# run `python tests/test_docstrings.py` to copy them here, where editors look.

from collections.abc import Callable, Iterable, Sequence
from typing import Any, ClassVar, SupportsIndex, TypeAlias, final

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from noughts._players import Player
from noughts._rules import PlacementStrategy, WinStrategy
from noughts._values import GameDict, Move, Status, Symmetry
from noughts._variants import VariantName

__all__ = [
    "MOST_JOINED_RULES",
    "MOST_PLAYERS",
    "TEXT_BYTES",
    "Batch",
    "Board",
    "CellOccupiedError",
    "ForbiddenMoveError",
    "Game",
    "GameOverError",
    "IllegalMoveError",
    "Memory",
    "OutOfBoundsError",
    "Piece",
    "Placement",
    "Rule",
    "SearchLimitError",
    "TicTacToe",
    "__version__",
    "ai_move",
    "analyze",
    "check_ongoing",
    "count_games",
    "random_move",
    "simulate",
    "solve",
    "solve_actions",
]

_Cell: TypeAlias = tuple[int, int]
_Size: TypeAlias = SupportsIndex | Sequence[SupportsIndex]

__version__: str
"""The version of noughts, such as "0.2.0"."""
MOST_JOINED_RULES: int
MOST_PLAYERS: int
TEXT_BYTES: int

class IllegalMoveError(ValueError):
    """A move that is not allowed, and has changed nothing. The more exact errors derive from it."""

class OutOfBoundsError(IllegalMoveError):
    """A cell off the board."""

class CellOccupiedError(IllegalMoveError):
    """A cell that is already taken."""

class ForbiddenMoveError(IllegalMoveError):
    """An empty cell that the game's placement refuses."""

class GameOverError(IllegalMoveError):
    """A move after the end of the game."""

class SearchLimitError(RuntimeError):
    """An exact search that ran out of time, or a board too large for one."""

@final
class TicTacToe:
    """The interview problem (LeetCode 348): an n-by-n board, players 1 and 2, and a move in O(1).

    >>> from noughts import TicTacToe
    >>> toe = TicTacToe(2)
    >>> toe.move(0, 0, 1), toe.move(0, 1, 2), toe.move(1, 1, 1)
    (0, 0, 1)
    """
    def __new__(cls, n: SupportsIndex) -> TicTacToe: ...
    def move(self, row: SupportsIndex, col: SupportsIndex, player: SupportsIndex) -> int:
        """Mark the zero-based cell for player 1 or 2. Return the player if that fills a row, column or
        diagonal, and 0 otherwise.

        Either player may start, or move twice running. A cell that is taken or off the board, or a
        move after a win, raises `IllegalMoveError` and changes nothing.

        >>> from noughts import TicTacToe
        >>> toe = TicTacToe(3)
        >>> [toe.move(1, col, 2) for col in range(3)]
        [0, 0, 2]
        """
    def move_many(self, moves: Iterable[Iterable[SupportsIndex]]) -> list[int]:
        """Make every `(row, col, player)` move of an iterable, and return their results.

        If one is refused, none is made, and the error gives its index.

        >>> from noughts import TicTacToe
        >>> TicTacToe(2).move_many([(0, 0, 1), (0, 1, 2), (1, 1, 1)])
        [0, 0, 1]
        """
    @property
    def n(self) -> int:
        """The length of a side."""
    @property
    def winner(self) -> int:
        """The player who has won, or 0."""
    @property
    def rows(self) -> tuple[int, ...]:
        """Each row's counter: +1 for every mark of player 1, and -1 for every mark of player 2."""
    @property
    def cols(self) -> tuple[int, ...]:
        """Each column's counter."""
    @property
    def diagonal(self) -> int:
        """The counter of the line from top left to bottom right."""
    @property
    def anti_diagonal(self) -> int:
        """The counter of the line from top right to bottom left."""
    def to_svg(self) -> str:
        """A picture, as SVG text."""
    def _moves(self) -> list[tuple[int, int, int]]:
        """The moves made, as (row, col, player)."""
    def _repr_html_(self) -> str: ...
    def __eq__(self, other: object, /) -> bool: ...
    __hash__: ClassVar[None]  # type: ignore[assignment]
    def __copy__(self) -> TicTacToe: ...
    def __deepcopy__(self, _memo: object) -> TicTacToe: ...

@final
class Piece:
    """One visible symbol that a player puts on the board; "x" and "o" mean X and O.

    A piece equals its symbol, and a `str` is accepted wherever a piece is.

    >>> from noughts import Piece
    >>> Piece("x") == Piece.X == "X"
    True
    """

    X: ClassVar[Piece]
    """The first player's default piece."""
    O: ClassVar[Piece]
    """The second player's default piece."""
    STAR: ClassVar[Piece]
    """The third player's default piece, `*`."""
    HASH: ClassVar[Piece]
    """The fourth player's default piece, `#`."""
    def __new__(cls, symbol: Piece | str) -> Piece: ...
    @property
    def symbol(self) -> str:
        """How the piece is drawn."""
    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...

@final
class Board:
    """A grid of cells that knows nothing of players or rules. `size` is n or `(rows, cols)`.

    >>> from noughts import Board
    >>> board = Board((2, 3))
    >>> board.place_piece(1, 2, "X")
    >>> print(board)
    . . .
    . . X
    >>> board[1, 2]
    Piece('X')
    """
    def __new__(cls, size: _Size) -> Board: ...
    @classmethod
    def parse(cls, source: str | Iterable[str | Iterable[Piece | str | None]]) -> Board:
        """Read a board from a list of rows, or from one text.

        In a list, each character or item is a cell, and a space, `.`, `-`, `_` or `None` is empty.
        In one text, rows end at a newline or `/`, and spaces, commas and `|` only separate; a grid
        drawn with `|` may leave cells blank.

        >>> from noughts import Board
        >>> Board.parse("X../.O./...") == Board.parse(["X  ", " O ", "   "])
        True
        """
    @classmethod
    def from_array(
        cls, rows: Iterable[Iterable[SupportsIndex]], pieces: str | Iterable[Piece | str] = "XO"
    ) -> Board:
        """A board from rows of integers, in lists or an array: 0 is empty, and i is `pieces[i - 1]`.

        >>> from noughts import Board
        >>> Board.from_array([[1, 0], [0, 2]])
        <Board 2x2 X./.O>
        """
    def to_list(self) -> list[list[str | None]]:
        """The rows, as lists of symbols, with None for an empty cell."""
    def __getitem__(self, cell: tuple[SupportsIndex, SupportsIndex], /) -> Piece | None: ...
    def __array__(
        self, dtype: DTypeLike | None = None, copy: bool | None = None
    ) -> NDArray[np.str_]: ...
    @property
    def rows(self) -> int:
        """The height."""
    @property
    def cols(self) -> int:
        """The width."""
    def place_piece(self, row: SupportsIndex, col: SupportsIndex, piece: Piece | str) -> None:
        """Put a piece on an empty cell."""
    def get_piece(self, row: SupportsIndex, col: SupportsIndex) -> Piece | None:
        """The piece on a cell, or None if it is empty."""
    def is_full(self) -> bool:
        """Whether every cell holds a piece."""
    def copy(self) -> Board:
        """An independent, writable copy."""
    def to_svg(self) -> str:
        """A picture, as SVG text."""
    def _repr_html_(self) -> str: ...
    def __eq__(self, other: object, /) -> bool: ...
    __hash__: ClassVar[None]  # type: ignore[assignment]

@final
class Game:
    """A game on any board, for 2 to 16 players, under any rules.

    `board` is n, `(rows, cols)`, or a `Board` holding the starting position. `players` is a count,
    or a list of names or `Player`s. `strategy` says what a line is, and `k=4` is short for
    `strategy=StandardWinStrategy(4)`. `placement` says where a move may go. With `misere`, a line
    loses.

    >>> from noughts import Game
    >>> game = Game((3, 4), ["Ada", "Bo"], k=3)
    >>> game.move(1, 2)
    <Status.ONGOING: 'ongoing'>
    >>> print(game)
    . . . .
    . . X .
    . . . .
    Bo (O) to move
    """
    def __new__(
        cls,
        board: _Size | Board = 3,
        players: SupportsIndex | Iterable[Player | str] = 2,
        strategy: WinStrategy | None = None,
        *,
        k: SupportsIndex | None = None,
        placement: PlacementStrategy | None = None,
        misere: bool = False,
    ) -> Game: ...
    @classmethod
    def _from_saved_start(
        cls,
        board: Board,
        players: SupportsIndex | Iterable[Player | str],
        strategy: WinStrategy,
        placement: PlacementStrategy | None,
        misere: bool,
    ) -> Game:
        """Like the constructor, for a starting position that a game has had before."""
    @classmethod
    def variant(
        cls, name: VariantName | str, players: SupportsIndex | Iterable[Player | str] = 2
    ) -> Game:
        """A new game of one of the `VARIANTS`. Letter case, `_` and spaces in `name` do not matter.

        >>> from noughts import Game
        >>> Game.variant("connect-four", ["Ada", "Bo"])
        <Game 6x7, 0 filled, Ada (X) to move>
        """
    def drop(self, col: SupportsIndex, *, player: Player | str | None = None) -> Status:
        """Under gravity, drop a piece into the zero-based column, and return the game's `Status`.

        `player` is checked as in `move`.

        >>> from noughts import Game
        >>> game = Game.variant("connect-four")
        >>> game.drop(3), game.history[-1]
        (<Status.ONGOING: 'ongoing'>, Move(row=5, col=3, piece=Piece('X')))
        """
    def parse_move(self, text: str) -> _Cell:
        """The legal `(row, col)` that a person means by `text`, read as `noughts play` reads it.

        It plays nothing. If `text` is not a legal move, it raises a `ValueError` that is worded for
        that person.

        >>> from noughts import Game
        >>> [Game().parse_move(text) for text in ("b3", "8", "3 2")]
        [(2, 1), (2, 1), (2, 1)]
        >>> Game.variant("connect-four").parse_move("4")
        (5, 3)
        """
    def move(
        self, row: SupportsIndex, col: SupportsIndex, *, player: Player | str | None = None
    ) -> Status:
        """Play the zero-based cell for the current player, and return the game's `Status`.

        With `player`, a `Player` or a name that only one player has, the move is refused unless it
        is that player's turn. A refused move raises `IllegalMoveError`, and changes nothing.

        >>> from noughts import Game
        >>> game = Game(3, ["Ada", "Bo"])
        >>> game.move(1, 1)
        <Status.ONGOING: 'ongoing'>
        >>> game.move(0, 0, player="Ada")
        Traceback (most recent call last):
        noughts.IllegalMoveError: it is the turn of Bo (O), not of Ada (X)
        """
    def undo(self) -> Move:
        """Take back the last move, and return it. With none to take back, it raises `IllegalMoveError`.

        >>> from noughts import Game
        >>> game = Game()
        >>> _ = game.move(0, 2)
        >>> game.undo()
        Move(row=0, col=2, piece=Piece('X'))
        """
    def reset(self) -> None:
        """Return to the starting position."""
    def copy(self) -> Game:
        """An independent game in the same state, with the same `Player` and rule objects.

        >>> from noughts import Game
        >>> game = Game()
        >>> _ = game.copy().move(0, 0)
        >>> game.history
        ()
        """
    def play(self, *, on_move: Callable[[Game, Move], object] | None = None) -> Status:
        """Ask each player in turn until the game ends, and return its `Status`.

        `on_move(game, move)` is called after each move.

        >>> from noughts import AiPlayer, Game
        >>> Game(3, [AiPlayer("Ada", "X"), AiPlayer("Bo", "O")]).play()
        <Status.DRAW: 'draw'>
        """
    def legal_moves(self) -> list[_Cell]:
        """The cells that may be played, as `(row, col)`, row by row; none once the game is over.

        >>> from noughts import Board, Game
        >>> Game(Board.parse("XOX/.O./OXX")).legal_moves()
        [(1, 0), (1, 2)]
        """
    @property
    def status(self) -> Status:
        """Whether the game is ongoing, won or drawn."""
    @property
    def is_over(self) -> bool:
        """Whether the game is won or drawn."""
    @property
    def winner(self) -> Player | None:
        """The Player who won, or None."""
    @property
    def winning_cells(self) -> tuple[_Cell, ...]:
        """The cells of the line that ended the game, sorted; empty under a rule that does not say."""
    @property
    def players(self) -> tuple[Player, ...]:
        """The Players, in the order given."""
    @property
    def current_player(self) -> Player:
        """The Player whose turn it is."""
    @property
    def turn_order(self) -> tuple[Player, ...]:
        """The turn queue as it stands, the next Player to move first."""
    @property
    def board(self) -> Board:
        """A read-only snapshot of the position."""
    @property
    def strategy(self) -> WinStrategy:
        """The WinStrategy that judges each move."""
    @property
    def placement(self) -> PlacementStrategy | None:
        """The PlacementStrategy that says where a move may go, or None for any empty cell."""
    @property
    def misere(self) -> bool:
        """Whether making a line loses."""
    @property
    def _rule_words(self) -> str:
        """The rules in a sentence. It may hold the name of a user's class."""
    @property
    def _drops(self) -> bool:
        """Whether a move may be given as a column alone."""
    @property
    def _blocks(self) -> tuple[int, int, str] | None:
        """The rows, columns and name of the blocks that the board is drawn in, or None."""
    @property
    def _won_blocks(self) -> list[tuple[_Cell, int]]:
        """The blocks that have been won, each with the seat that won it."""
    @property
    def history(self) -> tuple[Move, ...]:
        """The Moves made since the starting position."""
    @property
    def _last_move(self) -> Move | None:
        """The last Move of the history, or None, without building the rest."""
    @property
    def key(self) -> bytes:
        """Bytes that stand for the position. Under the same rules, two keys are equal exactly when
        the board, the player to move and the legal moves are.
        """
    @property
    def canonical_key(self) -> bytes:
        """A key that is also equal for positions that one of the `symmetries` makes alike."""
    @property
    def action_count(self) -> int:
        """How many actions there are: one for each cell, or under gravity for each column."""
    def legal_actions(self) -> list[int]:
        """The actions that may be played, in rising order; none once the game is over."""
    def step(self, action: SupportsIndex, *, player: Player | str | None = None) -> Status:
        """Play an action for the current player, and return the game's `Status`.

        An action is a column under gravity, and otherwise `row * cols + col`. `player` is checked
        as in `move`.

        >>> from noughts import Game
        >>> game = Game()
        >>> game.step(5), game.history[-1]
        (<Status.ONGOING: 'ongoing'>, Move(row=1, col=2, piece=Piece('X')))
        """
    def action_of(self, row: SupportsIndex, col: SupportsIndex) -> int:
        """The action that plays a cell."""
    def cell_of(self, action: SupportsIndex) -> _Cell:
        """The (row, col) that an action plays. Under gravity, that is where the piece would land."""
    def action_mask(self) -> NDArray[np.int8]:
        """An int8 array with a 1 for each action that may be played."""
    def _placement_mask(self) -> NDArray[np.int8]:
        """The mask as it would be if no line had ended the game."""
    def observation(self) -> NDArray[np.int8]:
        """An int8 array `(rows, cols, players)`: the pieces of the player to move, then those of the
        others in turn order.

        >>> from noughts import Board, Game
        >>> Game(Board.parse("X../.O./...")).observation()[:, :, 0].tolist()
        [[1, 0, 0], [0, 0, 0], [0, 0, 0]]
        """
    def _observation_for(self, seat: int) -> NDArray[np.int8]:
        """The observation with this seat's plane first, whoever is to move."""
    def to_array(self) -> NDArray[np.int8]:
        """An int8 array (rows, cols): 0 is empty, and i is a piece of `players[i - 1]`."""
    def symmetries(self) -> list[Symmetry]:
        """The turns and reflections that keep the rules, the identity first, as Symmetry(cells,
        actions): index lists such that `flat_board[cells]` and `policy[actions]` are the image.
        """
    def to_dict(self) -> GameDict:
        """The game as plain data for `json.dumps`. Outside `players`, a piece stands for its player.

        >>> from noughts import Game
        >>> state = Game(3, ["Ada", "Bo"]).to_dict()
        >>> state["status"], state["to_move"], state["players"][0]
        ('ongoing', 'X', {'name': 'Ada', 'piece': 'X'})
        """
    def to_json(self) -> str:
        """The game as readable JSON: starting position, rules, players and moves.

        >>> from noughts import Game
        >>> game = Game.variant("gomoku", ["Ada", "Bo"])
        >>> Game.from_json(game.to_json()) == game
        True
        """
    @classmethod
    def from_json(
        cls,
        text: str | bytes,
        *,
        strategy: WinStrategy | None = None,
        placement: PlacementStrategy | None = None,
    ) -> Game:
        """Load a game that `to_json` wrote, replaying and checking every move.

        Nothing that the text names is imported or run, so a user-written rule must be passed back
        in as `strategy` or `placement`. Text that is not a saved game raises `ValueError`.

        >>> from noughts import Game
        >>> Game.from_json(Game(4, ["Ada", "Bo"]).to_json())
        <Game 4x4, 0 filled, Ada (X) to move>
        """
    def to_svg(self) -> str:
        """A picture, as SVG text."""
    def _repr_html_(self) -> str: ...
    def __eq__(self, other: object, /) -> bool: ...
    __hash__: ClassVar[None]  # type: ignore[assignment]
    def __copy__(self) -> Game: ...
    def __deepcopy__(self, memo: dict[int, Any]) -> Game: ...

@final
class Batch:
    """`size` copies of `game`, which take a step together. Each starts again, alone, when it ends.

    Every array that it gives is new, and never changes afterwards. `len(batch)` is its size, and
    `batch[i]` is a new Game at the position of one of its games.

    >>> from noughts import Game
    >>> from noughts.env import Batch
    >>> batch = Batch(Game.variant("connect-four"), 2)
    >>> rewards, done = batch.step([3, 0])
    >>> batch.observations.shape, batch[1].board.get_piece(5, 0).symbol
    ((2, 6, 7, 2), 'X')
    """
    def __new__(cls, game: Game, size: SupportsIndex) -> Batch: ...
    @classmethod
    def from_games(cls, games: Iterable[Game]) -> Batch:
        """A batch of unfinished games under the same rules. Each starts again from where it stood.

        >>> from noughts import Board, Game
        >>> from noughts.env import Batch
        >>> Batch.from_games([Game(), Game(Board.parse("X../.../..."))]).to_move.tolist()
        [0, 1]
        """
    @property
    def observations(self) -> NDArray[np.int8]:
        """int8 (size, rows, cols, players): each game's `observation()`."""
    @property
    def action_masks(self) -> NDArray[np.int8]:
        """int8 (size, action_count): each game's `action_mask()`."""
    @property
    def to_move(self) -> NDArray[np.int8]:
        """int8 (size,): the seat to move in each game, from 0."""
    def step(self, actions: ArrayLike) -> tuple[NDArray[np.float32], NDArray[np.bool_]]:
        """Play one action in each game, and return (rewards, done).

        `rewards` is float32 (size, players), by seat: 1 for a winner and -1 for the others. `done`
        is bool (size,), and those games have already started again. One illegal action refuses the
        whole step, and the error gives its index.
        """
    def reset(self) -> None:
        """Start every game again."""
    def search(
        self,
        evaluate: Callable[[NDArray[np.int8], NDArray[np.int8]], tuple[ArrayLike, ArrayLike]],
        simulations: SupportsIndex,
        *,
        exploration: float = 1.25,
        noise: float = 0.0,
        seed: SupportsIndex | None = None,
    ) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
        """Run AlphaZero's tree search from every game of two players, and return (visits, values).

        `evaluate(observations, action_masks)` is your network. It is called once for the roots and
        at most once a simulation, always with a row for each game. It returns (priors, values):
        weights of 0 or more for the actions, which the search masks and scales, and values from -1
        to 1 for the player to move.

        `visits` is float32 (size, action_count), each row summing to 1, and `values` is float32
        (size,), for the player to move. `exploration` weighs the priors against the results, and
        `noise` is the share of Dirichlet noise in the priors at the roots. No game moves.

        >>> import numpy as np
        >>> from noughts import Board, Game
        >>> from noughts.env import Batch
        >>> def clueless(observations, action_masks):
        ...     return action_masks, np.zeros(len(observations))
        >>> visits, values = Batch(Game(Board.parse("XX./OO./...")), 1).search(clueless, 50)
        >>> int(visits[0].argmax())
        2
        """
    def solve(self, *, time_limit: float = 60.0) -> NDArray[np.float32]:
        """Find who wins after each action under perfect play, in every game of two players.

        It returns float32 (size, action_count): 1 if the action wins for the player to move, 0 if
        it draws, -1 if it loses, and -inf if it is illegal. `time_limit` is in seconds for each
        game. One that runs out, or is too large to search, has a row of nan. No game moves.

        >>> from noughts import Board, Game
        >>> from noughts.env import Batch
        >>> Batch(Game(Board.parse("XX./OO./...")), 1).solve()[0].tolist()
        [-inf, -inf, 1.0, -inf, -inf, 0.0, -1.0, -1.0, -1.0]
        """
    def __len__(self) -> int: ...
    def __getitem__(self, index: SupportsIndex, /) -> Game: ...
    def __setstate__(self, histories: Sequence[Sequence[int]]) -> None: ...

@final
class Rule:
    """The native form of a WinStrategy.

    The garbage collector must hear of each reference to a user's rule exactly once. So this
    object reports it, and every game that shares the rule holds this object.
    """
    @staticmethod
    def line(kind: str, k: SupportsIndex | None, exact: bool, wrap: bool) -> Rule: ...
    def adjustable(self) -> Rule:
        """This built-in rule in a form that `adjust` can change."""
    def adjust(self, other: Rule) -> None:
        """Turns an adjustable rule into the built-in `other`."""
    @staticmethod
    def cube(n: SupportsIndex) -> Rule: ...
    @staticmethod
    def ultimate() -> Rule: ...
    @staticmethod
    def pattern(
        cell_sets: Iterable[Iterable[Sequence[SupportsIndex]]],
    ) -> tuple[Rule, list[tuple[_Cell, ...]]]:
        """The rule, and its patterns as sorted tuples."""
    @staticmethod
    def any_of(parts: Sequence[Rule]) -> Rule: ...
    @staticmethod
    def user(strategy: WinStrategy) -> Rule: ...
    def check_win(self, board: Board, move: Move) -> bool: ...

@final
class Placement:
    """The native form of a PlacementStrategy. Like a `Rule`, it alone reports a user's object to the
    garbage collector.
    """
    @staticmethod
    def gravity() -> Placement: ...
    @staticmethod
    def ultimate() -> Placement: ...
    @staticmethod
    def user(placement: PlacementStrategy) -> Placement: ...
    def allows(self, board: Board, move: Move, last: Move | None) -> bool: ...

@final
class Memory:
    """What a computer player has learned, and keeps from one move to the next."""
    def __new__(cls) -> Memory: ...

def check_ongoing(game: Game) -> None: ...
def random_move(game: Game, seed: int) -> _Cell: ...
def ai_move(
    game: Game,
    level: str,
    time_limit: float,
    seed: int,
    is_repeatable: bool,
    memory: Memory,
    steps: int | None = None,
) -> _Cell:
    """With `steps`, it stops after that much work, which is about as many nanoseconds."""

def solve(
    game: Game, time_limit: float, on_progress: Callable[[int], object] | None
) -> tuple[int | None, _Cell]: ...
def analyze(game: Game, time_limit: float) -> list[tuple[_Cell, int | None, int | None]]: ...
def solve_actions(game: Game, steps: int) -> list[float]:
    """One row of `Batch.solve`, with no need of NumPy. It gives up after a fixed amount of work."""

def simulate(game: Game, games: SupportsIndex, seed: int) -> tuple[list[int], int]: ...
def count_games(game: Game, time_limit: float) -> tuple[list[int], int]: ...
