"""A scene as something that a notebook can display."""

import base64
from typing import Any

from noughts._pictures.canvas import as_xml
from noughts._pictures.drawing import draw
from noughts._pictures.scene import Scene
from noughts._pictures.text import write
from noughts._pictures.wording import describe


class Picture:
    """Leave it as a cell's last line, print it, or save `to_svg()`."""

    def __init__(self, scene: Scene) -> None:
        self._scene = scene

    def to_svg(self) -> str:
        """The picture as SVG text."""
        return draw(self._scene)

    def __str__(self) -> str:
        return write(self._scene)

    def __repr__(self) -> str:
        return f"<Picture: {self._scene.caption}>"

    def _repr_html_(self) -> str:
        return image_tag(self._scene)

    def _repr_pretty_(self, printer: Any, _cycle: bool) -> None:
        printer.text(str(self))


def image_tag(scene: Scene) -> str:
    # An untrusted notebook strips inline SVG, but keeps an image that holds one.
    return f'<img src="{data_url(scene)}" alt="{as_xml(describe(scene))}">'


def data_url(scene: Scene) -> str:
    return "data:image/svg+xml;base64," + base64.b64encode(draw(scene).encode()).decode()
