"""Guesses at the cause of a failure. Every call in it was needed, so each is a clue."""

from __future__ import annotations

from itertools import pairwise

from noughts.testing._model.cases import Mismatch
from noughts.testing._problems.interview.calls import (
    MUST_NOT_LOSE,
    QUERIES,
    Member,
    value_text,
)
from noughts.testing._problems.interview.games import rules_of
from noughts.testing._problems.interview.oracle import (
    RightReferee,
    calls_of,
    refereed,
    stages_in,
)
from noughts.testing._problems.interview.stages import Stage
from noughts.testing._problems.method.games.rules import DIRECTIONS, direction_of

_LINES = dict(zip(DIRECTIONS, ("a row", "a column", "a diagonal", "an anti-diagonal"), strict=True))
_LARGEST_SMALL_SIDE = 6
_ONLY_WHEN_LARGE = (
    "the smaller games that were tried are right, so what changes as the options grow? Think of a "
    "number that overflows, a key with two digits, or room of a fixed size"
)
_COUNTERS = (
    "counters of +1 and -1, or sums of players' numbers, can tell only two players apart: "
    "does each player have a count of their own?"
)


class Clues:
    """A failure on one referee, with the right game as it stood before the last call."""

    def __init__(self, mismatch: Mismatch, language: str) -> None:
        self._mismatch, self._got, self._due = mismatch, mismatch.got, mismatch.expected
        *earlier, self._call = calls_of(mismatch.case)
        referees: dict[int, RightReferee] = {}
        before = refereed(earlier if earlier else [self._call], referees)
        self._right = referees[self._call.referee]
        self._stages = stages_in(mismatch.case)
        answered = zip(calls_of(before), before.expected, strict=True)
        actions = [each for each in answered if each[0].member not in QUERIES]
        self._queries = [each.member.name.lower() for each in earlier if each.member in QUERIES]
        self._action, self._was_made = actions[-1][0], actions[-1][1] is not False
        self._true, self._false = (value_text(each, language) for each in (True, False))
        self._is_python = language == "Python"

    def hint(self) -> str | None:
        member = self._call.member
        if crash := self._mismatch.crash:
            if not crash.places:  # None of the candidate's code had begun to run.
                return "Referee must have this method, with the parameters that the stage gives"
            if member in (Member.MOVE, Member.UNDO) and self._due is False:
                return f"Referee must answer {self._false} here; an exception has to stop there"
            return None
        if self._queries:
            return (
                f"it goes wrong only after {self._queries[0]}() is asked, which must change nothing"
            )
        if member is Member.SUGGEST:
            return self._bad_suggestion()
        if member in QUERIES and type(self._got) is not int:
            return f"{member.name.lower()} must return an int, with 0 for none"
        if member not in QUERIES and self._got not in (True, False):
            return f"{member.name.lower()} must return {self._true} or {self._false}"
        return self._left_by_last_action() or self._wrong_answer()

    def _left_by_last_action(self) -> str | None:
        member, action = self._call.member, self._action.member
        if Stage.BOT in self._stages:
            return "suggest changed the game: does its search take back all that it tries?"
        if action is Member.MOVE and not self._was_made:
            return {
                Member.TURN: "a refused move costs the turn: check a move before changing anything",
                Member.CELL: "a refused move changes the board: check it before placing the piece",
            }.get(member)
        if action is Member.UNDO and not self._was_made and member in QUERIES:
            return "an undo with nothing to take back must change nothing"
        if action is Member.UNDO:
            return {
                Member.TURN: "undo forgets the turn: it goes back to whoever made that move",
                Member.CELL: "undo does not clear the cell of the last move, and only that",
                Member.RESULT: "undo forgets the winner, or the draw: the game must go on",
            }.get(member)
        return None

    def _wrong_answer(self) -> str | None:
        member, moves = self._call.member, self._right.moves
        if member is Member.MOVE:
            return self._wrongly_refused() if self._due else self._wrongly_played()
        if member is Member.UNDO:
            if self._due:
                return "any move can be taken back, a winning one too, as far as the first"
            return "no move is left to take back: does the history hold one that does not stand?"
        if member is Member.RESULT:
            return self._wrong_result()
        if not moves:
            return "a new referee has an empty board, and players count from 1"
        if self._right.setup.side > _LARGEST_SMALL_SIDE:
            return _ONLY_WHEN_LARGE
        if member is Member.CELL and self._call.arguments[::-1] in moves and self._got != 0:
            return "are the row and the column the wrong way round?"
        if self._right.setup.seats > 2:
            return "players count from 1, and the turn goes round all of them"
        if member is Member.TURN:
            return "the turn passes with each move that is played, and with nothing else"
        return "cell gives the number of the player there, from 1, or 0; its row comes first"

    def _wrongly_refused(self) -> str | None:
        if Stage.UNDO in self._stages:
            return "undo leaves something behind: is the cell still taken, or the game still over?"
        if Stage.GRAVITY in self._stages:
            return "the bottom is the last row, and a piece may rest on any other piece"
        if Stage.REFUSALS in self._stages:
            return "a refused move leaves something behind: check it before changing anything"
        if self._right.setup.side > _LARGEST_SMALL_SIDE:
            return _ONLY_WHEN_LARGE
        if max(self._call.arguments) >= 3:
            return 'that cell is on the board: do the bounds come from the option "size"?'
        return "that move is legal: does the game think that it is over, or the cell taken?"

    def _wrongly_played(self) -> str:
        right, cell = self._right, self._call.arguments
        if not right.is_on_board(*cell):
            wraps = self._is_python and min(cell) < 0
            why = ", though a list takes a negative index" if wraps else ""
            return f"that cell is off the board{why}"
        if right.game.is_over:
            return "the game is over, so every move must be refused"
        if cell in right.moves:
            return "that cell is taken"
        was_undone = ": does undo lower the column again?" if Stage.UNDO in self._stages else ""
        return f"that piece would hang in the air, as the bottom is the last row{was_undone}"

    def _wrong_result(self) -> str:
        right, got, due, stages = self._right, self._got, self._due, self._stages
        is_about_draw = -1 in (got, due) and 0 in (got, due)
        if Stage.UNDO in stages:
            what = "the count of moves" if is_about_draw else "the counters"
            return f"undo forgets {what}: it must take back all that move changed"
        if Stage.REFUSALS in stages:
            if due:
                return "a refused move changes the result: check it before changing anything"
            what = "a full board" if is_about_draw else "a line"
            return f"a refused move counts towards {what}: check it before changing anything"
        if right.setup.side > _LARGEST_SMALL_SIDE:
            return _COUNTERS if self._wins_with_a_shared_line() else _ONLY_WHEN_LARGE
        if is_about_draw:
            return "a draw is -1, and comes when the board is full and no sooner"
        if right.rule is not None and got != -1:
            return self._wrong_under_a_rule()
        if got not in (0, -1) and due:
            return "the winner is the number of whoever made the last move: has the turn passed?"
        if len({direction_of(pair) for pair in pairwise(sorted(right.game.winning_cells))}) > 1:
            return "misses a move that makes two lines at once"
        if got == -1:
            return "a win on the last cell is a win: look for it before calling a draw"
        if right.setup.seats > 2:
            return _COUNTERS
        return self._missed_win() if due else self._false_win()

    def _wins_with_a_shared_line(self) -> bool:
        rules, moves = rules_of(self._right.setup), self._right.moves
        if self._due or self._got == -1 or rules.players == 2 or not moves:
            return False
        return any(map(all, rules.owners_around(rules.take_turns(moves, 1)).values()))

    def _wrong_under_a_rule(self) -> str:
        moves = self._right.moves
        lines = rules_of(self._right.setup)
        if not self._due and lines.referee(lines.take_turns(moves, 1)).expected[-1]:
            return "the rule replaces the lines, so a line no longer wins"
        return (
            "is wins asked after every move? It takes the rows of cell values, with the new piece "
            "on them and 0 for an empty cell, and then the move as its row and its column"
        )

    def _missed_win(self) -> str:
        line, k = sorted(self._right.game.winning_cells), self._right.setup.k
        if k and len(line) > k:
            return "a line of more than k wins too"
        last, where = self._right.moves[-1], _LINES[direction_of(tuple(line))]
        if k and last not in (min(line), max(line)):
            return f"misses a win in {where}: the last piece may land in the middle of it"
        return f"misses a win in {where}" + (": k in a row may lie anywhere" if k else "")

    def _false_win(self) -> str:
        if self._right.setup.k:
            return (
                "nobody has k in an unbroken line: does a count run past a gap, or round an edge?"
            )
        if self._right.setup.side != 3:
            return "nobody has a whole line: is there still a 3 where the size should be?"
        return "nobody has three of their own in a row, a column or a diagonal"

    def _bad_suggestion(self) -> str:
        right = self._right
        cell = next((each for each in right.game.legal_moves() if str(each) == self._got), None)
        if cell is None:
            return "suggest must give a legal move, as its row and then its column"
        if self._call.arguments == MUST_NOT_LOSE:
            own = "; its earlier moves here were its own suggestions" if right.moves[1:] else ""
            return f"after {cell} the opponent can force a win{own}"
        if wins := right.winning_moves():
            return f"it could win at once on {wins[0]}: does its search use this game's rules?"
        return f"the opponent then wins on {min(right.threats())}: does it use this game's rules?"
