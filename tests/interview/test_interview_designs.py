"""No right design fails, whatever its style."""

import pytest
from designs import COUNTERS, IMMUTABLE, MAVEN, OBSERVED, SNAPSHOTS

from noughts.testing import check
from noughts.testing._interview.model import model_sources

pytestmark = pytest.mark.slow

KINDS = [
    "classic",
    "refusals",
    "any_size",
    "players",
    "undo",
    "k_in_a_row",
    "rule",
    "bot",
    "gravity",
]


@pytest.mark.parametrize(
    ("design", "time"),
    [
        pytest.param(COUNTERS, "O(1)", id="counters"),
        pytest.param(OBSERVED, "O(n)", id="scans, exceptions, observers and chance"),
        pytest.param(IMMUTABLE, "O(n)", id="immutable boards"),
        pytest.param(SNAPSHOTS, "O(n^2)", id="snapshots, and no search"),
        pytest.param(MAVEN, "O(n^2)", id="Maven, and plain minimax"),
    ],
)
def test_a_right_design_passes_every_stage(design, time, project):
    report = check(project(design), problem="interview")
    assert report.checks == dict.fromkeys(KINDS, "passed"), str(report)
    assert (report.verdict, report.score, report.time) == ("pass", 1, time)


@pytest.mark.parametrize("language", ["Python", "Java"])
def test_the_answer_passes_in_constant_time(language, project, noughts):
    project(model_sources(language))
    folder = noughts("interview", "--answer", "--language", language).out.split()[-1]
    checked = noughts("check", "--problem", "interview", folder, "--max-time", "O(1)")
    assert checked.status == 0, checked.out
    assert ", ".join(KINDS).replace("_", "-") in checked.out
    assert "note" not in checked.out
