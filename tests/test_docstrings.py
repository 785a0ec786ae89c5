"""The stub's docstrings are those of the Rust, and every example in a docstring runs.

After changing a doc comment in src/python/, build, then renew the stub:
python tests/test_docstrings.py
"""

import ast
import doctest
import inspect
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest

from noughts import _core

PACKAGE = Path(__file__).parent.parent / "python" / "noughts"
STUB = PACKAGE / "_core.pyi"
DEFINITIONS = (ast.ClassDef, ast.FunctionDef)
MAIN_NAMES = [
    *["TicTacToe", "TicTacToe.move", "TicTacToe.move_many", "Board", "Board.parse", "Piece"],
    *["Game", "Game.move", "Game.drop", "Game.step", "Game.undo", "Game.play", "Game.variant"],
    *["Game.parse_move", "Game.to_dict", "Game.to_json", "Game.from_json", "Status"],
    *["Player", "AiPlayer", "RandomPlayer", "PlayerFactory", "WinStrategy", "PlacementStrategy"],
    *["pettingzoo_env", "gymnasium_env", "solve", "analyze", "simulate", "count_games"],
    *["Batch", "check", "check_bot", "replay", "tournament"],
    *["Batch", "Batch.from_games", "Batch.search", "Batch.solve", "accuracy"],
]


def definitions(tree, prefix=""):
    """Each class and function of a module, and each method, with its dotted name."""
    for node in tree.body:
        if isinstance(node, DEFINITIONS):
            yield prefix + node.name, node
        if isinstance(node, ast.ClassDef):
            yield from definitions(node, f"{prefix}{node.name}.")


def native_docstring(name):
    """None for a special method, whose docstring is Python's own."""
    thing = _core
    for part in name.split("."):
        thing = getattr(thing, part)
    return None if name.endswith("__") else inspect.cleandoc(thing.__doc__ or "") or None


def examples():
    paths = [STUB, *sorted(PACKAGE.rglob("*.py"))]
    sources = {path: path.read_text("utf-8") for path in paths}
    return [
        (name, path, docstring)
        for path, source in sources.items()
        if ">>> " in source
        for name, node in definitions(ast.parse(source))
        if ">>> " in (docstring := ast.get_docstring(node) or "")
    ]


EXAMPLES = examples()


def test_the_stub_has_the_docstrings_of_the_rust():
    stub = definitions(ast.parse(STUB.read_text("utf-8")))
    stale = [name for name, node in stub if ast.get_docstring(node) != native_docstring(name)]
    assert stale == [], "run: python tests/test_docstrings.py"


def test_each_main_name_has_an_example():
    assert set(MAIN_NAMES) - {name for name, _, _ in EXAMPLES} == set()


@pytest.mark.parametrize(("name", "path", "docstring"), EXAMPLES, ids=[e[0] for e in EXAMPLES])
def test_example(name, path, docstring, tmp_path, monkeypatch):
    if name == "pettingzoo_env":
        pytest.importorskip("pettingzoo", reason="PettingZoo has no release for this Python")
    monkeypatch.chdir(tmp_path)
    test = doctest.DocTestParser().get_doctest(docstring, {"__name__": name}, name, str(path), 0)
    assert doctest.DocTestRunner(verbose=False, optionflags=doctest.ELLIPSIS).run(test).failed == 0


def with_native_docstrings(stub):
    lines = stub.encode().splitlines(keepends=True)
    for name, node in reversed(list(definitions(ast.parse(stub)))):
        first, docstring = node.body[0], native_docstring(name)
        is_placeholder = isinstance(first, ast.Expr)  # `...`, or the earlier docstring
        if docstring is None and ast.get_docstring(node) is None:
            continue
        text = "..." if docstring is None else docstring.replace("\\", "\\\\")
        if docstring is not None:
            text = f'"""{text}\n"""' if "\n" in text or text.endswith('"') else f'"""{text}"""'
        body = textwrap.indent(text, " " * (node.col_offset + 4)) + "\n"
        if is_placeholder:
            header = lines[first.lineno - 1][: first.col_offset].rstrip()
            lines[first.lineno - 1 : first.end_lineno] = [header and header + b"\n", body.encode()]
        else:
            lines.insert(node.lineno, body.encode())
    return b"".join(lines).decode()


if __name__ == "__main__":
    STUB.write_text(with_native_docstrings(STUB.read_text("utf-8")), "utf-8")
    subprocess.run([sys.executable, "-m", "ruff", "format", str(STUB)], check=True)
