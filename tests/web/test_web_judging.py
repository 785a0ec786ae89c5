"""The server decides who may move, and what each visitor may know."""

import asyncio
import json

import pytest
from web_client import (
    COMPUTER,
    FIRST_PLAYER_WINS,
    FRIEND,
    HERE,
    in_event_loop,
    play,
    running_server,
)

from noughts import Game, HumanPlayer, RowWinStrategy


@in_event_loop
async def test_everybody_sees_the_game_and_can_download_it(tmp_path):
    async with running_server(tmp_path) as server:
        host, friend, watcher = await server.host_friend_and_watcher()
        await play([host, friend], FIRST_PLAYER_WINS)
        for page in (host, friend, watcher):
            board = (await page.reach(5))["board"]
            assert (board["grid"], board["winner"]) == (["000", "11", ""], 0)
            await page.send("download")
            saved = Game.from_json((await page.expect("saved"))["text"])
            assert saved.winner == HumanPlayer("Ada", "X")


@in_event_loop
async def test_the_start_screens_choices_reach_the_game(tmp_path):
    async with running_server(tmp_path) as server:
        nameless = {"kind": "here", "name": " "}
        host = await server.host(HERE, nameless, FRIEND, rows=4, cols=19, k=6, rule="row")
        await host.send("download")
        game = Game.from_json((await host.expect("saved"))["text"])
    assert (game.board.rows, game.board.cols, game.strategy) == (4, 19, RowWinStrategy(6))
    assert [player.name for player in game.players] == ["Ada", "Player 2", "Bo"]
    assert [seat["is_yours"] for seat in host.state["seats"]] == [True, True, False]


@in_event_loop
async def test_only_the_seat_whose_turn_it_is_can_move(tmp_path):
    async with running_server(tmp_path) as server:
        host, friend, watcher = await server.host_friend_and_watcher()
        stranger = await server.connect()
        move = {"revision": 0, "row": 0, "col": 0}
        assert await friend.refusal("move", **move) == "forbidden: it is Ada's turn"
        assert "you are watching" in await watcher.refusal("move", **move)
        assert "join a game first" in await stranger.refusal("move", **move)
        assert "leads to no game" in await stranger.refusal("join", token=host.token[:-1])
        await host.move(0, 1, 1)
        assert await host.refusal("move", revision=1, row=0, col=0) == "forbidden: it is Bo's turn"
        assert (await server.join(watcher.token)).state["board"]["grid"] == ["", ".0", ""]


@pytest.mark.parametrize(
    ("before", "cell", "reason"),
    [
        ([(1, 1)], (1, 1), "already taken"),
        ([(1, 1)], (-1, 0), "off the 3x3 board"),
        ([(1, 1)], (0, 10**30), "off the 3x3 board"),
        (FIRST_PLAYER_WINS, (2, 2), "won"),
    ],
)
@in_event_loop
async def test_an_illegal_move_changes_nothing(tmp_path, before, cell, reason):
    async with running_server(tmp_path) as server:
        host = await server.host(HERE, HERE)
        state = await play([host], before)
        assert reason in await host.refusal("move", revision=len(before), row=cell[0], col=cell[1])
        assert (await server.join(host.token)).state == state


@in_event_loop
async def test_a_variants_placement_is_judged_here_and_outlives_a_restart(tmp_path):
    async with running_server(tmp_path) as server:
        host = await server.host(HERE, HERE, variant="connect-four")
        await host.move(0, 5, 3)
    async with running_server(tmp_path) as server:
        host = await server.join(host.token)
        assert "illegal: cell (0, 3) may not" in await host.refusal(
            "move", revision=1, row=0, col=3
        )
        assert [4, 3] in host.state["board"]["legal"]


@pytest.mark.parametrize("tabs", [1, 2])
@in_event_loop
async def test_two_clicks_on_one_position_make_one_move(tmp_path, tabs):
    async with running_server(tmp_path) as server:
        # One link has both seats, so the turn alone would not stop the second click.
        first = await server.host(HERE, HERE)
        second = first if tabs == 1 else await server.join(first.token)
        await asyncio.gather(
            first.send("move", revision=0, row=0, col=0),
            second.send("move", revision=0, row=2, col=2),
        )
        answers = []
        for page in {first, second}:
            await page.send("ping")
            while (answer := await page.socket.receive_json())["type"] != "pong":
                answers.append(answer.get("code"))
        assert answers.count("stale") == 1
        assert (await server.join(first.token)).state["revision"] == 1


