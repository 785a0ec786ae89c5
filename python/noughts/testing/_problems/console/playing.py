"""Plays a game with a program whose ways are known, checking each move against its board."""

from __future__ import annotations

import contextlib
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field

from noughts.testing._problems.console import prompts
from noughts.testing._problems.console.games import Cells, Rules
from noughts.testing._problems.console.keys import Key, Keys, Style
from noughts.testing._problems.console.layout import Layout
from noughts.testing._problems.console.program import Dialogue, Program
from noughts.testing._problems.console.prompts import Answer
from noughts.testing._running.terminal import Screen

_MOST_SIDE_QUESTIONS = 4


@dataclass
class SideQuestions:
    """The questions that come between moves, such as whether to undo, and their answers."""

    given: Mapping[str, str]
    """The user's, by a part of the prompt."""
    learned: dict[str, str] = field(default_factory=dict)
    is_learning: bool = False

    def given_for(self, text: str) -> str | None:
        prompt = "\n".join((prompts.question_in(text), prompts.last_line(text))).casefold()
        return next((line for part, line in self.given.items() if part.casefold() in prompt), None)

    def say(self, dialogue: Dialogue, *lines: str, until_undo: bool = False) -> Screen:
        """Type `lines`, answering each side question, and return all that was printed."""
        texts = []
        for line in lines:
            texts.append(dialogue.type(line).text)
            for _ in range(_MOST_SIDE_QUESTIONS):
                if until_undo and prompts.asks_to_undo(texts[-1]):
                    break
                if not dialogue.screen.waits or (answer := self._answer(texts[-1])) is None:
                    break
                texts.append(dialogue.type(answer).text)
        return Screen("\n".join(texts), dialogue.screen.state)

    def _answer(self, text: str) -> str | None:
        if (line := self.given_for(text)) is not None:
            return line
        if self.is_learning and (line := prompts.side_answer(text)) is not None:
            self.learned.setdefault(prompts.question_in(text), line)
        return (
            self.learned.get(prompts.question_in(text))
            if prompts.side_answer(text) is not None
            else None
        )


@dataclass(frozen=True)
class Dialect:
    """All that has been learned about playing one program."""

    program: Program
    setup: tuple[Answer, ...]
    side_questions: SideQuestions
    style: Style
    keys: Keys
    rules: Rules
    layout: Layout
    cells: Cells
    """The cell that each key plays."""
    has_computer: bool

    def key(self, cell: int) -> Key:
        return self.keys.cells[self.cells.index(cell)]

    @contextlib.contextmanager
    def new_game(self, seed: int = 0) -> Iterator[Playthrough]:
        """Start a run, and get through its set-up."""
        with self.program.start([each.line for each in self.setup], seed=seed) as dialogue:
            yield Playthrough(self, dialogue)

    def play(self, script: Cells, seed: int = 0) -> Playthrough:
        """Play our moves of `script`, for as long as they can be played."""

        def choose(cells: Cells) -> int | None:
            rest = script[len(cells) :]
            return rest[0] if rest and rest[0] not in cells else None

        with self.new_game(seed) as game:
            game.play_out(choose)
        return game


@dataclass(frozen=True)
class Turn:
    """One typed move."""

    screen: Screen
    cells: Cells
    """The game so far, with the computer's reply if it was seen."""
    shown: bool
    """Whether a board was drawn with just those moves on it."""
    typed: int
    """How many lines had been typed by then."""


