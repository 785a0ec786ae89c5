"""The files with which a candidate begins."""

from __future__ import annotations

_PYTHON = '''\
"""Design whatever classes you like, in this file or in others beside it.

Referee is how the interviewer reaches them. Keep it thin: it should only pass calls on.
"""


class Referee:
    def __init__(self, options: dict[str, int]) -> None:
        """Start a game."""

    def move(self, row: int, col: int) -> bool:
        """Play for whoever's turn it is, and return True."""
        raise NotImplementedError

    def cell(self, row: int, col: int) -> int:
        """Return the player on this cell, or 0."""
        raise NotImplementedError

    def turn(self) -> int:
        """Return the player to move. Player 1 starts."""
        raise NotImplementedError

    def result(self) -> int:
        """Return 0 while the game goes on, then the winner, or -1 for a draw."""
        raise NotImplementedError
'''

_JAVA = """\
import java.util.Map;

/**
 * Design whatever classes you like, in this file or in others in or below this folder.
 *
 * <p>Referee is how the interviewer reaches them. Keep it thin: it should only pass calls on.
 */
public class Referee {
    /** Starts a game. */
    public Referee(Map<String, Integer> options) {
    }

    /** Plays for whoever's turn it is, and returns true. */
    public boolean move(int row, int col) {
        throw new UnsupportedOperationException("not written yet");
    }

    /** Returns the player on this cell, or 0. */
    public int cell(int row, int col) {
        throw new UnsupportedOperationException("not written yet");
    }

    /** Returns the player to move. Player 1 starts. */
    public int turn() {
        throw new UnsupportedOperationException("not written yet");
    }

    /** Returns 0 while the game goes on, then the winner, or -1 for a draw. */
    public int result() {
        throw new UnsupportedOperationException("not written yet");
    }
}
"""

PYTEST_FILE = (
    "test_referee.py",
    '''\
"""Run `pytest` to test the stages that you have reached. `noughts interview` gives the next."""

from pathlib import Path

from noughts.testing import SolutionSuite, stages_reached


class TestReferee(SolutionSuite):
    problem = "interview"
    solution = Path(__file__).parent
    stage, skip = stages_reached(solution)
''',
)
STARTERS = {"Python": ("referee.py", _PYTHON), "Java": ("Referee.java", _JAVA)}
"""For each language, the name and the text of a `Referee` to fill in."""
