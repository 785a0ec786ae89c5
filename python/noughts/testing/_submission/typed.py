"""Code that a student typed or pasted into a web page's editor, as the plain text that they saw."""

import re
from html.parser import HTMLParser

_BLOCKS = ("p", "div", "pre", "li", "tr", "h2", "h3", "h4", "blockquote")
# Canvas puts the assignment and the student's name in the first two.
_UNSEEN = ("title", "h1", "style", "script")
_INDENT = re.compile(r"(?:padding|margin)-left: *(\d{1,3})")
_PIXELS_IN_A_SPACE = 10


def text_of_page(html: str) -> str:
    """Keep the lines and their indentation. Text with no markup stays as it is."""
    if not re.search(r"</(p|div|pre)>|<br\b", html, re.IGNORECASE):
        return html
    page = _Page()
    page.feed(html)
    page.close()
    return page.text.replace("\xa0", " ")


class _Page(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.text, self._is_unseen, self._is_preformatted = "", False, False

    def handle_starttag(self, tag: str, attributes: list[tuple[str, str | None]]) -> None:
        self._is_unseen |= tag in _UNSEEN
        self._is_preformatted |= tag == "pre"
        if tag == "br":
            self.text += "\n"
        elif tag in _BLOCKS:
            self._end_line()
            if indent := _INDENT.search(dict(attributes).get("style") or ""):
                self.text += " " * (int(indent[1]) // _PIXELS_IN_A_SPACE)

    def handle_endtag(self, tag: str) -> None:
        self._is_unseen &= tag not in _UNSEEN
        self._is_preformatted &= tag != "pre"
        if tag in _BLOCKS:
            self._end_line()

    def handle_data(self, data: str) -> None:
        if not self._is_unseen:
            self.text += data if self._is_preformatted else data.removeprefix("\n")

    def _end_line(self) -> None:
        self.text = self.text.rstrip(" ")
        if self.text and not self.text.endswith("\n"):
            self.text += "\n"
