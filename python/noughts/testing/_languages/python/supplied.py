"""The names that LeetCode lets a solution use without importing them."""

from __future__ import annotations

import builtins
import contextlib
import dis
import importlib
import itertools
from collections.abc import Iterator
from functools import cache
from types import CodeType
from typing import Any

from noughts.testing._model.crash import Cause, Crash
from noughts.testing._running.tracebacks import UNDEFINED

# Where two of these have the same name, the later one wins.
_STAR_IMPORTED = (
    "string", "operator", "random", "copy", "math", "bisect", "heapq", "functools", "itertools",
    "typing", "collections",
)  # fmt: skip
_IMPORTED = (*_STAR_IMPORTED, "array", "datetime", "io", "json", "re", "statistics", "sys", "time")
_PYTHON_2 = {
    "xrange": range,
    "long": int,
    "unicode": str,
    "basestring": str,
    "izip": zip,
    "imap": map,
    "izip_longest": itertools.zip_longest,
    "raw_input": lambda *prompt: builtins.input(*prompt),
}


def supply_missing(code: CodeType, namespace: dict[str, Any]) -> dict[str, Any]:
    """Add what `code` uses, `namespace` lacks and LeetCode supplies; return what was added."""
    missing = [
        name
        for name in _globals_read(code)
        if name not in namespace and not hasattr(builtins, name)
    ]
    added = {name: _available()[name] for name in missing if name in _available()}
    namespace.update(added)
    for name in set(missing) & {"SortedDict", "SortedList", "SortedSet"} - added.keys():
        lack = Crash("needs the module sortedcontainers: install it", cause=Cause.MACHINE)
        namespace.setdefault(UNDEFINED, {})[name] = lack
    return added


def _globals_read(code: CodeType) -> Iterator[str]:
    instructions = list(dis.get_instructions(code))
    stored = {each.argval for each in instructions if each.opname == "STORE_NAME"}
    for each in instructions:
        may_be_local = each.opname in ("LOAD_NAME", "LOAD_FROM_DICT_OR_GLOBALS")
        if each.opname == "LOAD_GLOBAL" or (may_be_local and each.argval not in stored):
            yield each.argval
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _globals_read(constant)


@cache
def _available() -> dict[str, Any]:
    names: dict[str, Any] = {}
    with contextlib.suppress(ImportError):
        containers = importlib.import_module("sortedcontainers")
        names |= {name: value for name, value in vars(containers).items() if "Sorted" in name}
    for module in map(importlib.import_module, _STAR_IMPORTED):
        public = getattr(module, "__all__", None) or vars(module)
        # `math.e` would hide a plain mistake behind a baffling one.
        names |= {name: getattr(module, name) for name in public if name[0] != "_" and name != "e"}
    return names | {name: importlib.import_module(name) for name in _IMPORTED} | _PYTHON_2
