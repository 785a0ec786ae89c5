"""Sums up many games of one kind as a check for each kind of ending."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import product

from noughts.testing._model.crash import shorten
from noughts.testing._model.report import Check
from noughts.testing._problems.console import failures
from noughts.testing._problems.console.endings import Endings
from noughts.testing._problems.console.failures import GameFailure, Suspect, Symptom, confirm
from noughts.testing._problems.console.games import Cells, Rules
from noughts.testing._problems.console.playing import Dialect, Playthrough

_MOST_LINES_NAMED = 3
_RESULTS = (failures.WINS, failures.DRAWS, failures.LAST_CELL)


class Checklist:
    """The games of one size, one number of players and one kind of opponent."""

    def __init__(self, dialect: Dialect, games: Sequence[Playthrough]) -> None:
        self._dialect = dialect
        self.endings = Endings(dialect, games)
        self._ended = {each: end for each in games if (end := self.endings.ending(each))}
        self._failed = {each: found for each in games if (found := self.endings.fault(each))}
        self.lost = [each for each in games if each not in self._ended and each not in self._failed]
        if dialect.has_computer:  # Its last move may end a game without being drawn.
            self.lost = [*filter(self.endings.is_left_open, self.lost)]
        self.main_kind = failures.NO_EARLY_END if dialect.has_computer else failures.WINS
        """The check that passes only if every game was followed."""

    def checks(self) -> Iterator[Check]:
        """Yield a check for each kind of ending, and one if a computer made an illegal move."""
        rules = self._dialect.rules
        missed: set[Cells] = set()
        for kind in (*failures.ENDING_KINDS, failures.TAKEN_CELL):
            # A missed line spoils the later checks too, but it is one fault.
            found = [
                (each, game)
                for game, each in self._failed.items()
                if each.kind == kind and each.line not in missed
            ]
            if not found:
                if kind in failures.ENDING_KINDS:
                    yield self._without_failure(kind)
                continue
            suspects = [self._suspect(each, game.cells) for each, game in found]
            if kind == failures.NO_EARLY_END and not self._dialect.has_computer:
                suspects.insert(0, self._shrunk(*found[0]))
            lines = {each.line for each, _ in found if each.symptom is Symptom.MISSES_A_WIN}
            remark = f"wrong in {_games(len(found))}"
            if 0 < len(lines) <= _MOST_LINES_NAMED:
                remark += f": it misses {' and '.join(map(rules.name_of, sorted(lines)))}"
            check = confirm(self._dialect.program, kind, suspects, remark)
            missed |= lines if check.outcome == "failed" else set()
            yield check

    def _without_failure(self, kind: str) -> Check:
        failed = {game for game, each in self._failed.items() if each.kind in _RESULTS}
        ended = [end for game, end in self._ended.items() if game not in failed]
        if kind == self.main_kind and self.lost:
            return Check(kind, "not checked", f"lost track of {_games(len(self.lost))}")
        if kind == failures.NO_EARLY_END:
            count = len(self._ended)
        elif kind == failures.PLAY_STOPS:
            ends = self._ended.values()
            count = sum(end.kind == failures.WINS and not end.game.went_on for end in ends)
        elif kind == failures.WINNER:
            wins = [(end.winner, end) for end in ended if end.winner is not None]
            named = [seat for seat, end in wins if self.endings.naming(end) is True]
            said = {
                seat: f'after {end.game.marks.get(seat)} wins, "{shorten(" / ".join(end.news))}"'
                for seat, end in wins
            }
            if said.keys() - named:
                return Check(kind, "not checked", f"read it yourself: {'; '.join(said.values())}")
            count = len(named)
        else:
            count = sum(end.kind == kind for end in ended)
        if not count:
            return Check(kind, "not checked", "no game came to that")
        return Check(kind, "passed", _games(count))

    def _suspect(self, found: GameFailure, script: Cells) -> Suspect:
        return found, partial(self._replay, script, found.seed)

    def _replay(self, script: Cells, seed: int) -> GameFailure | None:
        return self.endings.fault(self._dialect.play(script, seed))

    def _shrunk(self, best: GameFailure, game: Playthrough) -> Suspect:
        """Leave out a move of each player, for as long as the game still ends too early."""
        rules, script = self._dialect.rules, game.cells
        while len(script) > 2 * rules.players + 1:
            hands = [script[seat :: rules.players] for seat in range(rules.players)]
            options = [_without(hands, dropped) for dropped in product(*hands)]
            options = [each for each in options if _is_unfinished(rules, each)][:24]
            replays = self._dialect.program.each(partial(self._replay, seed=best.seed), options)
            smaller = [
                (other, option)
                for option, other in zip(options, replays, strict=True)
                if other and best.is_like(other) and len(other.arguments) < len(best.arguments)
            ]
            if not smaller:
                break
            best, script = min(smaller, key=lambda each: len(each[0].arguments))
        return self._suspect(best, script)


def _without(hands: Sequence[Cells], dropped: Cells) -> Cells:
    kept = [[cell for cell in hand if cell not in dropped] for hand in hands]
    return tuple(kept[turn % len(kept)][turn // len(kept)] for turn in range(sum(map(len, kept))))


def _is_unfinished(rules: Rules, cells: Cells) -> bool:
    return not any(rules.after(cells[:length]).is_over for length in range(len(cells) + 1))


def _games(count: int) -> str:
    return "1 game" if count == 1 else f"{count} games"
