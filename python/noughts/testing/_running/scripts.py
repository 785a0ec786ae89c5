"""Lets code import a script that starts its game as it loads."""

from importlib.machinery import SourceFileLoader
from types import ModuleType
from typing import NoReturn

from noughts.testing._running.tracebacks import InputRequested, is_users


def forgive_game_loops() -> None:
    """From now on, a user's module that asks for input or exits keeps what it had defined."""
    run = SourceFileLoader.exec_module

    def exec_module(self: SourceFileLoader, module: ModuleType) -> None:
        try:
            run(self, module)
        except (InputRequested, SystemExit) as stop:
            if not is_users(self.path):
                raise
            reason = stop

            def undefined(name: str) -> NoReturn:
                raise AttributeError(name) if name.startswith("__") else reason

            vars(module).setdefault("__getattr__", undefined)

    SourceFileLoader.exec_module = exec_module  # type: ignore[method-assign, assignment]
