"""Learns how a program draws its board, by comparing the screens after each first move.

A screen is cut into tokens. The places at which one token appears after one key only are the
cells, so no style of drawing needs a parser of its own.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, combinations, product

Board = tuple[str | None, ...]
"""The mark on each cell, in reading order."""
_Place = tuple[int, int]
_Tokens = dict[_Place, str]
_Cut = Callable[[str], list[str]]


def _words(line: str) -> list[str]:
    """For cells that change in width, such as `None` and `'X'`."""
    return re.findall(r"-?\w+|[^\s'\"\[\]()]", line)


def _fields(line: str) -> list[str]:
    """For cells that are drawn as nothing while they are empty."""
    return [field.strip(" '\"[]()") or " " for field in re.split(r"[|│║┃,\t]|\] *\[", line)]


_CUTS: tuple[_Cut, ...] = (list, _words, _fields)
_MOST_DIFFERENCES = 24
_MOST_READINGS_OF_A_CUT = 3


@dataclass(frozen=True)
class Layout:
    """Where the cells stand in a drawing of the board."""

    cut: _Cut
    places: tuple[_Place, ...]
    """Each cell's line, counted from the first, and its token in that line."""
    frame: tuple[tuple[_Place, str], ...]
    """The bars and spaces that are always there."""
    blanks: tuple[frozenset[str], ...]
    """What each cell shows while it is empty; nothing, if it was never seen so."""
    words: frozenset[str]
    """Those that belong on the rows, such as labels."""
    marks: tuple[str, ...]
    """The marks seen so far, starting with ours."""

    def boards(self, lines: Sequence[str]) -> list[Board]:
        """Return whatever in `lines` could be a drawing of the board, from the top down."""
        return [board for _, board in self._drawings(lines)]

    def separate_boards(self, lines: Sequence[str]) -> list[Board]:
        """As `boards`, but where two touch, leave out the seeming board that straddles them."""
        used: set[int] = set()
        boards = []
        for top, board in reversed([*self._drawings(lines)]):
            rows = {top + line for line, _ in self.places}
            if self.is_plain(board) and used.isdisjoint(rows):
                used |= rows
                boards.append(board)
        return boards[::-1]

    def without_boards(self, lines: Sequence[str]) -> list[str]:
        """Return the lines but for the rows of any board."""
        rows = {
            top + line
            for top, board in self._drawings(lines)
            if self.is_plain(board) and (any(board) or self.frame)
            for line, _ in self.places
        }
        return [line for n, line in enumerate(lines) if n not in rows or self._has_text(line)]

    def is_plain(self, board: Board) -> bool:
        """Say whether `board` holds known marks and nothing else."""
        return all(mark is None or mark in self.marks for mark in board)

    def is_new_cell(
        self, lines: Sequence[str], known: Sequence[Sequence[str]], marks: Collection[str]
    ) -> bool:
        """Say whether `lines` show a first move, on a cell that no `known` screen has it on."""

        def outline(screen: Sequence[str]) -> list[list[int]]:
            rows = (self.cut(line) for line in screen if line and not self._has_text(line))
            return [[at for at, token in enumerate(row) if token in marks] for row in rows]

        drawn, usual = outline(lines), list(map(outline, known))
        sizes = {(len(each), sum(map(len, each))) for each in usual if any(each)}
        return (len(drawn), sum(map(len, drawn))) in sizes and drawn not in usual

    def _has_text(self, line: str) -> bool:
        own = sorted({*self.words, *self.marks, *chain(*self.blanks)}, key=len, reverse=True)
        return bool(_words_in(re.sub("|".join(map(re.escape, own)), " ", line)))

    def _drawings(self, lines: Sequence[str]) -> Iterator[tuple[int, Board]]:
        rows = [self.cut(line) for line in lines]
        past_the_end = " " if self.cut is list else ""

        def token(top: int, place: _Place) -> str:
            row = rows[top + place[0]]
            return row[place[1]] if place[1] < len(row) else past_the_end

        for top in range(len(rows) - self.places[-1][0]):
            if all(token(top, place) == fixed for place, fixed in self.frame):
                tokens = [token(top, place) for place in self.places]
                if all(tokens):
                    yield top, tuple(map(self._mark, tokens, self.blanks))

    def _mark(self, token: str, blanks: frozenset[str]) -> str | None:
        return None if token in blanks or not (blanks or token in self.marks) else token


Reading = tuple[Layout, tuple[int, ...], bool]
"""A layout, the cell that each key plays, and whether a computer replies."""


def shows_a_move(one: Sequence[str], other: Sequence[str]) -> bool:
    """Say whether two screens differ as they would if a mark stood on different cells."""
    for _, (first, second), (numbers, _) in _views([one, other]):
        places = [at for at in first | second if first.get(at, " ") != second.get(at, " ")]
        if 2 <= len(places) <= _MOST_DIFFERENCES:
            moved = {first.get(at) for at in places} & {second.get(at) for at in places}
            drawn = [at for at in places if at in first and not _has_words(one[numbers[at[0]]])]
            if moved - {" ", None} or len(drawn) >= 2:
                return True
    return False


