"""Every claim needs evidence: of O(1), of a pass, and of each mark in the score."""

import threading

import pytest
from foreign_sources import COUNTERS as FOREIGN
from foreign_sources import cases
from foreign_sources import starting_with as foreign_starting_with
from solution_sources import (
    COUNTERS,
    FIND_WINNER,
    MANY_PLAYERS,
    NO_ANTI_DIAGONAL,
    VALID_STATE,
    build,
    edited,
    starting_with,
)

from noughts.testing import check
from noughts.testing._languages.python.runner import _largest_temporary
from noughts.testing._model.runner import Action, Cost
from noughts.testing._problems import PROBLEMS
from noughts.testing._problems.method.complexity.clock import Clock

pytestmark = pytest.mark.slow


def in_maps(language, kind):
    source = FOREIGN[language]
    if language == "cpp":
        return edited(source, "vector<int>", f"{kind}<int, int>", "rows(n), cols(n), ", "")
    changes = ["int[] rows", "Map<Integer, Integer> rows", "new int[n]", f"new {kind}<>()"]
    for lines, index in (("rows", "row"), ("cols", "col")):
        changes += [f"{lines}[{index}] += step", f"{lines}.merge({index}, step, Integer::sum)"]
        changes += [f"{lines}[{index}]", f"{lines}.get({index})"]
    return edited(source, *changes)


# fmt: off
GROWTH = [
    ("cpp", in_maps("cpp", "map"), "O(log n)"),
    ("cpp", in_maps("cpp", "unordered_map"), "O(1)"),
    ("java", in_maps("java", "TreeMap"), "O(log n)"),
    ("java", in_maps("java", "ConcurrentSkipListMap"), "O(log n)"),
    ("java", in_maps("java", "HashMap"), "O(1)"),
    ("cpp", foreign_starting_with("cpp",
        "auto a = rows.begin(), z = rows.end(); count(a, z, n);"), "O(n)"),
    ("cpp", foreign_starting_with("cpp", "static char room[128]; count(room, room + 128, 1);"),
        "O(n)"),
    ("cpp", "constexpr int twice(int x) { int y = 0; for (int i = 0; i < 2; i++) y += x; "
        "return y; }\n"
            + foreign_starting_with("cpp", "twice(row);"), "O(1)"),
    ("cpp", edited(foreign_starting_with("cpp",
        "played.push_back(row); seen[to_string(row * n + col)];"),
                   "int n,", "vector<int> played; unordered_map<string, int> seen; int n,"),
                   "O(1)"),
    ("java", edited(foreign_starting_with("java",
        "all.add(player); if (all.size() > 2 * n - 2) new HashSet<>(all);"),
                    "int n,", "List<Integer> all = new ArrayList<>(); int n,"), "O(n^2)"),
]
# fmt: on


@pytest.mark.parametrize(("language", "source", "time"), cases(GROWTH))
def test_the_librarys_work_is_seen(language, source, time, grade, few_large_boards):
    (report,) = grade({f"a.{language}": source}).reports
    assert (report.verdict, report.time) == ("pass", time), str(report)


@pytest.mark.parametrize(
    ("statement", "time"),
    [
        ("set(map(self.seen.get, range(self.n)))", "O(n)"),
        ("sum(range(4 * self.n))", "O(n)"),
        ("sum(range(self.n * self.n))", "O(n^2)"),
        ("__import__('bisect').bisect(self.rows, 1)", "O(log n)"),
        ("__import__('heapq').heappush(self.heap, -len(self.heap))", "O(log n)"),
        ("self.seen[0] = self.seen.get(0, '') + f'{row} {col} '", "O(n^2)"),
        ("self.heap.append(row); self.seen[row, col] = 1", "O(1)"),
    ],
)
def test_pythons_built_ins_are_seen(statement, time, few_large_boards):
    state = "self.n, self.seen, self.heap = n, {}, []"
    report = check(build(edited(starting_with(statement), "self.n = n", state)))
    assert report.time == time, str(report)


def test_a_logarithm_is_a_maximum_between_constant_and_linear(command, save):
    path = save(starting_with("bisect.bisect(self.rows, 1)"))
    verdicts = [
        command(path, "--json", "--max-time", o).solutions[0]["verdict"] for o in ("1", "O(log n)")
    ]
    assert verdicts == ["over-limit", "pass"]


