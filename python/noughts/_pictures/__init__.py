"""Boards that draw themselves, using only the standard library.

A subject becomes a `Scene` (`subjects.py`), which is drawn (`drawing.py`) or written (`text.py`).
"""

from noughts._core import Game
from noughts._pictures.drawing import draw
from noughts._pictures.picture import image_tag
from noughts._pictures.subjects import Subject, scene_of
from noughts._pictures.text import write
from noughts._pictures.wording import describe_standing


def to_svg(subject: Subject) -> str:
    return draw(scene_of(subject))


def to_html(subject: Subject) -> str:
    return image_tag(scene_of(subject))


def to_text(subject: Subject) -> str:
    return write(scene_of(subject))


def board_and_standing(game: Game) -> str:
    return f"{game.board}\n{describe_standing(game)}"
