"""Released names, signatures, flags and routes may be added to, never changed.

After an addition, renew the snapshot: python tests/test_public_api.py
"""

import argparse
import enum
import inspect
import re
import subprocess
import sys
from pathlib import Path

import noughts
import noughts.cli
import noughts.env
import noughts.notebook
import noughts.testing
from noughts.web._app import make_app

SNAPSHOT = Path(__file__).parent / "fixtures" / "public-api.txt"


def signature(function):
    parameters = inspect.signature(function).parameters.values()
    public = (p for p in parameters if p.name != "self" and not p.name.startswith("_"))
    return str(inspect.Signature([p.replace(annotation=p.empty) for p in public]))


def describe(name, thing):
    if not callable(thing):
        yield from (f"{name} holds {item!r}" for item in thing)
    elif not inspect.isclass(thing):
        yield name + signature(thing)
    elif issubclass(thing, BaseException):
        yield f"{name} < {thing.__base__.__name__}"
    elif issubclass(thing, dict):
        yield from (f"{name}[{key!r}]" for key in thing.__annotations__)
    elif issubclass(thing, enum.Enum):
        yield from (f"{name}.{member.name} = {member.value!r}" for member in thing)
    else:
        yield name + signature(thing)
        inherited = dir(tuple) if issubclass(thing, tuple) else []
        for attribute in dir(thing):
            if not attribute.startswith("_") and attribute not in inherited:
                member = getattr(thing, attribute)
                yield f"{name}.{attribute}{signature(member) if callable(member) else ''}"


def flags():
    (commands,) = (
        a for a in noughts.cli._parser()._actions if isinstance(a, argparse._SubParsersAction)
    )
    for command, parser in commands.choices.items():
        for action in parser._actions:
            for flag in action.option_strings:
                yield f"noughts {command} {flag}"
                yield from (f"noughts {command} {flag} {choice}" for choice in action.choices or ())


def routes():
    resources = make_app(site=None, tables=None).router.resources()
    return sorted({"GET " + re.sub("/static/.*", "/static/*", r.canonical) for r in resources})


def public_api():
    names = [
        line
        for module in (noughts, noughts.testing, noughts.notebook, noughts.env)
        for name in sorted(module.__all__)
        for line in describe(f"{module.__name__}.{name}", getattr(module, name))
    ]
    return [*names, *flags(), *routes()]


def extends(new, old):
    """Whether `new` is the line `old`, or that signature with optional keywords added."""
    added = new.removeprefix(old.removesuffix(")"))
    keywords = r"(, )?(\w+=.*|\*\*\w+)\)" if "*" in old else r"(, )?\*, \w+=.*\)"
    is_optional = not re.search(r", \w+[,)]", added)
    return new == old or (added != new and is_optional and bool(re.fullmatch(keywords, added)))


def test_nothing_has_left_the_snapshot_and_nothing_is_missing_from_it():
    now, kept = public_api(), SNAPSHOT.read_text().splitlines()
    assert [old for old in kept if not any(extends(new, old) for new in now)] == []
    assert [new for new in now if new not in kept] == []


def test_only_optional_keywords_extend_a_signature():
    assert extends("f(a, *, b=1)", "f(a)")
    assert extends("f(*, b=1, c=2)", "f(*, b=1)")
    assert not any(extends(new, "f(a)") for new in ["f(a, b)", "f(a, *, b)", "f(ab)", "g(a)"])


def test_every_public_name_is_documented():
    assert [name for name in noughts.__all__ if not getattr(noughts, name).__doc__] == []
    reference = (Path(__file__).parent.parent / "docs" / "api.md").read_text(encoding="utf-8")
    assert [name for name in noughts.__all__ if f"`{name}" not in reference] == []


def test_importing_loads_no_third_party_package():
    script = """
import sys
before = set(sys.modules)
import noughts
print(*{name.partition(".")[0] for name in set(sys.modules) - before} - sys.stdlib_module_names)
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True).split() == ["noughts"]


if __name__ == "__main__":
    kept = SNAPSHOT.read_text().splitlines()
    SNAPSHOT.write_text("\n".join(dict.fromkeys(kept + public_api())) + "\n")
