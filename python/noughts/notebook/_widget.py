"""What the three widgets share: their files, and a still picture for where they cannot run."""

import re
from importlib import resources
from typing import Any

import anywidget

from noughts._pictures.picture import image_tag
from noughts._pictures.scene import Scene
from noughts._pictures.text import write

_IMPORT = re.compile(r"^import .*;$", re.MULTILINE)


def _read(package: str, name: str) -> str:
    return resources.files(package).joinpath(name).read_text(encoding="utf-8")


def script(name: str) -> str:
    """One of this folder's modules joined to those it imports, since anywidget loads only one."""
    ours = [_read("noughts.notebook", each) for each in ("_controls.js", name)]
    return _IMPORT.sub("", "\n".join([_read("noughts._view", "board.js"), *ours]))


class Widget(anywidget.AnyWidget):
    """Leave it as a cell's last line, or pass it to `display`."""

    _css = _read("noughts._view", "board.css") + _read("noughts.notebook", "_widgets.css")

    def _still(self) -> Scene:
        raise NotImplementedError

    def _repr_mimebundle_(self, **options: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        data, metadata = super()._repr_mimebundle_(**options) or ({}, {})
        scene = self._still()
        return {**data, "text/html": image_tag(scene), "text/plain": write(scene)}, metadata
