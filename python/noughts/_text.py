"""Showing users' text safely."""

import reprlib
import unicodedata

_REORDERING = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")


def printable(text: str) -> str:
    """Escape whatever a terminal would obey rather than show, line breaks included."""
    return "".join(ascii(char)[1:-1] if _is_control(char) else char for char in text)


def shown(value: object) -> str:
    """A value's `repr`, cut short for an error message."""
    try:
        return reprlib.repr(value)
    except ValueError:  # Python refuses to write out an integer of many thousand digits.
        return "a value too large to show"


def _is_control(char: str) -> bool:
    return unicodedata.category(char) in {"Cc", "Cs", "Zl", "Zp"} or char in _REORDERING
