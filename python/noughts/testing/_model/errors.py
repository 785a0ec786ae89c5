"""The reasons why a submission gets no further."""

from __future__ import annotations

from noughts.testing._model.crash import Crash


class UnreadableError(Exception):
    """There is no text to look for a solution in."""


class UncheckableError(Exception):
    """The submission may be right, but this machine cannot run it. The message says what would."""


class BuildError(Exception):
    """The user's code does not compile, and the mistake is theirs."""

    def __init__(self, crash: Crash) -> None:
        super().__init__(crash.message)
        self.crash = crash


class UnmeasurableError(Exception):
    """The solution's work or data is out of sight, for the reason given."""


class StoppedError(Exception):
    """The task raised, exited or was stopped. `crash` says why, and on which line."""

    def __init__(self, crash: Crash, *, out_of_time: bool = False) -> None:
        super().__init__(crash.message)
        self.crash = crash
        self.out_of_time = out_of_time
        """Whether the task as a whole used up its budget, with no single call to blame."""
