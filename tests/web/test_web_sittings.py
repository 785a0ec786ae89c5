"""An evening at the browser: rematches, results, names, links, and a network that fails."""

import json
import re

import pytest
from web_client import FIRST_PLAYER_WINS, create_message
from web_pages import (
    FRIEND,
    HERE,
    IN_BOTH_BROWSERS,
    TWO_HERE,
    button,
    cell,
    download,
    expect,
    expect_pieces,
    expect_status,
    open_cell,
    play,
    set_board,
    start,
    two_friends,
)
from web_process import ServerProcess
from web_relay import relay_to

pytestmark = pytest.mark.browser

DRAW = [(0, 0), (0, 1), (0, 2), (1, 1), (1, 0), (1, 2), (2, 1), (2, 0), (2, 2)]


def expect_text(page, selector, text):
    expect(page.locator(selector)).to_have_text(text)


def test_a_referee_gets_every_result_after_the_rematches(visit):
    referee = visit()
    start(referee, ("Ada", FRIEND), ("Bo", FRIEND))
    ada, bo = (visit(referee.get_by_label(f"Link for {n}").input_value()) for n in ("Ada", "Bo"))
    expect_text(referee, "#identity", "You are the referee")
    play([ada, bo], FIRST_PLAYER_WINS)
    for page in (ada, bo):
        button(page, "Rematch").click()
    expect_text(referee, "#games span", ["Game 1: Ada won", "Game 2: in play"])
    first, game = download(referee, button(referee, "Download"))
    assert (game.winner.name, len(game.history)) == ("Ada", 5)

    play([bo, ada], DRAW)
    expect_status(referee, "It's a draw")
    expect_text(referee, "#seats .score", ["0 won", "1 won"])
    second, game = download(referee, button(referee, "Download"))
    assert (game.winner, len(game.history)) == (None, 9)
    assert re.fullmatch(r"noughts-Ada-v-Bo-game-1-Ada-won-\w{4}\.json", first)
    assert re.fullmatch(r"noughts-Ada-v-Bo-game-2-draw-\w{4}\.json", second)
    assert download(referee, button(referee, "Save game 1"))[0] == first


def test_a_rematch_request_is_kept_and_can_be_withdrawn(visit, server):
    ada, bo = two_friends(visit)
    play([ada, bo], FIRST_PLAYER_WINS)
    button(ada, "Rematch").click()
    expect_text(bo, "#detail", "Ada asked for a rematch")
    server.kill()
    server.start()
    bo.reload()
    expect_text(bo, "#detail", "Ada asked for a rematch")
    button(ada, "Withdraw").click()
    expect_text(bo, "#detail", "Game over")

    button(ada, "Rematch").click()
    expect_text(ada, "#detail", "Rematch: waiting for Bo")
    address = ada.url
    ada.goto("about:blank")
    expect(bo.get_by_text("Not connected")).to_be_visible()
    button(bo, "Rematch").click()
    expect_text(bo, "#detail", "Rematch: waiting for Ada to come back")
    expect_pieces(bo, 5)
    ada.goto(address)
    expect_status(bo, "Your turn")


def test_requests_made_on_a_silent_network_show_at_once_and_go_again(visit, server):
    ada = visit()
    start(ada, ("Ada", HERE), ("Bo", FRIEND))
    token = ada.get_by_label("Link for Bo").input_value().partition("#")[2]
    with relay_to(server.port) as network:
        bo = visit(f"{network.url}#{token}")
        play([ada, bo], FIRST_PLAYER_WINS[:3])
        open_cell(bo, 1, 1).wait_for()
        network.cut()
        open_cell(bo, 1, 1).click()
        assert cell(bo, 1, 1).get_attribute("aria-label") == "b2: empty, sending"
        expect(bo.get_by_text("Cannot reach the server")).to_be_visible()
        expect(bo.get_by_text("Connected", exact=True)).to_have_count(0)
        expect(ada.locator("#seats").get_by_text("Not connected")).to_be_visible(timeout=30_000)
        network.mend()
        play([ada], FIRST_PLAYER_WINS[4:])
        expect_status(bo, "Ada wins")

        network.cut()
        button(bo, "Rematch").click()
        assert bo.locator("#detail").text_content() == "Asking for a rematch…"
        with bo.expect_download() as started:
            button(bo, "Download").click()
            expect(button(bo, "Download")).to_be_disabled()
            network.mend()
        assert "Ada-won" in started.value.suggested_filename
        expect_text(ada, "#detail", "Bo asked for a rematch")
        bo.close()


def test_a_move_that_comes_too_late_is_reported(visit, server):
    desk = visit()
    start(desk, *TWO_HERE)
    token = desk.get_by_label("Your own link").input_value().partition("#")[2]
    with relay_to(server.port) as network:
        page = visit(f"{network.url}#{token}")
        open_cell(page, 0, 0).wait_for()
        network.cut()
        open_cell(page, 0, 0).click()
        play([desk], [(1, 1)])
        network.mend()
        expect(page.get_by_text("before your move arrived, so it was not played")).to_be_visible()
        expect_pieces(page, 1)
        page.close()


