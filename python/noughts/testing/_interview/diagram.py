"""Which class holds, extends or uses which: as a tree from `Referee`, so that no lines cross."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field

from noughts._pictures.canvas import Canvas, text_width
from noughts.testing._interview.classes import FUNCTIONS, Class
from noughts.testing._languages.source.syntax import words_in
from noughts.testing._model.crash import shorten

HOLDS, EXTENDED_BY, EXTENDS, USES = "holds", "is extended by", "extends", "uses"
IMPLEMENTED_BY, IMPLEMENTS = "is implemented by", "implements"
_UPWARDS = (EXTENDS, IMPLEMENTS)
_ROW, _BOX, _GAP, _MARGIN, _FONT = 38, 28, 132, 18, 14


@dataclass
class Branch:
    """A class, how the one before it is related to it, and the classes that follow from it."""

    name: str
    relation: str = ""
    is_repeat: bool = False
    """Whether its own branches are drawn elsewhere."""
    branches: list[Branch] = field(default_factory=list)


def trees(classes: dict[str, Class]) -> list[Branch]:
    """Show all holding and extending, and only as much using as it takes to reach a class."""
    classes = {name: each for name, each in classes.items() if name != FUNCTIONS}
    placed: dict[str, Branch] = {}
    roots, drawn = [], set()

    def grow(branch: Branch) -> None:
        pending = [placed.setdefault(branch.name, branch)]
        for parent in pending:
            for relation, name in _relations(classes[parent.name], classes):
                pair = (name, parent.name) if relation in _UPWARDS else (parent.name, name)
                if (edge := (relation == HOLDS, pair)) not in drawn:
                    drawn.add(edge)
                    parent.branches.append(child := Branch(name, relation, name in placed))
                    pending += [] if child.is_repeat else [placed.setdefault(name, child)]

    while rest := [name for name in classes if name not in placed]:
        uses = ((user, name) for user in placed for name in rest if _names(classes[user], name))
        if used := next(uses, None):
            placed[used[0]].branches.append(branch := Branch(used[1], USES))
        else:
            roots.append(branch := Branch("Referee" if "Referee" in rest else rest[0]))
        grow(branch)
    return roots


def _names(user: Class, name: str) -> bool:
    return name in words_in(" ".join(user.lines))


def _relations(one: Class, classes: dict[str, Class]) -> Iterator[tuple[str, str]]:
    held: set[str] = set()
    for name, types in one.fields.items():
        held |= types & classes.keys() if types else _named_like(name, classes)
    yield from ((HOLDS, name) for name in classes if name in held)
    for name, each in classes.items():
        if one.name in each.bases:
            yield IMPLEMENTED_BY if one.is_interface > each.is_interface else EXTENDED_BY, name
        if name in one.bases:
            yield IMPLEMENTS if each.is_interface > one.is_interface else EXTENDS, name


def _named_like(field: str, classes: dict[str, Class]) -> set[str]:
    """Python may give no type. Then `players` holds a `Player`, and `checker` a `WinChecker`."""
    word = field.replace("_", "").lower()
    words = (word, word.removesuffix("s"))
    exact = {name for name in classes if name.lower() in words}
    similar = {name for name in classes if len(word) > 3 and name.lower().endswith(words)}
    roots = {name for name in similar if not classes[name].bases & similar}
    return exact or (roots if len(roots) == 1 else set())


def tree_lines(branch: Branch, margin: str = "") -> Iterator[str]:
    """Set a tree out as indented text."""
    yield f"{margin}{branch.relation} {branch.name}" if branch.relation else margin + branch.name
    for each in branch.branches:
        yield from tree_lines(each, margin + "    ")


def tree_svg(roots: list[Branch]) -> str:
    """Draw the trees from left to right, with UML's diamond for holding and triangle for a base."""
    canvas, rows, right = Canvas(), 0, 0.0

    def draw(branch: Branch, left: float) -> float:
        nonlocal rows, right
        name, middle = shorten(branch.name, 40), _MARGIN + rows * _ROW + _BOX / 2
        end = left + text_width(name, _FONT) + 16
        style = {"stroke_dasharray": "4 3"} if branch.is_repeat else {"fill": "tile"}
        canvas.box(left, middle - _BOX / 2, end - left, _BOX, rx=6, stroke="faint", **style)
        canvas.label((left + end) / 2, middle, name, _FONT, fill="ink")
        right, rows = max(right, end), rows + (not branch.branches)
        for each in branch.branches:
            _connect(canvas, each.relation, end, middle, draw(each, end + _GAP))
        return middle

    for root in roots:
        draw(root, _MARGIN)
    words = "; ".join(line.strip() for root in roots for line in tree_lines(root))
    return canvas.finish(int(right + _MARGIN), rows * _ROW + 2 * _MARGIN - 10, words)


def _connect(canvas: Canvas, relation: str, left: float, top: float, y: float) -> None:
    fork, end = left + 10, left + _GAP
    canvas.add("path", d=f"M{left} {top}H{fork}V{y}", stroke="faint")
    dashes = {"stroke_dasharray": "4 3"} if relation in (USES, IMPLEMENTS, IMPLEMENTED_BY) else {}
    canvas.add("path", d=f"M{fork} {y}H{end}", stroke="faint", **dashes)
    if relation == HOLDS:
        mark = f"M{fork + 4} {y}l7-4 7 4-7 4z"
    elif relation == USES:
        mark = f"M{end - 8} {y - 4}l8 4-8 4"
    else:
        mark = f"M{end} {y}l-11-6v12z" if relation in _UPWARDS else f"M{fork + 4} {y}l11-6v12z"
    canvas.add("path", d=mark, stroke="faint", **({} if relation == USES else {"fill": "paper"}))
    canvas.label(fork + 68, y - 10, relation, 11)
