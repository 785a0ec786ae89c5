"""What an interviewer would ask about a design. Each point starts from a fact about its code."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from noughts.testing._interview.classes import FUNCTIONS, Class, Method
from noughts.testing._model.growth import CONSTANT
from noughts.testing._problems.interview.calls import Setup

_LARGEST_SHARE = 0.75
_FEWEST_LINES_OF_A_LARGE_CLASS = 25
_FEWEST_STAGES_EDITED = 3
_SHARE_OF_STAGES = 0.7
_FEWEST_SHORT_NAMES = 4
# Every new option has to be wired in somewhere.
_WIRING = re.compile(r"Referee|.*(Factory|Builder|Options|Config\w*|Settings)")


class Point(NamedTuple):
    fact: str
    question: str


def listed(names: Sequence[str]) -> str:
    return f"{', '.join(names[:-1])} and {names[-1]}" if names[1:] else names[0]


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


def points(classes: dict[str, Class], edits: Sequence[set[str]], time: str | None) -> list[Point]:
    """`edits` has, for each follow-up that changed anything, the classes that it edited."""
    in_referee = list(_in_referee(classes.get("Referee") or Class("Referee")))
    return [
        *_large_class(classes),
        *in_referee,
        *_always_edited(edits, is_referee_thin=not in_referee),
        *_scan(time),
        *_short_names(classes),
    ]


def _large_class(classes: dict[str, Class]) -> Iterator[Point]:
    sizes = Counter({name: len(each.lines) for name, each in classes.items() if name != "Referee"})
    if sizes.keys() <= {FUNCTIONS}:
        yield Point(
            "Referee is the only class. The board, the turns and the rules have no home of their "
            "own, so there is no object design to discuss.",
            "Which parts of this could you test, reuse or replace by themselves?",
        )
        return
    ((name, size),) = sizes.most_common(1)
    if size >= max(_LARGEST_SHARE * sizes.total(), _FEWEST_LINES_OF_A_LARGE_CLASS):
        yield Point(
            f"{size} of the {sizes.total()} lines outside Referee are in {name}.",
            "How many reasons does that code have to change, and could each have its own class?",
        )


def _reached(referee: Class, *starts: str) -> dict[str, Method]:
    """Return these methods, and those of the same class that they lead to."""
    reached, pending = {}, list(starts)
    for name in pending:
        if name in referee.methods and name not in reached:
            reached[name] = referee.methods[name]
            pending += sorted(reached[name].calls)
    return reached


def _in_referee(referee: Class) -> Iterator[Point]:
    rules = _reached(referee, "move", "result")
    loops, bounds = (
        sum(vars(each)[name] for each in rules.values()) for name in ("loops", "bounds")
    )
    # A thin class may look through the players once, or test the sign of a status.
    if 2 * loops + bounds >= 3:
        busy = [name for name, each in rules.items() if each.loops or each.bounds]
        yield Point(
            f"The rules live in Referee, which was meant only to pass calls on. Playing a move "
            f"takes {counted(loops, 'loop')} and {counted(bounds, 'comparison')} there, in "
            f"{listed(busy)}.",
            "If I wanted a console or a web page in place of Referee, how much would be left?",
        )
    if options := [
        name for name in Setup._fields if any(name in e.strings for e in rules.values())
    ]:
        yield Point(
            f"Referee looks up the options during play ({', '.join(options)}), so each variant is "
            "one more branch in the same code.",
            "Could you add my next variant without editing code that already works?",
        )
    reached = _reached(referee, "suggest").items()
    search = {name: each.loops for name, each in reached if each.loops and name not in rules}
    if sum(search.values()) >= 2:
        yield Point(
            f"The bot's search lives in Referee, in {listed([*search])}.",
            "How would you offer an easy bot beside this one?",
        )


def _always_edited(edits: Sequence[set[str]], *, is_referee_thin: bool) -> Iterator[Point]:
    for name, times in Counter(name for edited in edits for name in sorted(edited)).items():
        is_wiring = _WIRING.fullmatch(name) and (is_referee_thin or name != "Referee")
        if not is_wiring and times >= max(_FEWEST_STAGES_EDITED, _SHARE_OF_STAGES * len(edits)):
            share = f"{times} of the {len(edits)}" if times < len(edits) else f"All {times} of the"
            yield Point(
                f"{share} follow-ups that changed your code had to edit {name}.",
                "What does it know that it need not? Which of those could have been a new class?",
            )


def _scan(time: str | None) -> Iterator[Point]:
    if time and time != CONSTANT:
        yield Point(
            f"A move, with its result, takes {time} time: something scans, searches or copies.",
            "A move changes one cell. What could you keep up to date, to make it O(1)?",
        )


def _short_names(classes: dict[str, Class]) -> Iterator[Point]:
    names = list(dict.fromkeys(name for each in classes.values() for name in each.fields))
    short = [name for name in names if len(name.strip("_")) <= 2]
    if len(short) >= max(_FEWEST_SHORT_NAMES, len(names) / 2):
        yield Point(
            f"{len(short)} of the {len(names)} fields have names of a letter or two: "
            f"{', '.join(short)}.",
            "Could a colleague tell what each of these holds?",
        )
