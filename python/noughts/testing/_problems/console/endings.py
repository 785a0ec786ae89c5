"""Judges how games end: every line, no early end, draws, the last cell, the winner, the stop."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product

from noughts.testing._problems.console import findings
from noughts.testing._problems.console.findings import Fault
from noughts.testing._problems.console.playing import Dialect, Sitting, Turn
from noughts.testing._problems.console.prompts import aside, cue
from noughts.testing._problems.console.winner import Announcement, Naming
from noughts.testing._problems.console.wording import Wording, shape
from noughts.testing._running.terminal import Screen, State

_DRAW = cue(r"draw|tie[d!. ]|tie$|empat|velha|nul|unentsch|pareggio|ничья|remis|stalemate|cat|平")
_TOO_EARLY = "The game ends although nobody has a line, and it can still be won."


@dataclass(frozen=True)
class Ending:
    """The end of a game that was over, or that had nothing left to decide."""

    turn: Turn
    winner: int | None
    is_full: bool
    news: tuple[str, ...]
    """What the program said about it."""
    all_said: frozenset[str]
    """With what it said to the next move too, which may have ended a pause."""

    @property
    def kind(self) -> str:
        if self.winner is None:
            return findings.DRAWS
        return findings.LAST_CELL if self.is_full else findings.WINS


class Endings:
    """Learns from many games what each result sounds like, and then judges any one game."""

    def __init__(self, dialect: Dialect, sittings: Sequence[Sitting], refusal: Screen) -> None:
        """`refusal` is the answer to a taken cell."""
        self._dialect = dialect
        self.wording = Wording(dialect.layout, sittings)
        self._refusal = set(map(shape, self.wording.lines(refusal)))
        self._final_shapes: set[str] = set()
        ends = [(each, end) for each in sittings if (end := self.ending(each))]
        said = [(each, end) for each, end in ends if end.news and not end.turn.screen.broke]
        wins = [(each, end) for each, end in said if end.kind == findings.WINS]
        draws = [set(end.news) for _, end in said if end.kind == findings.DRAWS]
        self._win_lines = {line for _, end in wins for line in end.all_said}
        win_shapes = Counter(s for _, end in wins for s in self.wording.new_shapes(end.news))
        in_every_draw = set.intersection(*draws) if draws else set()
        self._in_every_draw = in_every_draw
        self._draw_lines = {line for line in in_every_draw if shape(line) not in win_shapes}
        self._win_shapes = win_shapes.keys() - set(map(shape, in_every_draw))
        usual = {each for each, times in win_shapes.items() if 4 * times > len(wins)}
        self._final_shapes = usual | self.wording.new_shapes(in_every_draw)
        announcements = [self._announcement(each, end) for each, end in wins]
        self._naming = Naming(announcements) if announcements else None

    def sounds_final(self, screen: Screen) -> bool:
        """Say whether the program exits, or says what it says when a game is over."""
        news = self.wording.new_shapes(self.wording.lines(screen))
        return screen.state is State.EXITED or bool(news & self._final_shapes)

    def ending(self, sitting: Sitting) -> Ending | None:
        """Return how the game ended, unless it ended too early or could not be followed."""
        if not sitting.turns:
            return None
        rules, turn = self._dialect.rules, self._last_turn(sitting)
        cells, free = turn.cells, rules.free(turn.cells)
        if not rules.after(cells).is_over:
            # It may fill in the last cell, or call a game drawn that nobody can win.
            is_decided = len(free) == 1 or not rules.can_be_won(cells)
            if is_decided and self._has_stopped(turn) and self._is_known(turn):
                cells += (*free,) if len(free) == 1 else ()
            elif sitting.is_over and not self.sounds_final(turn.screen):
                turn, cells = sitting.turns[-1], sitting.cells
            else:
                return None
        if self._was_refused(turn):
            return None
        following = [*sitting.turns[sitting.turns.index(turn) + 1 :], sitting.encore]
        news, afterwards = self.wording.news(turn.screen), []
        if not sitting.went_on and not self.wording.asks_for_move(turn.screen):
            lines = (line for each in following if each for line in self.wording.news(each.screen))
            afterwards = [line for line in lines if shape(line) not in self._refusal]
        elif turn is not sitting.turns[-1]:
            news += self.wording.news(sitting.turns[-1].screen)
        # It may pause before it speaks.
        if not news or aside(turn.screen.text) == "":
            news += afterwards
        is_full = len(cells) == rules.size**2
        return Ending(turn, rules.winner(cells), is_full, (*news,), frozenset(news + afterwards))

    def faults(self, sitting: Sitting) -> Iterator[Fault]:
        """Yield what is wrong with one game."""
        if ending := self.ending(sitting):
            for kind, what, turn in self._ending_faults(sitting, ending):
                yield Fault(kind, what, sitting.dialogue, turn.typed)
        elif sitting.turns and (early := self._early_fault(sitting)):
            yield Fault(
                findings.NO_EARLY_END, early, sitting.dialogue, self._last_turn(sitting).typed
            )

    def names_winner(self, sitting: Sitting) -> bool | None:
        """Say whether the right player is named, or `None` if that cannot be told."""
        ending = self.ending(sitting)
        if not self._naming or not ending or ending.winner is None:
            return None
        return self._naming.is_right(self._announcement(sitting, ending))

    def _last_turn(self, sitting: Sitting) -> Turn:
        """A move that is not on the board either ended the game, or came after its end."""
        *earlier, last = sitting.turns
        return (
            earlier[-1] if earlier and not last.shown and self._has_stopped(earlier[-1]) else last
        )

    def _has_stopped(self, turn: Turn) -> bool:
        return not turn.screen.waits or bool(
            self.wording.new_shapes(self.wording.lines(turn.screen))
        )

    def _was_refused(self, turn: Turn) -> bool:
        news = self.wording.new_shapes(self.wording.lines(turn.screen))
        return not turn.shown and turn.screen.waits and bool(news) and news <= self._refusal

    def _is_known(self, turn: Turn) -> bool:
        """A computer's last move may be made without being drawn."""
        return turn.shown or not self._dialect.has_computer

    def _announcement(self, sitting: Sitting, ending: Ending) -> Announcement:
        assert ending.winner is not None
        return Announcement(sitting, ending.winner, ending.news)

    def _early_fault(self, sitting: Sitting) -> str | None:
        turn = self._last_turn(sitting)
        if turn is sitting.turns[0]:
            return None
        if turn.screen.broke:
            return f"The program {turn.screen.state.value} in the middle of a game."
        if self._is_known(turn) and self.sounds_final(turn.screen):
            return _TOO_EARLY
        return None

    def _ending_faults(self, sitting: Sitting, ending: Ending) -> Iterator[tuple[str, str, Turn]]:
        turn, screen = ending.turn, ending.turn.screen
        result = (
            "a draw"
            if ending.winner is None
            else "a win on the last cell"
            if ending.is_full
            else "a win"
        )
        # An idle loop after the last word keeps a window from closing.
        is_idle = screen.state is State.LOOPING and ending.news
        if is_idle or screen.state in (State.SILENT, State.LACKING):
            return
        if screen.broke:
            yield ending.kind, f"The program {screen.state.value} after {result}.", turn
        elif sitting.went_on and self.wording.new_shapes(ending.news) & self._final_shapes:
            yield (
                findings.PLAY_STOPS,
                "Play goes on after the game is over.",
                sitting.encore or turn,
            )
        elif sitting.went_on and ending.winner is not None:
            yield ending.kind, "A win is missed, and play goes on.", sitting.encore or turn
        elif not ending.news and ending.winner is None:
            yield ending.kind, "The board is full, but no draw is announced.", turn
        elif not ending.news:
            kind = ending.kind if screen.waits or ending.is_full else findings.WINNER
            yield kind, f"Nothing is announced after {result}.", turn
        elif ending.winner is None:
            if ending.all_said <= self._win_lines and not _DRAW.search("\n".join(ending.news)):
                what = "A draw is not announced: all that it says, it says after a win too."
                yield ending.kind, what, turn
        elif ending.is_full and self._calls_it_a_draw(ending):
            yield ending.kind, "A win on the last cell is called a draw.", turn
        elif ending.all_said <= self._in_every_draw and self._draw_lines:
            what = "A win is not announced: all that it says, it says after a draw too."
            yield findings.WINNER, what, turn
        elif self.names_winner(sitting) is False:
            boards = self._dialect.layout.separate_boards(screen.lines)
            if self._dialect.rules.winner(turn.cells) is None and not any(map(all, boards)):
                yield findings.NO_EARLY_END, _TOO_EARLY, turn  # It did not fill in the last cell.
            else:
                yield findings.WINNER, "The wrong player is named as the winner.", turn

    def _calls_it_a_draw(self, ending: Ending) -> bool:
        said = set(ending.news)
        # With no line break after the winner, both results share a line.
        for win, draw in product(self._win_lines, self._draw_lines):
            if said & {win + draw, f"{win} {draw}"}:
                said |= {win, draw}
        if not self._draw_lines or not self._draw_lines <= said or not self._win_shapes:
            return False
        # "The board is full" may be true of a win as well.
        also_wins = self._win_shapes & set(map(shape, said))
        return not also_wins or bool(_DRAW.search("\n".join(self._draw_lines)))