class Playthrough:
    """One game in one run."""

    def __init__(self, dialect: Dialect, dialogue: Dialogue) -> None:
        self.dialect = dialect
        self.dialogue = dialogue
        self.opening = dialogue.screen
        self.turns: list[Turn] = []
        self.cells: Cells = ()
        self.marks: dict[int, str] = {}
        """By seat. Some programs draw lots for them in each run."""
        self.our_seat = 0
        self.extra_move: Turn | None = None
        """The move that was typed after the game was over."""
        self.went_on = False
        """Whether a mark was added after the game was over."""
        if dialect.has_computer:
            self.marks = dict(enumerate(dialect.layout.marks))
            for change in self.changes(self.opening):
                if len(change) == 1:  # The computer opens.
                    self.our_seat, self.cells = 1, (*change,)
                    self._give_first_seat(*change.values())

    @property
    def is_over(self) -> bool:
        return self.dialect.rules.after(self.cells).is_over

    @property
    def can_go_on(self) -> bool:
        in_step = not self.turns or self.turns[-1].shown
        return in_step and self.dialogue.screen.waits and not self.is_over

    def say(self, *lines: str) -> Screen:
        return self.dialect.side_questions.say(self.dialogue, *lines)

    def play(self, cell: int) -> Turn:
        """Type a move, and look for it on the board."""
        return self.record(cell, self.say(*self.dialect.key(cell)))

    def record(self, cell: int, screen: Screen) -> Turn:
        """Take `screen` as the answer to a move on `cell`."""
        seat = len(self.cells) % self.dialect.rules.players
        changes = [each for each in self.changes(screen) if cell in each]
        self.cells += (cell,)
        if self.dialect.has_computer:
            shown = any(self._see_reply(cell, change) for change in reversed(changes))
        else:
            marks = [each[cell] for each in changes if len(each) == 1]
            if marks and marks[-1] not in self.marks.values():
                self.marks.setdefault(seat, marks[-1])
            shown = self.marks.get(seat) in marks
        self.turns.append(Turn(screen, self.cells, shown, len(self.dialogue.typed)))
        return self.turns[-1]

    def take_back(self, moves: int) -> None:
        """Forget the last moves, which the program has undone."""
        self.cells = self.cells[: len(self.cells) - moves]
        del self.turns[len(self.turns) - moves :]

    def changes(self, screen: Screen) -> list[dict[int, str]]:
        """For each board on `screen` that has no cell emptied, return the marks that are new."""
        layout, players = self.dialect.layout, self.dialect.rules.players
        before = {cell: self.marks.get(turn % players) for turn, cell in enumerate(self.cells)}
        # Between people we know just what to look for, but a computer's reply could be anywhere.
        read = layout.separate_boards if self.dialect.has_computer else layout.boards
        return [
            {cell: mark for cell, mark in enumerate(board) if mark and mark != before.get(cell)}
            for board in read(screen.lines)
            if layout.is_plain(board) and all(board[cell] for cell in self.cells)
        ]

    def play_out(self, choose: Callable[[Cells], int | None]) -> None:
        """Play the moves that `choose` picks, and then one more if the game is over."""
        while self.can_go_on and (cell := choose(self.cells)) is not None:
            self.play(cell)
        if self.is_over and self.dialogue.screen.waits and not self.went_on:
            cell = (self.dialect.rules.free(self.cells) or self.cells)[0]
            screen = self.say(*self.dialect.key(cell))
            self.went_on = any(
                each.keys() & {cell, *self.cells} == {cell} for each in self.changes(screen)
            )
            self.extra_move = Turn(screen, self.cells, self.went_on, len(self.dialogue.typed))

    def _give_first_seat(self, mark: str) -> None:
        """A mark may go with the player, or with the right to start."""
        if mark != self.marks[0]:
            self.marks = {0: mark, 1: self.marks[0]}

    def _see_reply(self, cell: int, change: dict[int, str]) -> bool:
        if len(self.cells) == 1 and len(change) == 2:
            self._give_first_seat(change[cell])
        ours, theirs = self.marks[self.our_seat], self.marks[1 - self.our_seat]
        replies = [other for other in change if other != cell]
        if change[cell] != ours or any(change[c] != theirs or c in self.cells for c in replies):
            return False
        if self.is_over:
            self.went_on = bool(replies)
            return True
        if len(replies) == 1:
            self.cells += (*replies,)
        return len(replies) == 1
