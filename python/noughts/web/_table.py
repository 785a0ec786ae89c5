"""One table: who is there, and the judging of what they ask for."""

import asyncio
from dataclasses import dataclass, field, replace

from noughts import AiPlayer, IllegalMoveError
from noughts._human import moves_since_a_person
from noughts.web import _limits, _rows
from noughts.web._computer import Computer
from noughts.web._errors import RefusalError
from noughts.web._record import Link, Record
from noughts.web._store import Store
from noughts.web._unplayed import UnplayedGames

# An instant reply would look as if one click had placed two pieces.
_COMPUTER_PAUSE = 0.4
_RETRY_PAUSE = 2.0


@dataclass(eq=False)
class Visitor:
    """One open page. `has_news` is set whenever it needs drawing again."""

    link: Link
    has_news: asyncio.Event = field(default_factory=asyncio.Event)


class Table:
    def __init__(
        self, record: Record, store: Store, computer: Computer, unplayed: UnplayedGames
    ) -> None:
        self.record = record
        self.visitors: set[Visitor] = set()
        self._store = store
        self._computer = computer
        self._unplayed = unplayed
        # Held from judging a change until it is stored, so that two tabs cannot both pass.
        self._changing = asyncio.Lock()
        self._computer_turns: asyncio.Task[None] | None = None

    @property
    def rematch_voters(self) -> set[Link]:
        """Everybody with a seat, or the host when computers have them all."""
        links = self.record.links
        seated = {link for link in links if link.seats}
        return seated or {link for link in links if link.role == "host"}

    @property
    def is_in_use(self) -> bool:
        """Whether it may change, in which case it must not be deleted."""
        return bool(self.visitors) or self._is_thinking

    @property
    def _is_thinking(self) -> bool:
        return self._computer_turns is not None and not self._computer_turns.done()

    def is_present(self, link: Link) -> bool:
        return any(visitor.link is link for visitor in self.visitors)

    def join(self, link: Link) -> Visitor:
        visitor = Visitor(link)
        self.visitors.add(visitor)
        self._unplayed.mark_opened(self.record.id)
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
            mover = self.record.seat_of(game.current_player)
            if not game.is_over and mover.link != link:
                raise RefusalError("forbidden", f"it is {mover.label}'s turn")
            try:
                record = self.record.after_move(row, col)
            except IllegalMoveError as why:
                raise RefusalError("illegal", str(why)) from None
            await self._become(record)

    async def undo(self, link: Link, revision: int) -> None:
        if not self.record.plays_alone(link):
            raise RefusalError("forbidden", "undo is only for a game played on one device")
        async with self._changing:
            self._check_current(revision)
            if not moves_since_a_person(self.record.game):
                raise RefusalError("illegal", "there is no move of yours to undo")
            await self._become(self.record.after_undo())

    async def set_rematch_wish(self, link: Link, revision: int, *, is_wanted: bool) -> None:
        if link not in self.rematch_voters:
            raise RefusalError("forbidden", "only the players can ask for a rematch")
        async with self._changing:
            self._check_current(revision)
            record, most = self.record, _limits.MOST_GAMES_AT_A_TABLE
            if not record.game.is_over:
                raise RefusalError("illegal", "the game is not over yet")
            if record.number >= most:
                raise RefusalError("limit", f"one link holds {most} games: start a new game")
            wishes = record.want_rematch | {link} if is_wanted else record.want_rematch - {link}
            if not await self._start_rematch_if_agreed(wishes):
                await self._become(replace(record, want_rematch=wishes))

    async def resume_rematch(self) -> None:
        """Starts a rematch that was only waiting for somebody to come back."""
        if self.record.want_rematch:
            async with self._changing:
                await self._start_rematch_if_agreed(self.record.want_rematch)

    async def saved_game(self, number: int) -> str:
        record = self.record
        if not 1 <= number <= record.number:
            raise RefusalError("invalid", f"the games here go from 1 to {record.number}")
        if number == record.number:
            return record.game.to_json()
        return await self._store.read(_rows.past_game, record, number)

    def stop(self) -> None:
        if self._computer_turns is not None:
            self._computer_turns.cancel()

    def _check_current(self, revision: int) -> None:
        if revision != self.record.revision:
            raise RefusalError("stale", "the game has moved on since then")

    async def _start_rematch_if_agreed(self, wishes: frozenset[Link]) -> bool:
        """It waits until all the players have asked, and are there to play it."""
        is_agreed = wishes == self.rematch_voters and all(map(self.is_present, wishes))
        if not is_agreed:
            return False
        await self._become(self.record.after_rematch(), *_rows.archiving(self.record))
        return True

    async def _become(self, record: Record, *also: _rows.Statement) -> None:
        # Stored first: nobody may see a move that a crash could take back.
        await self._store.write([*_rows.saving(record), *also])
        self.record = record
        self._unplayed.discard(record.id)
        self._announce()

    def _announce(self) -> None:
        for visitor in self.visitors:
            visitor.has_news.set()
        if not self._is_thinking and self._computer_to_move():
            self._computer_turns = asyncio.create_task(self._play_computer_turns())

    def _computer_to_move(self) -> AiPlayer | None:
        """It plays only while somebody is there, so abandoned games cost nothing."""
        game = self.record.game
        if game.is_over or not self.visitors:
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
                    # The move that it answers may have been undone meanwhile.
                    if self.record is before:
                        await self._become(before.after_move(*cell))
            except RefusalError:
                await asyncio.sleep(_RETRY_PAUSE)
