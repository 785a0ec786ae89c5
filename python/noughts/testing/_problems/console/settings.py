"""Finds what else can be answered in a set-up that has been got through once."""

from collections.abc import Iterator
from dataclasses import replace

from noughts.testing._problems.console import prompts
from noughts.testing._problems.console.playing import Dialect
from noughts.testing._problems.console.prompts import Role, WantedGame

_LEVELS = ("3", "2", "1")


def with_guesses_explained(dialect: Dialect) -> Dialect:
    """Find the questions for the size and the number of players that no word gave away."""
    setup = [*dialect.setup]
    known = [each.role for each in setup if not each.is_guess]
    for at, answer in enumerate(setup):
        if not answer.is_guess:
            continue
        if not any(role.gives("size") for role in known) and _grows_the_board(dialect, at):
            setup[at] = replace(answer, role=Role.SIZE)
        elif answer.line == "2" and not any(role.gives("players") for role in known):
            setup[at] = replace(answer, role=Role.PLAYERS)
    return replace(dialect, setup=tuple(setup))


def other_choices(dialect: Dialect) -> Iterator[list[str]]:
    """Yield the set-ups that differ in one choice, such as a level, and end at the same prompt."""
    with dialect.new_game() as game:
        *questions, opening = (each.text for each in game.dialogue.screens)
    wanted = WantedGame(dialect.rules.size, computer=True)
    for at, (answer, text) in reversed([*enumerate(zip(dialect.setup, questions, strict=False))]):
        offered = prompts.answers(text, wanted, dialect.setup[:at], ())
        lines = [each.line for each in offered if each.role is Role.CHOICE and not each.is_guess]
        lines += _LEVELS if answer.is_guess and answer.line in _LEVELS else ()
        for line in dict.fromkeys(each for each in lines if each.lower() != answer.line.lower()):
            with dialect.program.start(_changed(dialect, at, line), may_think=True) as dialogue:
                screen = dialogue.screen
            if screen.waits and prompts.question_in(screen.text) == prompts.question_in(opening):
                yield _changed(dialect, at, line)


def _grows_the_board(dialect: Dialect, at: int) -> bool:
    def printed(size: int) -> int:
        with dialect.program.start(_changed(dialect, at, str(size)), may_think=True) as dialogue:
            return len(dialogue.screen.text) + len(dialogue.type(*dialect.keys.cells[0]).text)

    return printed(4) - printed(3) >= 4**2 - 3**2


def _changed(dialect: Dialect, at: int, line: str) -> list[str]:
    return [line if number == at else each.line for number, each in enumerate(dialect.setup)]
