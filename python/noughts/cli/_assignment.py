"""Write a homework to hand out, and its autograder for Gradescope."""

import argparse
from pathlib import Path

from noughts._text import printable
from noughts.cli._check_flags import add_marking_flags, problem_flags

_LANGUAGES = ("python", "java", "cpp", "javascript", "typescript")
_SPELLINGS = {"c++": "cpp", "js": "javascript", "ts": "typescript", "py": "python"}
_EXAMPLES = """\
examples:
  noughts assignment week1 --problem minimax
  noughts assignment week2 --language java --max-time "O(1)" --points time=4 --wheel noughts-*.whl

It overwrites nothing."""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = _EXAMPLES
    parser.add_argument("folder", metavar="FOLDER", help="where to write it")
    parser.add_argument(
        "--problem", metavar="P", default="348", help="as for `noughts check` (default: 348)"
    )
    parser.add_argument(
        "--language",
        type=lambda text: _SPELLINGS.get(text.lower(), text.lower()),
        choices=_LANGUAGES,
        default="python",
        help="of the starter (default: python)",
    )
    parser.add_argument(
        "--wheel", metavar="FILE", type=Path, help="noughts' wheel for Linux, for Gradescope"
    )
    add_marking_flags(parser)


def run(args: argparse.Namespace) -> int:
    # Imported here so that the other commands need not load the harness to start.
    from noughts.cli._check_marks import read_scheme
    from noughts.cli._lessons import write_new_files
    from noughts.cli._terminal import BAD_USAGE, refuse
    from noughts.testing._assignment import AUTOGRADER, assignment_files, marking_flags
    from noughts.testing._problems import PROBLEMS, find_problem

    try:
        problem = find_problem(args.problem)
        flags = problem_flags(args, problem, PROBLEMS.values())
        options = problem.options(args.max_time, args.max_space, **flags)
        scheme = read_scheme(args.points, options, [problem])
        files = assignment_files(problem, args.language, options, scheme, args.wheel)
    except ValueError as why:
        return refuse("assignment", why)
    folder = Path(args.folder)
    if (kept := write_new_files("assignment", folder, files)) is None:
        return BAD_USAGE
    print(printable(f"Give the students {folder / 'handout'}, and a wheel of noughts to install."))
    marking = (
        f'"{each}"' if "(" in each else each for each in marking_flags(problem, options, scheme)
    )
    print(f"To mark it: noughts check --each DOWNLOAD.zip {' '.join(marking)} --csv marks.csv")
    autograder = printable(str(folder / AUTOGRADER))
    if args.wheel and AUTOGRADER in kept:
        return refuse("assignment", f"the wheel was not added: delete {autograder}, and try again")
    if args.wheel:
        print(f"For Gradescope, upload {autograder}.")
    elif AUTOGRADER not in kept:
        print(f"{autograder} has no wheel of noughts, so Gradescope cannot build it yet.")
        print("Add the Linux wheel to it, or delete it and run this again with --wheel FILE.")
    return 0
