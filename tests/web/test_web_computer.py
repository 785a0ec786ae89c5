"""The computer's seats."""

import asyncio
import threading

import pytest
from web_client import COMPUTER, FIRST_PLAYER_WINS, HERE, in_event_loop, play, running_server

from noughts import AiPlayer, Game
from noughts.web import _limits, _table
from noughts.web._computer import Computer


@pytest.fixture(autouse=True)
def no_pause(monkeypatch):
    monkeypatch.setattr(_table, "_COMPUTER_PAUSE", 0)


@pytest.fixture
def held_thought(monkeypatch):
    """The computer thinks until this event is set. `limits` is the time that it was allowed."""
    release = threading.Event()
    release.limits = []

    def choose_move(player, game):
        release.limits.append(player.time_limit)
        release.wait(60)
        return game.legal_moves()[0]

    monkeypatch.setattr(AiPlayer, "choose_move", choose_move)
    yield release
    release.set()


@in_event_loop
async def test_two_hard_computers_draw_and_the_host_can_run_them_again(tmp_path):
    async with running_server(tmp_path) as server:
        host = await server.host(COMPUTER, COMPUTER)
        assert (await host.reach(9))["board"]["status"] == "draw"
        await host.send("rematch", revision=9)
        assert (await host.reach(19))["board"]["status"] == "draw"


@in_event_loop
async def test_other_games_go_on_while_the_computer_thinks(tmp_path, held_thought):
    async with running_server(tmp_path) as server:
        waiting = [await server.host(COMPUTER, HERE) for _ in range(8)]
        assert "Computer's turn" in await waiting[0].refusal("move", revision=0, row=1, col=1)
        people = await server.host(HERE, HERE)
        assert (await play([people], FIRST_PLAYER_WINS))["board"]["status"] == "won"
        held_thought.set()
        for page in waiting:
            assert (await page.reach(1))["board"]["grid"] == ["0", "", ""]


@in_event_loop
async def test_a_crowd_shares_the_thinking_time(held_thought):
    computer, player = Computer(), AiPlayer("Computer", "X")
    thoughts = asyncio.gather(*(computer.choose_move(Game(), player) for _ in range(40)))
    await asyncio.sleep(0)
    held_thought.set()
    await thoughts
    await computer.choose_move(Game(), player)
    computer.close()
    *crowded, alone = held_thought.limits
    assert max(crowded) <= alone == _limits.THINKING_SECONDS
    assert sum(crowded) < len(crowded) * alone / 3


@in_event_loop
async def test_the_computer_takes_its_turn_after_a_restart(tmp_path, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(_table, "_COMPUTER_PAUSE", 600)
        async with running_server(tmp_path) as server:
            host = await server.host(HERE, COMPUTER)
            await host.move(0, 0, 0)
    async with running_server(tmp_path) as server:
        state = await (await server.join(host.token)).reach(2)
    assert state["board"]["grid"] == ["0", ".1", ""]  # The only reply that does not lose.
