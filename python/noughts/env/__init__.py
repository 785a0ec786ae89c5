"""Environments for learning, with the extra `rl`. A win is +1 for the winner and -1 for the others.

`Batch` needs only NumPy. Each of the two functions loads its own library when it is called.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, SupportsIndex

from noughts._callbacks import import_for_learning
from noughts._core import Batch, Game
from noughts.env._metadata import METADATA, PETTINGZOO_METADATA, RenderMode

if TYPE_CHECKING:
    from noughts._bots import Bot, Computer
    from noughts.env._gymnasium import GymnasiumEnv
    from noughts.env._pettingzoo import PettingZooEnv

__all__ = ["Batch", "gymnasium_env", "pettingzoo_env"]


def pettingzoo_env(game: Game, *, render_mode: RenderMode | None = "ansi") -> PettingZooEnv:
    """A PettingZoo AEC environment that starts from `game` as it stands.

    The agents are "player_0" and so on, by seat. Each observes {"observation", "action_mask"},
    with its own plane first. An illegal action loses the game.

    >>> from noughts import Game
    >>> from noughts.env import pettingzoo_env
    >>> env = pettingzoo_env(Game())
    >>> env.step(4)
    >>> env.agent_selection, env.observe("player_1")["action_mask"].tolist()
    ('player_1', [1, 1, 1, 1, 0, 1, 1, 1, 1])
    """
    import_for_learning("pettingzoo")
    from noughts.env._pettingzoo import PettingZooEnv

    return PettingZooEnv(game, render_mode)


def gymnasium_env(
    game: Game,
    opponent: Bot | Computer,
    *,
    seat: SupportsIndex = 0,
    render_mode: RenderMode | None = "ansi",
) -> GymnasiumEnv:
    """A Gymnasium environment in which you take `seat` of `game`, and `opponent` all the others.

    The observation has your plane first. The legal actions are in `info["action_mask"]` and
    `action_masks()`, and an illegal one loses the game.

    >>> from noughts import Game, RandomPlayer
    >>> from noughts.env import gymnasium_env
    >>> env = gymnasium_env(Game(), RandomPlayer("Bot", "O"))
    >>> observation, info = env.reset(seed=1)
    >>> observation, reward, terminated, truncated, info = env.step(4)
    >>> reward, terminated, int(info["action_mask"].sum())
    (0.0, False, 7)
    """
    import_for_learning("gymnasium")
    from noughts.env._gymnasium import GymnasiumEnv

    return GymnasiumEnv(game, opponent, seat, render_mode)


vars(pettingzoo_env)["metadata"] = PETTINGZOO_METADATA
vars(gymnasium_env)["metadata"] = METADATA
