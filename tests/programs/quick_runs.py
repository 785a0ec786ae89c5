"""Runs `styled_game` on threads instead of in processes, so that many styles can be tried."""

import contextlib
import queue
import threading

from styled_game import Console

from noughts.testing._problems.console.examination import Examination
from noughts.testing._problems.console.learning import Hints
from noughts.testing._problems.console.program import Dialogue, Program
from noughts.testing._running.escapes import plain
from noughts.testing._running.terminal import Screen, State


class ThreadRun:
    takes_single_keys = False

    def __init__(self, style, seed):
        self.typed, self.screens, self.text = queue.SimpleQueue(), queue.SimpleQueue(), ""
        console = Console(**style, seed=seed, input=self.input, print=self.print)
        threading.Thread(target=self.run, args=[console], daemon=True).start()

    def print(self, text):
        self.text += f"{text}\n"

    def input(self, prompt):
        self.screens.put(Screen(plain(self.text + prompt), State.WAITING))
        self.text = ""
        if (line := self.typed.get()) is None:
            raise SystemExit
        return line

    def run(self, console):
        state = State.EXITED
        try:
            with contextlib.suppress(SystemExit):
                console.main()
        except Exception as error:
            self.print(repr(error))
            state = State.CRASHED
        self.screens.put(Screen(plain(self.text), state))

    def begin(self):
        return self.screens.get()

    def type(self, line):
        self.typed.put(line)
        return self.screens.get()


class ThreadProgram(Program):
    is_seeded, seconds_left = True, 600

    def __init__(self, style):
        self.style, self.runs = style, 0

    @contextlib.contextmanager
    def start(self, lines=(), seed=0, **_limits):
        self.runs += 1
        run = ThreadRun(self.style, seed)
        try:
            dialogue = Dialogue(run, run.begin(), seed)
            dialogue.type(*lines)
            yield dialogue
        finally:
            run.typed.put(None)

    def each(self, task, items):
        return list(map(task, items))


def examine(program, hints=None):
    return Examination(program, hints or Hints()).report("game", 600, lambda *_: None)


def check_style(hints=None, **style):
    return examine(ThreadProgram(style), hints)


def outcomes(report, outcome):
    return {check.kind for check in report._evidence.checks if check.outcome == outcome}
