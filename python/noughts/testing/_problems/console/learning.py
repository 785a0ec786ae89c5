"""Finds out how to get through a program's set-up, how moves are typed, and how it draws."""

import heapq
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import count

from noughts.testing._problems.console import prompts
from noughts.testing._problems.console.games import Rules, shortest_win
from noughts.testing._problems.console.keys import APART, COMMON, Key, Keys, Style, rare_styles
from noughts.testing._problems.console.layout import readings, shows_a_move
from noughts.testing._problems.console.playing import Dialect, SideQuestions
from noughts.testing._problems.console.program import Dialogue, Program
from noughts.testing._problems.console.prompts import Answer, Role, WantedGame
from noughts.testing._running.terminal import Screen

_MOST_RUNS = 220
_MOST_RUNS_AGAIN = 70
_LONGEST_SETUP = 20
_LARGEST_SIZE = 6
_MOST_PLAYERS = 5
_UNLIKELY = 1.5
_REFUSAL_COST = 4.0


@dataclass(frozen=True)
class Hints:
    """What the user has said about playing the program."""

    setup: Sequence[str] = ()
    keys: Style | None = None
    answers: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class _Node:
    """A point in the set-up."""

    setup: tuple[Answer, ...]
    screen: Screen
    cost: float

    @property
    def lines(self) -> list[str]:
        return [each.line for each in self.setup]