class Timed:
    """Stands in for a runner whose last move takes as many microseconds as `cost` says."""

    def __init__(self, cost):
        self.cost = cost

    def processor_seconds(self):
        return 0

    def costs(self, case, measure, _warm_up):
        assert measure is Action.TIME
        return [Cost(nanoseconds=1000)] * 5 + [
            Cost(nanoseconds=1000 * self.cost(case.arguments[0]))
        ]


@pytest.mark.parametrize(
    ("cost", "growth"),
    [
        (lambda n: 1 + n / 100, "O(n)"),
        (lambda n: 1 + n / 300, "O(n)"),
        (lambda n: 1 + n * n / 100, "O(n^2)"),
        (lambda n: 1 + min(n, 1500) / 400, None),  # Caches that grow colder, up to a point.
        (lambda n: 1 + 30 * (n > 600), None),  # A page fault.
        (lambda n: 1 + n * (n in (96, 375, 750, 1500, 3000)), None),  # A table that is resized.
    ],
)
def test_the_clock_tells_growth_from_a_step(cost, growth):
    series = Clock(Timed(cost), PROBLEMS["348"].workload).growth()
    assert (series and series.growth) == growth


def test_time_spent_waiting_does_not_cut_the_clock_short():
    waits = ("self.n = n", "self.n = n\n        time.sleep(0.15 * (n == 420))")
    report = check(build("import time\n" + edited(COUNTERS, *waits)))
    assert "up to n=1500" in str(report)


def test_a_slow_solution_is_played_at_every_size():
    slow = edited(
        starting_with("sum(range(40 * self.n))"), "== self.n for", "== self.n + (self.n == 61) for"
    )
    report = check(build(slow))
    assert (report.verdict, report.failure.arguments) == ("wrong", [61])


@pytest.mark.parametrize("wrapped", ["% 256", "% 256 - 256 * (self.moves & 128 > 0)"])
def test_a_win_may_come_late_in_a_long_game(wrapped):
    early = f"self.moves += 1\nis_early = self.moves {wrapped} < self.n - 1 < 40"
    changes = ("self.n = n", "self.n, self.moves = n, 0", "if any(", "if not is_early and any(")
    report = check(build(edited(starting_with(early), *changes)))
    assert (report.verdict, len(report.failure.moves) > 127) == ("wrong", True)


@pytest.mark.parametrize("room", ["n + 1", "n + 2", "16"])
def test_there_may_be_more_players_than_rows(room):
    report = check(build(edited(MANY_PLAYERS, "players + 1", room)), problem="many-players")
    assert (report.verdict, "IndexError" in report.failure.hint) == ("error", True)


@pytest.mark.parametrize(
    ("problem", "source"),
    [
        ("348", starting_with("return 0")),
        ("348", starting_with("return")),
        ("1275", edited(FIND_WINNER, "mine = ", "return 'Pending'\n        mine = ")),
        ("794", edited(VALID_STATE, "cells = ", "return False\n        cells = ")),
    ],
    ids=["0", "None", "Pending", "False"],
)
def test_one_answer_to_everything_earns_nothing(problem, source):
    report = check(build(source), problem=problem)
    assert (report.verdict, report.score) == ("wrong", 0)


@pytest.mark.parametrize("ending", ["return", "return -1"])
def test_another_word_for_no_win_loses_one_kind(ending):
    report = check(build(edited(COUNTERS, "return 0", ending)))
    assert (report.verdict, report.score) == ("wrong", 10 / 11)
    assert report.failure.hint.endswith("(this is the only fault)")
    assert report.failures == [report.failure]


def test_it_is_not_called_the_only_fault_beside_another():
    report = check(build(edited(NO_ANTI_DIAGONAL, "return 0", "return")))
    assert "only fault" not in report.failure.hint
    assert (report.checks["row_wins"], report.checks["anti_diagonal_wins"]) == ("passed", "failed")


def test_what_another_thread_allocates_is_not_a_moves_temporary_data():
    def reading():
        has_begun, has_ended = threading.Event(), threading.Event()

        def allocate():
            has_begun.wait()
            while not has_ended.is_set():
                any(map(bytearray, [10**6]))  # Gone again before any switch of threads.

        def move():
            has_begun.set()
            for _ in range(50_000):
                pass

        (other := threading.Thread(target=allocate)).start()
        largest = _largest_temporary(move, ())
        has_ended.set()
        other.join()
        return largest

    assert min(reading() for _ in range(3)) < 10**4
