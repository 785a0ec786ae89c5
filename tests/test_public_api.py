"""What the user docs show keeps working: names, signatures, flags, and the fields of JSON and CSV.

After documenting an addition, renew the snapshot: python tests/test_public_api.py
"""

import argparse
import csv
import enum
import inspect
import json
import re
import subprocess
import sys
import tempfile
from pathlib import Path

import noughts
import noughts.cli
import noughts.env
import noughts.notebook
import noughts.testing
from noughts.testing._tournament.ratings import Rating
from noughts.testing._tournament.standings import Forfeit, Row

ROOT = Path(__file__).parent.parent
FOR_DEVELOPERS = {"architecture.md", "development.md", "performance.md"}
WRONG_ANSWER = """
class TicTacToe:
    def __init__(self, n): pass
    def move(self, row, col, player): return row
"""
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


def keys_in(value, path):
    if isinstance(value, dict):
        for key, inner in value.items():
            yield f"{path}.{key}"
            yield from keys_in(inner, f"{path}.{key}")
    elif isinstance(value, list):
        for item in value:
            yield from keys_in(item, f"{path}[]")


def columns(text, name):
    """With their places, on which a spreadsheet's formulas depend."""
    headings = next(csv.reader(text.splitlines()))
    return [f"{name} column {number} {heading}" for number, heading in enumerate(headings, 1)]


def output_of_check():
    with tempfile.TemporaryDirectory() as folder:
        for name in ("ada.py", "bo.py"):
            Path(folder, name).write_text(WRONG_ANSWER)
        for arguments in (["ada.py"], ["ada.py", "bo.py", "--csv", "marks.csv"]):
            command = [sys.executable, "-m", "noughts", "check", "--json", *arguments]
            printed = subprocess.run(command, cwd=folder, capture_output=True).stdout
            yield from keys_in(json.loads(printed), "noughts check --json ")
        yield from columns(Path(folder, "marks.csv").read_text("utf-8-sig"), "noughts check --csv")


def results():
    """What is returned or written, and so is promised though it is never imported."""
    players = [noughts.AiPlayer("Ada", "X"), "Bo"]
    for name in noughts.VARIANTS:
        yield from keys_in(json.loads(noughts.Game.variant(name, players).to_json()), "to_json() ")
    standings = noughts.testing.tournament(noughts.Game(), {"a": "random", "b": "random"}, games=2)
    yield from columns(standings.to_csv(), "noughts match --csv")
    yield from (f"tournament().{name}" for name in dir(standings) if not name.startswith("_"))
    for row in (Row, Forfeit, Rating):
        yield from (f"{row.__name__}[{at}] is {name}" for at, name in enumerate(row._fields))
    yield from output_of_check()


def public_api():
    names = [
        line
        for module in (noughts, noughts.testing, noughts.notebook, noughts.env)
        for name in sorted(module.__all__)
        for line in describe(f"{module.__name__}.{name}", getattr(module, name))
    ]
    return list(dict.fromkeys([*documented([*names, *flags()]), *results()]))


def documented(lines):
    """Those whose last name is in the user docs."""
    pages = [ROOT / "README.md", ROOT / "notebooks" / "README.md", *(ROOT / "docs").glob("*.md")]
    text = " ".join(page.read_text("utf-8") for page in pages if page.name not in FOR_DEVELOPERS)
    words = set(re.findall(r"[\w-]+", text))
    return [
        line for line in lines if re.findall(r"[\w-]+", re.sub(r"\(.*\)$", "", line))[-1] in words
    ]


def extends(new, old):
    """Whether `new` is the line `old`, or that signature with optional keywords added."""
    added = new.removeprefix(old.removesuffix(")"))
    keywords = r"(, )?(\w+=.*|\*\*\w+)\)" if "*" in old else r"(, )?\*, \w+=.*\)"
    is_optional = not re.search(r", \w+[,)]", added)
    return new == old or (added != new and is_optional and bool(re.fullmatch(keywords, added)))


def test_nothing_has_left_the_snapshot_and_nothing_documented_is_missing_from_it():
    now, kept = public_api(), SNAPSHOT.read_text().splitlines()
    assert [old for old in kept if not any(extends(new, old) for new in now)] == []
    assert [new for new in now if new not in kept] == []


def test_only_optional_keywords_extend_a_signature():
    assert extends("f(a, *, b=1)", "f(a)")
    assert extends("f(*, b=1, c=2)", "f(*, b=1)")
    assert not any(extends(new, "f(a)") for new in ["f(a, b)", "f(a, *, b)", "f(ab)", "g(a)"])


def test_every_public_name_is_documented():
    reference = (ROOT / "docs" / "api.md").read_text(encoding="utf-8")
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
