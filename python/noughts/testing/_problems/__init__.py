"""The problems that the harness can grade."""

from typing import Literal

from noughts.testing._problems.bot import BotProblem
from noughts.testing._problems.console import Console
from noughts.testing._problems.interview import Interview
from noughts.testing._problems.method.design import DesignTicTacToe, KInARow, ManyPlayers
from noughts.testing._problems.method.find_winner import FindWinner
from noughts.testing._problems.method.valid_state import ValidState
from noughts.testing._problems.minimax import Minimax
from noughts.testing._problems.problem import Problem

ProblemName = Literal[
    "348", "k-in-a-row", "many-players", "1275", "794", "minimax", "bot", "console", "interview"
]
DEFAULT_PROBLEM = "348"
PROBLEMS: dict[str, Problem] = {
    problem.name: problem
    for problem in (
        DesignTicTacToe(),
        KInARow(),
        ManyPlayers(),
        FindWinner(),
        ValidState(),
        Minimax(),
        BotProblem(),
        Console(),
        Interview(),
    )
}


def find_problem(name: object) -> Problem:
    """Look a problem up by name or number."""
    try:
        return PROBLEMS[str(name).strip().lower().replace("_", "-")]
    except KeyError:
        raise ValueError(f"unknown problem {name!r}: choose from {', '.join(PROBLEMS)}") from None
