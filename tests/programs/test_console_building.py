"""Whole programs build as they were written, in whatever standard and layout."""

import shutil

import pytest

from noughts.testing._model.errors import BuildError, UncheckableError
from noughts.testing._problems.console.building import build, entry_points
from noughts.testing._running.process import run_tool
from noughts.testing._submission import open_submission

pytestmark = pytest.mark.slow

TOOLS = {"c": "gcc", "cpp": "g++", "java": "javac", "js": "node", "mjs": "node", "ts": "node"}
SAYS = "#include <stdio.h>\nint main() { puts(WORD); }\n"


@pytest.fixture
def output(tmp_path):
    def run(files):
        tool = TOOLS[next(iter(files)).rpartition(".")[2]]
        if not shutil.which(tool):
            pytest.skip(f"{tool} is not installed")
        for name, text in files.items():
            (tmp_path / "game" / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / "game" / name).write_text(text, encoding="utf-8")
        submission = open_submission(tmp_path / "game", tmp_path)
        submission.sources[0].remember()
        built = build(submission, entry_points(submission)[0], tmp_path)
        return run_tool(built.command.arguments, built.folder)[1]

    return run


@pytest.mark.parametrize(
    "files",
    [
        {
            "a.cpp": '#include <span>\nauto word(auto) { return "ready"; }\n#define WORD word(1)\n'
            + SAYS
        },
        {
            "a.cpp": "#include <vector>\nusing namespace std;\nchar data[] = "
            '"ready";\n#define WORD data\n' + SAYS
        },
        {"a.cpp": '#include <bits/stdc++.h>\nint main() { std::cout << "ready\\n"; }'},
        {"a.c": 'char *restrict = "ready";\n#define WORD restrict\n' + SAYS},
        {"a.c": '#if __STDC_VERSION__ > 201710\n#define WORD "ready"\n#endif\n' + SAYS},
        {
            "src/main.cpp": '#include "game/word.h"\n#define WORD word()\n' + SAYS,
            "src/speech.cpp": '#include "game/word.h"\nconst char* word() { return "ready"; }',
            "src/stray.cpp": "int oops = ;",
            "include/game/word.h": "const char* word();",
        },
        {
            "main.ts": "import { WORD } from './words';\nconsole.log(WORD);",
            "words/index.ts": "export const WORD: string = 'ready';",
        },
        {"main.js": "console.log(require('./a.json').word);", "a.json": '{"word": "ready"}'},
        {
            "main.mjs": "import a from './a.json' with { type: 'json' };\nconsole.log(a.word);",
            "a.json": '{"word": "ready"}',
        },
    ],
)
def test_it_builds(files, output):
    assert output(files) == "ready\n"


@pytest.mark.parametrize(
    ("files", "line"),
    [
        ({"Main.java": "class Main {\n  void main() {\n    if (true { }\n  }\n}"}, 3),
        ({"a.cpp": "int word();\nint main() { word(); }", "b.cpp": "\n\nint word() { oops; }"}, 3),
        ({"main.mjs": "import 'fs';\nif (true {}"}, 2),
    ],
)
def test_a_typo_has_its_line(files, line, output):
    with pytest.raises(BuildError) as raised:
        output(files)
    assert raised.value.crash.line == line


def test_a_missing_library_is_not_the_authors_mistake(output):
    with pytest.raises(UncheckableError, match=r"needs no_such\.h"):
        output({"a.c": "#include <no_such.h>\nint main() {}"})