def readings(screens: Sequence[Sequence[str]], size: int, *, is_grid: bool) -> Iterator[Reading]:
    """Yield the layouts that explain `screens`, one for each key. Play must still confirm them."""
    seen: dict[_Cut, set[Reading]] = defaultdict(set)
    for cut, views, numbers in _views(screens):
        for marks, found in _marks_that_move(views):
            places = _grid(found, size)
            cells = places and _cells(found, places, size, is_grid)
            key = min(found)
            if places and cells and all(line in numbers[key] for line, _ in places):
                lines = {line: numbers[key][line] for line, _ in places}
                words = _words_in(" ".join(screens[key][number] for number in lines.values()))
                layout = _layout(cut, [views[key] for key in found], places, lines, words, marks)
                has_computer = len(layout.marks) > len(marks)
                reading = (layout, cells, has_computer)
                is_whole = has_computer or len(found) == len(screens)
                is_new = reading not in seen[cut] and len(seen[cut]) < _MOST_READINGS_OF_A_CUT
                if is_whole and is_new and max(map(len, layout.blanks)) == 1:
                    seen[cut].add(reading)
                    yield reading


def _has_words(line: str) -> bool:
    return bool(re.search(r"[^\W\d_]{4}", line))


def _words_in(line: str) -> set[str]:
    return set(re.findall(r"[^\W\d_]{2,}", line))


def _views(
    screens: Sequence[Sequence[str]],
) -> Iterator[tuple[_Cut, list[_Tokens], list[dict[int, int]]]]:
    """Yield the screens cut and lined up in each way, with the true number of each line."""
    alignments = (
        [{n - len(lines): n for n in range(len(lines))} for lines in screens],
        [{n: n for n in range(len(lines))} for lines in screens],
        [
            dict(enumerate(n for n, line in enumerate(lines) if line and not _has_words(line)))
            for lines in screens
        ],
    )
    for cut, numbers in product(_CUTS, alignments):
        views = [
            {
                (line, index): token
                for line, number in its_numbers.items()
                for index, token in enumerate(cut(lines[number]))
            }
            for lines, its_numbers in zip(screens, numbers, strict=True)
        ]
        yield cut, views, numbers


def _marks_that_move(views: list[_Tokens]) -> Iterator[tuple[tuple[str, ...], dict[int, _Place]]]:
    """Yield a mark, or two if the first player is drawn by lot, and where each key put it."""
    homes: dict[str, dict[int, _Place]] = defaultdict(dict)
    for place in sorted(set().union(*views)):
        tokens = [view.get(place, " ") for view in views]
        counts = Counter(tokens)
        # A place that shows many different things repeats the move in words or figures.
        if 1 < len(counts) <= 4:
            for key, token in enumerate(tokens):
                if counts[token] == 1 and token != " ":
                    homes[token][key] = place
    likeliest = sorted(homes, key=lambda token: (-len(homes[token]), not token.isalnum()))[:5]
    for marks in (*combinations(likeliest, 1), *combinations(likeliest, 2)):
        found = {key: place for mark in marks for key, place in homes[mark].items()}
        # A computer that opens the game takes a key away.
        enough = len(views) if len(marks) > 1 else len(views) * 2 // 3
        if len(set(found.values())) == len(found) >= enough:
            yield marks, found


def _grid(found: dict[int, _Place], size: int) -> list[_Place] | None:
    """Return every cell's place in reading order, if the places found are those of a board."""
    places = sorted(found.values())
    lines = Counter(line for line, _ in places)
    if len(places) == size * size:
        return places if set(lines.values()) in ({size}, {size * size}) else None
    indexes = {index for _, index in places}
    return sorted(product(lines, indexes)) if len(lines) == len(indexes) == size else None


def _cells(
    found: dict[int, _Place], places: list[_Place], size: int, is_grid: bool
) -> tuple[int, ...] | None:
    """Return each key's cell. Keys that only fit shifted are counted from the wrong number."""
    cells = {key: places.index(place) for key, place in found.items()}
    rows = [list(range(start, start + size)) for start in range(0, size * size, size)]
    for _ in range(4):
        for image in (rows, rows[::-1]):
            flat = [cell for row in image for cell in row]
            if all(flat[key] == cell for key, cell in cells.items()):
                return tuple(flat)
        rows = [list(column) for column in zip(*rows[::-1], strict=True)]
    if is_grid or len(cells) < size * size:
        return None
    return tuple(cells[key] for key in sorted(cells))


def _layout(
    cut: _Cut,
    views: list[_Tokens],
    places: list[_Place],
    numbers: dict[int, int],
    words: set[str],
    marks: tuple[str, ...],
) -> Layout:
    boards = [[view.get(place, " ") for place in places] for view in views]
    reply = _computers_mark(boards, marks) if len(marks) == 1 else None
    marks = (*marks, reply) if reply else marks
    top = min(numbers.values())
    blanks = tuple(frozenset(tokens) - set(marks) for tokens in zip(*boards, strict=True))
    frame = []
    for line, last in dict(places).items():
        for index in range(last + 2):
            shown = {view.get((line, index), " ") for view in views}
            if len(shown) == 1 and (line, index) not in places:
                token = shown.pop()
                # Where a computer opened, a space may be the gap that it left in a map of keys.
                if not token.isalnum() and (token != " " or (index < last and all(blanks))):
                    frame.append(((numbers[line] - top, index), token))
    from_the_top = tuple((numbers[line] - top, index) for line, index in places)
    return Layout(cut, from_the_top, tuple(frame), blanks, frozenset(words), marks)


def _computers_mark(boards: list[list[str]], ours: tuple[str, ...]) -> str | None:
    """Find a token that is on every board once or twice, but not always on the same cell."""
    for token in dict.fromkeys(boards[0]):
        if token not in ours and all(1 <= board.count(token) <= 2 for board in boards):
            cells = {cell for board in boards for cell, each in enumerate(board) if each == token}
            if len(cells) > 1:
                return token
    return None
