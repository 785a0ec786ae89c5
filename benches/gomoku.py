"""Hard against any gomoku engine that speaks the Gomocup protocol.

NOUGHTS_GOMOCUP names the engine's program. NOUGHTS_OPENINGS may name a file of openings, a line of
zero-based `row,col` moves for each. Otherwise they are random, and many favour one side.
"""

import os
import random
import re
import subprocess
import time
from collections import Counter
from pathlib import Path

from _timing import print_table
from noughts import AiPlayer, Game

SECONDS_A_MOVE = 0.1
GAMES = int(os.environ.get("NOUGHTS_GAMES", "100"))
Cell = tuple[int, int]


class Engine:
    def __init__(self, program: Path) -> None:
        self._process = subprocess.Popen(
            [program], cwd=program.parent, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
        )
        self._ask("START 15", "OK")
        self._send(
            f"INFO rule 0\nINFO timeout_match 0\nINFO timeout_turn {SECONDS_A_MOVE * 1000:.0f}"
        )

    def choose_move(self, game: Game) -> Cell:
        # An engine may drop a command that comes in the instant after its own move.
        time.sleep(0.005)
        mine = game.current_player.piece
        stones = [f"{col},{row},{1 if piece == mine else 2}" for row, col, piece in game.history]
        col, row = self._ask("\n".join(["BOARD", *stones, "DONE"]), r"\d+,\d+").split(",")
        return int(row), int(col)

    def close(self) -> None:
        self._process.kill()
        self._process.communicate()

    def _send(self, command: str) -> None:
        print(command, file=self._process.stdin, flush=True)

    def _ask(self, command: str, answer: str) -> str:
        self._send(command)
        for line in self._process.stdout or ():
            if re.fullmatch(answer, line.strip()):
                return str(line.strip())
        raise RuntimeError(f"the engine stopped without answering {command.split()[0]}")


def openings() -> list[list[Cell]]:
    if path := os.environ.get("NOUGHTS_OPENINGS"):
        lines = Path(path).read_text(encoding="utf-8").splitlines()
        moves = (re.findall(r"(\d+),(\d+)", line) for line in lines)
        return [[(int(row), int(col)) for row, col in line] for line in moves if line]
    rng, corner = random.Random(1), [(row, col) for row in range(1, 6) for col in range(1, 6)]
    return [rng.sample(corner, 3) for _ in range(25)]


def play(program: Path, opening: list[Cell], seat: int) -> tuple[str, list[float]]:
    """Our result, and the time of each of our moves."""
    game, engine, seconds = Game.variant("gomoku"), Engine(program), []
    ours = game.players[seat]
    hard = AiPlayer("hard", ours.piece, time_limit=SECONDS_A_MOVE)
    try:
        for cell in opening:
            game.move(*cell)
        while not game.is_over:
            started, is_ours = time.perf_counter(), game.current_player is ours
            game.move(*(hard if is_ours else engine).choose_move(game))
            seconds += [time.perf_counter() - started] * is_ours
    finally:
        engine.close()
    return "won" if game.winner is ours else "lost" if game.winner else "drawn", seconds


def main() -> None:
    program = os.environ.get("NOUGHTS_GOMOCUP")
    if not program:
        print("\nGomoku was not played: set NOUGHTS_GOMOCUP to a Gomocup engine's program.")
        return
    lines = openings()
    games = [play(Path(program).resolve(), lines[n // 2 % len(lines)], n % 2) for n in range(GAMES)]
    results = Counter(result for result, _ in games)
    seconds = sorted(move for _, moves in games for move in moves)
    score = 100 * (results["won"] + results["drawn"] / 2) / GAMES
    print_table(
        f"Hard against {Path(program).name}, {SECONDS_A_MOVE} s a move each, both colours",
        ["won", "drawn", "lost", "score", "median move", "slowest", "target", ""],
        [
            [
                *(results[outcome] for outcome in ("won", "drawn", "lost")),
                f"{score:.0f}%",
                *(f"{move:.3f} s" for move in (seconds[len(seconds) // 2], seconds[-1])),
                "at least 25%",
                "met" if score >= 25 else "MISSED",
            ]
        ],
    )


if __name__ == "__main__":
    main()
