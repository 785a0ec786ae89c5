"""A referee that shares no code with the engine."""


def answers(moves, n, k=None, players=2):
    """Return the right answer to each move, asserting that the game is a legal one."""
    owners, results = {}, []
    for turn, (row, col, player) in enumerate(moves):
        assert not any(results[-1:]), "a move after a win"
        assert row in range(n)
        assert col in range(n)
        assert (row, col) not in owners
        assert player == (moves[0][2] - 1 + turn) % players + 1, "a move out of turn"
        owners[row, col] = player
        runs = (
            1 + _run(owners, row, col, down, across) + _run(owners, row, col, -down, -across)
            for down, across in ((0, 1), (1, 0), (1, 1), (1, -1))
        )
        results.append(player if max(runs) >= (k or n) else 0)
    return results


def _run(owners, row, col, down, across):
    length = 0
    while owners.get((row + (length + 1) * down, col + (length + 1) * across)) == owners[row, col]:
        length += 1
    return length
