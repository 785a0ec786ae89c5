"""Slips of the finger, and what the page says and shows after them."""

import pytest
from web_client import FIRST_PLAYER_WINS
from web_pages import (
    FRIEND,
    HERE,
    IN_BOTH_BROWSERS,
    TWO_HERE,
    button,
    cell,
    expect,
    expect_pieces,
    expect_status,
    open_cell,
    phone,
    play,
    start,
    two_friends,
)

pytestmark = pytest.mark.browser


def tap_after(locator, milliseconds):
    """On a clock of the test's own, since a busy machine cannot be trusted to tap in time."""
    locator.evaluate(
        """(element, milliseconds) => {
            window.tapTime = (window.tapTime ?? 0) + milliseconds;
            Object.defineProperty(Event.prototype, "timeStamp", { get: () => tapTime });
        }""",
        milliseconds,
    )
    locator.tap()


def is_clear(locator):
    """Whether all of it is on the screen, with nothing lying over it."""
    return locator.evaluate(
        """(element) => {
            const { left, right, top, bottom } = element.getBoundingClientRect();
            const at = (y) => document.elementFromPoint((left + right) / 2, y);
            return [top + 2, bottom - 2].every((y) => element.contains(at(y)));
        }"""
    )


def test_a_double_tap_is_one_action_and_a_slower_pair_is_two(visit):
    page = visit(**phone(390, 844))
    button(page, "Connect Four").tap()
    start(page, *TWO_HERE)
    expect_status(page, "Ada's turn")
    for wait, row, pieces in [(0, 2, 1), (180, 3, 1), (700, 2, 2), (180, 2, 2), (700, 2, 3)]:
        tap_after(cell(page, row, 3), wait)
        expect(page.locator("#detail")).to_be_empty()
        expect_pieces(page, pieces)
    for wait, pieces in [(700, 2), (180, 2), (700, 1)]:
        tap_after(button(page, "Undo"), wait)
        expect(page.locator("#detail")).to_be_empty()
        expect_pieces(page, pieces)


def test_a_double_click_is_one_action(visit):
    page = visit()
    button(page, "Connect Four").click()
    start(page, *TWO_HERE)
    expect_status(page, "Ada's turn")
    page.evaluate("Object.defineProperty(Event.prototype, 'timeStamp', { get: () => 0 }), null")
    cell(page, 0, 3).hover()
    for count in (1, 2):
        page.mouse.down(click_count=count)
        page.mouse.up(click_count=count)
        expect_status(page, "Bo's turn")
    play([page], [(5, 0)])
    expect_pieces(page, 2)


def test_a_referees_finished_table_is_listed_with_its_results(visit):
    referee = visit()
    start(referee, ("Ada", FRIEND), ("Bo", FRIEND))
    pair = [visit(referee.get_by_label(f"Link for {n}").input_value()) for n in ("Ada", "Bo")]
    play(pair, FIRST_PLAYER_WINS)
    for number, standing in [(1, "Finished: Ada won"), (2, "Finished: Bo won 1, Ada won 1")]:
        expect_status(referee, "Ada wins" if number == 1 else "Bo wins")
        referee.get_by_role("link", name="New game").click()
        listed = referee.locator("#resumable a")
        expect(listed.locator(".standing")).to_have_text(standing)
        listed.click()
        expect(referee.locator("#games li")).to_have_count(number)
        if number == 1:
            for page in pair:
                button(page, "Rematch").click()
            play(pair[::-1], FIRST_PLAYER_WINS)


@pytest.mark.parametrize("height", [844, 664])
def test_a_refused_set_up_is_explained_in_view_and_the_old_rule_goes(visit, height):
    page = visit(**phone(390, height))
    button(page, "Misère").tap()
    expect(page.locator("#summary")).to_contain_text("Avoid")
    button(page, "Add a player").tap()
    expect(page.locator("#setup-refusal")).to_contain_text("needs 2 players")
    assert is_clear(page.locator("#setup-refusal"))
    expect(page.locator("#summary")).to_be_empty()
    button(page, "Remove the last").tap()
    expect(page.locator("#summary")).to_contain_text("Avoid")


@pytest.mark.parametrize("height", [844, 664])
def test_invitations_leave_the_board_clear_and_can_be_closed(visit, height):
    page = visit(**phone(390, height))
    button(page, "Gomoku").first.tap()
    for _ in range(2):
        button(page, "Add a player").tap()
    start(page, ("Ada", HERE), ("Bo", FRIEND), ("Cy", FRIEND), ("Di", FRIEND))
    expect_status(page, "Your turn")
    expect(page.get_by_label("Send this link to Bo")).to_be_in_viewport(ratio=0.99)
    assert all(is_clear(cell(page, row, 7)) for row in (0, 12, 13, 14))
    button(page, "Close the invitations").tap()
    visit(page.get_by_label("Link for Bo").input_value())
    expect(page.locator("#seats li").nth(1)).to_contain_text("Connected")
    expect(page.locator("#invitations")).to_be_hidden()


def test_a_tap_that_plays_nothing_says_why(visit):
    page = visit()
    button(page, "Ultimate").click()
    start(page, *TWO_HERE)
    play([page], [(4, 4)])
    for place, advice in [((0, 0), "Play in the lit board"), ((4, 4), "That cell is taken")]:
        cell(page, *place).click()
        expect(page.locator("#detail")).to_have_text(advice)
    play([page], [(3, 3)])
    expect(page.locator("#detail")).to_be_empty()


def test_an_empty_k_is_given_the_limit_of_this_board(visit):
    page = visit()
    page.get_by_label("In a row").fill("")
    expect(page.locator("#setup-refusal")).to_have_text("k must be from 1 to 3 on this board.")


@IN_BOTH_BROWSERS
def test_withdrawing_a_request_hands_the_focus_to_rematch(visit):
    ada, bo = two_friends(visit)
    play([ada, bo], FIRST_PLAYER_WINS)
    button(ada, "Rematch").click()
    expect(ada.locator("#detail")).to_have_text("Rematch: waiting for Bo")
    ada.bring_to_front()
    button(ada, "Withdraw your request").press("Enter")
    expect(button(ada, "Rematch")).to_be_enabled()
    expect(button(ada, "Rematch")).to_be_focused()


def test_an_invitation_that_goes_hands_the_focus_to_the_board(visit):
    ada = visit()
    start(ada, ("Ada", HERE), ("Bo", FRIEND))
    ada.get_by_label("Send this link to Bo").focus()
    visit(ada.get_by_label("Link for Bo").input_value())
    expect(open_cell(ada, 0, 0)).to_be_focused()


def test_a_long_name_hides_neither_my_piece_nor_why_the_game_was_lost(visit):
    page = visit(**phone())
    button(page, "Misère").tap()
    start(page, ("W" * 30, HERE), ("M" * 30, FRIEND))
    play([page, visit(page.get_by_label("Link for M").input_value())], FIRST_PLAYER_WINS)
    page.evaluate("scrollTo(0, 0)")
    for words in ["(X)", "made a line, and loses", "wins"]:
        part = page.locator("#identity, .headline").get_by_text(words)
        expect(part).to_be_in_viewport(ratio=0.99)
        assert part.evaluate("(part) => part.scrollWidth <= part.offsetWidth + 1")
    assert page.locator("#detail bdi").bounding_box()["width"] > 60
    assert page.evaluate("document.documentElement.scrollWidth") == 320
