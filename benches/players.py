"""How strong the computer is: against OpenSpiel's tree search, and level against level."""

import time
from collections import Counter

import pyspiel

from _timing import print_table
from noughts import AiPlayer, Game, Player, RandomPlayer

SECONDS_A_MOVE = 0.1
GAMES = 100
SIDE = 15


def against_mcts(seed: int) -> tuple[str, float]:
    """The result of one game of gomoku, and our slowest move. The seed's parity picks the side."""
    rules = pyspiel.load_game("gomoku")
    bot = pyspiel.MCTSBot(
        rules,
        pyspiel.RandomRolloutEvaluator(1, seed),
        uct_c=2,
        max_simulations=10**9,
        max_memory_mb=1000,
        solve=True,
        seed=seed,
        verbose=False,
        max_wall_clock_time=SECONDS_A_MOVE,
    )
    state, game, slowest = rules.new_initial_state(), Game(SIDE, k=5), 0.0
    seat = game.players[seed % 2]
    hard = AiPlayer("hard", seat.piece, time_limit=SECONDS_A_MOVE, seed=seed)
    while not game.is_over:
        if game.current_player is seat:
            started = time.perf_counter()
            row, col = hard.choose_move(game)
            slowest = max(slowest, time.perf_counter() - started)
        else:
            row, col = divmod(bot.step(state), SIDE)
        game.move(row, col)
        state.apply_action(row * SIDE + col)
    if not state.is_terminal():
        raise RuntimeError("OpenSpiel does not agree that the game is over")
    return "won" if game.winner is seat else "lost" if game.winner else "drawn", slowest


def entrant(level: str, piece: str, seed: int) -> Player:
    if level == "random":
        return RandomPlayer(level, piece, seed=seed)
    return AiPlayer(level, piece, level=level, time_limit=0.02, seed=seed)


def match(stronger: str, weaker: str, side: int, k: int) -> str:
    results: Counter[str | None] = Counter()
    for seed in range(GAMES):
        players = [entrant(stronger, "X", seed), entrant(weaker, "O", seed)]
        game = Game(side, players[:: -1 if seed % 2 else 1], k=k)
        game.play()
        results[game.winner and game.winner.name] += 1
    return f"{results[stronger]}–{results[None]}–{results[weaker]}"


def main() -> None:
    outcomes, slowest = zip(*map(against_mcts, range(GAMES)), strict=True)
    results = Counter(outcomes)
    print_table(
        f"Hard against OpenSpiel's MCTSBot on gomoku, {SECONDS_A_MOVE} s a move each",
        ["won", "drawn", "lost", "slowest move", "target", ""],
        [
            [
                *(results[outcome] for outcome in ("won", "drawn", "lost")),
                f"{max(slowest):.3f} s",
                "at least 98 won",
                "met" if results["won"] >= 98 else "MISSED",
            ]
        ],
    )
    pairs = [("hard", "medium"), ("medium", "easy"), ("easy", "random")]
    print_table(
        f"Won–drawn–lost in {GAMES} seeded games, sides alternating, 0.02 s a move",
        ["match", "3×3", "15×15, k=5"],
        [[f"{a} against {b}", match(a, b, 3, 3), match(a, b, SIDE, 5)] for a, b in pairs],
    )


if __name__ == "__main__":
    main()
