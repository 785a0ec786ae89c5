"""The stages of the design interview, and which of them a check asks for."""

from __future__ import annotations

from collections.abc import Mapping
from enum import IntEnum
from typing import Any

from noughts._text import shown


class Stage(IntEnum):
    """In the order in which they are asked."""

    CLASSIC = 1
    REFUSALS = 2
    ANY_SIZE = 3
    PLAYERS = 4
    UNDO = 5
    K_IN_A_ROW = 6
    RULE = 7
    BOT = 8
    GRAVITY = 9

    @property
    def kind(self) -> str:
        """Its name as a kind of case."""
        return self.name.lower()

    @property
    def title(self) -> str:
        """Its name as people type it."""
        return self.kind.replace("_", "-")

    @property
    def may_be_skipped(self) -> bool:
        return self > Stage.ANY_SIZE


def stage_named(name: object) -> Stage:
    """Look a stage up, however its words are joined."""
    try:
        return Stage[str(name).strip().upper().replace("-", "_").replace(" ", "_")]
    except KeyError:
        titles = ", ".join(each.title for each in Stage)
        raise ValueError(f"unknown stage {shown(name)}: choose from {titles}") from None


def stages_asked(flags: Mapping[str, Any]) -> list[Stage]:
    """List the stages up to the flag `stage`, without those in `skip`."""
    last, skip = flags.get("stage"), flags.get("skip") or ()
    if not isinstance(skip, str | list | tuple | set | frozenset):
        raise ValueError(f"skip must be a stage's name or a list of them, not {shown(skip)}")
    skipped = set(map(stage_named, [skip] if isinstance(skip, str) else skip))
    for each in skipped:
        if not each.may_be_skipped:
            raise ValueError(f"{each.title} cannot be skipped, as every later stage builds on it")
    end = max(Stage) if last is None else stage_named(last)
    return [each for each in Stage if each <= end and each not in skipped]
