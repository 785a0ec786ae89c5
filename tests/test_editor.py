"""What an editor shows and objects to, asked of Pyright's language server."""

import enum
import importlib
import inspect
import itertools
import json
import pkgutil
import shutil
import subprocess
import sys
import typing
from contextlib import suppress
from pathlib import Path

import pyright
import pytest

import noughts.lessons
from chat_bot import ChatBot
from noughts._variants import VARIANTS, VariantName
from noughts.testing._problems import PROBLEMS, ProblemName
from noughts.testing._tournament.ratings import Rating
from noughts.testing._tournament.standings import Forfeit, Row

pytestmark = pytest.mark.slow

MODULES = ["noughts", "noughts.env", "noughts.notebook", "noughts.testing"]
LESSONS = [each.name for each in pkgutil.iter_modules(noughts.lessons.__path__, "noughts.lessons.")]


class LanguageServer:
    def __init__(self, process, folder):
        self.process, self.folder, self.ids = process, folder, itertools.count()
        self.ask("initialize", rootUri=folder.as_uri(), processId=None, capabilities={})
        self.send(method="initialized", params={})
        settings = {"python": {"pythonPath": sys.executable}}
        self.send(method="workspace/didChangeConfiguration", params={"settings": settings})

    def send(self, **message):
        body = json.dumps({"jsonrpc": "2.0", **message}).encode()
        self.process.stdin.write(b"Content-Length: %d\r\n\r\n%b" % (len(body), body))
        self.process.stdin.flush()

    def receive(self, is_wanted):
        while True:
            length = int(self.process.stdout.readline().removeprefix(b"Content-Length:"))
            self.process.stdout.readline()
            if is_wanted(message := json.loads(self.process.stdout.read(length))):
                return message

    def ask(self, method, **params):
        self.send(id=(number := next(self.ids)), method=method, params=params)
        return self.receive(lambda each: "method" not in each and each["id"] == number)["result"]

    def open(self, text):
        path = self.folder / f"script_{next(self.ids)}.py"
        document = {"uri": path.as_uri(), "languageId": "python", "version": 1, "text": text}
        self.send(method="textDocument/didOpen", params={"textDocument": document})
        return path

    def description(self, path, line, character):
        """What a hover shows below the signature."""
        position = {"line": line, "character": character}
        hover = self.ask(
            "textDocument/hover", textDocument={"uri": path.as_uri()}, position=position
        )
        return hover["contents"]["value"].partition("\n\n")[2] if hover else ""

    def complaints(self, text):
        """The line of each thing that strict mode objects to."""
        name = self.open(f"# pyright: strict\n{text}").name
        found = self.receive(lambda each: each.get("params", {}).get("uri", "").endswith(name))
        lines = {each["range"]["start"]["line"] for each in found["params"]["diagnostics"]}
        return [text.splitlines()[line - 1] for line in sorted(lines)]


@pytest.fixture(scope="module")
def editor(tmp_path_factory):
    node = shutil.which("node") or pytest.skip("Pyright needs node")
    command = [node, Path(pyright.__file__).parent / "dist" / "langserver.index.js", "--stdio"]
    folder = tmp_path_factory.mktemp("editor")
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        try:
            yield LanguageServer(process, folder)
        finally:
            process.kill()


def is_ours(thing):
    return str(getattr(thing, "__module__", "")).startswith("noughts")


def members(cls):
    """The public attributes that this package gives a class."""
    if issubclass(cls, enum.Enum):
        return list(cls.__members__)
    bases = filter(is_ours, cls.__mro__)
    names = {name for base in bases for name in [*vars(base), *inspect.get_annotations(base)]}
    inherited = {name for base in cls.__mro__ if not is_ours(base) for name in dir(base)}
    return sorted(name for name in names - inherited if not name.startswith("_"))


def classes_in(hint):
    if inspect.isclass(hint) and is_ours(hint):
        yield hint
    for argument in typing.get_args(hint):
        yield from classes_in(argument)


def returned_by(thing):
    """Such as a report's `Failure`, which users meet though they never import it."""
    with suppress(NameError, TypeError):
        hints = typing.get_type_hints(getattr(thing, "fget", thing))
        yield from classes_in(hints.get("return"))


def public_names():
    """Pairs of a module and a dotted name in it."""
    classes = {cls: cls.__module__ for cls in (Row, Forfeit, Rating)}
    for module in map(importlib.import_module, MODULES):
        for name in module.__all__:
            yield module.__name__, name
            thing = getattr(module, name)
            if inspect.isclass(thing):
                classes[thing] = module.__name__
                things = [getattr(thing, member, None) for member in members(thing)]
            else:
                things = [thing]
            for cls in itertools.chain(*map(returned_by, things)):
                classes.setdefault(cls, cls.__module__)
    for cls, module in classes.items():
        yield module, cls.__name__
        if not typing.is_typeddict(cls):
            yield from ((module, f"{cls.__name__}.{member}") for member in members(cls))
    for module in map(importlib.import_module, LESSONS):
        for name, thing in vars(module).items():
            if callable(thing) and thing.__module__ == module.__name__ and name[0] != "_":
                yield module.__name__, name


def test_every_public_name_has_a_description(editor):
    names = [("noughts", "__version__"), *dict.fromkeys(public_names())]
    lines = [f"import {module}; {module}.{name}" for module, name in names]
    path = editor.open("\n".join(lines))
    shown = {
        f"{module}.{name}": editor.description(path, number, len(lines[number]) - 1)
        for number, (module, name) in enumerate(names)
    }
    missing = [name for name, description in shown.items() if not description]
    assert not missing, "\n".join(["These have no docstring:", *missing])
    assert shown["noughts.Game.move"].startswith("Play the zero-based cell")


def test_a_call_shows_the_description_of_its_class(editor):
    path = editor.open("from noughts import *\nGame(3)\nTicTacToe(3)\nAiPlayer('Bo', 'O')")
    starts = [editor.description(path, line, 1)[:12] for line in (1, 2, 3)]
    assert starts == ["A game on an", "The intervie", "The computer"]


def test_an_app_passes_in_strict_mode_and_a_wrong_choice_does_not(editor):
    app = Path(inspect.getfile(ChatBot)).read_text("utf-8")
    slips = [
        'AiPlayer("Bo", "O", level="impossible")',
        'Game().to_dict()["player"]',
        'pettingzoo_env(Game(), render_mode="rgb")',
    ]
    script = "\n".join([app, "from noughts.env import pettingzoo_env", *slips])
    assert editor.complaints(script) == slips


def test_every_variant_and_problem_is_offered():
    assert typing.get_args(VariantName) == VARIANTS
    assert typing.get_args(ProblemName) == tuple(PROBLEMS)


def test_the_app_plays():
    bot = ChatBot("hard")
    assert bot.reply("hall", "Ada", "new Classic").endswith("Ada (X) to move")
    assert bot.reply("hall", "Ada", "a1") == "X . .\n. O .\n. . .\nAda (X) to move"
    assert bot.reply("hall", "Ada", "b2") == "b2 is already taken: choose an empty cell."
    assert "nobody in this game is called" in bot.reply("hall", "Eve", "c3")
    assert json.loads(bot.scoreboard("hall")) == {"status": "ongoing", "waiting_for": "Ada"}
