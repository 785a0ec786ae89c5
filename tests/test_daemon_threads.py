"""Python exits cleanly while a daemon thread is in the user's own code, called by ours."""

import subprocess
import sys

import pytest

SCRIPT = """
import threading, time, warnings
from noughts import *

entered = threading.Event()

def for_ever(*_):
    entered.set()
    while True:
        time.sleep(0.001)

def generator():
    yield for_ever()

def slow(method, base=object, *arguments):
    return type("Slow", (base,), {{method: for_ever}})(*arguments)

class Lingers:
    def __del__(self, clock=time.monotonic):  # Not every Python can sleep this late.
        end = clock() + 0.1
        while clock() < end:
            pass

warnings.showwarning = for_ever
threading.Thread(target=lambda: {}, daemon=True).start()
assert entered.wait(30)
threading.lingers = Lingers()
"""


@pytest.mark.parametrize(
    "call",
    [
        "TicTacToe(3).move_many(generator())",
        "TicTacToe(3).move_many([slow('__iter__')])",
        "TicTacToe(3).move(slow('__index__'), 0, 1)",
        "Game().move(slow('__repr__'), 0)",
        "Game(misere=slow('__index__'))",
        "Game(3, generator())",
        "Game(Board.parse('X........'))",
        "Game(3, [slow('__eq__', Player, 'A', 'X'), 'B']) == Game()",
        "Game(3, 2, type('R', (WinStrategy,), {'check_win': property(for_ever)})()).move(0, 0)",
        "Board.from_array([generator()])",
        "PatternWinStrategy(generator())",
    ],
)
def test_exit(call):
    command = [sys.executable, "-c", SCRIPT.format(call)]
    ended = subprocess.run(command, capture_output=True, timeout=60)
    assert (ended.returncode, ended.stderr) == (0, b"")
