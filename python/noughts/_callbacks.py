"""All that the Rust binding calls in the package: the one door from the lower layer to this one.

`Game` is a native class for speed, so its methods that are naturally Python come through here. So
do the built-ins that may run a user's code; `src/python/interop/shutdown.rs` says why.
"""

import importlib
import threading
from builtins import getattr, next, repr  # noqa: UP029
from copy import deepcopy
from operator import eq, index
from types import ModuleType
from warnings import warn

from noughts._arguments import check_seed, check_time_limit, iterate
from noughts._batch import as_actions, as_estimates, check_index, check_number, root_noise
from noughts._loading import from_json
from noughts._notation import parse_move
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
from noughts._values import Move, Status, Symmetry
from noughts._variants import model_of_variant

__all__ = [
    "Move",
    "Player",
    "StandardWinStrategy",
    "Status",
    "Symmetry",
    "as_actions",
    "as_estimates",
    "check_index",
    "check_number",
    "check_seed",
    "check_time_limit",
    "compile_placement",
    "compile_rule",
    "deepcopy",
    "draw",
    "eq",
    "from_json",
    "getattr",
    "import_for_learning",
    "index",
    "is_main_thread",
    "iterate",
    "model_of_variant",
    "name_and_piece",
    "next",
    "parse_move",
    "play",
    "read_answer",
    "repr",
    "root_noise",
    "same_rule",
    "to_json",
    "warn",
]


def draw(form: str, subject: object) -> object:
    """The pictures load only when the first one is wanted."""
    return getattr(importlib.import_module("noughts._pictures"), form)(subject)


def import_for_learning(name: str) -> ModuleType:
    """One of the libraries of the extra `rl`."""
    try:
        return importlib.import_module(name)
    except ImportError as error:
        raise ImportError(
            f"this needs {name}, which comes with the extra noughts[rl]: run `pip install {name}` "
            '(or `pip install ".[rl]"` in a clone of noughts)',
            name=name,
        ) from error


def is_main_thread() -> bool:
    return threading.get_ident() == threading.main_thread().ident
