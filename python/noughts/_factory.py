"""Making players by name: the Factory pattern."""

from typing import Any, Literal

from noughts._arguments import wrong_type
from noughts._core import Piece
from noughts._human import HumanPlayer
from noughts._players import AiPlayer, Player, RandomPlayer
from noughts._text import shown

BUILT_IN_KINDS: dict[str, type[Player]] = {
    "human": HumanPlayer,
    "random": RandomPlayer,
    "ai": AiPlayer,
}


class PlayerFactory:
    """Makes players from the name of their kind: "human", "random", "ai", or one registered.

    >>> from noughts import PlayerFactory
    >>> PlayerFactory().create("ai", "Bo", "O", level="easy")
    AiPlayer('Bo', 'O', level='easy', time_limit=1.0, seed=None)
    """

    def __init__(self) -> None:
        self._kinds = dict(BUILT_IN_KINDS)

    def create(
        self,
        kind: Literal["human", "random", "ai"] | str,
        name: str,
        piece: Piece | str,
        **options: Any,
    ) -> Player:
        """A new player of this kind. `options` go to its class."""
        if _check_kind(kind) not in self._kinds:
            known = ", ".join(map(repr, self._kinds))
            raise ValueError(
                f"there is no kind of player called {shown(kind)}: choose from {known}"
            )
        return self._kinds[kind](name, piece, **options)

    def register(self, kind: str, cls: type[Player]) -> None:
        """Teach this factory, and no other, a new kind, or a new class for a known one."""
        if not (isinstance(cls, type) and issubclass(cls, Player)):
            raise wrong_type("cls", "a subclass of Player", cls)
        self._kinds[_check_kind(kind)] = cls

    def __repr__(self) -> str:
        return f"<PlayerFactory of {', '.join(map(repr, self._kinds))}>"


def _check_kind(kind: object) -> str:
    if not isinstance(kind, str):
        raise wrong_type("kind", "a str", kind)
    return kind