@in_event_loop
async def test_only_the_host_is_told_other_seats_tokens(tmp_path):
    async with running_server(tmp_path) as server:
        host = await server.host(HERE, FRIEND, FRIEND)
        bo, cy = [await server.join(seat["token"]) for seat in host.state["seats"][1:]]
        watcher = await server.join(host.state["watch_token"])
        await play([host, bo, cy], FIRST_PLAYER_WINS[:3])
        assert len({page.token for page in (host, bo, cy, watcher)}) == 4
        for page in (bo, cy, watcher):
            assert len(page.token) >= 22
            await page.send("download")
            await page.expect("saved")
            heard = json.dumps(page.received)
            assert not [seat for seat in (host, bo, cy) if seat.token in heard]


@in_event_loop
async def test_a_rematch_needs_every_player_and_the_next_seat_starts(tmp_path):
    async with running_server(tmp_path) as server:
        host, friend, watcher = await server.host_friend_and_watcher()
        assert "not over yet" in await host.refusal("rematch", revision=0)
        await play([host, friend], FIRST_PLAYER_WINS)
        assert "only the players" in await watcher.refusal("rematch", revision=5)
        await host.send("rematch", revision=5)
        await host.send("rematch", revision=5)
        asked = await friend.expect("state", lambda state: state["seats"][0]["wants_rematch"])
        assert asked["board"]["status"] == "won"
        await friend.send("rematch", revision=5)
        seats = (await watcher.reach(6))["seats"]
        assert [(seat["name"], seat["piece"]) for seat in seats] == [("Bo", "X"), ("Ada", "O")]
        assert "Bo's turn" in await host.refusal("move", revision=6, row=0, col=0)
        assert "stale" in await friend.refusal("move", revision=0, row=0, col=0)
        assert (await friend.move(6, 0, 0))["board"]["grid"] == ["0", "", ""]


@in_event_loop
async def test_the_others_see_who_comes_and_goes(tmp_path):
    async with running_server(tmp_path) as server:
        host, friend, _ = await server.host_friend_and_watcher()
        state = await host.expect("state", lambda state: state["watchers"] == 1)
        assert state["seats"][1]["is_present"]
        await friend.socket.close()
        assert not (await host.expect("state"))["seats"][1]["is_present"]


@in_event_loop
async def test_undo_is_for_one_device_and_goes_back_to_a_persons_turn(tmp_path):
    async with running_server(tmp_path) as server:
        host, friend, watcher = await server.host_friend_and_watcher()
        await host.move(0, 0, 0)
        for page in (host, friend, watcher):
            assert "only for a game played on one device" in await page.refusal("undo", revision=1)

        host = await server.host(COMPUTER, HERE, rows=1, cols=9, rule="row")
        opening = (await host.reach(1))["board"]["grid"]
        assert "no move of yours" in await host.refusal("undo", revision=1)
        await host.move(1, 0, opening[0].ljust(9, ".").index("."))
        await host.reach(3)
        await host.send("undo", revision=3)
        assert (await host.reach(4))["board"]["grid"] == opening
        assert "stale" in await host.refusal("undo", revision=3)


@pytest.mark.parametrize(
    ("names", "in_file"),
    [
        (["Sam", "sam", "Sam 1"], "Sam_1_1-v-sam_2-v-Sam_1_3"),
        (["../a:b", "🐈", "Zoë"], "a_b-v-Player_2-v-Zoë"),
        (["象" * 30] * 6, "-v-".join(f"{'象' * 7}_{seat}" for seat in range(1, 7))),
    ],
    ids=["alike", "odd", "long"],
)
@in_event_loop
async def test_any_names_make_a_plain_file_name_that_tells_them_apart(tmp_path, names, in_file):
    async with running_server(tmp_path) as server:
        host = await server.host(*({**HERE, "name": name} for name in names))
        await host.send("download")
        name = (await host.expect("saved"))["name"]
    assert name.startswith(f"noughts-{in_file}-game-1-unfinished-")
    assert len(name.encode()) <= 255
