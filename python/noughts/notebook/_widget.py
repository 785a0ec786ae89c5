"""What the three widgets share: their style, and a still picture for where they cannot run."""

import secrets
from collections.abc import Callable
from typing import Any

import anywidget
import traitlets
from IPython.display import publish_display_data

from noughts._pictures.picture import image_tag
from noughts._pictures.scene import Scene
from noughts._pictures.text import write
from noughts._view.embedding import style_sheet

_publish: Callable[..., None] = publish_display_data  # which IPython leaves untyped

_WIDGET_MIME = "application/vnd.jupyter.widget-view+json"
_STILL_NOTE = "This is a still picture. To use it, run the cells above and then this one."
# JupyterLab's "model not found", just above the picture that stands in for it.
_HIDE_NOT_FOUND = (
    "<style>.jp-OutputArea-child:has(+ * .noughts-still) "
    ".jupyter-widgets.jp-OutputArea-output:not(:has(*)) { display: none }</style>"
)


class Widget(anywidget.AnyWidget):
    """Leave it as a cell's last line, or pass it to `display`."""

    _css = style_sheet()
    _still_id = traitlets.Unicode().tag(sync=True)
    _shown_still: dict[str, str] | None = None

    def __init__(self, **traits: Any) -> None:
        super().__init__(_still_id=f"noughts-still-{secrets.token_hex(8)}", **traits)

    def _still(self) -> Scene:
        raise NotImplementedError

    def _repr_mimebundle_(self, **_options: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        data, metadata = self._live_output()
        scene = self._still()
        return {**data, "text/html": image_tag(scene), "text/plain": write(scene)}, metadata

    def _ipython_display_(self, **_options: Any) -> None:
        """The widget, then its picture as a second output, which the widget hides while it lives.

        In one output, JupyterLab would choose the widget even when its kernel has gone, and could
        not renew the picture without drawing the widget anew.
        """
        _publish(*self._live_output())
        self._shown_still = self._still_output()
        _publish(self._shown_still, transient={"display_id": self._still_id})

    def _live_output(self) -> tuple[dict[str, Any], dict[str, Any]]:
        view = {"version_major": 2, "version_minor": 0, "model_id": self.model_id}
        # Colab reads the metadata. Early anywidgets give none with ipywidgets 7.
        bundle: Any = getattr(super(), "_repr_mimebundle_", dict)()
        metadata = bundle[1] if isinstance(bundle, tuple) else {}
        return {_WIDGET_MIME: view, "text/plain": ""}, metadata

    def _update_still(self) -> None:
        if self._shown_still and (still := self._still_output()) != self._shown_still:
            self._shown_still = still
            _publish(still, transient={"display_id": self._still_id}, update=True)

    def _still_output(self) -> dict[str, str]:
        scene = self._still()
        content = f"{image_tag(scene)}<p>{_STILL_NOTE}</p>{_HIDE_NOT_FOUND}"
        html = f'<div class="noughts-still {self._still_id}">{content}</div>'
        return {"text/html": html, "text/plain": write(scene)}
