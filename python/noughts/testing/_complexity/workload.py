"""The games that measurements are taken on."""

from __future__ import annotations

from typing import Protocol

from noughts.testing._case import Case


class Workload(Protocol):
    """Hard games for any n that is a multiple of the number of players."""

    @property
    def players(self) -> int:
        """How many take turns."""

    @property
    def held(self) -> str:
        """What stays fixed while n grows, such as `k = 5`."""

    def near_wins(self, n: int) -> list[Case]:
        """Return short games that end in a win."""

    def full_boards(self, n: int) -> list[Case]:
        """Return drawn games of n * n moves."""
