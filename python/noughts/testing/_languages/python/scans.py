"""Counts the items that built-ins such as `sum`, `in` and `==` go through.

A tracer sees none of that work. So for the moves being measured, each container that the
solution's object holds is replaced by a copy, of a subclass that adds up what is asked of it.
"""

from __future__ import annotations

import contextlib
import heapq
import re
import sys
from array import array
from collections import Counter, OrderedDict, defaultdict, deque
from collections.abc import Callable, ItemsView, Iterator, KeysView, ValuesView
from functools import partial
from types import (
    BuiltinFunctionType,
    FunctionType,
    MemberDescriptorType,
    MethodType,
    SimpleNamespace,
)
from typing import Any

from noughts.testing._languages.python.held import SHARED_BY_ALL, compiled_class
from noughts.testing._model.errors import UnmeasurableError

Cost = Callable[..., int]

_ATOMS = frozenset((int, bool, float, type(None)))
# The smallest n measured. Anything shorter is a cell, a mark or a list of directions.
_SHORTEST_LINE = 12
_SEQUENCES = (list, deque, tuple, str, bytes, bytearray, array)
_SETS = (set, frozenset)
_MAPPINGS = (dict, defaultdict, Counter, OrderedDict)


def _whole(container: Any, *_arguments: object, **_options: object) -> int:
    return len(container)


def _length(value: Any) -> int:
    return len(value) if hasattr(value, "__len__") else 0


def _if_equally_long(container: Any, other: object) -> int:
    return len(container) if len(container) == _length(other) else 0


def _shorter(container: Any, other: object = (), *_more: object) -> int:
    return min(len(container), _length(other))


def _shifted(container: Any, index: object = -1, *_item: object) -> int:
    return len(range(len(container))[index:]) if isinstance(index, int) else len(container)


def _sliced(container: Any, index: object, *_value: object) -> int:
    return len(range(len(container))[index]) if isinstance(index, slice) else 0


def _searched(container: Any, _item: object, start: Any = None, end: Any = None) -> int:
    return len(range(len(container))[start:end])


def _costs(kind: type) -> dict[str, Cost]:
    """Say how many items each method of `kind` goes through, at worst."""
    costs: dict[str, Cost] = dict.fromkeys(("copy", "__repr__", "__str__"), _whole)
    costs |= dict.fromkeys(("__eq__", "__ne__"), _if_equally_long)
    if issubclass(kind, _SEQUENCES):
        passes = "__contains__ __add__ __mul__ remove reverse sort replace"
        costs |= dict.fromkeys((*passes.split(), "strip", "split", "tolist", "tobytes"), _whole)
        costs |= dict.fromkeys(("count", "index", "find", "rfind"), _searched)
        costs |= dict.fromkeys(("__getitem__", "__setitem__"), _sliced)
        if not issubclass(kind, deque):
            costs |= dict.fromkeys(("pop", "insert", "__delitem__"), _shifted)
    elif issubclass(kind, _SETS):
        tests = "__le__ __lt__ __ge__ __gt__ __and__ __rand__ issubset issuperset isdisjoint"
        costs |= dict.fromkeys((*tests.split(), "intersection"), _shorter)
        copies = ("__or__", "__ror__", "__sub__", "__xor__", "union", "difference")
        costs |= dict.fromkeys(copies, _whole)
    else:
        costs |= dict.fromkeys(("get", "__getitem__"), lambda *_: 0)
    return {name: cost for name, cost in costs.items() if hasattr(kind, name)}


