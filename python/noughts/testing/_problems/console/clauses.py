"""The closed list of whole clauses that state a result. A word by itself states nothing."""

from __future__ import annotations

import re
from collections.abc import Collection

_TITLES = "player|p|jogador|jugador|joueur|spieler|giocatore|игрок|gracz|you|computer|cpu|ai|bot"
_WINS = (
    r"{who}(?:[,!] you )?(?:wins?|won|ha(?:s|ve) won|(?:is|are) (?:the )?winner)"
    r"(?: (?:the|this) (?:game|round|match))?(?: in \d+ (?:moves|turns))?",
    r"(?:and )?(?:the )?winner(?: is)?(?: :)? {who}",
    r"(?:(?:it|the game|game) (?:is|was) )?won by {who}",
    r"(?:el |le |der |il )?{who}(?:venceu|ganhou|gana|ganó|ha ganado|gagne|a gagné|gewinnt"
    r"|hat gewonnen|vince|ha vinto|победил|выиграл|wygrał|wygrywa|kazandı|menang)",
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


def words(line: str) -> str:
    """Return `line` in lower case, with one space between words, numbers and signs."""
    # The space before a name is often forgotten, and Chinese and Japanese have none.
    line = re.sub(r"(?<=[a-z])(?=[A-Z])|([\u3000-\ud7ff]+)", r" \1 ", line)
    line = re.sub(r"[\"()\[\]<>#_]", " ", re.sub("['\u2019]", "", line))
    return " ".join(re.findall(r"[^\W\d]+|\d+|\S", line.casefold()))


def winners(line: str, names: Collection[str]) -> set[str]:
    """Return whom the `words` of a line call the winner, given what players may be called."""
    return _subjects(_WINS, line, names)


def losers(line: str, names: Collection[str]) -> set[str]:
    """As `winners`, for losing."""
    return _subjects(_LOSES, line, names)


def players_in(line: str, names: Collection[str]) -> set[str]:
    """Return the names and the numbered players among the `words` of a line."""
    return {*re.findall(rf"\b(?:{_TITLES}) \d\b", line), *(set(names) & set(line.split()))}


def states_a_draw(line: str) -> bool:
    """Say whether a line has a clause that calls the game drawn."""
    return bool(re.search(f"{_OPENS}(?:{_DRAW}){_CLOSES}", words(line)))


def _subjects(clauses: Collection[str], line: str, names: Collection[str]) -> set[str]:
    known = "|".join(map(re.escape, sorted(names)))
    subject = rf"(?:{_NUMBER} )?(?:(?:{_TITLES}) (?:\d+ )?|(?:{known}) )+|{_NUMBER} "
    # An "o" before a name is Portuguese for "the".
    who = rf"(?:the |o (?=jogador|{known}))?(?P<who>{subject})"
    patterns = (f"{_OPENS}{clause.format(who=who)}{_CLOSES}" for clause in clauses)
    return {found["who"].strip() for each in patterns for found in re.finditer(each, f"{line} ")}
