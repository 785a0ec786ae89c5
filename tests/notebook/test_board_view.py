"""board.js in a real browser, on a page with a strict content security policy."""

from importlib import resources

import pytest
from sample_games import DIAGONAL_WIN, played

from noughts import Game, Player
from noughts._view import game_state

expect = pytest.importorskip("playwright.sync_api").expect
pytestmark = pytest.mark.browser

POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; require-trusted-types-for 'script'"
)
VIEW = resources.files("noughts._view")
FILES = {
    "": (
        "text/html",
        '<link rel="stylesheet" href="board.css"><script type="module" src="page.js"></script>',
    ),
    **{
        file.name: ("text/javascript", file.read_text("utf-8"))
        for file in VIEW.iterdir()
        if file.name.endswith(".js")
    },
    "board.css": ("text/css", VIEW.joinpath("board.css").read_text("utf-8")),
    "page.js": (
        "text/javascript",
        """import { createBoardView } from "./board.js";
        window.moves = [];
        const coordinates = location.hash.slice(1) || undefined;
        const onMove = (...cell) => moves.push(cell);
        window.view = createBoardView(document.body, { coordinates, onMove });""",
    ),
}


def serve(route):
    kind, body = FILES.get(route.request.url.rpartition("/")[2], ("text/plain", ""))
    headers = {"Content-Security-Policy": POLICY}
    route.fulfill(body=body, content_type=f"{kind}; charset=utf-8", headers=headers)


@pytest.fixture
def page(browser):
    """A phone-sized page. Playwright answers its every request, so nothing leaves the browser."""
    complaints = []
    with browser.new_context(viewport={"width": 360, "height": 700}, has_touch=True) as context:
        context.route("**", serve)
        page = context.new_page()
        page.on("console", lambda message: complaints.append(message.text))
        page.on("pageerror", lambda error: complaints.append(error))
        yield page
    assert complaints == []


def show(page, game, coordinates="", **changes):
    if page.url == "about:blank":
        page.goto(f"http://127.0.0.1/#{coordinates}")
    page.evaluate("(state) => view.render(state)", game_state(game) | changes)


def cell(page, row, col):
    return page.locator(f'[data-row="{row}"][data-col="{col}"]')


def test_mouse_touch_and_keyboard_choose_only_empty_cells(page):
    show(page, played([(0, 0)]))
    cell(page, 0, 0).click()
    cell(page, 0, 1).click()
    cell(page, 2, 0).tap()
    for key in ["ArrowDown", "End", "Enter", "ArrowUp", "ArrowLeft", "Space"]:
        page.keyboard.press(key)
    assert page.evaluate("moves") == [[0, 1], [2, 0], [2, 2], [1, 1]]


def test_a_read_only_board_takes_no_moves(page):
    show(page, Game(), readOnly=True)
    cell(page, 1, 1).click()
    page.keyboard.press("Enter")
    assert page.evaluate("moves") == []


def test_a_new_state_keeps_the_focus_and_is_announced(page):
    show(page, Game())
    page.keyboard.press("Tab")
    page.keyboard.press("ArrowRight")
    show(page, played([(2, 2)]))
    expect(cell(page, 0, 1)).to_be_focused()
    expect(page.locator("[aria-live]")).to_have_text("row 2, column 2: X, last move")


def test_every_mark_is_also_in_words(page):
    show(page, played(DIAGONAL_WIN), "letters", hint=[1, 0])
    for name in ["a1: X, winning", "b1: O", "a2: empty, hint", "c3: X, last move, winning"]:
        expect(page.get_by_role("gridcell", name=name, exact=True)).to_be_visible()


def test_the_window_follows_the_last_move_and_can_be_moved(page):
    show(page, played([(0, 0)], 1000, k=5))
    show(page, played([(0, 0), (999, 500)], 1000, k=5))
    expect(page.get_by_text("Rows 989–999, columns 495–505 of 1000×1000")).to_be_visible()
    expect(page.get_by_label("Move the window down")).to_be_disabled()
    page.get_by_label("Move the window up").click()
    cell(page, 984, 495).click()
    for key in ["ArrowUp", "Home", "Enter"]:
        page.keyboard.press(key)
    assert page.evaluate("moves") == [[984, 495], [983, 0]]


@pytest.mark.parametrize("size", [1, 4, 15, (2, 40), 1000])
def test_any_board_fits_a_phone(page, size):
    show(page, Game(size))
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    assert page.get_by_role("gridcell").first.bounding_box()["width"] >= 18


def test_symbols_stay_text_and_destroy_removes_the_board(page):
    show(page, played([(0, 0)], 3, [Player("Ada", "<"), "Bo"]))
    expect(cell(page, 0, 0)).to_have_text("<")
    expect(page.locator("[style]:not([role=grid])")).to_have_count(0)
    page.evaluate("view.destroy()")
    expect(page.get_by_role("grid")).to_have_count(0)
