"""Judges how games end: every line, no early end, draws, the last cell, the winner, the stop."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import product

from noughts.testing._problems.console import clauses, failures
from noughts.testing._problems.console.failures import GameFailure, Symptom, failure
from noughts.testing._problems.console.playing import Dialect, Playthrough, Turn
from noughts.testing._problems.console.prompts import cue, side_answer
from noughts.testing._problems.console.winner import Announcement, Naming
from noughts.testing._problems.console.wording import Wording, shape
from noughts.testing._running.terminal import TRACE, Screen, State

# These words can only acquit.
_MAY_BE_A_DRAW = cue(
    r"draw|tie[d!. ]|tie$|empat|velha|nul|unentsch|pareggio|ничья|remis|stale|cat|平"
)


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
            return failures.DRAWS
        return failures.LAST_CELL if self.is_full else failures.WINS


class Endings:
    """Learns from many games what each result sounds like, and then judges any one game."""

    def __init__(self, dialect: Dialect, games: Sequence[Playthrough], refusal: Screen) -> None:
        """`refusal` is the answer to a taken cell."""
        self._dialect = dialect
        self.wording = Wording(dialect.layout, games)
        self._refusal = set(map(shape, self.wording.lines(refusal)))
        self._final_shapes: set[str] = set()
        ends = [(each, end) for each in games if (end := self.ending(each))]
        said = [(each, end) for each, end in ends if end.news and not end.turn.screen.broke]
        wins = [(each, end) for each, end in said if end.kind == failures.WINS]
        draws = [set(end.news) for _, end in said if end.kind == failures.DRAWS]
        self._win_lines = {line for _, end in wins for line in end.all_said}
        win_shapes = Counter(s for _, end in wins for s in self.wording.new_shapes(end.news))
        in_every_draw = set.intersection(*draws) if draws else set()
        self._in_every_draw = in_every_draw
        self._draw_lines = {line for line in in_every_draw if shape(line) not in win_shapes}
        self._win_shapes = win_shapes.keys() - set(map(shape, in_every_draw))
        usual = {each for each, times in win_shapes.items() if 4 * times > len(wins)}
        self._final_shapes = usual | self.wording.new_shapes(in_every_draw)
        announcements = [self._announcement(each, end) for each, end in wins]
        self._naming = Naming(announcements, in_every_draw)

    def sounds_final(self, screen: Screen) -> bool:
        """Say whether the program exits, or says what it says when a game is over."""
        news = self.wording.new_shapes(self.wording.lines(screen))
        return screen.state is State.EXITED or bool(news & self._final_shapes)

    def ending(self, game: Playthrough) -> Ending | None:
        """Return how the game ended, unless it ended too early or could not be followed."""
        if not game.turns:
            return None
        rules, turn = self._dialect.rules, self._last_turn(game)
        cells, free = turn.cells, rules.free(turn.cells)
        if not rules.after(cells).is_over:
            # It may fill in the last cell, or call a game drawn that nobody can win.
            is_decided = len(free) == 1 or not rules.can_be_won(cells)
            if is_decided and self._has_stopped(turn) and self._is_known(turn):
                cells += (*free,) if len(free) == 1 else ()
            elif game.is_over and not self.sounds_final(turn.screen):
                turn, cells = game.turns[-1], game.cells
            else:
                return None
        if self.was_refused(turn):
            return None
        following = [*game.turns[game.turns.index(turn) + 1 :], game.extra_move]
        news, afterwards = self.wording.news(turn.screen), []
        if not game.went_on and not self.wording.asks_for_move(turn.screen):
            lines = (line for each in following if each for line in self.wording.news(each.screen))
            afterwards = [line for line in lines if shape(line) not in self._refusal]
        elif turn is not game.turns[-1]:
            news += self.wording.news(game.turns[-1].screen)
        # It may pause before it speaks.
        if not news or side_answer(turn.screen.text) == "":
            news += afterwards
        is_mute = not news or TRACE.match(news[0])
        if is_mute and turn.screen.state in (State.SILENT, State.LACKING):
            return None
        is_full = len(cells) == rules.size**2
        return Ending(turn, rules.winner(cells), is_full, (*news,), frozenset(news + afterwards))

    def failures(self, game: Playthrough) -> Iterator[GameFailure]:
        """Yield what is wrong with one game."""
        if ending := self.ending(game):
            yield from self._ending_failures(game, ending)
        elif game.turns and (turn := self._last_turn(game)) is not game.turns[0]:
            early = partial(
                failure, failures.NO_EARLY_END, dialogue=game.dialogue, typed=turn.typed
            )
            if turn.screen.broke:
                yield early(
                    Symptom.BREAKS, subject=f"{turn.screen.state.value} in the middle of a game"
                )
            elif self.sounds_final(turn.screen) and (self._is_known(turn) or self._is_open(turn)):
                yield early(Symptom.ENDS_EARLY)

    def naming(self, game: Playthrough, ending: Ending) -> Symptom | bool:
        """Return what is wrong with the player who is named, or whether it is surely the winner."""
        return ending.winner is not None and self._naming.judge(self._announcement(game, ending))

    def _last_turn(self, game: Playthrough) -> Turn:
        """A move that is not on the board either ended the game, or came after its end."""
        *earlier, last = game.turns
        return (
            earlier[-1] if earlier and not last.shown and self._has_stopped(earlier[-1]) else last
        )

    def _has_stopped(self, turn: Turn) -> bool:
        return not turn.screen.waits or bool(
            self.wording.new_shapes(self.wording.lines(turn.screen))
        )

    def was_refused(self, turn: Turn) -> bool:
        news = self.wording.new_shapes(self.wording.lines(turn.screen))
        return not turn.shown and turn.screen.waits and bool(news) and news <= self._refusal

    def _is_known(self, turn: Turn) -> bool:
        """A computer's last move may be made without being drawn."""
        return turn.shown or not self._dialect.has_computer

    def _is_open(self, turn: Turn) -> bool:
        """Say whether no reply could end the game, and the computer has no cause to resign."""
        rules = self._dialect.rules
        replies = [(*turn.cells, cell) for cell in rules.free(turn.cells)]
        if len(replies) < 3 or any(
            rules.after(each).is_over or not rules.can_be_won(each) for each in replies
        ):
            return False
        return any(
            all(rules.winner((*each, cell)) is None for cell in rules.free(each))
            for each in replies
        )

    def _announcement(self, game: Playthrough, ending: Ending) -> Announcement:
        assert ending.winner is not None
        return Announcement(game, ending.winner, ending.news)

    def _ending_failures(self, game: Playthrough, ending: Ending) -> Iterator[GameFailure]:
        rules, turn, screen = self._dialect.rules, ending.turn, ending.turn.screen
        line = rules.line_won(turn.cells)

        def found(symptom: Symptom, subject: str = "", kind: str = ending.kind) -> GameFailure:
            last = (game.went_on and game.extra_move) or turn
            return failure(kind, symptom, game.dialogue, last.typed, subject, line)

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
            yield found(Symptom.BREAKS, f"{screen.state.value} after {result}")
        elif game.went_on and self.wording.new_shapes(ending.news) & self._final_shapes:
            yield found(Symptom.PLAYS_ON, kind=failures.PLAY_STOPS)
        elif game.went_on and line:
            yield found(Symptom.MISSES_A_WIN, rules.name_of(line))
        elif not ending.news and ending.winner is None:
            yield found(Symptom.SILENT_DRAW)
        elif not ending.news:
            kind = ending.kind if screen.waits or ending.is_full else failures.WINNER
            yield found(
                Symptom.SILENT_WIN, f"{result} in {rules.name_of(line)}" if line else result, kind
            )
        elif ending.winner is None:
            may_be_one = _MAY_BE_A_DRAW.search("\n".join(ending.news))
            if ending.all_said <= self._win_lines and not may_be_one:
                yield found(Symptom.DRAW_AS_WIN)
        elif ending.is_full and self._calls_it_a_draw(game, ending):
            yield found(Symptom.LATE_WIN_AS_DRAW)
        elif ending.all_said <= self._in_every_draw and self._draw_lines:
            yield found(Symptom.WIN_AS_DRAW, kind=failures.WINNER)
        elif isinstance(symptom := self.naming(game, ending), Symptom):
            boards = self._dialect.layout.separate_boards(screen.lines)
            if not line and not any(map(all, boards)):  # It did not fill in the last cell.
                yield found(Symptom.ENDS_EARLY, kind=failures.NO_EARLY_END)
            else:
                yield found(symptom, kind=failures.WINNER)

    def _calls_it_a_draw(self, game: Playthrough, ending: Ending) -> bool:
        said = set(ending.news)
        # With no line break after the winner, both results share a line.
        for win, draw in product(self._win_lines, self._draw_lines):
            if said & {win + draw, f"{win} {draw}"}:
                said |= {win, draw}
        if not self._draw_lines or not self._draw_lines <= said or not self._win_shapes:
            return False
        # "The board is full" may be true of a win as well.
        also_wins = self._win_shapes & set(map(shape, said)) or self.naming(game, ending) is True
        return not also_wins or any(map(clauses.states_a_draw, self._draw_lines))
