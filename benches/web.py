"""How long `noughts serve` takes over a move, with 200 two-player games at once on loopback.

A move is timed from sending it until both players have the new board, so it includes the write to
disk. Afterwards the server is killed and restarted, and each game is compared with what was played.

It also times the start of a server that has many games stored.
"""

import asyncio
import json
import random
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import closing, contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path

import aiohttp

from _timing import at_most, best_seconds, print_table
from noughts import Game
from noughts.web import _rows
from noughts.web._database import open_database
from noughts.web._network import allow_many_sockets
from noughts.web._setup import new_record

GAMES = 200
STORED_GAMES = 50_000
SIDE, K = 5, 4
SECONDS_AT_MOST = 120
PEOPLE = [{"kind": "here", "name": ""}, {"kind": "friend", "name": ""}]
COMPUTERS = [{"kind": "computer", "name": "", "level": "hard"}] * 2
# The label, the mean pause before a move, and how many Gomoku games the computer plays meanwhile.
LOADS = [
    ("no pause between moves", 0, 0),
    ("two moves a second in each game", 0.5, 0),
    ("the same, while the computer thinks in 30 more", 0.5, 30),
]


@contextmanager
def server(db):
    command = [sys.executable, "-m", "noughts", "serve", "--no-browser", "--port=0", f"--db={db}"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield process.stdout.readline().split()[-1]
        finally:
            process.kill()


def client(url):
    return aiohttp.ClientSession(url, connector=aiohttp.TCPConnector(limit=0))


async def receive(socket, kind, revision=0):
    while True:
        message = await socket.receive_json()
        if message["type"] == "refused":
            raise RuntimeError(message["reason"])
        if message["type"] == kind and message.get("revision", 0) >= revision:
            return message


async def join(session, token):
    socket = await session.ws_connect("/socket")
    await socket.send_json({"type": "join", "token": token})
    return socket, await receive(socket, "state")


async def create(session, side, k, seats):
    async with session.ws_connect("/socket") as socket:
        board = {"rows": side, "cols": side, "k": k, "rule": "standard"}
        await socket.send_json({"type": "create", **board, "seats": seats})
        return (await receive(socket, "created"))["token"]


async def seat_two_people(session):
    token = await create(session, SIDE, K, PEOPLE)
    host, state = await join(session, token)
    friend, _ = await join(session, state["seats"][1]["token"])
    return token, [host, friend]


def random_game(seed):
    game, rng = Game(SIDE, k=K), random.Random(seed)
    while not game.is_over:
        game.move(*rng.choice(game.legal_moves()))
    return [[row, col] for row, col, _ in game.history]


async def play(sockets, moves, pause, rng):
    seconds = []
    for revision, (row, col) in enumerate(moves):
        await asyncio.sleep(rng.uniform(0, 2 * pause))
        move = {"type": "move", "revision": revision, "row": row, "col": col}
        began = time.perf_counter()
        await sockets[revision % 2].send_json(move)
        for socket in sockets:
            await receive(socket, "state", revision + 1)
        seconds.append(time.perf_counter() - began)
    return seconds


async def watch(socket, over):
    state = await receive(socket, "state", revision=1)
    while not over.is_set() and state["board"]["status"] == "ongoing":
        state = await receive(socket, "state")


async def play_all(url, scripts, pause, computer_games):
    over = asyncio.Event()
    async with client(url) as session:
        tables = await asyncio.gather(*(seat_two_people(session) for _ in scripts))
        # The computer plays only while these stay connected, and only by reading do they stay.
        audience = []
        for _ in range(computer_games):
            socket, _ = await join(session, await create(session, 15, 5, COMPUTERS))
            audience.append(asyncio.create_task(watch(socket, over)))
        rng = random.Random(0)
        games = zip(tables, scripts, strict=True)
        times = await asyncio.gather(*(play(pair, moves, pause, rng) for (_, pair), moves in games))
        over.set()
        await asyncio.gather(*audience)
    return [token for token, _ in tables], [seconds for game in times for seconds in game]


async def count_lost_moves(url, tokens, scripts):
    lost = 0
    async with client(url) as session:
        for token, moves in zip(tokens, scripts, strict=True):
            socket, _ = await join(session, token)
            await socket.send_json({"type": "download"})
            stored = json.loads((await receive(socket, "saved"))["text"])["moves"]
            lost += sum(stored[index : index + 1] != [move] for index, move in enumerate(moves))
            await socket.close()
    return lost


def run(work):
    return asyncio.run(asyncio.wait_for(work, SECONDS_AT_MOST))


def store_games(db, count):
    """Games of a few moves, spread over the last ten weeks, so that 5,000 of 50,000 are active."""
    with closing(open_database(db)) as database, database:
        for number in range(count):
            record = new_record({"variant": "classic", "seats": PEOPLE})
            record = record.after_move(1, 1).after_move(0, 0).after_move(2, 2)
            changed_at = time.time() - number / count * 70 * 24 * 60 * 60
            for statement in _rows.creating(replace(record, changed_at=changed_at)):
                database.execute(*statement)


def start(db):
    with server(db):
        pass


def time_the_start():
    with tempfile.TemporaryDirectory() as folder:
        # The middle one is about the largest file that is checked whole.
        files = {count: Path(folder) / f"{count}.sqlite3" for count in (0, 8_000, STORED_GAMES)}
        for count, db in files.items():
            store_games(db, count)
        seconds = best_seconds({count: partial(start, db) for count, db in files.items()}, 5)
    print_table(
        "The server: the time to start",
        ["stored games", "seconds", "ratio", "target", ""],
        [[f"{n:,}", f"{s:.2f}", *at_most(s / seconds[0], 2)] for n, s in seconds.items()],
    )


def main():
    allow_many_sockets()
    time_the_start()
    scripts = [random_game(seed) for seed in range(GAMES)]
    print("\nThe server: the time for a move\n")
    print(f"| {GAMES} games of {SIDE}×{SIDE}, k={K} | moves | lost | median | 99th percentile |")
    print("|---|--:|--:|--:|--:|")
    for label, pause, computer_games in LOADS:
        with tempfile.TemporaryDirectory() as folder:
            db = Path(folder) / "games.sqlite3"
            with server(db) as url:
                tokens, seconds = run(play_all(url, scripts, pause, computer_games))
            with server(db) as url:
                lost = run(count_lost_moves(url, tokens, scripts))
        cuts = [cut * 1000 for cut in statistics.quantiles(seconds, n=100)]
        print(f"| {label} | {len(seconds):,} | {lost} | {cuts[49]:.1f} ms | {cuts[98]:.1f} ms |")
        if lost:
            sys.exit("moves were lost")


if __name__ == "__main__":
    main()
