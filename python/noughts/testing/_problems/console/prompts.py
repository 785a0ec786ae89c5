"""Guesses at what a question wants. A guess only orders the answers that are tried."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum

NAMES = ("Ada", "Bob", "Cy", "Dee", "Eve")
_MARKS = "XOZWV"


def cue(words: str) -> re.Pattern[str]:
    """Compile a pattern for words that start with any of the alternatives in `words`."""
    return re.compile(rf"(?<![^\W\d_])(?:{words})", re.I)


_NAME = cue(r"name|nick|username|nome|nombre(?! de jo)|nom\b|prénom|naam|imi[eę]|isim|nama|имя")
_MARK = cue(
    r"symbol|s[ií]mbolo|mark(?:er)?\b|piece|sign\b|token|letter|character|char\b|ficha|zeichen"
    r"|символ|[xo]\W+(?:\w{1,4}\W+)?[xo0]\b"
)
_SIZE = cue(
    r"size|dimens|tama[nñ]|taille|grö(?:ß|ss)e|размер|n ?[x×*] ?n\b|(?:of|many) (?:row|col)"
    r"|how (?:big|large)|per side"
)
# A question keeps no word of one letter.
_RUN = cue(r"in row|(?:to|for) win|win\w* (?:length|condition)|consecutive|streak")
_COUNT = cue(
    r"how many|number of|no\.? of|count\b|quant[oa]s|cu[aá]nt|n[uú]mero de|combien|сколько"
)
_PLAYER = cue(r"player|human|jogador|jugador|joueur|spieler|giocator|игрок")
_PLAYERS = cue(r"players|player count|jogadores|jugadores|joueurs|spieleranzahl|giocatori|игроков")
_COMPUTER = cue(
    r"comput|bots?\b|ai\b|ia\b|cpu|pc\b|m[aá]quina|machine|ordina|ordenador|robot|pv[ec]\b|solo"
    r"|single|(?:1|one)[ -]?player|компьют|бот"
)
_PEOPLE = cue(
    r"pvp|multi|friend|amig|human|two|dois|dos\b|deux|zwei|2[ -]?(?:p|j)|(\w{4,})\W.*\1|друг|person"
)
_START = cue(r"play|start|new|begin|jog|jug|inici|come[cç]|nuev|nov|jou|spiel|classic|3 ?x ?3|игр")
LEAVING = cue(r"exit|quit|leave|stop|sair|salir|quitter|beenden|esci|выход|выйти|cancel|resign")
_DETOUR = cue(r"instruc|instru[cç]|rules|regras|reglas|help|tutorial|load|resume|score|undo|custom")
_UNDO = cue(r"undo|take.{0,14}back|desfa[zç]|deshac|annul|rückgängig|zurück|cofn|отмен")
_KEY = re.compile(r"""(?<![\w-])(?:-?\d+(?:[ ,]-?\d+)?|\w)(?![\w-])|(?<=['"])\S+?(?=['"])""")
_COMPLAINT = cue(r"inv[aá]lid|wrong|err[oe]|incorre|again|novamente|ungültig|невер|ошиб")
_YES_OR_NO = re.compile(
    r"\b(y|yes|s|sim|s[ií]|j|ja|o|oui|д|да)\b\W{0,4}(?:/|or|ou|o|oder|для)?\W{0,4}"
    r"\b(n|no|n[aã]o|non|nein|н|нет)\b",
    re.I,
)
_PAUSE = cue(
    r"(?:press|hit|presion|puls|appuy|apert|prem|drück|нажм|naci[sś]n|wci[sś]n)\w* (?:sur |sie )?"
    r"\W?(?:enter|entrée|intro\b|invio|any|return|qual|cual|любу|dowol)"
)
_MOVE = cue(
    r"row|col|position|move|cell|square|spot|slot|coord|place|box|turn|linha|fila|posi|casilla"
    r"|jogada|ligne|zeile|feld|ход|[01]\W{1,4}(?:\w{2,3}\W+)?[89]\b"
)
_OPTIONS = (
    re.compile(
        r"(?:^|\s)[\[(<]?(\w)\s?[.):\]>=-]+[^\S\n]*([^\W\d_].*?|\d\W?[^\W\d_].*?)"
        r"(?=\s[\[(]?\w(?:[.)\]]| ?=)|$)",
        re.M,
    ),
    re.compile(
        r"\W(\w)\W? (?:for|to|para|pour|für|if) (.+?)(?=\W\w\W? (?:for|to|para|if) |$)", re.M
    ),
)


class Role(Enum):
    """What an answer tells the program, and how it is written."""

    NAME = "{name}"
    MARK = "{mark}"
    MARK_AND_NAME = "{mark} {name}"
    NAME_AND_MARK = "{name} {mark}"
    SIZE = "{size}"
    SIDES = "{size} {size}"
    SIZE_BY_SIZE = "{size}x{size}"
    PLAYERS = "{players}"
    SIZE_AND_PLAYERS = "{size} {players}"
    SIZE_COMMA_PLAYERS = "{size},{players}"
    PLAYERS_AND_SIZE = "{players} {size}"
    CHOICE = ""

    def gives(self, *fields: str) -> bool:
        """Say whether it holds any of `fields`."""
        return any(f"{{{each}}}" in self.value for each in fields)


_GUESSES: tuple[Role | str, ...] = (
    *(Role.NAME, Role.SIZE, Role.MARK, "1", "2", "y", ""),
    *(Role.MARK_AND_NAME, "n", "yes", "0", Role.SIZE_AND_PLAYERS),
)


@dataclass(frozen=True)
class WantedGame:
    """The game that we want set up."""

    size: int = 3
    players: int = 2
    computer: bool = False


@dataclass(frozen=True)
class Answer:
    """A line typed during the set-up, and the question that it answered."""

    line: str
    role: Role
    question: str
    is_guess: bool = False
    """Whether nothing in the question suggested it."""


def last_line(text: str) -> str:
    """Return the last line that has anything on it."""
    return text.rstrip().rpartition("\n")[2].strip()


def question_in(text: str) -> str:
    """Return the last line that has words, without what changes from player to player."""
    worded = [line for line in text.split("\n") if re.search(r"[^\W\d_]{2}", line)]
    words = re.findall(r"[^\W\d_]{2,}", worded[-1]) if worded else []
    return " ".join(word.casefold() for word in words if word.title() not in NAMES)


def asks_for_move(text: str) -> bool:
    """Guess whether the set-up is over."""
    question = question_in(text)
    is_setting = any(each.search(question) for each in (_NAME, _SIZE, _COUNT, _RUN))
    if is_setting or side_answer(text) is not None:
        return False
    if _MOVE.search(last_line(text)) or _MOVE.search(question):
        return True
    drawn = [line for line in text.split("\n") if line.strip() and not re.search(r"\w{3}", line)]
    return (
        (len(drawn) >= 3 or most_repeats(text) in (9, 16, 25))
        and not _options(text)
        and not _MARK.search(question)
    )


def most_repeats(text: str) -> int:
    """Count the commonest word, which may be what an empty cell shows."""
    return max(Counter(re.findall(r"\w+", text)).values(), default=0)


def offers_computer(text: str) -> bool:
    """Guess whether a question offers a game against the computer."""
    return bool(_COMPUTER.search(text))


def offers_size(text: str, size: int) -> bool:
    """Say whether `text` names a board of that size."""
    return bool(re.search(rf"\b{size} ?[x×*] ?{size}\b", text, re.I))


def is_refusal(before: str, answer: Answer, after: str) -> bool:
    """Guess whether `after` asks the question in `before` again."""
    if _COMPLAINT.search(after) and not _COMPLAINT.search(before):
        return True
    # One prompt may serve for every menu, and for the moves too.
    is_new_menu = _options(after) not in ([], _options(before))
    if is_new_menu or (asks_for_move(after) and not asks_for_move(before)):
        return False
    one_of_several = _NAME.search(answer.question) or _MARK.search(answer.question)
    return not one_of_several and last_line(before) == last_line(after) != ""


def side_answer(text: str) -> str | None:
    """Return the line that gets past a question between two moves, if `text` ends in one."""
    if either := _YES_OR_NO.search(last_line(text)):
        agree = cue("confirm|sure|continu|certeza|seguro").search(question_in(text))
        return either[1 if agree else 2]
    if _PAUSE.search(question_in(text)):
        return ""
    recent = "\n".join(text.rstrip().split("\n")[-3:])
    if "undo" in recent.casefold():
        others = [key for key, label in _options(recent) if "undo" not in label.casefold()]
        is_asked = "undo" in question_in(text) and not re.search(r"\bor\b|enter", question_in(text))
        if others and not _MOVE.search(question_in(text).replace("move", "")):
            return others[0]
        return "n" if is_asked and "?" in last_line(text) else None
    return None


def yes_to(text: str) -> str | None:
    """Return the word for yes, if `text` ends by offering yes or no."""
    either = _YES_OR_NO.search(last_line(text))
    return either[1] if either else None


def asks_to_undo(text: str) -> bool:
    """Guess whether `text` ends in a question between two moves that offers an undo."""
    return bool(side_answer(text) and _UNDO.search("\n".join(text.rstrip().split("\n")[-3:])))


def undo_answers(text: str) -> Iterator[str]:
    """Yield the lines that may take a move back, if `text` speaks of that; the likeliest first."""
    if asks_to_undo(text):
        yield from [yes] if (yes := yes_to(text)) else ["y", "yes"]
    for line in re.sub(r"[(\[](\w)[)\]](?=\w)", r"\1", text).split("\n"):  # "(u)ndo"
        if offer := _UNDO.search(line):
            at = offer.start()
            nearest = sorted((abs(key.end() - at), key[0]) for key in _KEY.finditer(line))
            yield from (key for _, key in nearest[:3])
            word = re.split(r"\W", line[at:])[0]
            yield from (word, word.lower(), word[0].lower(), word[0].upper())


def answers(
    text: str, wanted: WantedGame, earlier: Sequence[Answer], known: Sequence[Answer]
) -> list[Answer]:
    """List the lines worth typing at `text`, likeliest first. `known` got another game set up."""
    question = question_in(text)
    names = sum(each.role.gives("name") for each in earlier) % len(NAMES)
    marks = sum(each.role.gives("mark") for each in earlier) % len(_MARKS)
    players = 1 if wanted.computer else wanted.players
    fields = {"name": NAMES[names], "mark": _MARKS[marks], "size": wanted.size, "players": players}
    lines: dict[Role, str] = {
        role: role.value.format(**fields) for role in Role if role is not Role.CHOICE
    }
    in_order = (*known[len(earlier) :], *known)
    remembered = [each for each in in_order if each.question == question][:1]
    if remembered and remembered[0].role.gives("size", "players"):
        return [Answer(lines[remembered[0].role], remembered[0].role, question)]
    if (wanted.computer and offers_computer(text)) or (
        _options(text) and offers_size(text, wanted.size)
    ):
        remembered = []
    ideas = [each.role if each.role in lines else each.line for each in remembered]
    ideas += _ideas(text, wanted)
    found: dict[str, Answer] = {}
    took_a_name = any(each.role is Role.NAME and each.question == question for each in earlier)
    guesses = _GUESSES if names < wanted.players or took_a_name else (*_GUESSES[1:], Role.NAME)
    # That a guessed mark was accepted in another game does not show that it is one.
    is_doubtful = any(each.role is Role.MARK and each.is_guess for each in remembered)
    for number, idea in enumerate((*ideas, *guesses)):
        line, role = (idea, Role.CHOICE) if isinstance(idea, str) else (lines[idea], idea)
        found.setdefault(line, Answer(line, role, question, is_doubtful or number >= len(ideas)))
    return list(found.values())


def _ideas(text: str, wanted: WantedGame) -> Iterator[Role | str]:
    question, line = question_in(text), last_line(text)
    if not line:
        yield Role.MARK_AND_NAME
    if _PAUSE.search(question):
        yield ""
    if either := _YES_OR_NO.search(line):
        yes = wanted.computer if _COMPUTER.search(question) else not _DETOUR.search(question)
        order = either.groups() if yes else either.groups()[::-1]
        yield from (form for word in order for form in (word, word.lower(), word[0].lower()))
    elif _NAME.search(question):
        if _MARK.search(question):
            yield from (Role.NAME_AND_MARK, Role.MARK_AND_NAME)
        yield Role.NAME
    if (size := _SIZE.search(question)) and (players := _PLAYERS.search(question)):
        both = [Role.SIZE_AND_PLAYERS, Role.SIZE_COMMA_PLAYERS, Role.PLAYERS_AND_SIZE]
        yield from both if size.start() < players.start() else both[::-1]
    if _COUNT.search(question) and _COMPUTER.search(question):
        yield str(int(wanted.computer))
    elif (_COUNT.search(question) and _PLAYER.search(question)) or _PLAYERS.fullmatch(question):
        yield Role.PLAYERS
    elif _SIZE.search(question):
        yield from (Role.SIZE, Role.SIDES, "4", "5")
    elif _RUN.search(question):
        yield from (Role.SIZE, "4", "5")
    elif _COUNT.search(question):
        yield "1"
    options = _options(text)
    if offers_size(line, wanted.size) and not options:
        yield from (Role.SIZE, Role.SIZE_BY_SIZE)
    if _MARK.search(line) and not options:
        yield Role.MARK
    yield from (key for key, label in sorted(options, key=lambda each: _rank(each[1], wanted)))
    if _MARK.search(question) or _MARK.search(line):
        yield from (Role.MARK, "x")
    if _COMPUTER.search(question):
        yield from ("y", "yes", "computer", "bot") if wanted.computer else ("n", "no", "human")
    if "command" in question:
        yield "start user user"  # A widely taken course prescribes this, and no prompt shows it.
    quoted = re.findall(r"['\"(\[/](\w+)(?=['\")\]/])", line)
    yield from sorted(quoted, key=lambda word: _rank(word, wanted))


def _options(text: str) -> list[tuple[str, str]]:
    """Return the keys and labels of a menu."""
    for pattern in _OPTIONS:
        options = dict(pattern.findall(text[-1500:]))
        if len(options) > 1:
            return list(options.items())
    return []


def _rank(label: str, wanted: WantedGame) -> int:
    if offers_size(label, wanted.size):
        return 0
    if LEAVING.search(label) or _DETOUR.search(label):
        return 6
    if _COMPUTER.search(label):
        return (1 if len(_COMPUTER.findall(label)) == 1 else 4) if wanted.computer else 5
    if _PEOPLE.search(label):
        return 5 if wanted.computer else 1
    if wanted.computer and cue("hard|impos|unbeat|expert|dif[ií]cil").search(label):
        return 1
    return 2 if _START.search(label) else 3
