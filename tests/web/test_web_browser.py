"""Whole games in real browsers, against a real `noughts serve`."""

import pytest
from web_pages import (
    IN_BOTH_BROWSERS,
    button,
    download,
    expect,
    expect_pieces,
    expect_status,
    open_cell,
    phone,
    set_board,
    start,
)

pytestmark = pytest.mark.browser


@IN_BOTH_BROWSERS
def test_two_browsers_finish_a_game_through_a_reload_and_a_killed_server(visit, server):
    ada = visit()
    start(ada, ("Ada", "This browser"), ("Bo", "Friend by link"))
    bo = visit(ada.get_by_label("Link for Bo").input_value(), **phone())
    watcher = visit(ada.get_by_label("Link to watch").input_value())
    open_cell(ada, 0, 0).click()
    open_cell(bo, 1, 0).click()
    expect_pieces(bo, 2)

    bo.reload()
    expect_pieces(bo, 2)
    open_cell(ada, 0, 1).click()
    expect_status(bo, "Your turn")

    server.kill()
    expect(bo.get_by_text("Cannot reach the server")).to_be_visible()
    expect(bo.locator(".noughts-open")).to_have_count(0)
    server.start()
    open_cell(bo, 1, 1).click()
    expect(bo.get_by_text("Cannot reach the server")).to_be_hidden()
    open_cell(ada, 0, 2).click()
    for page, text in [(ada, "You win!"), (bo, "Ada wins"), (watcher, "Ada wins")]:
        expect_status(page, text)

    _, saved = download(watcher, button(watcher, "Download"))
    assert [move[:2] for move in saved.history] == [(0, 0), (1, 0), (0, 1), (1, 1), (0, 2)]

    expect(watcher.get_by_role("button", name="Rematch")).to_be_hidden()
    ada.get_by_role("button", name="Rematch").click()
    expect(bo.get_by_text("Ada asked for a rematch")).to_be_visible()
    bo.get_by_role("button", name="Rematch").click()
    expect_status(bo, "Your turn")
    expect_pieces(watcher, 0)


@IN_BOTH_BROWSERS
def test_a_whole_game_by_keyboard(visit):
    page = visit()
    page.get_by_label("Name").last.focus()
    for key in ("Tab", "Home", "Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    expect_status(page, "Player 1's turn")
    page.keyboard.press("Enter")  # The first key only shows the cursor.
    expect(page.get_by_text("a1: empty. Press again to play")).to_be_attached()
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
    page = visit(color_scheme="dark", **phone())
    page.get_by_role("button", name="Gomoku").first.tap()
    assert page.evaluate("document.documentElement.scrollWidth") == 320
    start(page)
    open_cell(page, 7, 7).tap()
    open_cell(page, 7, 7).tap()
    expect_pieces(page, 2)
    expect_status(page, "Your turn")
    assert page.evaluate("document.documentElement.scrollWidth") == 320
    expect(page.locator("html")).to_have_css("background-color", "rgb(17, 20, 26)")


@IN_BOTH_BROWSERS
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
    field.clear()
    field.press("ControlOrMeta+V")
    expect(field).to_have_value(link)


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
    page.clock.run_for(5_000)
    expect_status(page, "Your turn")


@IN_BOTH_BROWSERS
def test_impossible_choices_and_dead_links_are_explained(visit, server):
    page = visit()
    set_board(page, 3, 3, 4)
    start(page)
    expect(page.get_by_text("k can be at most 3")).to_be_visible()
    page.goto(server.url + "#no-such-token")
    expect(page.get_by_text("This link leads to no game")).to_be_visible()
