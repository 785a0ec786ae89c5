"""Released names and signatures may be added to, never changed.

After an addition, renew the snapshot: python tests/test_public_api.py
"""

import enum
import inspect
import subprocess
import sys
from pathlib import Path

import noughts
import noughts.notebook
import noughts.testing

SNAPSHOT = Path(__file__).parent / "fixtures" / "public-api.txt"


def signature(function):
    parameters = inspect.signature(function).parameters.values()
    public = (p for p in parameters if p.name != "self" and not p.name.startswith("_"))
    return str(inspect.Signature([p.replace(annotation=p.empty) for p in public]))


def describe(name, thing):
    if not inspect.isclass(thing):
        yield name + signature(thing)
    elif issubclass(thing, BaseException):
        yield f"{name} < {thing.__base__.__name__}"
    elif issubclass(thing, enum.Enum):
        yield from (f"{name}.{member.name} = {member.value!r}" for member in thing)
    else:
        yield name + signature(thing)
        inherited = dir(tuple) if issubclass(thing, tuple) else []
        for attribute in dir(thing):
            if not attribute.startswith("_") and attribute not in inherited:
                member = getattr(thing, attribute)
                yield f"{name}.{attribute}{signature(member) if callable(member) else ''}"


def public_api():
    return [
        line
        for module in (noughts, noughts.testing, noughts.notebook)
        for name in sorted(module.__all__)
        for line in describe(f"{module.__name__}.{name}", getattr(module, name))
    ]


def test_the_public_api_is_the_snapshot():
    assert public_api() == SNAPSHOT.read_text().splitlines()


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
    SNAPSHOT.write_text("\n".join(public_api()) + "\n")
