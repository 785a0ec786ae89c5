"""The examples in the README and the docs run, and their links lead somewhere."""

import doctest
import re
import sys
import types
from itertools import pairwise
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from markdown_it import MarkdownIt

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
OTHER_PAGES = [ROOT / "CHANGELOG.md", ROOT / "notebooks" / "README.md"]
EXAMPLE = re.compile(r"^```(pycon|python)\n(.*?)^```", re.MULTILINE | re.DOTALL)


def text_of(page):
    return page.read_text(encoding="utf-8")


@pytest.mark.parametrize(
    "page", [p for p in PAGES if EXAMPLE.search(text_of(p))], ids=lambda p: p.name
)
def test_examples(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    module = types.ModuleType("example")
    monkeypatch.setitem(sys.modules, "example", module)
    runner = doctest.DocTestRunner(verbose=False, optionflags=doctest.ELLIPSIS)
    for match in EXAMPLE.finditer(text_of(page)):
        language, code = match.groups()
        if language == "python":
            exec(compile(code, str(page), "exec"), vars(module))
            continue
        line = text_of(page).count("\n", 0, match.start(2))
        test = doctest.DocTestParser().get_doctest(code, {}, page.name, str(page), line)
        test.globs = vars(module)
        assert runner.run(test, clear_globs=False).failed == 0


def inline_tokens(page):
    """Each run of text, with the token that opens its heading, paragraph or cell."""
    tokens = MarkdownIt().enable("table").parse(text_of(page))
    return [(opening, each.children) for opening, each in pairwise(tokens) if each.type == "inline"]


def anchors(page):
    """As GitHub makes them: in lower case, without punctuation, and with a dash for each space."""
    headings = (
        "".join(child.content for child in children)
        for opening, children in inline_tokens(page)
        if opening.type == "heading_open"
    )
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def broken_links(page):
    for _, children in inline_tokens(page):
        for link in filter(
            None, (each.attrGet("href") or each.attrGet("src") for each in children)
        ):
            address = urlsplit(link)
            target = page.parent / address.path if address.path else page
            if address.scheme:
                continue
            if not target.exists() or (
                address.fragment and address.fragment not in anchors(target)
            ):
                yield link


@pytest.mark.parametrize(
    "page", [*PAGES, *OTHER_PAGES], ids=lambda page: str(page.relative_to(ROOT))
)
def test_links(page):
    assert list(broken_links(page)) == []


def test_a_missing_file_or_heading_is_a_broken_link(tmp_path):
    page = tmp_path / "page.md"
    links = "[a](#the-end) [b](page.md#the-end) [c](#gone) [d](page.md#gone) ![e](gone.svg)"
    page.write_text(f"# The `end`!\n\n{links}\n")
    assert list(broken_links(page)) == ["#gone", "page.md#gone", "gone.svg"]
