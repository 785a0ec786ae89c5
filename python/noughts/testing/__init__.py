"""The practice harness: is my solution right, why not, and is it really O(1)?

`check` grades a class or a file, `SolutionSuite` does so under pytest, `check_bot` proves a bot
unbeatable, `accuracy` measures one against perfect play, `tournament` ranks bots, and `replay` runs
one input in LeetCode's format. All of them run the solution's code with your rights: this is no
sandbox.
"""

from noughts.testing._accuracy import accuracy
from noughts.testing._api import SolutionSuite, check
from noughts.testing._interview.progress import stages_reached
from noughts.testing._model.report import Report
from noughts.testing._problems.bot import check_bot
from noughts.testing._replay import replay
from noughts.testing._tournament import tournament

__all__ = [
    "Report",
    "SolutionSuite",
    "accuracy",
    "check",
    "check_bot",
    "replay",
    "stages_reached",
    "tournament",
]
