"""The board at the moment a solution went wrong."""

from __future__ import annotations

from noughts._pictures.picture import image_tag
from noughts._pictures.scene import Mark, Scene, Window
from noughts._pictures.text import grid, legend
from noughts.testing._model.failure import Diagram


def draw(picture: Diagram | Scene) -> list[str]:
    """Draw the board in text, with coordinates and a legend."""
    scene = _scene(picture)
    key = [picture.key] if isinstance(picture, Diagram) else [*scene.notes]
    words = "; ".join(filter(None, [*key, *legend(scene)]))
    return [*grid(scene), *(["", words] if words else [])]


def image(picture: Diagram | Scene) -> str:
    """Draw the board as an HTML image."""
    return image_tag(_scene(picture))


def _scene(diagram: Diagram | Scene) -> Scene:
    if isinstance(diagram, Scene):
        return diagram
    marks = {
        (row, col): Mark(diagram.symbols[player - 1], player - 1)
        for row, col, player in diagram.moves
    }
    line = frozenset(diagram.line)
    line_key = "Filled: the winning line" if diagram.won else "Dashed: not a win"
    return Scene(
        Window.with_edges(diagram.deciding or (0, 0), (diagram.size, diagram.size)),
        marks,
        f"Deciding move: {diagram.deciding}" if diagram.deciding else "The position",
        last=diagram.deciding,
        last_name="the deciding move",
        winning=line if diagram.won else frozenset(),
        doubted=frozenset() if diagram.won else line,
        notes=(diagram.key, line_key if line else ""),
    )
