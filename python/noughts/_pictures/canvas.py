"""Writing SVG in the board view's colours, light or dark."""

import re
import unicodedata
from html import escape
from importlib import resources

_STYLE_SHEET = resources.files("noughts._view").joinpath("board.css").read_text(encoding="utf-8")
_COLOUR = re.compile(r"--noughts-([\w-]+): light-dark\((#\w+), (#\w+)\)")
_PALETTE = {name: (light, dark) for name, light, dark in _COLOUR.findall(_STYLE_SHEET)}
_SEAT_COLOURS = sum(name.startswith("seat-") for name in _PALETTE)
_FONTS = "system-ui, 'Segoe UI', Helvetica, Arial, sans-serif"
_NOT_XML = re.compile("[\ufffe\uffff]")


class Canvas:
    """Collects shapes. A `fill` or `stroke` is the name of a colour in `board.css`."""

    def __init__(self) -> None:
        self._shapes: list[str] = []
        self._dark_rules: dict[str, str] = {}

    def add(self, tag: str, text: str = "", **attributes: str | float) -> None:
        self._shapes.append(self._element(tag, text, attributes))

    def box(self, x: float, y: float, width: float, height: float, **style: str | float) -> None:
        style = {"rx": min(width, height) * 0.14, **style}
        self.add("rect", "", x=x, y=y, width=width, height=height, **style)

    def label(self, x: float, y: float, text: str, size: float, **style: str | float) -> None:
        """Text centred on (x, y), unless `text_anchor` says otherwise."""
        self.add("text", text, x=x, y=y + size * 0.35, font_size=size, **{"fill": "faint", **style})

    def piece(self, x: float, y: float, side: float, symbol: str, colour: str) -> None:
        """A piece centred on (x, y). The usual ones are shapes, which no font can spoil."""
        strokes = {"X": "M-21-21 21 21M21-21-21 21", "*": "M0-26V26M-22-13 22 13M22-13-22 13"}
        pen: dict[str, str | float] = {"stroke": colour, "stroke_width": 11}
        pen["transform"] = f"translate({x:g} {y:g}) scale({side / 100:g})"
        if symbol in strokes:
            self.add("path", "", d=strokes[symbol], stroke_linecap="round", **pen)
        elif symbol == "O":
            self.add("circle", "", r=24, **pen)
        else:
            self.label(x, y, symbol, side * 0.6, fill=colour, font_weight=700)

    def finish(self, width: int, height: int, description: str) -> str:
        # With its own background, a picture is legible even where it cannot tell the theme.
        size = {"x": 0.5, "y": 0.5, "width": width - 1, "height": height - 1, "rx": 12}
        card = self._element("rect", "", {**size, "fill": "paper", "stroke": "edge"})
        dark = "".join(f".{name}{{{rule}}}" for name, rule in self._dark_rules.items())
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
            f'viewBox="0 0 {width} {height}" role="img" fill="none" text-anchor="middle" '
            f'font-family="{_FONTS}"><title>{as_xml(description)}</title>'
            f"<style>@media (prefers-color-scheme:dark){{{dark}}}</style>"
            f"{card}{''.join(self._shapes)}</svg>"
        )

    def _element(self, tag: str, text: str, attributes: dict[str, str | float]) -> str:
        classes = []
        for paint in ("fill", "stroke"):
            if colour := attributes.get(paint):
                attributes[paint], dark = _PALETTE[str(colour)]
                classes.append(f"noughts-{paint}-{colour}")
                self._dark_rules[classes[-1]] = f"{paint}:{dark}"
        attributes["class"] = " ".join(classes)
        written = "".join(_attribute(name, value) for name, value in attributes.items())
        return f"<{tag}{written}>{as_xml(text)}</{tag}>" if text else f"<{tag}{written}/>"


def seat_colour(seat: int) -> str:
    return f"seat-{seat % _SEAT_COLOURS}"


def as_xml(text: str) -> str:
    return escape(_NOT_XML.sub("\ufffd", text))


def text_width(text: str, size: float) -> float:
    """A generous guess, since the font is the reader's."""
    return size * sum(map(_ems, text))


def _attribute(name: str, value: str | float) -> str:
    written = value if isinstance(value, str) else f"{value:g}"
    return f' {name.replace("_", "-")}="{written}"'


def _ems(char: str) -> float:
    if unicodedata.east_asian_width(char) in "WF":
        return 1.25
    if char in "MWmw@%→…":
        return 1.0
    if char in " ()',.:;Ifijlrt":
        return 0.38
    return 0.75 if char.isupper() else 0.63
