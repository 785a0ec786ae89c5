"""The computer's thinking, kept away from the thread that serves the games."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

from noughts import AiPlayer, Game
from noughts.web import _limits

_THREADS = 4


class Computer:
    """Thinks for every game. With many waiting it thinks less for each, so the queue stays short.

    Threads are enough, because the search lets go of the GIL.
    """

    def __init__(self) -> None:
        self._threads = ThreadPoolExecutor(_THREADS, "computer")
        self._games_waiting = 0

    async def choose_move(self, game: Game, player: AiPlayer) -> tuple[int, int]:
        self._games_waiting += 1
        try:
            thought = self._threads.submit(self._think, game, player, self._games_waiting)
            return await asyncio.wrap_future(thought)
        finally:
            self._games_waiting -= 1

    def close(self) -> None:
        self._threads.shutdown(cancel_futures=True)

    def _think(self, game: Game, player: AiPlayer, place_in_queue: int) -> tuple[int, int]:
        crowd = max(_THREADS, place_in_queue, self._games_waiting)
        seconds = _limits.THINKING_SECONDS * _THREADS / crowd
        hurried = AiPlayer(player.name, player.piece, level=player.level, time_limit=seconds)
        return hurried.choose_move(game)
