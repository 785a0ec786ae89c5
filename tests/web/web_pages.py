"""Doing on the page what a player does."""

import pytest

from noughts import Game

expect = pytest.importorskip("playwright.sync_api").expect

IN_BOTH_BROWSERS = pytest.mark.parametrize(
    "engine", ["browser", "firefox"], ids=["chromium", "firefox"]
)
HERE, FRIEND = "This browser", "Friend by link"
TWO_HERE = [("Ada", HERE), ("Bo", HERE)]


def phone(width=320, height=640):
    return {"viewport": {"width": width, "height": height}, "is_mobile": True, "has_touch": True}


def button(page, name):
    return page.get_by_role("button", name=name)


def cell(page, row, col):
    return page.locator(f'#board [data-row="{row}"][data-col="{col}"]')


def open_cell(page, row, col):
    return page.locator(f'#board .noughts-open[data-row="{row}"][data-col="{col}"]')


def set_board(page, rows, cols, k):
    for label, number in [("Rows", rows), ("Columns", cols), ("In a row (k)", k)]:
        page.get_by_role("spinbutton", name=label).press("ControlOrMeta+A")
        page.keyboard.type(str(number))


def start(page, *seats):
    for index, (name, kind) in enumerate(seats):
        page.get_by_label("Name").nth(index).fill(name)
        page.get_by_label("Played by").nth(index).select_option(label=kind)
    button(page, "Start game").click()


def play(pages, cells):
    for number, (row, col) in enumerate(cells):
        page = pages[number % len(pages)]
        open_cell(page, row, col).click()
        expect(cell(page, row, col)).to_contain_class("noughts-last")


def two_friends(visit):
    ada = visit()
    start(ada, ("Ada", HERE), ("Bo", FRIEND))
    bo = visit(ada.get_by_label("Link for Bo").input_value())
    expect_status(bo, "Ada's turn")
    return ada, bo


def download(page, control):
    """The file's name and the game in it."""
    if folder := getattr(page.context.browser, "downloads", None):
        # Firefox saves the file, but does not tell Playwright.
        control.click()
        for _ in range(600):
            for file in folder.glob("*.json"):
                if (text := file.read_bytes()).endswith(b"}\n"):
                    file.unlink()
                    return file.name, Game.from_json(text)
            page.wait_for_timeout(100)
        pytest.fail("nothing was downloaded")
    with page.expect_download() as started:
        control.click()
    return started.value.suggested_filename, Game.from_json(started.value.path().read_bytes())


def expect_status(page, text):
    expect(page.locator("#status")).to_have_text(text)


def expect_pieces(page, count):
    expect(page.locator("#board .noughts-cell[class*=noughts-seat]")).to_have_count(count)
