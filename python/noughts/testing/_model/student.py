"""Whose a submission is."""

from typing import NamedTuple


class Student(NamedTuple):
    """As a download from Canvas, Moodle or Blackboard has it; and otherwise empty."""

    name: str = ""
    id: str = ""
    is_late: bool = False
