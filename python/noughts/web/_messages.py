"""Reading what a browser sends, trusting none of it."""

import json
from collections.abc import Collection
from typing import Any, TypeVar, cast

from noughts._text import shown
from noughts.web import _limits
from noughts.web._errors import RefusalError

Message = dict[str, Any]

_T = TypeVar("_T")
_Choice = TypeVar("_Choice", bound=str)
_TYPE_NAMES = {int: "a whole number", str: "text", list: "a list", bool: "true or false"}


def parse(text: str | bytes) -> object:
    if not isinstance(text, str):
        raise RefusalError("invalid", "a message must be text, not binary")
    if len(text.encode()) > _limits.MESSAGE_BYTES:
        raise RefusalError("limit", f"a message can be at most {_limits.MESSAGE_BYTES} bytes")
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        raise RefusalError("invalid", "a message must be valid JSON") from None


def field(message: object, name: str, kind: type[_T]) -> _T:
    if not isinstance(message, dict):
        raise RefusalError("invalid", f"expected a JSON object, not {shown(message)}")
    if name not in message:
        raise RefusalError("invalid", f"the field {name!r} is missing")
    value = message[name]
    # The exact type, because Python would take true for the number 1.
    if type(value) is not kind:
        raise RefusalError("invalid", f"{name} must be {_TYPE_NAMES[kind]}, not {shown(value)}")
    return value


def optional(message: object, name: str, kind: type[_T]) -> _T | None:
    is_absent = isinstance(message, dict) and message.get(name) is None
    return None if is_absent else field(message, name, kind)


def choice(message: object, name: str, choices: Collection[_Choice]) -> _Choice:
    value = field(message, name, str)
    if value not in choices:
        allowed = ", ".join(choices)
        raise RefusalError("invalid", f"{name} must be one of {allowed}, not {shown(value)}")
    return cast(_Choice, value)
