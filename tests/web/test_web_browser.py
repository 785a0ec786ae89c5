"""Whole games in a real Chromium, against a real `noughts serve`."""

import pytest
from web_process import ServerProcess

from noughts import Game

pytestmark = pytest.mark.browser
expect = pytest.importorskip("playwright.sync_api").expect

PHONE = {"viewport": {"width": 320, "height": 640}, "is_mobile": True, "has_touch": True}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with ServerProcess(tmp_path_factory.mktemp("web") / "db") as running:
        yield running


@pytest.fixture
def visit(browser, server):
    """Opens a page in a context of its own. No page may fail, or ask for a stranger's file."""
    contexts, problems = [], []

    def check_request(request):
        if not request.url.startswith(server.url) or request.headers.get("referer"):
            problems.append(request.url)

    def check_console(message):
        if "Content Security Policy" in message.text:
            problems.append(message.text)

    def open_page(url=server.url, **options):
        contexts.append(browser.new_context(**options))
        page = contexts[-1].new_page()
        page.set_default_timeout(60_000)
        page.on("pageerror", lambda error: problems.append(error))
        page.on("request", check_request)
        page.on("console", check_console)
        page.goto(url)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert problems == []


def start(page, *seats):
    for index, (name, kind) in enumerate(seats):
        page.get_by_label("Name").nth(index).fill(name)
        page.get_by_label("Played by").nth(index).select_option(label=kind)
    page.get_by_role("button", name="Start game").click()


def open_cell(page, row, col):
    return page.locator(f'#board .noughts-open[data-row="{row}"][data-col="{col}"]')


def expect_status(page, text):
    expect(page.locator("#status")).to_have_text(text)


def expect_pieces(page, count):
    expect(page.locator("#board .noughts-cell[class*=noughts-seat]")).to_have_count(count)


def test_two_browsers_finish_a_game_through_a_reload_and_a_killed_server(visit, server):
    ada = visit()
    start(ada, ("Ada", "This browser"), ("Bo", "Friend by link"))
    bo = visit(ada.get_by_label("Link for Bo").input_value(), **PHONE)
    watcher = visit(ada.get_by_label("Link to watch").input_value())
    open_cell(ada, 0, 0).click()
    open_cell(bo, 1, 0).tap()
    expect_pieces(bo, 2)

    bo.reload()
    expect_pieces(bo, 2)
    open_cell(ada, 0, 1).click()
    expect_status(bo, "Your turn")

    server.kill()
    expect(bo.get_by_text("Cannot reach the server")).to_be_visible()
    expect(bo.locator(".noughts-open")).to_have_count(0)
    server.start()
    open_cell(bo, 1, 1).tap()
    expect(bo.get_by_text("Cannot reach the server")).to_be_hidden()
    open_cell(ada, 0, 2).click()
    for page, text in [(ada, "You win!"), (bo, "Ada wins"), (watcher, "Ada wins")]:
        expect_status(page, text)

    with watcher.expect_download() as download:
        watcher.get_by_role("button", name="Download").click()
    saved = Game.from_json(download.value.path().read_bytes())
    assert [move[:2] for move in saved.history] == [(0, 0), (1, 0), (0, 1), (1, 1), (0, 2)]

    expect(watcher.get_by_role("button", name="Rematch")).to_be_hidden()
    ada.get_by_role("button", name="Rematch").click()
    expect(bo.get_by_text("Ada asked for a rematch")).to_be_visible()
    bo.get_by_role("button", name="Rematch").tap()
    expect_status(bo, "Your turn")
    expect_pieces(watcher, 0)


def test_a_whole_game_by_keyboard(visit):
    page = visit()
    for _ in range(12):
        page.keyboard.press("Tab")
    expect(page.get_by_label("Played by").last).to_be_focused()
    for key in ("Home", "Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    expect_status(page, "Player 1's turn")
    for count, arrows in enumerate(["", "Down", "Up Right", "Down", "Up Right"], 1):
        for arrow in arrows.split():
            page.keyboard.press(f"Arrow{arrow}")
        page.keyboard.press("Enter")
        expect_pieces(page, count)
    expect_status(page, "Player 1 wins")
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect_status(page, "Player 2's turn")
    expect(page.locator("#board .noughts-cell:focus")).to_have_count(1)


def test_the_computer_answers_on_a_dark_phone(visit):
    page = visit(color_scheme="dark", **PHONE)
    page.get_by_role("button", name="Gomoku").tap()
    assert page.evaluate("document.documentElement.scrollWidth") == 320
    start(page)
    open_cell(page, 7, 7).tap()
    expect_pieces(page, 2)
    expect_status(page, "Your turn")
    assert page.evaluate("document.documentElement.scrollWidth") == 320
    expect(page.locator("html")).to_have_css("background-color", "rgb(17, 20, 26)")


def test_names_stay_text_and_a_double_click_is_one_move(visit):
    page, name = visit(), "<img src=x onerror=alert(1)>"
    start(page, ("Ada", "This browser"), (name, "This browser"))
    open_cell(page, 1, 1).dblclick()
    expect_status(page, f"{name}'s turn")
    expect(page.locator("#play img")).to_have_count(0)
    page.reload()
    expect_pieces(page, 1)


def test_a_link_is_copied_without_the_clipboard_api(visit):
    page = visit()
    start(page, ("Ada", "This browser"), ("Bo", "Friend by link"))
    link = page.get_by_label("Link for Bo").input_value()
    page.evaluate("delete Navigator.prototype.clipboard")  # As on plain http.
    page.get_by_role("button", name="Copy").first.click()
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    page.get_by_role("link", name="New game").click()
    field = page.get_by_label("Name").first
    field.press("ControlOrMeta+V")
    expect(field).to_have_value(link[:30])


def test_a_connection_that_goes_silent_is_replaced(visit, server):
    page, sockets = visit("about:blank"), []

    def swallow_the_first(socket):
        if sockets:
            socket.connect_to_server()
        sockets.append(socket)

    page.clock.install()
    page.route_web_socket("**/socket", swallow_the_first)
    page.goto(server.url)
    start(page)
    page.clock.run_for(25_000)
    expect_status(page, "Your turn")


def test_impossible_choices_and_dead_links_are_explained(visit, server):
    page = visit()
    page.get_by_label("In a row").fill("4")
    start(page)
    expect(page.get_by_text("k can be at most 3")).to_be_visible()
    page.goto(server.url + "#no-such-token")
    expect(page.get_by_text("This link leads to no game")).to_be_visible()
