"""The debrief states what is so, and the model designs' own stages are real."""

import pytest
from designs import COUNTERS, MAVEN, OBSERVED

from noughts.testing import check
from noughts.testing._interview.debrief import debrief
from noughts.testing._interview.model import model_sources
from noughts.testing._interview.progress import Progress, Record, save
from noughts.testing._problems.interview.stages import Stage

pytestmark = pytest.mark.slow


def progress_of(language, *passes, time="O(1)"):
    records = {Stage(at): Record(1, sources=each) for at, each in enumerate(passes, 1)}
    return Progress(language, records, passes[-1], time)


def section(progress, number):
    return "\n".join(list(debrief(progress).sections())[number][1])


def facts(progress):
    return [point.fact for point in debrief(progress).points]


@pytest.mark.parametrize("language", ["Python", "Java"])
def test_the_model_raises_no_point_at_any_stage(language):
    passes = [model_sources(language, stage) for stage in Stage]
    for count in range(1, len(passes) + 1):
        assert facts(progress_of(language, *passes[:count])) == []
    rows = debrief(progress_of(language, *passes)).rows
    assert all(any(row.own) and row.own.edited == row.model.edited for row in rows)
    first_named = next(row.stage for row in rows if "InARow" in row.model.added)
    assert first_named is Stage.K_IN_A_ROW


@pytest.mark.parametrize("language", ["Python", "Java"])
@pytest.mark.parametrize("stage", [*Stage][:-1], ids=lambda stage: stage.title)
def test_the_model_at_a_stage_passes_that_and_not_the_next(language, stage, project):
    following = Stage(stage + 1)
    skip = [each.title for each in Stage if each.may_be_skipped and each < stage]
    folder = project(model_sources(language, stage))
    report = check(folder, problem="interview", stage=following.title, skip=skip)
    assert [kind for kind, how in report.checks.items() if how != "passed"] == [following.kind]


def test_one_class_that_does_everything_is_told_so():
    said = " ".join(facts(progress_of("Python", {"referee.py": COUNTERS})))
    assert "Referee is the only class" in said
    assert "The rules live in Referee" in said
    assert "in count, is_legal, wins and run" in said
    assert "The bot's search lives in Referee" in said


def test_a_thin_referee_is_not_accused():
    assert facts(progress_of("Python", OBSERVED)) == []
    scan = "A move, with its result, takes O(n) time: something scans, searches or copies."
    assert facts(progress_of("Python", OBSERVED, time="O(n)")) == [scan]


def test_edits_are_counted_by_class_and_comments_are_not():
    def design(lines, extra=""):
        body = "".join(f"    x{at} = {at}  # {lines}\n" for at in range(lines))
        referee = f"class Referee:\n    '{lines}'\n"
        return {"a.py": f"{referee}class Game:\n{body}class Board: ...\n{extra}"}

    progress = progress_of("Python", design(1), design(3), design(4, "class Bot: ...\n"), design(3))
    assert [str(row.own) for row in debrief(progress).rows] == [
        "added Referee, Game, Board",
        "edited Game (2 lines)",
        "added Bot; edited Game (1 line)",
        "edited Game (1 line); removed Bot",
    ]
    assert facts(progress) == ["All 3 of the follow-ups that changed your code had to edit Game."]


def test_the_diagram_says_which_class_holds_or_extends_which():
    design = """
class Rule: ...
class Lines(Rule): ...
class Player: ...
class Board: ...
class Game:
    def __init__(self, board, rule: Rule, count, chooser):
        self.board, self.way, self.chooser = board, rule, chooser
        seats = [Player() for _ in range(count)]
        self.queue = deque(seats)
        self.length = len(seats)
class Referee:
    def __init__(self, options):
        self.table = Game(Board(), Lines(), Setup(options).count)
class Setup: ...
class MoveChooser: ...
class Unused: ...
"""
    assert section(progress_of("Python", {"a.py": design}, time=None), 1).splitlines() == [
        "Referee",
        "    holds Game",
        "        holds Rule",
        "            is extended by Lines",
        "        holds Player",
        "        holds Board",
        "        holds MoveChooser",
        "    uses Setup",
        "Unused",
    ]
    main = {name: text for name, text in MAVEN.items() if "/main/" in name}
    assert section(progress_of("Java", main, time=None), 1).splitlines() == [
        "Referee",
        "    holds Game",
        "        holds Square",
        "    uses Minimax",
    ]


def test_an_open_stage_keeps_its_answers_back():
    progress = progress_of("Python", OBSERVED)
    progress.advance()
    assert "refusals: 0 attempts, not passed yet" in section(progress, 0)
    assert "refusals" not in section(progress, 3)


@pytest.mark.browser
def test_the_page_shows_it_all_with_no_network(browser, noughts, tmp_path):
    hostile = {"a.py": COUNTERS + "class Größe(Referee): '<script>'\n"}
    save(progress_of("Python", hostile, time="<b>O(n)</b>"), tmp_path)
    address = tmp_path.joinpath(noughts("interview", "--review").out.split()[-1]).as_uri()
    with browser.new_context(viewport={"width": 390, "height": 800}) as context:
        page, requests = context.new_page(), []
        page.on("request", lambda request: requests.append(request.url))
        page.goto(address)
        assert requests == [address]
        assert "is extended by Größe" in page.locator("svg title").text_content()
        assert "takes <b>O(n)</b> time" in page.inner_text("body")
        assert page.evaluate("document.documentElement.scrollWidth") <= 390
