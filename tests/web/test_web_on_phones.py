"""Fingers and small screens."""

import pytest
from web_client import FIRST_PLAYER_WINS
from web_pages import (
    FRIEND,
    HERE,
    TWO_HERE,
    button,
    cell,
    expect,
    expect_pieces,
    expect_status,
    open_cell,
    phone,
    play,
    set_board,
    start,
)

pytestmark = pytest.mark.browser


def tap(page, locator, below=0):
    box = locator.bounding_box()
    page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2 + below)


def in_view(locator):
    assert locator.count()
    for each in locator.all():
        expect(each).to_be_in_viewport(ratio=0.99)


def test_on_small_cells_a_first_tap_aims_and_a_move_can_be_undone(visit):
    page = visit(**phone(390, 844))
    set_board(page, 15, 15, 5)
    start(page, *TWO_HERE)
    tap(page, open_cell(page, 7, 7), below=14)
    expect(page.get_by_text("Tap again to play h9")).to_be_visible()
    tap(page, cell(page, 7, 7))
    expect(page.get_by_text("Tap again to play h8")).to_be_visible()
    expect(page.locator(".noughts-cell.noughts-aimed > svg")).to_have_css("opacity", "0.6")
    tap(page, cell(page, 7, 7))
    expect_status(page, "Bo's turn")
    expect(cell(page, 7, 7)).to_have_accessible_name("h8: X, last move")
    expect_pieces(page, 1)
    button(page, "Undo").tap()
    expect_status(page, "Ada's turn")
    expect_pieces(page, 0)
    expect(button(page, "Undo")).to_be_disabled()


def test_starting_by_touch_shows_an_empty_board_and_one_tap_plays_a_large_cell(visit):
    page = visit(**phone())
    button(page, "Start game").tap()
    expect_status(page, "Your turn")
    expect(open_cell(page, 0, 0)).to_have_css("outline-style", "none")
    expect(open_cell(page, 0, 0).locator("svg")).to_have_css("opacity", "0")
    open_cell(page, 1, 1).tap()
    expect_pieces(page, 2)


@pytest.mark.parametrize("twice", ["tap", "Enter"])
def test_pressing_rematch_twice_makes_one_rematch(visit, twice):
    page = visit(**phone(390, 844))
    start(page, *TWO_HERE)
    play([page], FIRST_PLAYER_WINS)
    box = button(page, "Rematch").bounding_box()
    button(page, "Rematch").focus()
    # The second press comes after the new board has, which is the worst moment.
    for _ in range(2):
        if twice == "tap":
            page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        else:
            page.keyboard.press("Enter")
        expect(page.locator("#detail")).to_have_text("Game 2")
    assert button(page, "Rematch").bounding_box() == box
    play([page], [(2, 2)])
    expect(cell(page, 2, 2)).to_have_accessible_name("c3: X, last move")
    expect_pieces(page, 1)


def test_the_invitation_is_in_view_and_the_address_gives_no_seat_away(visit):
    ada = visit(**phone(320, 568))
    start(ada, ("Ada", HERE), ("Bo", FRIEND))
    invitation = ada.get_by_label("Send this link to Bo")
    expect(invitation).to_be_in_viewport(ratio=0.99)
    before = ada.locator("#board").bounding_box()

    stranger = visit(ada.url)
    expect(stranger.locator("#identity")).to_have_text("You are watching")
    expect(stranger.locator(".noughts-open")).to_have_count(0)
    bo = visit(invitation.input_value())
    expect(bo.locator("#identity")).to_have_text("You are Bo (O)")
    expect(invitation).to_have_count(0)
    assert ada.locator("#board").bounding_box() == before

    bookmark = ada.context.new_page()
    bookmark.goto(ada.url)
    elsewhere = visit(ada.get_by_label("Your own link").input_value())
    for page in (bookmark, elsewhere):
        expect_status(page, "Your turn")


def test_a_browser_that_stores_nothing_keeps_its_seat_in_the_address(visit, server):
    page = visit("about:blank")
    page.add_init_script("Storage.prototype.setItem = () => { throw new Error('full') }")
    page.goto(server.url)
    start(page)
    expect(page.get_by_text("address is your own link: do not share it")).to_be_visible()
    page.reload()
    expect_status(page, "Your turn")


def test_an_impossible_k_is_explained_at_its_field(visit):
    page = visit(**phone(320, 568))
    k = page.get_by_label("In a row")
    k.fill("5")
    k.press("Enter")
    error = page.get_by_text("k can be at most 3")
    expect(error).to_be_in_viewport(ratio=0.99)
    expect(k).to_be_in_viewport()
    expect(k).to_have_attribute("aria-invalid", "true")
    assert 0 < error.bounding_box()["y"] - k.bounding_box()["y"] < 80
    k.fill("3")
    expect(error).to_have_count(0)


def test_the_board_holds_still_whatever_the_headline_says(visit):
    page = visit(**phone())
    start(page, ("Ada", HERE), ("W" * 30, "Computer: hard"))
    expect_status(page, "Your turn")
    page.evaluate(
        """() => {
            window.seen = new Map();
            const note = () => seen.set(
                document.querySelector(".headline").innerText,
                document.querySelector("#board [role=grid]").getBoundingClientRect().top + scrollY,
            );
            const changes = { subtree: true, childList: true };
            new MutationObserver(note).observe(document.querySelector("#table"), changes);
        }"""
    )
    for count in (2, 4):
        page.locator("#board .noughts-open").first.click()
        expect_pieces(page, count)
    tops = page.evaluate("Object.fromEntries(seen)")
    assert any("W is thinking" in " ".join(words.split()) for words in tops)
    assert len(set(tops.values())) == 1
    assert page.evaluate("document.documentElement.scrollWidth") == 320


@pytest.mark.parametrize(("screen", "side"), [((683, 330), 15), ((844, 390), 19), ((568, 320), 3)])
def test_held_sideways_the_board_and_its_buttons_are_in_view(visit, screen, side):
    page = visit(**phone(*screen))
    set_board(page, side, side, 3)
    start(page, *TWO_HERE)
    expect_status(page, "Ada's turn")
    for part in ("#board .noughts-board", "#status", "#controls .buttons"):
        in_view(page.locator(part))
    for key in ["PageDown", "PageDown", "End", "PageUp", "PageUp", "Home"]:
        page.keyboard.press(key)
        in_view(page.locator("#board :focus"))


def test_the_page_scrolls_to_keep_the_cursor_in_view(visit):
    page = visit(viewport={"width": 500, "height": 330})
    set_board(page, 15, 15, 5)
    start(page, *TWO_HERE)
    expect_status(page, "Ada's turn")
    for key, row in [("PageDown", 14), ("PageUp", 0)]:
        page.keyboard.press(key)
        expect(cell(page, row, 0)).to_be_focused()
        in_view(cell(page, row, 0))


@pytest.mark.parametrize(("screen", "k"), [((390, 844), 5), ((390, 844), 13), ((683, 330), 5)])
def test_reloading_a_won_19_by_19_shows_the_winning_line(visit, screen, k):
    desk = visit()
    set_board(desk, 19, 19, k)
    start(desk, *TWO_HERE)
    # The last move is inside the middle window, and the rest of its line is not.
    order = [*range(4), *range(5, k), 4]
    play([desk], [move for i in order for move in [(i, i), (18 - i % 2, i)]][:-1])
    page = visit(desk.get_by_label("Link to watch").input_value(), **phone(*screen))
    page.reload()
    expect(page.locator(".noughts-winning")).to_have_count(k)
    in_view(page.locator(".noughts-winning"))
