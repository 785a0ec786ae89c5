"""Comparing a user's objects that have no `__eq__` of their own."""

from typing import Any

_VALUES = (bool, int, float, complex, str, bytes, set, frozenset)


def same_state(first: object, second: object) -> bool:
    """Whether two objects are of one class and hold the same, as an object and its deep copy do."""
    waiting: list[tuple[Any, Any]] = [(first, second)]
    # It ends a cycle, such as a rule that holds its game. The pairs stay so that no id is reused.
    compared = {}
    while waiting:
        a, b = waiting.pop()
        if a is b or (id(a), id(b)) in compared:
            continue
        compared[id(a), id(b)] = a, b
        if type(a) is not type(b) and not (type(a) in _VALUES and type(b) in _VALUES):
            return False
        if type(a) is dict:
            if a.keys() != b.keys():
                return False
            waiting += ((a[key], b[key]) for key in a)
        elif (ours := _parts(a)) and (theirs := _parts(b)):
            if len(ours) != len(theirs):
                return False
            waiting += zip(ours, theirs, strict=True)
        elif (a == b) is not True:
            return False
    return True


def _parts(value: Any) -> list[Any] | None:
    """What `copy` would rebuild it from; None for a plain value, a function or a lock."""
    if type(value) in (list, tuple):
        return list(value)
    if type(value) in _VALUES:
        return None
    try:
        recipe = value.__reduce_ex__(4)
    except Exception:  # A class may refuse to be copied with any error that it likes.
        return None
    if isinstance(recipe, str):
        return None
    return [*recipe[:3], *(list(items or ()) for items in recipe[3:5])]
