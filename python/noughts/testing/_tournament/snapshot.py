"""Carries Python objects between processes: a game with its rules, and a bot that has loaded."""

import gc
import io
import marshal
import os
import pickle
import random
import sys
from contextlib import ExitStack
from functools import cache
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

import cloudpickle

from noughts._core import Game
from noughts.testing._running.tracebacks import is_users

_MADE_BY_IMPORT = ("__builtins__", "__loader__", "__spec__", "__path__")
_UNBOUNDED = {"maxsize": None, "typed": False}
_CACHED: Any = type(cache(int))


def packed(game: Game) -> bytes:
    """Pickle a rule with its code, as a bot's process cannot import a notebook or a script."""
    with ExitStack() as stack:
        registered = cloudpickle.list_registry_pickle_by_value()
        for name, module in list(sys.modules.items()):
            file = str(getattr(module, "__dict__", {}).get("__file__"))
            is_own = file.endswith(".py") and is_own_path(file) and module.__name__ == name
            if is_own and name not in registered:
                cloudpickle.register_pickle_by_value(module)
                stack.callback(cloudpickle.unregister_pickle_by_value, module)
        try:
            return bytes(cloudpickle.dumps(game))
        except Exception as why:
            raise ValueError(f"the rules cannot be sent to a bot's own process: {why}") from None


def is_own_path(path: str) -> bool:
    """Tell the user's own files and folders from those of Python and its packages."""
    return is_users(path + os.sep) and "-packages" not in path


def save(bot: object, folder: Path, path: Path) -> bool:
    """Keep `bot` and the modules that it loaded from `folder`. Say whether that was possible."""
    modules = {name: each for name, each in sys.modules.items() if _is_from(each, folder)}
    contents = {name: _contents(module) for name, module in modules.items()}
    for name in modules:
        del sys.modules[name]  # What cannot be imported is pickled with its code.
    try:
        with path.open("wb") as file:
            surroundings = sys.path, dict(os.environ), os.getcwd(), random.getstate()
            pickle.dump(surroundings, file)
            _Pickler(file, modules).dump((bot, contents))
    except Exception:
        path.unlink(missing_ok=True)
    sys.modules.update(modules)
    return path.exists()


def restore(path: Path) -> Any:
    """Return the bot as it was saved, running none of its files; or else `None`."""
    before = set(sys.modules)
    try:
        with path.open("rb") as file:
            sys.path[:], environment, folder, state = pickle.load(file)
            os.environ.update(environment)
            os.chdir(folder)
            random.setstate(state)
            bot, contents = pickle.load(file)
    except Exception:
        for name in set(sys.modules) - before:
            if vars(sys.modules[name]).get("__spec__") is None:
                del sys.modules[name]
        return None
    for name, members in contents.items():
        _globals(name).update(members)
    return bot


class _Pickler(cloudpickle.Pickler):  # type: ignore[misc]
    """Keeps each function's globals the very dictionary of its module."""

    def __init__(self, file: io.BufferedWriter, modules: dict[str, ModuleType]) -> None:
        super().__init__(file)
        self._names = {id(module): name for name, module in modules.items()}
        self.globals_ref |= {id(vars(each)): _Globals(name) for name, each in modules.items()}

    def reducer_override(self, value: Any) -> Any:
        if id(value) in self._names:
            return _module, (self._names[id(value)],)
        if isinstance(value, CodeType):  # cloudpickle would drop the name of its file.
            return marshal.loads, (marshal.dumps(value),)
        if isinstance(value, _CACHED) and value.cache_parameters() == _UNBOUNDED:
            return cache, (value.__wrapped__,), _answers(value), None, None, _remember
        if isinstance(value, io.IOBase):
            if not value.closed:
                raise pickle.PicklingError("an open file cannot be kept")
            return io.StringIO, ()  # A `with` leaves the name of its file behind.
        return super().reducer_override(value)


class _Globals:
    def __init__(self, name: str) -> None:
        self._name = name

    def __reduce__(self) -> tuple[Any, ...]:
        return _globals, (self._name,)


def _answers(cached: Any) -> dict[Any, Any]:
    """Find what `functools.cache` has remembered, which is how many a bot trains."""
    [answers] = (d for d in gc.get_referents(cached) if type(d) is dict and d is not vars(cached))
    return answers


def _remember(cached: Any, answers: dict[Any, Any]) -> None:
    _answers(cached).update(answers)


def _module(name: str) -> ModuleType:
    return sys.modules.setdefault(name, ModuleType(name))


def _globals(name: str) -> dict[str, Any]:
    return vars(_module(name))


def _is_from(module: object, folder: Path) -> bool:
    members = getattr(module, "__dict__", {})
    places = [members.get("__file__") or "", *(members.get("__path__") or ())]
    return any(Path(place).is_relative_to(folder) for place in places)


def _contents(module: ModuleType) -> dict[str, Any]:
    members = {name: each for name, each in vars(module).items() if name not in _MADE_BY_IMPORT}
    return members | ({"__path__": list(module.__path__)} if "__path__" in vars(module) else {})
