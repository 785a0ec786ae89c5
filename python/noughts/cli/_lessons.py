"""Write the course's notebooks to a folder."""

import argparse
import re
from importlib import resources
from pathlib import Path

from noughts._text import printable

_EXAMPLES = """\
It overwrites nothing. Each notebook runs alone, in any folder, where noughts is installed with
its extra, as noughts[lessons]."""
_ANSWER = re.compile(r"^## (\d)\.(\d)\b.*?^```python\n(.*?)^```", re.MULTILINE | re.DOTALL)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = _EXAMPLES
    parser.add_argument(
        "folder", nargs="?", default="noughts-lessons", help="(default: noughts-lessons)"
    )
    parser.add_argument("--answers", action="store_true", help="also write the exercises' answers")


def run(args: argparse.Namespace) -> int:
    if write_new_files("lessons", Path(args.folder), _files(args.answers)) is None:
        return 2
    print("To begin, run `jupyter lab` in that folder, and open 1-counters.ipynb.")
    return 0


def write_new_files(command: str, folder: Path, files: dict[str, bytes]) -> list[str] | None:
    """Return the names of those that were there already; or say why it failed, and `None`."""
    # Imported here so that the other commands need not load rich to start.
    from noughts.cli._terminal import refuse

    try:
        kept = [name for name, content in files.items() if not _create(folder / name, content)]
    except OSError as why:
        is_file = isinstance(why, FileExistsError | NotADirectoryError)
        cause = "a file is in the way of a folder" if is_file else why.strerror or why
        refuse(command, f"cannot write {why.filename or folder}: {cause}")
        return None
    print(f"Wrote {len(files) - len(kept)} of {len(files)} files to {printable(str(folder))}.")
    if kept:
        names = "All" if len(kept) == len(files) else f"{', '.join(kept)}:"
        print(f"{names} left as found. Delete a file to get a new copy of it.")
    return kept


def _files(with_answers: bool) -> dict[str, bytes]:
    course = resources.files("noughts.lessons")
    names = sorted(each.name for each in course.iterdir() if each.name.endswith(".ipynb"))
    files = {name: course.joinpath(name).read_bytes() for name in [*names, "whiteboard.py"]}
    if with_answers:
        answers = course.joinpath("answers.md").read_text(encoding="utf-8")
        for lesson, number, code in _ANSWER.findall(answers):
            files[f"answers/exercise_{lesson}_{number}.py"] = code.encode()
    return files


def _create(path: Path, content: bytes) -> bool:
    """Return False if something is there already."""
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        file = path.open("xb")
    except FileExistsError:
        return False
    try:
        with file:
            file.write(content)
    except BaseException:
        path.unlink()  # Half a notebook would be kept for ever.
        raise
    return True
