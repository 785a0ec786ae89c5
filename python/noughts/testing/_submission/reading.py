"""One file's text, whichever editor or shell saved it."""

import contextlib
import json
import re
import sys
from dataclasses import dataclass
from itertools import accumulate
from pathlib import Path

from noughts.testing._model.crash import remember_source
from noughts.testing._model.errors import UnreadableError

LARGEST_FILE_BYTES = 4 * 2**20
STDIN = "<stdin>"
LOST = b"\0lost in the zip file\0"
"""What stands in for an entry that could not be unpacked, followed by the reason."""
_DOCUMENTS = {b"%PDF-": "a PDF", b"{\\rtf": "rich text"}
SOURCE_SUFFIXES = {
    "Python": (".py", ".py3", ".pyw", ".ipynb"),
    "Java": (".java",),
    "C++": (".cpp", ".cc", ".cxx", ".c++", ".hpp", ".hh", ".h"),
    "C": (".c",),
    "JavaScript": (".js", ".mjs", ".cjs"),
    "TypeScript": (".ts", ".mts", ".cts"),
    **{"C#": (".cs",), "Go": (".go",), "Rust": (".rs",), "Kotlin": (".kt", ".kts")},
    **{"Swift": (".swift",), "Ruby": (".rb",), "Scala": (".scala",), "PHP": (".php",)},
    **{"Dart": (".dart",), "Elixir": (".ex", ".exs"), "Erlang": (".erl",), "Racket": (".rkt",)},
    **{"Haskell": (".hs",), "Lua": (".lua",), "Perl": (".pl",), "Julia": (".jl",), "R": (".r",)},
}


@dataclass(frozen=True)
class Source:
    """One file's text, with `\\n` newlines."""

    file: str
    """Its absolute path, or `STDIN`."""
    text: str
    guessed_encoding: str | None = None
    """What it was read as, if it is not UTF-8."""
    cell_starts: tuple[int, ...] = ()
    """For a notebook, the line of `text` at which each cell begins."""

    @property
    def language(self) -> str | None:
        return language_of(self.file)

    def remember(self) -> None:
        """Have reports quote this text, and name its cells."""
        remember_source(self.file, self.text, self.cell_starts)


def language_of(file: str | Path) -> str | None:
    """Return the language that a file's name announces."""
    suffix = Path(file).suffix.lower()
    return next((name for name, known in SOURCE_SUFFIXES.items() if suffix in known), None)


def read_source(path: str | Path) -> Source:
    """Read the file at `path`, or standard input for `-`."""
    try:
        with contextlib.nullcontext(sys.stdin.buffer) if path == "-" else open(path, "rb") as file:
            data = file.read(LARGEST_FILE_BYTES + 1)
    except OSError as error:
        raise UnreadableError(error.strerror or str(error)) from None
    if data.startswith(LOST):
        raise UnreadableError(data.removeprefix(LOST).decode(errors="replace"))
    if kind := _DOCUMENTS.get(data[:5]):
        raise UnreadableError(f"it is {kind}, and not source code")
    if len(data) > LARGEST_FILE_BYTES:
        raise UnreadableError(f"it is over {LARGEST_FILE_BYTES // 2**20} MB")
    text, encoding = _decode(data)
    cells = _notebook_cells(text)
    starts = accumulate((cell.count("\n") for cell in cells[:-1]), initial=1) if cells else ()
    text = "".join(cells) if cells else text
    return Source(STDIN if path == "-" else str(path), text, encoding, tuple(starts))


def why_lost(path: Path) -> str:
    """Say why a file could not be unpacked, if it only stands in for one."""
    with contextlib.suppress(OSError), path.open("rb") as file:
        if file.read(len(LOST)) == LOST:
            return file.read(200).decode(errors="replace")
    return ""


def _decode(data: bytes) -> tuple[str, str | None]:
    text, encoding = data.decode(errors="replace"), None
    if "\ufffd" in text or "\0" in text.rstrip("\0"):
        import chardet  # Here, as it takes a tenth of a second to load.

        if (encoding := chardet.detect(data)["encoding"]) is None:
            raise UnreadableError("it is not a text file")
        text = data.decode(encoding, errors="replace")
    # Old editors end a file with Ctrl-Z, and joining files leaves byte order marks in the middle.
    text = text.rstrip("\x1a\0").replace("\ufeff", "")
    if "\0" in text:
        raise UnreadableError("it is not a text file")
    return _with_plain_newlines(text), encoding


def _with_plain_newlines(text: str) -> str:
    return re.sub(r"\r*\n|\r", "\n", text)


def _notebook_cells(text: str) -> list[str]:
    """Return each cell's code, which is none for a cell of text, if `text` is a notebook."""
    try:
        return [
            _with_plain_newlines("".join(cell["source"])).removesuffix("\n") + "\n"
            if cell["cell_type"] == "code"
            else ""
            for cell in json.loads(text)["cells"]
        ]
    except (ValueError, TypeError, KeyError, RecursionError):
        return []