class Learner:
    """Searches the set-up's answers and the styles of move, likeliest first."""

    def __init__(
        self, program: Program, hints: Hints, wanted: WantedGame, known: Dialect | None = None
    ) -> None:
        self._program = program
        self._hints = hints
        self._wanted = wanted
        self._known = known
        self._model = known
        """The game whose answers are tried first."""
        self._queue: list[tuple[float, int, _Node, Callable[[], Dialect | None]]] = []
        self._order = count()
        self._screens: dict[tuple[tuple[Answer, ...], Key], Screen] = {}
        self._furthest = -1.0
        self.stuck_at: Dialogue | None = None
        """The run that got furthest."""
        self.saw_a_move = False
        """Whether a key seemed to place a mark."""
        self._unwanted: set[Screen] = set()
        """How a game with the wrong opponent answers one first move."""
        self.other: Dialect | None = None
        """A game that was found on the way, with another kind of opponent than was wanted."""

    def learn(self) -> Dialect | None:
        """Return the game that was wanted, or else one with another kind of opponent."""
        self._visit(None, (), 0.0)
        last_run = self._program.runs + (_MOST_RUNS_AGAIN if self._known else _MOST_RUNS)
        while self._queue and self._program.runs < last_run:
            cost, _, node, step = heapq.heappop(self._queue)
            if (dialect := step()) is None:
                continue
            if dialect.has_computer == self._wanted.computer:
                return dialect
            self._unwanted.add(self._after(node, dialect.keys.cells[1]))
            self.other = self._model = self.other or dialect
            last_run = min(last_run, self._program.runs + _MOST_RUNS_AGAIN)
            # Only another answer to an earlier question can bring another opponent.
            near = (entry for entry in self._queue if entry[0] < cost + 9)
            self._queue = [entry for entry in near if _may_differ(entry[2], node)]
            heapq.heapify(self._queue)
        return self.other

    def learn_as_hinted(self) -> Dialect | None:
        """Return the game that the hints lead to, with no search for another."""
        setup = tuple(Answer(line, Role.CHOICE, "", is_guess=True) for line in self._hints.setup)
        with self._program.start(self._hints.setup, may_think=True) as dialogue:
            node = _Node(setup, dialogue.screen, 0.0)
        return self._hints.keys and self._try_style(node, self._hints.keys, is_last_try=True)

    def _answer(self, node: _Node, answers: Sequence[Answer], price: float) -> None:
        """Try the first of `answers`. The next comes at once if that fails, and later if not."""
        answer, *others = answers
        is_accepted = self._visit(node, (*node.setup, answer), node.cost + price)
        if others:
            price += 0.8 if is_accepted else 0.05
            self._add(node, price, partial(self._answer, node, others, price))

    def _visit(self, parent: _Node | None, setup: tuple[Answer, ...], cost: float) -> bool:
        """Queue what can be tried after `setup`, and say whether its last answer was accepted."""
        with self._program.start([each.line for each in setup], may_think=True) as dialogue:
            screen = dialogue.screen
        at_a_move = prompts.asks_for_move(screen.text)
        is_refused = bool(parent and prompts.is_refusal(parent.screen.text, setup[-1], screen.text))
        cost += _REFUSAL_COST * is_refused
        if at_a_move and setup and _may_be_a_move(setup[-1]):
            cost += _UNLIKELY
        progress = 100 - cost if at_a_move else len(setup) - 2 * cost
        is_first_word = self.stuck_at and not any(each.text for each in self.stuck_at.screens)
        is_further = is_first_word or (screen.waits and progress > self._furthest)
        if is_further or len(setup) <= len(self._hints.setup):
            self.stuck_at, self._furthest = dialogue, progress
        if screen.waits and len(setup) <= _LONGEST_SETUP:
            self._expand(_Node(setup, screen, cost), at_a_move)
        return screen.waits and not is_refused

    def _expand(self, node: _Node, at_a_move: bool) -> None:
        text, depth, hinted = node.screen.text, len(node.setup), self._hints.setup
        known = self._model.setup if self._model else ()
        answers = prompts.answers(text, self._wanted, node.setup, known)
        is_hinted = not self._known and depth < len(hinted)
        given = hinted[depth] if is_hinted else SideQuestions(self._hints.answers).given_for(text)
        if given is not None:
            answers = [each for each in answers if each.line == given]
            answers = answers or [Answer(given, Role.CHOICE, prompts.question_in(text))]
        price = 0.0 if given is not None else 0.1 + 0.1 * answers[0].is_guess + 3 * at_a_move
        self._add(node, price, partial(self._answer, node, answers, price))
        if given is None:
            for price, style in self._styles(node.screen, at_a_move or depth == len(hinted) > 0):
                self._add(node, price, partial(self._try_style, node, style))

    def _styles(self, screen: Screen, is_likely: bool) -> Iterator[tuple[float, Style]]:
        start = 0.0 if is_likely else _UNLIKELY
        if only := self._model.style if self._model else self._hints.keys:
            yield start, only
            return
        for rank, style in enumerate(COMMON):
            yield start + 0.01 * rank, style
        for rank, style in enumerate(rare_styles(screen.text)):
            yield 3 * start + 0.1 + 0.01 * rank, style

    def _add(self, node: _Node, price: float, step: Callable[[], Dialect | None]) -> None:
        heapq.heappush(self._queue, (node.cost + price, next(self._order), node, step))

    def _try_style(self, node: _Node, style: Style, *, is_last_try: bool = False) -> Dialect | None:
        if style is APART and not is_last_try and not self._after(node, ("2",)).text.strip():
            # It may want both on one line, which reads better and is what its users type.
            self._add(node, 0.09, partial(self._try_style, node, style, is_last_try=True))
            return None
        if self.other and self._after(node, self.other.keys.cells[1]) in self._unwanted:
            return self.other
        # The board may be larger than was asked for, as when it grows with the number of players.
        for size in range(self._wanted.size, _LARGEST_SIZE + 1):
            choices = style(size)
            if not any(self._moves_a_mark(node, keys) for keys in choices[: 1 if size == 3 else 2]):
                return None
            # Two answers to a menu can differ as two moves do, but five seldom do.
            few = {self._after(node, key).text for key in choices[0].cells[:5]}
            if len(few) < 4:
                return None
            self.saw_a_move = True
            if "0" in prompts.last_line(node.screen.text):
                choices.sort(key=lambda keys: not (keys.is_grid and "0" in "".join(keys.cells[0])))
            for keys in choices:
                if dialect := self._try_keys(node, style, keys):
                    return dialect
        return None

    def _moves_a_mark(self, node: _Node, keys: Keys) -> bool:
        """On 3x3 these two keys are on the board, whether it counts from 0 or from 1."""
        far = keys.cells[keys.size if keys.size == 3 else -2]
        first = self._after(node, keys.cells[1])
        if not first.waits or len(first.text.strip()) < 9:
            return False
        second = self._after(node, far)
        if not second.waits or first == second:
            return False
        if shows_a_move(first.lines, second.lines):
            return True
        # A computer that opens the game may have taken one of the two.
        third = self._after(node, keys.cells[0])
        return third.waits and any(shows_a_move(one.lines, third.lines) for one in (first, second))

    def _after(self, node: _Node, key: Key, *, is_a_move: bool = True) -> Screen:
        """Return what a fresh run prints after `key`."""
        if (node.setup, key) not in self._screens:
            with self._program.start(node.lines, may_think=is_a_move) as dialogue:
                self._screens[node.setup, key] = self._side_questions(node).say(dialogue, *key)
        return self._screens[node.setup, key]

    def _side_questions(self, node: _Node) -> SideQuestions:
        return SideQuestions(
            self._hints.answers, is_learning=prompts.side_answer(node.screen.text) is None
        )

    def _try_keys(self, node: _Node, style: Style, keys: Keys) -> Dialect | None:
        screens = self._program.each(partial(self._after, node), keys.cells)
        if not all(screen.waits for screen in screens):
            return None
        found = readings([screen.lines for screen in screens], keys.size, is_grid=keys.is_grid)
        rules = Rules(keys.size, 2, keys.size)
        for reading in found:
            questions = self._side_questions(node)
            guess = Dialect(self._program, node.setup, questions, style, keys, rules, *reading)
            if dialect := self._confirm(guess):
                questions.is_learning = False
                if self._is_larger(node, dialect, screens):
                    return None
                return self._with_run(dialect) if keys.size > 3 else dialect
        return None

    def _confirm(self, dialect: Dialect) -> Dialect | None:
        """Read a few moves back from the board, which also shows the marks and their number."""
        rules, layout = dialect.rules, dialect.layout
        if dialect.has_computer:
            # In some of these games, a faulty computer may make a move that cannot be followed.
            return dialect if any(_is_followed(dialect, seed) for seed in range(4)) else None
        with dialect.new_game() as game:
            marks: list[str] = []
            while len(marks) < len(set(marks)) + 2 <= _MOST_PLAYERS + 2:
                cell = len(marks)
                boards = layout.boards(game.say(*dialect.key(cell)).lines)
                fitting = (b for b in boards if b[:cell] == tuple(marks) and not any(b[cell + 1 :]))
                if (mark := next(filter(None, (board[cell] for board in fitting)), None)) is None:
                    return None
                marks.append(mark)
        players = len(set(marks))
        takes_turns = (
            players > 1 and marks[players:] == marks[:2] and set(layout.marks) <= set(marks)
        )
        # A mark that passes for a blank was played during what we took for the set-up.
        if not takes_turns or any(blanks & set(marks) for blanks in layout.blanks):
            return None
        layout = replace(layout, marks=tuple(dict.fromkeys([*layout.marks, *marks])))
        return replace(dialect, layout=layout, rules=replace(rules, players=players))

    def _is_larger(self, node: _Node, dialect: Dialect, usual: Sequence[Screen]) -> bool:
        """Say whether the cells that were found are only a corner of the board."""
        beyond = partial(self._after, node, is_a_move=False)
        layout, known = dialect.layout, [each.lines for each in usual]
        marks = layout.marks[:1] if dialect.has_computer else layout.marks
        screens = self._program.each(beyond, dialect.keys.off_board)
        return any(layout.is_new_cell(each.lines, known, marks) for each in screens)

    def _with_run(self, dialect: Dialect) -> Dialect:
        """Let the program say how many in a row win, since larger boards have no one rule."""
        rules = dialect.rules
        script = shortest_win(rules, rules.lines()[0], 0, rules.size - 1)
        if dialect.has_computer or not script:
            return dialect
        turns = dialect.play(script).turns
        run = (len(turns) - 1) // rules.players + 1
        return replace(dialect, rules=replace(rules, run=run)) if run >= 3 else dialect


def _is_followed(dialect: Dialect, seed: int) -> bool:
    with dialect.new_game(seed) as game:
        game.play_out(lambda cells: dialect.rules.free(cells)[0] if len(cells) < 4 else None)
    return bool(game.turns) and all(turn.shown for turn in game.turns)


def _may_be_a_move(answer: Answer) -> bool:
    """A key can pass for a choice from a menu, or for a size."""
    return answer.line.isdigit() and (answer.is_guess or not answer.question)


def _may_differ(node: _Node, found: _Node) -> bool:
    """Say whether a step from `node` can lead to another choice than those in `found`."""
    parted = (each for at, each in enumerate(found.setup) if node.setup[at : at + 1] != (each,))
    answer = next(parted, None)
    return answer is not None and answer.role not in (Role.NAME, Role.MARK)
