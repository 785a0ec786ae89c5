"""Turns a file's bytes into text, whichever editor or shell saved it."""

from __future__ import annotations

import codecs
import contextlib
import io
import json
import re
import sys
import tokenize

from noughts.testing._model.errors import UnreadableError

LARGEST_FILE_BYTES = 4 * 2**20

# UTF-32's marks begin with UTF-16's, so they go first.
_MARKS = (
    ((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE), "utf-32"),
    ((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE), "utf-16"),
    ((codecs.BOM_UTF8,), "utf-8-sig"),
)
_UNMARKED = ("utf-32-le", "utf-32-be", "utf-16-le", "utf-16-be")


def read_source(path: str) -> str:
    """Return the text of the file at `path`, or of standard input for `-`, with `\\n` newlines."""
    try:
        with contextlib.nullcontext(sys.stdin.buffer) if path == "-" else open(path, "rb") as file:
            data = file.read(LARGEST_FILE_BYTES + 1)
    except OSError as error:
        raise UnreadableError(error.strerror or str(error)) from None
    if len(data) > LARGEST_FILE_BYTES:
        raise UnreadableError(f"it is over {LARGEST_FILE_BYTES // 2**20} MB")
    # Old editors end a file with Ctrl-Z, and joining files leaves marks in the middle.
    text = _decode(data).rstrip("\x1a\0").replace("\ufeff", "")
    if "\0" in text:
        raise UnreadableError("it is not a text file")
    return re.sub(r"\r*\n|\r", "\n", _notebook_code(text) or text)


def _decode(data: bytes) -> str:
    for marks, encoding in _MARKS:
        if data.startswith(marks):
            return data.decode(encoding, errors="replace")
    if b"\0" in data.rstrip(b"\0"):
        # In the right wide encoding, source code is mostly ASCII.
        readings = (data.decode(encoding, errors="replace") for encoding in _UNMARKED)
        best = max(readings, key=_plain_characters)
        if _plain_characters(best) > len(best) / 2:
            return best
    with contextlib.suppress(UnicodeDecodeError):
        return data.decode("utf-8")
    with contextlib.suppress(SyntaxError, UnicodeError, LookupError):
        declared, _ = tokenize.detect_encoding(io.BytesIO(_ascii_only(data)).readline)
        return data.decode(declared)
    # Such text is nearly always in comments. What matters is that different bytes stay different.
    return data.decode("latin-1")


def _plain_characters(text: str) -> int:
    return len(re.findall(r"[ -~\t\r\n]", text))


def _ascii_only(data: bytes) -> bytes:
    return data.decode("ascii", errors="ignore").encode()


def _notebook_code(text: str) -> str | None:
    """Join the code cells, if `text` is a Jupyter notebook."""
    try:
        cells = json.loads(text)["cells"]
        return "\n".join("".join(cell["source"]) for cell in cells if cell["cell_type"] == "code")
    except (ValueError, TypeError, KeyError, RecursionError):
        return None
