"""No file is lost to `check` or `match`: not another of the user's, and not the rows so far."""

import errno
import os
import re
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
from solution_sources import NO_ANTI_DIAGONAL

from noughts.cli import main
from noughts.testing._render.own import is_our_report

pytestmark = pytest.mark.slow

BOT = "def choose_move(game):\n    return game.legal_moves()[0]\n"
FILES = {"ada.zip": "PK", "bo.zip": "PK", "roster.csv": "name,id\n", "class/a.py": BOT}
FILES |= {"class/bo.html": "<p>mine</p>", "class/cy.html": "", "pages/a.py.html": "my notes"}


def tree():
    return {path.as_posix(): path.read_text() for path in Path().rglob("*") if path.is_file()}


@pytest.fixture(autouse=True)
def _files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in FILES.items():
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).write_text(text)


@pytest.mark.parametrize("start", [["check"], ["match", "random", "easy"]])
@pytest.mark.parametrize(
    "rest",
    [
        "bo.zip --csv ada.zip",
        "class --each --html class/bo.html",
        "class --each --html class/cy.html",
        "class --each --csv roster.csv",
        "class --each --csv x --html ./x",
        "class --each --csv class",
    ],
)
def test_an_output_never_replaces_another_file(start, rest, capsys):
    assert main([*start, *rest.split()]) == 2
    assert "write " + rest.split()[-1] in capsys.readouterr().err
    assert tree() == FILES


@pytest.mark.parametrize(
    "flags", ["--feedback pages", "--feedback ada.zip", "--gradescope ada.zip"]
)
def test_nor_do_the_others(flags):
    assert main(["check", "class/a.py", *flags.split()]) == 2
    assert tree() == FILES


def test_our_own_reports_are_replaced_and_are_nobodys_submission(capsys):
    Path("empty.html").touch()
    check = "check class --each --csv class/m.csv --html empty.html --feedback class/back"
    for _ in range(2):
        assert main(check.split()) == 1
        assert capsys.readouterr().out.count("\n") == 6
    for _ in range(2):
        assert main(["match", "random", "easy", "--csv", "t.csv", "--html", "t.html"]) == 0


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("submission,verdict,score,time,space,hint,4x4,problem,imports_noughts,notes\r\n", True),
        ("submission,verdict,score,time,space,hint,problem,imports_noughts,notes,mine\r\n", False),
        ("name,points,wins,draws,losses,forfeits\n", True),
        (
            '<!doctype html><html lang="en"><meta charset="utf-8">\n<meta name="viewport">\n'
            "<title>Problem 348: 1 of 4 submissions passed</title>",
            True,
        ),
    ],
)
def test_the_releases_reports_are_ours_until_a_column_is_added(text, expected):
    Path("old").write_text(text, encoding="utf-8-sig", newline="")
    assert is_our_report(Path("old")) is expected


def test_a_report_that_was_edited_or_is_the_other_commands_is_kept(capsys):
    Path("class/d.pdf").write_text("%PDF-1.7")
    main(["check", "class", "--each", "--csv", "m.csv", "--html", "m.html"])
    main(["match", "random", "easy", "--csv", "t.csv", "--html", "t.html"])
    page, marks = Path("m.html").read_text("utf-8"), Path("m.csv").read_text("utf-8")
    Path("e.html").write_text(page.replace("</h1>", "</h1><p>Well done</p>"), "utf-8")
    Path("e.csv").write_text(re.sub(r",,(\d+)\n", r",7,\1\n", marks), "utf-8")
    before = {path: path.read_bytes() for path in Path().glob("?.*")}
    for command, why in [
        ("match random easy --csv m.csv", "a report of `noughts check`"),
        ("match random easy --html m.html", "a report of `noughts check`"),
        ("check class --each --csv t.csv", "a report of `noughts match`"),
        ("check class --each --html t.html", "a report of `noughts match`"),
        ("check class --each --html e.html", "edited"),
        ("check class --each --csv e.csv", "by hand"),
    ]:
        assert (main(command.split()), why in capsys.readouterr().err) == (2, True), command
    assert {path: path.read_bytes() for path in before} == before


def full_disk(*_arguments, **_options):
    raise OSError(errno.ENOSPC, "No space left on device")


@pytest.mark.parametrize(
    ("fails", "plays"), [("tempfile.TemporaryFile", False), ("os.fsync", True)]
)
def test_a_full_disk_leaves_the_earlier_report_whole(fails, plays, monkeypatch, capsys):
    assert main(["match", "random", "easy", "--csv", "t.csv"]) == 0
    before, _ = tree(), capsys.readouterr()
    monkeypatch.setattr(fails, full_disk)
    assert main(["match", "random", "medium", "--csv", "t.csv"]) == 2
    out, err = capsys.readouterr()
    assert (tree(), bool(out), "No space" in err) == (before, plays, True)


@pytest.mark.unix("signals")
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
@pytest.mark.parametrize("command", ["check", "match"])
def test_a_signal_keeps_the_rows_so_far_and_leaves_no_folder(command, stop, tmp_path):
    for folder in ("work", "temporary"):
        Path(folder).mkdir()
    stall = f"import time; open({str(tmp_path / 'started')!r}, 'w'); time.sleep(600)"
    if command == "check":
        files = {"a.py": NO_ANTI_DIAGONAL, "z.py": f"{stall}\n{NO_ANTI_DIAGONAL}"}
    else:
        files = {"a.py": BOT, "b.py": BOT, "z.py": f"def choose_move(game):\n    {stall}\n"}
    for name, text in files.items():
        Path("work", name).write_text(text)
    # With one processor, the last submission starts only once the first is finished.
    start = "import os, sys; os.sched_getaffinity = lambda _: {0}; import noughts.cli as cli; "
    arguments = [command, "work", "--each", "--csv", "out.csv", "--time-limit", "600"]
    arguments += ["--html", "out.html"]
    with subprocess.Popen(
        [sys.executable, "-c", start + "sys.exit(cli.main())", *arguments],
        env=os.environ | {"TMPDIR": str(tmp_path / "temporary")},
    ) as process:
        while not Path("started").exists():
            assert process.poll() is None
            time.sleep(0.05)
        process.send_signal(stop)
    _, *rows = Path("out.csv").read_text(encoding="utf-8-sig").splitlines()
    expected = ["a.py,wrong"] if command == "check" else ["a,5", "b,5", "z,0"]
    assert [",".join(row.split(",")[:2]) for row in rows] == expected
    assert "stopped" in Path("out.html").read_text(encoding="utf-8").partition("<table")[0]
    assert (process.returncode, os.listdir("temporary")) == (128 + stop, [])