def test_a_flood_of_new_games_keeps_nobody_out(visit, tmp_path):
    with ServerProcess(tmp_path / "db", most_games=20) as small:
        ada = visit(small.url)
        start(ada, ("Ada", HERE), ("Bo", FRIEND))
        link = ada.get_by_label("Link for Bo").input_value()
        ada.goto(small.url)
        answers = ada.evaluate(
            """(setup) => new Promise((done) => {
                const socket = new WebSocket(`ws://${location.host}/socket`), types = [];
                socket.onopen = () => { for (let i = 0; i < 35; i++) socket.send(setup) };
                socket.onmessage = ({ data }) => {
                    if (types.push(JSON.parse(data).type) === 35) done(types);
                };
            })""",
            json.dumps(create_message()),
        )
        assert set(answers) == {"created"}
        newcomer = visit(small.url)
        start(newcomer)
        expect_status(newcomer, "Your turn")
        expect_status(visit(link), "Ada's turn")


@IN_BOTH_BROWSERS
def test_a_mangled_link_leads_to_the_game_or_to_help(visit, server):
    page = visit()
    start(page, ("Ada", HERE), ("Bo", FRIEND))
    token = page.get_by_label("Link for Bo").input_value().partition("#")[2]
    for ending in ["#{}.", "#{})", "#{}%20", "#%20{}", "%23{}", "%23{}).", "{}", "{}./"]:
        page.goto("about:blank")
        page.goto(server.url + ending.format(token))
        expect_text(page, "#identity", "You are Bo (O)")
    assert page.goto(server.url + "games/" + token[:9]).status == 404
    expect(page.get_by_text("check that it was copied whole")).to_be_visible()
    expect(page.locator(".card")).to_have_css("border-top-left-radius", "18px")
    page.get_by_role("link", name="Go to the start").click()
    expect(button(page, "Start game")).to_be_visible()


def test_a_long_name_gets_a_message_and_direction_marks_are_dropped(visit):
    page = visit()
    name = page.get_by_label("Name").last
    for length in (40, 5000):
        name.clear()
        page.keyboard.insert_text("n" * length)
        button(page, "Start game").click()
        expect(name).to_be_focused()
        expect(name).to_have_accessible_description(re.compile("at most 30 characters"))
        expect(name).to_have_value("n" * length)
    start(page, ("\u202aAda\u202c\u200e", HERE), ("\u2066Bo\u2069", HERE))
    page.locator("#seats bdi").first.wait_for()
    assert page.locator("#seats bdi").all_text_contents() == ["Ada", "Bo"]


@IN_BOTH_BROWSERS
def test_new_game_keeps_the_set_up_and_a_way_back(visit):
    page = visit(viewport={"width": 900, "height": 500})
    expect(button(page, "Start game")).to_be_in_viewport(ratio=0.99)
    set_board(page, 4, 5, 3)
    start(page, *TWO_HERE)
    expect_status(page, "Ada's turn")
    assert page.evaluate("scrollY") == 0
    play([page], FIRST_PLAYER_WINS[:4])
    page.get_by_role("link", name="New game").click()
    expect(page.get_by_role("spinbutton", name="Columns")).to_have_value("5")
    expect(page.get_by_label("Name").last).to_have_value("Bo")
    expect(page.get_by_label("Played by").last).to_have_value("here")
    page.get_by_role("link", name="Ada v Bo, 4×5").click()
    play([page], FIRST_PLAYER_WINS[4:])
    expect_status(page, "Ada wins")
    page.get_by_role("link", name="New game").click()
    expect(page.get_by_label("Name").last).to_have_value("Bo")
    expect(page.get_by_role("link", name="Ada v Bo")).to_contain_text("Finished: Ada won")


def test_two_of_one_name_and_two_computers_are_told_apart(visit):
    first = visit()
    start(first, ("Sam", HERE), ("Sam", FRIEND))
    second = visit(first.get_by_label("Link for Sam 2").input_value())
    watcher = visit(first.get_by_label("Link to watch").input_value())
    play([first, second], FIRST_PLAYER_WINS)
    expect_text(second, "#identity", "You are Sam 2 (O)")
    expect_text(watcher, "#identity", "You are watching")
    expect_status(watcher, "Sam 1 wins")
    for page in (first, second):
        button(page, "Rematch").click()
    expect_text(second, "#identity", "You are Sam 2 (X)")

    page = visit()
    set_board(page, 1, 1, 1)
    start(page, ("", "Computer: easy"), ("", "Computer: easy"))
    expect_status(page, "Computer 1 wins")
    expect_text(page, "#seats bdi", ["Computer 1", "Computer 2"])
    expect_text(page, "#identity", "You are watching")
