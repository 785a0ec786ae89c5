"""How strong the computer is: against OpenSpiel's tree search, and level against level."""

import time
from collections import Counter
from typing import Any

import pyspiel

from _timing import print_table
from noughts import VARIANTS, AiPlayer, Game, Player, RandomPlayer

SECONDS_A_MOVE = 0.1
GAMES = 20
# Our name for a game, OpenSpiel's, the least score in a hundred, and how many games.
RIVALS = [
    ("gomoku", "gomoku", 98, 40),
    ("connect-four", "connect_four", 95, 40),
    ("ultimate", "ultimate_tic_tac_toe", 90, 100),
]


def tell(state: Any, name: str, game: Game, row: int, col: int) -> None:
    """Makes our move in OpenSpiel's game, where a free choice of small board is an action too."""
    if name != "ultimate":
        return state.apply_action(game.action_of(row, col))
    if state.action_to_string(state.legal_actions()[0]).startswith("Choose"):
        state.apply_action(row // 3 * 3 + col // 3)
    return state.apply_action(row % 3 * 3 + col % 3)


def ask(bot: Any, state: Any, name: str, game: Game) -> tuple[int, int]:
    """Has the bot move in its own game. It gets the full time for each of its actions."""
    if name != "ultimate":
        state.apply_action(action := bot.step(state))
        return game.cell_of(action)
    top, left = (place // 3 for place in game.legal_moves()[0])
    if state.action_to_string(state.legal_actions()[0]).startswith("Choose"):
        state.apply_action(small := bot.step(state))
        top, left = divmod(small, 3)
    state.apply_action(place := bot.step(state))
    return 3 * top + place // 3, 3 * left + place % 3


def against_mcts(name: str, their_name: str, seed: int) -> tuple[str, float]:
    """The result of one game, and our slowest move. The seed's parity picks the side."""
    rules = pyspiel.load_game(their_name)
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
    state, game, slowest = rules.new_initial_state(), Game.variant(name), 0.0
    seat = game.players[seed % 2]
    hard = AiPlayer("hard", seat.piece, time_limit=SECONDS_A_MOVE)
    while not game.is_over:
        if game.current_player is seat:
            started = time.perf_counter()
            row, col = hard.choose_move(game)
            slowest = max(slowest, time.perf_counter() - started)
            tell(state, name, game, row, col)
        else:
            row, col = ask(bot, state, name, game)
        game.move(row, col)
    if not state.is_terminal():
        raise RuntimeError("OpenSpiel does not agree that the game is over")
    return "won" if game.winner is seat else "lost" if game.winner else "drawn", slowest


def entrant(level: str, piece: str, seed: int) -> Player:
    if level == "random":
        return RandomPlayer(level, piece, seed=seed)
    return AiPlayer(level, piece, level=level, time_limit=0.01, seed=seed)


def match(stronger: str, weaker: str, name: str) -> str:
    results: Counter[str | None] = Counter()
    for seed in range(GAMES):
        players = [entrant(stronger, "X", seed), entrant(weaker, "O", seed)]
        game = Game.variant(name, players[:: -1 if seed % 2 else 1])
        game.play()
        results[game.winner and game.winner.name] += 1
    return f"{results[stronger]}–{results[None]}–{results[weaker]}"


def record(name: str, their_name: str, target: int, count: int) -> list[object]:
    games = [against_mcts(name, their_name, seed) for seed in range(count)]
    results = Counter(outcome for outcome, _ in games)
    score = 100 * (results["won"] + results["drawn"] / 2) / len(games)
    return [
        name,
        *(results[outcome] for outcome in ("won", "drawn", "lost")),
        f"{max(slowest for _, slowest in games):.3f} s",
        f"{score:.0f}%, at least {target}%",
        "met" if score >= target else "MISSED",
    ]


def main() -> None:
    print_table(
        f"Hard against OpenSpiel's MCTSBot, {SECONDS_A_MOVE} s a move each",
        ["game", "won", "drawn", "lost", "slowest move", "score", ""],
        (record(*rival) for rival in RIVALS),
    )
    pairs = [("hard", "medium"), ("medium", "easy"), ("easy", "random")]
    print_table(
        f"Won–drawn–lost in {GAMES} seeded games, sides alternating, 0.01 s a move",
        ["game", *(f"{a} against {b}" for a, b in pairs)],
        ([name, *(match(a, b, name) for a, b in pairs)] for name in VARIANTS),
    )


if __name__ == "__main__":
    main()
