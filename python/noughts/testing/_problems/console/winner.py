"""Works out whom an ending names. Only a whole clause, or another ending, can convict it."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from noughts.testing._problems.console import clauses
from noughts.testing._problems.console.failures import Symptom
from noughts.testing._problems.console.playing import Playthrough
from noughts.testing._problems.console.prompts import NAMES

_NAMES = {name.casefold() for name in NAMES}
# These are labels, but everyday words too: "o" is Portuguese for "the".
_COMMON_WORD = re.compile(r"\bo (?=[^\W\d]{2})|\byou\b")


@dataclass(frozen=True)
class Announcement:
    """What a program said when a game was won."""

    game: Playthrough
    winner: int
    lines: Sequence[str]


@dataclass(frozen=True)
class _Reading:
    """What an announcement says, seat by seat."""

    winner: int
    called_winner: frozenset[str]
    """The subjects of its clauses for winning."""
    called_loser: frozenset[str]
    labels: dict[str, int]
    named: list[set[int]]
    """For each line."""
    surely_named: set[int]
    wording: tuple[str, ...]
    """Its lines with the labels taken out."""


class Naming:
    """Judges one announcement by all the others."""

    def __init__(self, wins: Sequence[Announcement], after_draws: Collection[str]) -> None:
        """`after_draws` are the lines that every draw brings, which name no winner."""
        self._after_draws = set(map(clauses.words, after_draws))
        readings = [self._read(each) for each in wins]
        self._names_winner = {
            each.wording for each in readings if after_draws and {each.winner} in each.named
        }
        # Prompts may count the players from 0, and endings from 1.
        self._trusts_numbers = all(
            number in each.labels
            for each in readings
            for number in re.findall(r"\d+", " ".join(each.called_winner | each.called_loser))
        )
        # Whether it means the winner or the loser, it cannot be the same player every time.
        called = {each.called_winner for each in readings}
        wordings = {each.wording for each in readings}
        self._always_named: set[str] = set()
        sides = {each.winner == each.game.our_seat for each in wins}
        if len(sides) > 1 and len({each.winner for each in wins}) > 1:
            if len(called) == 1:
                self._always_named |= clauses.players_in(" ".join(*called), _NAMES)
            if len(wordings) == 1 and after_draws:
                self._always_named |= clauses.players_in(" ".join(*wordings), _NAMES)

    def judge(self, announcement: Announcement) -> Symptom | bool:
        """Return what is wrong, or whether the winner was seen to be named."""
        reading = self._read(announcement)
        winner, game = reading.winner, announcement.game
        winners = self._seats(reading.called_winner, reading.labels)
        losers = self._seats(reading.called_loser, reading.labels)
        if winner in winners:
            return len(winners) == 1
        if winners or winner in losers:
            return Symptom.WRONG_WINNER
        if losers:
            return len(losers) == game.dialect.rules.players - 1
        if any(winner in seats for seats in reading.named):
            return {winner} in reading.named
        if "you" in reading.called_winner:  # That is said to whoever has moved.
            return False
        if len(self._always_named) == 1 and winner != game.our_seat:
            return Symptom.SAME_WINNER
        is_praise = reading.wording in self._names_winner
        return is_praise and len(reading.surely_named) == 1 and Symptom.LOSER_AS_WINNER

    def _read(self, announcement: Announcement) -> _Reading:
        labels = _labels(announcement.game)
        said = [*map(clauses.words, announcement.lines)]
        lines = [line for line in said if line not in self._after_draws]
        vocabulary = {*_NAMES, *(each for each in labels if not re.search(r"\d", each))}
        # A number by itself may count anything.
        sure = {label: seat for label, seat in labels.items() if not label.isdigit()}
        certain = [_seats_in(_COMMON_WORD.sub("", line), sure) for line in lines]
        any_label = "|".join(map(re.escape, sorted(sure, key=len, reverse=True)))
        return _Reading(
            announcement.winner,
            frozenset().union(*(clauses.winners(line, vocabulary) for line in said)),
            frozenset().union(*(clauses.losers(line, vocabulary) for line in said)),
            labels,
            [seats or _seats_in(line, sure) for line, seats in zip(lines, certain, strict=True)],
            set().union(*certain) - _seats_in(" ".join(self._after_draws), sure),
            tuple(re.sub(rf"(?<!\S)(?:{any_label})(?!\S)", "@", line) for line in lines),
        )

    def _seats(self, subjects: Collection[str], labels: dict[str, int]) -> set[int]:
        """Return the seats that `subjects` stand for, leaving out any that could be two."""
        trusted = {k: seat for k, seat in labels.items() if self._trusts_numbers or not k.isdigit()}
        found = (_seats_in(subject, trusted) for subject in subjects)
        return {seat for seats in found if len(seats) == 1 for seat in seats}


def _seats_in(words: str, labels: dict[str, int]) -> set[int]:
    return {labels[each] for each in _labels_in(words) if each in labels}


def _labels_in(words: str) -> set[str]:
    """Return what could stand for a player: any word, and a number with the word before it."""
    return {*re.findall(r"[^\s!-/:-@\[-`{-~]+", words), *re.findall(r"[^\W\d]+ \d+", words)}


def _labels(game: Playthrough) -> dict[str, int]:
    """Return what the seats are called in this run: their marks, and what prompts call them."""
    labels = {seat: {mark.casefold()} for seat, mark in game.marks.items()}
    for answer in game.dialect.setup:
        words = set(answer.line.casefold().split())
        for its_labels in labels.values():
            if len(words) == 2 and words & its_labels:
                its_labels |= words & _NAMES
    players = game.dialect.rules.players
    screens = [game.opening, *(turn.screen for turn in game.turns[:-1])]
    if game.dialect.has_computer:
        labels[game.our_seat].add("you")
        labels[1 - game.our_seat] |= {"computer", "cpu", "ai", "bot"}
    elif len(screens) >= 2 * players:
        # A line that is there before the first move too cannot be about the move just made.
        always = [
            set.intersection(*({line.strip() for line in s.lines} for s in screens[seat::players]))
            for seat in range(players)
        ]
        own = [
            lines - set().union(*always[:seat], *always[seat + 1 :])
            for seat, lines in enumerate(always)
        ]
        words_of = [set().union(*map(_labels_in, map(clauses.words, lines))) for lines in own]
        if all(own):
            for seat, words in enumerate(words_of):
                labels.setdefault(seat, set()).update(
                    words.difference(*words_of[:seat], *words_of[seat + 1 :])
                )
    # "Player X" may be the one who puts down an O. Then that word names nobody.
    shared = Counter(label for its_labels in labels.values() for label in its_labels)
    return {each: seat for seat, own in labels.items() for each in own if shared[each] == 1}