class Tally:
    """Swaps counting containers into an object, and holds their total."""

    def __init__(self) -> None:
        self.items = 0
        self.look_ups = 0
        """Calls of the containers' methods, which `map` or `bisect` make with no line run."""
        self._undo: list[Callable[[], object]] = []
        self._classes: dict[type, Any] = {}
        self._swapped: dict[int, tuple[object, object]] = {}

    def swap(self, value: Any) -> Any:
        """Return what should stand in `value`'s place. Two names for one list stay so."""
        kind = type(value)
        if kind in _ATOMS or (kind is str and len(value) < _SHORTEST_LINE):
            return value
        if id(value) not in self._swapped:
            self._swapped[id(value)] = (value, value)
            self._swapped[id(value)] = (value, self._replacement(value, kind))
        return self._swapped[id(value)][1]

    def count_heaps(self, scope: dict[str, Any]) -> None:
        """`heapq` calls no method of its list, so its own functions are replaced."""

        def counting(function: Callable[..., Any], heap: list[Any], *rest: Any) -> Any:
            self.look_ups += len(heap).bit_length()
            return function(heap, *rest)

        for names in (scope, vars(heapq)):
            for name, value in list(names.items()):
                if (
                    isinstance(value, BuiltinFunctionType)
                    and value.__module__ == "_heapq"
                    and "heapify" not in name
                ):
                    names[name] = partial(counting, value)
                    self._undo.append(partial(names.__setitem__, name, value))

    def restore(self) -> None:
        """Put back the containers, some of which other objects may share."""
        while self._undo:
            self._undo.pop()()

    def _replacement(self, value: Any, kind: type) -> Any:
        if kind in (list, tuple, deque):
            is_flat = set(map(type, value)) <= _ATOMS
            items = value if is_flat else list(map(self.swap, value))
            if kind is tuple and is_flat and len(value) < _SHORTEST_LINE:
                return value
            return self._counting(kind)(items, *([value.maxlen] if kind is deque else []))
        if kind in _MAPPINGS:
            mapping = self._counting(kind)(
                *([value.default_factory] if kind is defaultdict else [])
            )
            for key, item in value.items():
                mapping[key] = self.swap(item)
            return mapping
        if kind in _SEQUENCES + _SETS:
            return self._counting(kind)(*([value.typecode] if kind is array else []), value)
        if kind is getattr(sys.modules.get("numpy"), "ndarray", None):
            return value.view(self._counting(kind))
        self._swap_inside(value, kind)
        return value

    def _swap_inside(self, value: Any, kind: type) -> None:
        # This package's own engine takes constant time for a move.
        if (native := compiled_class(kind)) and not native.startswith("noughts."):
            raise UnmeasurableError(f"it uses {native}, which is compiled code")
        is_library = kind.__module__.partition(".")[0] in {*sys.stdlib_module_names, "numpy"}
        if kind is MethodType:
            self.swap(value.__self__)
            self.swap(value.__func__)
        elif kind is FunctionType:
            for cell in value.__closure__ or ():
                self._swap_attribute(cell, "cell_contents")
        elif not isinstance(value, SHARED_BY_ALL) and (
            not is_library
            or kind is SimpleNamespace
            or not hasattr(sys.modules.get(kind.__module__), kind.__name__)
        ):
            slots = (
                name
                for base in kind.__mro__
                for name, member in vars(base).items()
                if isinstance(member, MemberDescriptorType)
            )
            for name in [*getattr(value, "__dict__", ()), *slots]:
                self._swap_attribute(value, name)
            if isinstance(value, (list, dict, set)):
                self._assign(value, "__class__", kind, self._counting(kind))

    def _swap_attribute(self, owner: object, name: str) -> None:
        try:
            old = object.__getattribute__(owner, name)
        except (AttributeError, ValueError):  # A slot or a cell that is still empty.
            return
        if (new := self.swap(old)) is not old:
            self._assign(owner, name, old, new)

    def _assign(self, owner: object, name: str, old: object, new: object) -> None:
        with contextlib.suppress(AttributeError, TypeError):
            object.__setattr__(owner, name, new)
            self._undo.append(partial(object.__setattr__, owner, name, old))

    def _counting(self, kind: type) -> Any:
        if kind not in self._classes:
            is_array = kind.__name__ == "ndarray"
            methods = self._array_methods(kind) if is_array else self._container_methods(kind)
            shared = {"__slots__": (), "__hash__": kind.__hash__}
            self._classes[kind] = type(kind.__name__, (kind,), methods | shared)
        return self._classes[kind]

    def _charged(self, method: Callable[..., Any], cost: Cost) -> Callable[..., Any]:
        def charged(*arguments: Any, **options: Any) -> Any:
            self.look_ups += 1
            spent = cost(*arguments, **options)
            self.items += spent if spent >= _SHORTEST_LINE else 0
            return method(*arguments, **options)

        return charged

    def _one_by_one(self, iterate: Callable[[Any], Iterator[Any]]) -> Callable[[Any], Any]:
        def each(container: Any) -> Iterator[Any]:
            for item in iterate(container):
                self.items += len(container) >= _SHORTEST_LINE
                yield item

        return each

    def _container_methods(self, kind: type) -> dict[str, Any]:
        methods = {
            name: self._charged(getattr(kind, name), cost) for name, cost in _costs(kind).items()
        }
        for name in ("__iter__", "__reversed__"):
            if hasattr(kind, name):
                methods[name] = self._one_by_one(getattr(kind, name))
        if issubclass(kind, dict):  # These views go through `__iter__`, unlike a dict's own.
            methods["keys"] = lambda mapping: KeysView(mapping)
            methods["values"] = lambda mapping: ValuesView(mapping)
            methods["items"] = lambda mapping: ItemsView(mapping)
        return methods

    def _array_methods(self, ndarray: Any) -> dict[str, Any]:
        numpy = sys.modules["numpy"]

        def plain(value: Any) -> Any:
            if isinstance(value, (list, tuple)):
                return (list if isinstance(value, list) else tuple)(map(plain, value))
            return value.view(ndarray) if isinstance(value, ndarray) else value

        def counting(value: Any) -> Any:
            return value.view(self._classes[ndarray]) if type(value) is ndarray else value

        def ufunc(this: Any, function: Any, how: str, *inputs: Any, **options: Any) -> Any:
            # `add.at` touches only the places that it is given.
            self.items += max(map(numpy.size, plain(inputs[1:] if how == "at" else inputs)))
            options = {name: plain(value) for name, value in options.items()}
            return counting(getattr(function, how)(*plain(inputs), **options))

        def function(this: Any, called: Any, _types: Any, inputs: Any, options: Any) -> Any:
            result = called(
                *plain(inputs), **{name: plain(value) for name, value in options.items()}
            )
            is_view = isinstance(result, ndarray) and numpy.may_share_memory(result, plain(this))
            self.items += 0 if is_view else touched(called.__name__, this, inputs, result)
            return counting(result)

        def touched(name: str, this: Any, inputs: Any, result: Any) -> Any:
            if name in ("shape", "size", "ndim", "take", "take_along_axis"):
                return numpy.size(plain(result))
            if name in ("put", "put_along_axis") and len(inputs) > 1:
                return numpy.size(plain(inputs[1]))
            is_diagonal = name == "einsum" and re.match(r"(\w)\1", str(plain(inputs[0])))
            return len(this) if is_diagonal or name in ("trace", "fill_diagonal") else this.size

        def item(this: Any, index: Any) -> Any:
            result = plain(this)[plain(index)]
            if type(result) is ndarray and not numpy.may_share_memory(result, plain(this)):
                self.items += result.size
            return counting(result)

        passes = "tolist tobytes copy flatten astype nonzero argmax argmin __contains__"
        return {
            "__array_ufunc__": ufunc,
            "__array_function__": function,
            "__getitem__": item,
            "__iter__": self._one_by_one(lambda this: map(counting, plain(this))),
            **{
                name: self._charged(getattr(ndarray, name), lambda this, *_, **__: this.size)
                for name in passes.split()
            },
        }
