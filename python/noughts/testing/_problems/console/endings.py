"""Judges how games end: every line, no early end, draws, the last cell, the winner, the stop."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import product

from noughts.testing._problems.console import failures
from noughts.testing._problems.console.failures import GameFailure, Symptom, failure
from noughts.testing._problems.console.layout import Layout
from noughts.testing._problems.console.playing import Dialect, Playthrough, Turn
from noughts.testing._problems.console.prompts import cue, question_in, side_answer
from noughts.testing._problems.console.winner import Announcement, Naming, states_a_draw
from noughts.testing._running.terminal import TRACE, Screen, State

# These words can only acquit.
_MAY_BE_A_DRAW = cue(
    r"draw|tie[d!. ]|tie$|empat|velha|nul|unentsch|pareggio|ничья|remis|stale|cat|平"
)


def shape(line: str) -> str:
    """Return what stays of a line when the player, the cell and any counts change."""
    return question_in(line) or re.sub(r"[\w\s,]", "", line)


class Wording:
    """Tells an ending from an ordinary move by what is new in it, which needs no English."""

    def __init__(self, layout: Layout, games: Iterable[Playthrough]) -> None:
        self._layout = layout
        self._ordinary: dict[str, set[str]] = defaultdict(set)
        self._prompts: set[str] = set()
        for game in games:
            for turn, following in zip(game.turns, game.turns[1:], strict=False):
                if following.shown:
                    self._prompts.add(question_in(turn.screen.text))
                    for line in self.lines(turn.screen):
                        self._ordinary[shape(line)].add(line)

    def lines(self, screen: Screen) -> list[str]:
        """Return the lines that are not the board, without padding."""
        lines = self._layout.without_boards(screen.lines)
        return [" ".join(line.split()) for line in lines if line.strip()]

    def news(self, screen: Screen) -> list[str]:
        """Return the lines that no move in the middle of a game has brought."""
        usual = [(line, self._ordinary.get(shape(line), ())) for line in self.lines(screen)]
        # A line that hardly ever changes, such as the score, is news when it does.
        return [line for line, forms in usual if len(forms) <= 4 and line not in forms]

    def new_shapes(self, lines: Iterable[str]) -> set[str]:
        return set(map(shape, lines)) - self._ordinary.keys()

    def asks_for_move(self, screen: Screen) -> bool:
        question = question_in(screen.text)
        return screen.waits and bool(question) and question in self._prompts


@dataclass(frozen=True)
class Ending:
    """The end of a game that was over, or that had nothing left to decide."""

    game: Playthrough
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

    def __init__(self, dialect: Dialect, games: Sequence[Playthrough]) -> None:
        self.dialect = dialect
        self._wording = Wording(dialect.layout, games)
        with dialect.new_game() as game:
            cell = dialect.rules.free(game.cells)[0]
            game.play(cell)
            self._refusal = set(map(shape, self._wording.lines(game.say(*dialect.key(cell)))))
            """The answer to a taken cell."""
        self._final_shapes: set[str] = set()
        ends = filter(None, map(self.ending, games))
        said = [end for end in ends if end.news and not end.turn.screen.broke]
        wins = [end for end in said if end.kind == failures.WINS]
        draws = [set(end.news) for end in said if end.kind == failures.DRAWS]
        self._win_lines = {line for end in wins for line in end.all_said}
        win_shapes = Counter(s for end in wins for s in self._wording.new_shapes(end.news))
        self._in_every_draw = in_every_draw = set.intersection(*draws) if draws else set()
        self._draw_lines = {line for line in in_every_draw if shape(line) not in win_shapes}
        self._win_shapes = win_shapes.keys() - set(map(shape, in_every_draw))
        usual = {each for each, times in win_shapes.items() if 4 * times > len(wins)}
        self._final_shapes = usual | self._wording.new_shapes(in_every_draw)
        self._naming = Naming([*map(self._announcement, wins)], knows_draws=bool(in_every_draw))

    def sounds_final(self, screen: Screen) -> bool:
        """Say whether the program exits, or says what it says when a game is over."""
        return screen.state is State.EXITED or bool(self._new_on(screen) & self._final_shapes)

    def asks_for_move(self, screen: Screen) -> bool:
        """Say whether the program waits at a prompt that it uses in the middle of a game."""
        return self._wording.asks_for_move(screen)

    def ending(self, game: Playthrough) -> Ending | None:
        """Return how the game ended, unless it ended too early or could not be followed."""
        if not game.turns:
            return None
        rules, turn = self.dialect.rules, self._last_turn(game)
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
        news, afterwards = self._wording.news(turn.screen), []
        if not game.went_on and not self._wording.asks_for_move(turn.screen):
            lines = (line for each in following if each for line in self._wording.news(each.screen))
            afterwards = [line for line in lines if shape(line) not in self._refusal]
        elif turn is not game.turns[-1]:
            news += self._wording.news(game.turns[-1].screen)
        # It may pause before it speaks.
        if not news or side_answer(turn.screen.text) == "":
            news += afterwards
        is_mute = not news or TRACE.match(news[0])
        if is_mute and turn.screen.state in (State.SILENT, State.LACKING):
            return None
        winner, is_full = rules.winner(cells), len(cells) == rules.size**2
        return Ending(game, turn, winner, is_full, (*news,), frozenset(news + afterwards))

    def fault(self, game: Playthrough) -> GameFailure | None:
        """Return what is wrong with one game."""
        if ending := self.ending(game):
            return self._fault_of(ending)
        if not game.turns or (turn := self._last_turn(game)) is game.turns[0]:
            return None
        if symptom := self._illegal_reply(game):
            return failure(failures.TAKEN_CELL, symptom, game.dialogue, game.turns[-1].typed)
        early = partial(failure, failures.NO_EARLY_END, dialogue=game.dialogue, typed=turn.typed)
        if turn.screen.broke:
            subject = f"{turn.screen.state.value} in the middle of a game"
            return early(Symptom.BREAKS, subject=subject)
        is_over = self.sounds_final(turn.screen) and (self._is_known(turn) or self._is_open(turn))
        return early(Symptom.ENDS_EARLY) if is_over else None

    def naming(self, ending: Ending) -> Symptom | bool:
        """Return what is wrong with the player who is named, or whether it is surely the winner."""
        return ending.winner is not None and self._naming.judge(self._announcement(ending))

    def is_left_open(self, game: Playthrough) -> bool:
        """Say whether the program last drew this game's board, and then asked for a move."""
        screen = game.dialogue.screen
        boards = self.dialect.layout.separate_boards(screen.lines)
        is_same_game = bool(boards) and all(boards[-1][cell] for cell in game.cells)
        return is_same_game and self.asks_for_move(screen)

    def _illegal_reply(self, game: Playthrough) -> Symptom | None:
        """Judge a computer's turn that was drawn as the one before, but shows no legal move."""
        before, turn = game.turns[-2:]
        changes = game.changes(turn.screen)
        if not self.dialect.has_computer or turn.shown or not changes:
            return None
        drawn = {len(self.dialect.layout.separate_boards(t.screen.lines)) for t in (before, turn)}
        if len(drawn) > 1 or set(changes[-1].values()) - {game.marks[1 - game.our_seat]}:
            return None
        if changes[-1].keys() & set(game.cells):
            return Symptom.COMPUTER_OVERWRITES
        if changes[-1]:
            return Symptom.COMPUTER_REPEATS
        return Symptom.COMPUTER_PASSES if self.is_left_open(game) else None

    def _last_turn(self, game: Playthrough) -> Turn:
        """A move that is not on the board either ended the game, or came after its end."""
        *earlier, last = game.turns
        return (
            earlier[-1] if earlier and not last.shown and self._has_stopped(earlier[-1]) else last
        )

    def _new_on(self, screen: Screen) -> set[str]:
        return self._wording.new_shapes(self._wording.lines(screen))

    def _has_stopped(self, turn: Turn) -> bool:
        return not turn.screen.waits or bool(self._new_on(turn.screen))

    def was_refused(self, turn: Turn) -> bool:
        news = self._new_on(turn.screen)
        return not turn.shown and turn.screen.waits and bool(news) and news <= self._refusal

    def _is_known(self, turn: Turn) -> bool:
        """A computer's last move may be made without being drawn."""
        return turn.shown or not self.dialect.has_computer

    def _is_open(self, turn: Turn) -> bool:
        """Say whether no reply could end the game, and the computer has no cause to resign."""
        rules = self.dialect.rules
        replies = [(*turn.cells, cell) for cell in rules.free(turn.cells)]
        if len(replies) < 3 or any(
            rules.after(each).is_over or not rules.can_be_won(each) for each in replies
        ):
            return False
        return any(
            all(rules.winner((*each, cell)) is None for cell in rules.free(each))
            for each in replies
        )

    def _announcement(self, ending: Ending) -> Announcement:
        assert ending.winner is not None
        return Announcement(ending.game, ending.winner, ending.news, self._in_every_draw)

    def _fault_of(self, ending: Ending) -> GameFailure | None:
        rules, turn, screen = self.dialect.rules, ending.turn, ending.turn.screen
        game, line = ending.game, rules.line_won(turn.cells)

        def found(symptom: Symptom, subject: str = "", kind: str = ending.kind) -> GameFailure:
            last = (game.went_on and game.extra_move) or turn
            return failure(kind, symptom, game.dialogue, last.typed, subject, line)

        win = "a win on the last cell" if ending.is_full else "a win"
        result = "a draw" if ending.winner is None else win
        # An idle loop after the last word keeps a window from closing.
        is_idle = screen.state is State.LOOPING and ending.news
        if is_idle or screen.state in (State.SILENT, State.LACKING):
            return None
        if screen.broke:
            return found(Symptom.BREAKS, f"{screen.state.value} after {result}")
        if game.went_on and self._wording.new_shapes(ending.news) & self._final_shapes:
            return found(Symptom.PLAYS_ON, kind=failures.PLAY_STOPS)
        if game.went_on and line:
            return found(Symptom.MISSES_A_WIN, rules.name_of(line))
        if ending.winner is None:
            if not ending.news:
                return found(Symptom.SILENT_DRAW)
            may_be_one = _MAY_BE_A_DRAW.search("\n".join(ending.news))
            is_a_win = ending.all_said <= self._win_lines and not may_be_one
            return found(Symptom.DRAW_AS_WIN) if is_a_win else None
        if not ending.news:
            kind = ending.kind if screen.waits or ending.is_full else failures.WINNER
            subject = f"{result} in {rules.name_of(line)}" if line else result
            return found(Symptom.SILENT_WIN, subject, kind)
        boards = self.dialect.layout.separate_boards(screen.lines)
        left_a_cell = not line and not any(map(all, boards))  # It did not fill in the last one.
        if ending.is_full and self._calls_it_a_draw(ending):
            is_shown = left_a_cell and boards and not self.dialect.has_computer
            return found(Symptom.EARLY_DRAW if is_shown else Symptom.LATE_WIN_AS_DRAW)
        if ending.all_said <= self._in_every_draw and self._draw_lines:
            return found(Symptom.WIN_AS_DRAW, kind=failures.WINNER)
        if not isinstance(symptom := self.naming(ending), Symptom):
            return None
        if left_a_cell:
            return found(Symptom.ENDS_EARLY, kind=failures.NO_EARLY_END)
        return found(symptom, kind=failures.WINNER)

    def _calls_it_a_draw(self, ending: Ending) -> bool:
        said = set(ending.news)
        # With no line break after the winner, both results share a line.
        for win, draw in product(self._win_lines, self._draw_lines):
            if said & {win + draw, f"{win} {draw}"}:
                said |= {win, draw}
        if not self._draw_lines or not self._draw_lines <= said or not self._win_shapes:
            return False
        # "The board is full" may be true of a win as well.
        also_wins = self._win_shapes & set(map(shape, said)) or self.naming(ending) is True
        return not also_wins or any(map(states_a_draw, self._draw_lines))
