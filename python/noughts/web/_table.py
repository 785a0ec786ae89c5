"""One game in play: who is there, and the judging of what they ask for."""

import asyncio
from dataclasses import dataclass, field

from noughts import AiPlayer, IllegalMoveError
from noughts.web._computer import Computer
from noughts.web._errors import RefusalError
from noughts.web._record import Link, Record
from noughts.web._store import Store

# An instant reply would look as if one click had placed two pieces.
_COMPUTER_PAUSE = 0.4
_RETRY_PAUSE = 2.0


@dataclass(eq=False)
class Visitor:
    """One open page. `has_news` is set whenever it needs drawing again."""

    link: Link
    has_news: asyncio.Event = field(default_factory=asyncio.Event)


class Table:
    def __init__(self, record: Record, store: Store, computer: Computer) -> None:
        self.record = record
        self.visitors: set[Visitor] = set()
        self.want_rematch: set[Link] = set()
        self.is_expired = False
        self._store = store
        self._computer = computer
        # Held from judging a change until it is stored, so that two tabs cannot both pass.
        self._changing = asyncio.Lock()
        self._computer_turns: asyncio.Task[None] | None = None

    @property
    def rematch_voters(self) -> set[Link]:
        """Everybody with a seat, or the host when computers have them all."""
        links = self.record.links
        seated = {link for link in links if link.seats}
        return seated or {link for link in links if link.role == "host"}

    def join(self, link: Link) -> Visitor:
        visitor = Visitor(link)
        self.visitors.add(visitor)
        self._announce()
        return visitor

    def leave(self, visitor: Visitor) -> None:
        self.visitors.discard(visitor)
        self._announce()

    async def move(self, link: Link, revision: int, row: int, col: int) -> None:
        if not link.seats:
            raise RefusalError("forbidden", "you are watching this game, so you cannot move")
        async with self._changing:
            self._check_current(revision)
            game = self.record.game
            if not game.is_over and self.record.link_of(game.current_player) != link:
                raise RefusalError("forbidden", f"it is {game.current_player.name}'s turn")
            try:
                record = self.record.after_move(row, col)
            except IllegalMoveError as why:
                raise RefusalError("illegal", str(why)) from None
            await self._become(record)

    async def ask_for_rematch(self, link: Link, revision: int) -> None:
        """A rematch clears the board, so it waits until all the players have asked."""
        if link not in self.rematch_voters:
            raise RefusalError("forbidden", "only the players can ask for a rematch")
        async with self._changing:
            self._check_current(revision)
            if not self.record.game.is_over:
                raise RefusalError("illegal", "the game is not over yet")
            if self.want_rematch | {link} == self.rematch_voters:
                await self._become(self.record.after_rematch())
            else:
                self.want_rematch.add(link)
                self._announce()

    async def expire_if_unchanged_since(self, moment: float) -> None:
        async with self._changing:
            if self.record.changed_at < moment:
                await self._store.delete(self.record)
                self.is_expired = True
                self._announce()

    def stop(self) -> None:
        if self._computer_turns is not None:
            self._computer_turns.cancel()

    def _check_current(self, revision: int) -> None:
        if self.is_expired or revision != self.record.revision:
            raise RefusalError("stale", "the game has moved on since then")

    async def _become(self, record: Record) -> None:
        # Stored first: nobody may see a move that a crash could take back.
        await self._store.save(record)
        self.record = record
        self.want_rematch.clear()
        self._announce()

    def _announce(self) -> None:
        for visitor in self.visitors:
            visitor.has_news.set()
        is_thinking = self._computer_turns is not None and not self._computer_turns.done()
        if not is_thinking and self._computer_to_move():
            self._computer_turns = asyncio.create_task(self._play_computer_turns())

    def _computer_to_move(self) -> AiPlayer | None:
        """It plays only while somebody is there, so abandoned games cost nothing."""
        game = self.record.game
        if self.is_expired or game.is_over or not self.visitors:
            return None
        return game.current_player if isinstance(game.current_player, AiPlayer) else None

    async def _play_computer_turns(self) -> None:
        while player := self._computer_to_move():
            before = self.record
            cell, _ = await asyncio.gather(
                self._computer.choose_move(before.game, player), asyncio.sleep(_COMPUTER_PAUSE)
            )
            try:
                async with self._changing:
                    self._check_current(before.revision)
                    await self._become(before.after_move(*cell))
            except RefusalError:
                await asyncio.sleep(_RETRY_PAUSE)
