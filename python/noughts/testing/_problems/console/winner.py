"""Works out whom an ending names. Only a whole clause, or another ending, can convict it."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from itertools import chain, product

from noughts.testing._problems.console.failures import Symptom
from noughts.testing._problems.console.playing import Playthrough
from noughts.testing._problems.console.prompts import NAMES

# The closed list of whole clauses that state a result. A word by itself states nothing.
_TITLES = "player|p|jogador|jugador|joueur|spieler|giocatore|игрок|gracz|you|computer|cpu|ai|bot"
_WINS = (
    r"{who}(?:[,!] you )?(?:wins?|won|ha(?:s|ve) won|(?:is|are) (?:the )?winner)"
    r"(?: (?:the|this) (?:game|round|match))?(?: in \d+ (?:moves|turns))?",
    r"(?:and )?(?:the )?winner(?: is)?(?: :)? {who}",
    r"(?:(?:it|the game|game) (?:is|was) )?won by {who}",
    r"(?:el |le |der |il )?{who}(?:venceu|ganhou|gana|ganó|ha ganado|gagne|a gagné|gewinnt"
    r"|hat gewonnen|vince|ha vinto|победил|выиграл|wygrał|wygrywa|kazandı|menang)",
    r"(?:ha ganado|ganó|gana|ha vinto|vince|победил|выиграл|wygrał|wygrywa) (?:el |il )?{who}",
    r"(?:o |el |le |der )?(?:vencedor|ganador|gagnant|gewinner|sieger) (?:é|es|est|ist|:) {who}",
)
_LOSES = (r"{who}(?:[,!] you )?(?:loses?|lost|ha(?:s|ve) lost)(?: the game)?",)
_DRAW = (
    r"(?:(?:its|it is|it was|(?:the )?(?:game|match)(?: is| was| end(?:s|ed) in)?) )?"
    r"(?:an? )?(?:drawn?|tied?|stalemate)(?: game| match)?|(?:nobody|no one) (?:wins|won)|cats game"
    r"|empate|deu velha|match nul|unentschieden|pareggio|ничья|remis"
)
# Not a tally such as "Ada: 1 wins".
_NUMBER = r"(?:(?<![:=|-] )|(?<=winner : )|(?<=is : ))\d+"
_OPENS = r"(?:^|(?<=[^\w\s] ))(?:(?:congratulations|congrats|well done|sorry|game over) )?"
# Not a question, and not a score such as "O wins: 0" or "O wins - 0".
_CLOSES = r" ?(?=$|[.!,;]|[^\w\s?:](?! \d))"
_NAMES = {name.casefold() for name in NAMES}
# These are labels, but everyday words too: "o" is Portuguese for "the".
_COMMON_WORD = re.compile(r"\bo (?=[^\W\d]{2})|\byou\b")


class Announcement:
    """What a program said when a game was won, seat by seat."""

    def __init__(
        self, game: Playthrough, winner: int, said: Sequence[str], after_draws: Collection[str]
    ) -> None:
        """`after_draws` are the lines that every draw brings, which name no winner."""
        self.game, self.winner, self.labels = game, winner, _labels(game)
        said, after_draws = [*map(_words, said)], {*map(_words, after_draws)}
        names = {*_NAMES, *(each for each in self.labels if not re.search(r"\d", each))}
        self.called_winner = _subjects(_WINS, said, names)
        self.called_loser = _subjects(_LOSES, said, names)
        lines = [line for line in said if line not in after_draws]
        # A number by itself may count anything.
        sure = {label: seat for label, seat in self.labels.items() if not label.isdigit()}
        certain = {line: _seats_in(_COMMON_WORD.sub("", line), sure) for line in lines}
        self.named = [seats or _seats_in(line, sure) for line, seats in certain.items()]
        """For each line."""
        self.surely_named = set().union(*certain.values()) - _seats_in(" ".join(after_draws), sure)
        any_label = "|".join(map(re.escape, sorted(sure, key=len, reverse=True)))
        self.wording = tuple(re.sub(rf"(?<!\S)(?:{any_label})(?!\S)", "@", line) for line in lines)
        """Its lines with the labels taken out."""


class Naming:
    """Judges one announcement by all the others."""

    def __init__(self, wins: Sequence[Announcement], *, knows_draws: bool) -> None:
        self._names_winner = {
            each.wording for each in wins if knows_draws and {each.winner} in each.named
        }
        # Prompts may count the players from 0, and endings from 1.
        self._trusts_numbers = all(
            number in each.labels
            for each in wins
            for number in re.findall(r"\d+", " ".join(each.called_winner | each.called_loser))
        )
        # Whether it means the winner or the loser, it cannot be the same player every time.
        called = {each.called_winner for each in wins}
        wordings = {each.wording for each in wins}
        self._always_named: set[str] = set()
        sides = {each.winner == each.game.our_seat for each in wins}
        if len(sides) > 1 and len({each.winner for each in wins}) > 1:
            if len(called) == 1:
                self._always_named |= _players_in(" ".join(*called))
            if len(wordings) == 1 and knows_draws:
                self._always_named |= _players_in(" ".join(*wordings))

    def judge(self, said: Announcement) -> Symptom | bool:
        """Return what is wrong, or whether the winner was seen to be named."""
        winner, game = said.winner, said.game
        winners = self._seats(said.called_winner, said.labels)
        losers = self._seats(said.called_loser, said.labels)
        if winner in winners:
            return len(winners) == 1
        if winners or winner in losers:
            return Symptom.WRONG_WINNER
        if losers:
            return len(losers) == game.dialect.rules.players - 1
        if any(winner in seats for seats in said.named):
            return {winner} in said.named
        if "you" in said.called_winner:  # That is said to whoever has moved.
            return False
        if len(self._always_named) == 1 and winner != game.our_seat:
            return Symptom.SAME_WINNER
        is_praise = said.wording in self._names_winner
        return is_praise and len(said.surely_named) == 1 and Symptom.LOSER_AS_WINNER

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
    # A mark that we typed on a guess may have become the other player's name.
    guessed = {each.line.casefold() for each in game.dialect.setup if each.is_guess}
    labels = {seat: {mark.casefold()} - guessed for seat, mark in game.marks.items()}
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
        words_of = [set().union(*map(_labels_in, map(_words, lines))) for lines in own]
        if all(own):
            for seat, words in enumerate(words_of):
                labels.setdefault(seat, set()).update(
                    words.difference(*words_of[:seat], *words_of[seat + 1 :])
                )
    # "Player X" may be the one who puts down an O. Then that word names nobody.
    shared = Counter(label for its_labels in labels.values() for label in its_labels)
    return {each: seat for seat, own in labels.items() for each in own if shared[each] == 1}


def _words(line: str) -> str:
    """Return `line` in lower case, with one space between words, numbers and signs."""
    # The space before a name is often forgotten, and Chinese and Japanese have none.
    line = re.sub(r"(?<=[a-z])(?=[A-Z])|([\u3000-\ud7ff]+)", r" \1 ", line)
    line = re.sub(r"[\"()\[\]<>#_]", " ", re.sub("['\u2019]", "", line))
    return " ".join(re.findall(r"[^\W\d]+|\d+|\S", line.casefold()))


def _players_in(words: str) -> set[str]:
    """Return the names and the numbered players among `words`."""
    return {*re.findall(rf"\b(?:{_TITLES}) \d\b", words), *(_NAMES & set(words.split()))}


def states_a_draw(line: str) -> bool:
    """Say whether a line has a clause that calls the game drawn."""
    return bool(re.search(f"{_OPENS}(?:{_DRAW}){_CLOSES}", _words(line)))


def _subjects(clauses: Sequence[str], lines: Sequence[str], names: set[str]) -> frozenset[str]:
    """Return the subjects of any `clauses` in `lines`, given what players may be called."""
    known = "|".join(map(re.escape, sorted(names)))
    subject = rf"(?:{_NUMBER} )?(?:(?:{_TITLES}) (?:\d+ )?|(?:{known}) )+|{_NUMBER} "
    # An "o" before a name is Portuguese for "the".
    who = rf"(?:the |o (?=jogador|{known}))?(?P<who>{subject})"
    patterns = (f"{_OPENS}{clause.format(who=who)}{_CLOSES}" for clause in clauses)
    found = (re.finditer(each, f"{line} ") for each, line in product(patterns, lines))
    return frozenset(each["who"].strip() for each in chain(*found))
