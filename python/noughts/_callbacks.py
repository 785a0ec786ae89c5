"""All that the Rust binding calls in the package: the one door from the lower layer to this one.

`Game` is a native class for speed, so its methods that are naturally Python come through here.
"""

import importlib
import threading
from copy import deepcopy

from noughts._loading import from_json
from noughts._play import play
from noughts._players import Player, name_and_piece
from noughts._rules import (
    StandardWinStrategy,
    compile_placement,
    compile_rule,
    read_answer,
    same_rule,
)
from noughts._saving import to_json
from noughts._values import Move, Status
from noughts._variants import model_of_variant

__all__ = [
    "Move",
    "Player",
    "StandardWinStrategy",
    "Status",
    "compile_placement",
    "compile_rule",
    "deepcopy",
    "draw",
    "from_json",
    "is_main_thread",
    "model_of_variant",
    "name_and_piece",
    "play",
    "read_answer",
    "same_rule",
    "to_json",
]


def draw(form: str, subject: object) -> object:
    """The pictures load only when the first one is wanted."""
    return getattr(importlib.import_module("noughts._pictures"), form)(subject)


def is_main_thread() -> bool:
    return threading.get_ident() == threading.main_thread().ident
