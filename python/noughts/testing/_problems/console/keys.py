"""The ways in which people have a move typed."""

import math
import re
import string
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

Key = tuple[str, ...]
"""The lines that make one move."""

NO_MOVE = "zzz"
_CORNERS_BY_NAME = (
    "top-L/top-M/top-R/mid-L/mid-M/mid-R/low-L/low-M/low-R",
    "top-L/top-M/top-R/mid-L/mid-M/mid-R/bot-L/bot-M/bot-R",
    "top left/top middle/top right/middle left/center/middle right/bottom left/bottom middle"
    "/bottom right",
    "q/w/e/a/s/d/z/x/c",
    "a/b/c/d/e/f/g/h/i",
    "A/B/C/D/E/F/G/H/I",
)
_NAME_SHAPES = (
    r"\b[^\W\d]+[-_][^\W\d]+\b",
    r"\b[A-Z]{1,2}\b",
    r"\b[^\W\d]\b",
    r"['\"]([\w -]+)['\"]",
)


@dataclass(frozen=True)
class Keys:
    """A key for each cell of a square board, in the order of the keys' own rows and columns."""

    cells: tuple[Key, ...]
    off_board: tuple[Key, ...] = ()
    """One step past each edge. Each differs from `second_diagonal` in one coordinate at most."""
    no_moves: tuple[Key, ...] = ((NO_MOVE,), ("",))
    is_grid: bool = True
    """Whether the keys must lie on the board as they do here, but for turns and reflections."""

    @property
    def size(self) -> int:
        return math.isqrt(len(self.cells))


Style = Callable[[int], list[Keys]]
"""For a board size, the sets of keys that differ only in where they start counting."""


def numbers(size: int) -> list[Keys]:
    """One number for each cell."""
    count = size * size
    return [
        Keys(
            tuple((str(first + index),) for index in range(count)),
            tuple((str(number),) for number in dict.fromkeys((first - 1, first + count, -1))),
            is_grid=first == 0,
        )
        for first in (1, 0)
    ]


def pairs(form: str, letters: str = "") -> Style:
    """Two coordinates set in `form`, of which the first may be one of `letters`."""

    def spell(first: int, second: int, start: int) -> Key:
        one = letters[first] if letters else start + first
        return tuple(form.format(one, start + second).split("\n"))

    def keys(size: int, start: int) -> Keys:
        cells = tuple(spell(*divmod(index, size), start) for index in range(size * size))
        past = [(-1, 1), (size, 1), (1, -1), (1, size)]
        off_board = tuple(spell(first, second, start) for first, second in past)
        if "\n" not in form:
            return Keys(cells, off_board, (*Keys.no_moves, (form.format("z", "z"),)))
        one, other = spell(1, 1, start)
        return Keys(cells, off_board, ((NO_MOVE, other), (one, NO_MOVE), ("", other)))

    return lambda size: [keys(size, 1), keys(size, 0)]


def named(names: Sequence[str]) -> Style:
    """A word for each cell, in which `\\n` parts two lines."""
    keys = Keys(tuple(tuple(name.split("\\n")) for name in names), is_grid=False)
    return lambda size: [keys] if keys.size == size else []


APART = pairs("{}\n{}")
_LOWER, _UPPER = string.ascii_lowercase, string.ascii_uppercase
COMMON: tuple[Style, ...] = (numbers, APART, pairs("{} {}"), pairs("{},{}"), pairs("{}{}"))
_RARE = (
    pairs("{}{}", _UPPER),
    pairs("{}{}", _LOWER),
    pairs("{}, {}"),
    pairs("{1}{0}", _UPPER),
    pairs("{1}{0}", _LOWER),
    pairs("{} {}", _UPPER),
    pairs("{} {}", _LOWER),
    pairs("{}\n{}", _UPPER),
    pairs("{}\n{}", _LOWER),
    pairs("{1}\n{0}", _UPPER),
    pairs("{1}\n{0}", _LOWER),
    pairs("({},{})"),
    *(pairs(f"{{}}{sign}{{}}") for sign in "-.:;x"),
)


def rare_styles(text: str) -> Iterator[Style]:
    """Yield the less usual styles, starting with any nine names that `text` lists."""
    for shape in _NAME_SHAPES:
        names = list(dict.fromkeys(re.findall(shape, text)))
        if len(names) == 9:
            yield named(names)
    yield from _RARE
    # An empty board may show each cell's name. A title of three words comes before it.
    rows = [re.findall(r"\w+", line) for line in text.splitlines()]
    labels = [word for row in rows if len(row) == 3 and len("".join(row)) <= 9 for word in row][-9:]
    if len(set(labels)) == 9:
        yield named(labels)
    yield from (named(names.split("/")) for names in _CORNERS_BY_NAME)


def parse_keys(text: str) -> Style:
    """Read the `--keys` hint."""
    names = [name.strip() for name in text.split("/")]
    if len(names) != 9 or len(set(names)) != 9 or not all(names):
        raise ValueError(
            "keys must be nine different moves in reading order, such as 7/8/9/4/5/6/1/2/3"
        )
    given = named(names)(3)[0]
    # A known style also tells what lies off the board.
    for style in (*COMMON, *_RARE):
        for index, keys in enumerate(style(3)):
            if set(keys.cells) == set(given.cells):
                return lambda size: [style(size)[index]]
    return named(names)


def spelled(key: Key) -> str:
    """Write a key on one line."""
    return " then ".join(line or "an empty line" for line in key)
