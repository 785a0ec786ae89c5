"""Works out whom an announcement names."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from noughts.testing._problems.console.playing import Sitting
from noughts.testing._problems.console.prompts import NAMES, cue
from noughts.testing._problems.console.wording import shape

_ENGLISH_WIN = cue(r"wins?\b|won\b|winner")
_WIN = cue(
    r"wins?\b|won\b|winner|victor|congrat|venc|ganh|gan[aóo]|gagn|gewinn|gewonn|sieg|vint|vinc"
    r"|побед|выигр|wygr|kazan|menang|胜|赢|勝"
)
_LOSS = cue(r"los[est]|perd|verl|pers[oa]|проигр|not?\b|n't|sorry|next|better|beat|defeat|输|負")


@dataclass(frozen=True)
class Announcement:
    """What a program said when a game was won."""

    sitting: Sitting
    winner: int
    lines: Sequence[str]


class Naming:
    """Judges one announcement by all the others."""

    def __init__(self, announcements: Sequence[Announcement]) -> None:
        winners: dict[str, set[int]] = defaultdict(set)
        self._fixed: dict[str, set[str]] = {}
        """The words that a line has whoever wins, such as both marks in a score."""
        for each in announcements:
            for line in each.lines:
                words = _labels_in(line)
                self._fixed[shape(line)] = self._fixed.get(shape(line), words) & words
                winners[shape(line)].add(each.winner)
        never_varies = len({tuple(each.lines) for each in announcements}) == 1
        # Whether it names the winner or the loser, it cannot be the same player every time.
        self._is_stuck = never_varies and len({each.winner for each in announcements}) > 1
        self._is_stuck &= not announcements[0].sitting.dialect.has_computer
        for words_of_line, seats in winners.items():
            if never_varies or len(seats) == 1:
                # Then only the "o" of Portuguese and Spanish may be innocent.
                self._fixed[words_of_line] = set() if _ENGLISH_WIN.search(words_of_line) else {"o"}
        self._count = len(announcements)
        self._shapes_naming_winner = Counter(
            shape(line)
            for each in announcements
            for line in set(each.lines)
            if self._named(each, line) == {each.winner}
        )

    def is_right(self, announcement: Announcement) -> bool | None:
        """Say whether the winner is named, or `None` if that cannot be told."""
        named = {line: self._named(announcement, line) for line in announcement.lines}
        if any(announcement.winner in seats for seats in named.values()):
            return True
        for line, seats in named.items():
            # Naming the loser is fine in "O loses", so there must be a sign that it is praise.
            praises = _WIN.search(line) and not _LOSS.search(line)
            mostly_right = self._shapes_naming_winner[shape(line)] > 0.7 * self._count
            if seats and (praises or mostly_right or self._is_stuck):
                return False
        return None

    def _named(self, announcement: Announcement, line: str) -> set[int]:
        said = _labels_in(line) - self._fixed.get(shape(line), {"o"})
        return {seat for seat, labels in _labels(announcement.sitting).items() if labels & said}


def _labels_in(line: str) -> set[str]:
    """Return the words of `line`. A number is kept with the word before it: `player 1`."""
    line = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", line)  # The space before a name is often forgotten.
    words = re.findall(r"[^\W\d_]+|\d+|[^\w\s!-/:-@\[-`{-~]", line.casefold())
    pairs = zip(["", *words], words, strict=False)
    return {f"{before} {word}" if word.isdigit() else word for before, word in pairs}


def _labels(sitting: Sitting) -> dict[int, set[str]]:
    """Return what each seat is called in this run: its mark, and what its prompts call it."""
    labels = {seat: {mark.casefold()} for seat, mark in sitting.marks.items()}
    for answer in sitting.dialect.setup:
        words = set(answer.line.casefold().split())
        for its_labels in labels.values():
            if len(words) == 2 and words & its_labels:
                its_labels |= words & {name.casefold() for name in NAMES}
    players = sitting.dialect.rules.players
    screens = [sitting.opening, *(turn.screen for turn in sitting.turns[:-1])]
    if not sitting.dialect.has_computer and len(screens) >= 2 * players:
        # A line that is there before the first move too cannot be about the move just made.
        always = [
            set.intersection(*({line.strip() for line in s.lines} for s in screens[seat::players]))
            for seat in range(players)
        ]
        own = [
            lines - set().union(*always[:seat], *always[seat + 1 :])
            for seat, lines in enumerate(always)
        ]
        words_of = [set().union(*map(_labels_in, lines)) for lines in own]
        if all(own):
            for seat, words in enumerate(words_of):
                labels.setdefault(seat, set()).update(
                    words.difference(*words_of[:seat], *words_of[seat + 1 :])
                )
    # "Player X" may be the one who puts down an O. Then that word names nobody.
    shared = Counter(label for its_labels in labels.values() for label in its_labels)
    return {seat: {each for each in own if shared[each] == 1} for seat, own in labels.items()}
