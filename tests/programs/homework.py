"""A right answer to the minimax homework, as source that the tests break in many ways."""

BASICS = """
import copy

X, O, EMPTY = "X", "O", None

def initial_state():
    return [[EMPTY] * 3 for _ in range(3)]

def player(board):
    if terminal(board):
        return None
    return O if sum(row.count(EMPTY) for row in board) % 2 == 0 else X

def actions(board):
    return {(i, j) for i in range(3) for j in range(3) if board[i][j] is EMPTY}

def result(board, action):
    i, j = action
    if min(i, j) < 0 or board[i][j] is not EMPTY:
        raise ValueError(action)
    after = copy.deepcopy(board)
    after[i][j] = player(board)
    return after

def winner(board):
    diagonals = [[board[i][i] for i in range(3)], [board[i][2 - i] for i in range(3)]]
    for a, b, c in [*board, *zip(*board), *diagonals]:
        if a == b == c and a is not EMPTY:
            return a
    return None

def terminal(board):
    return winner(board) is not None or not actions(board)

def utility(board):
    return {X: 1, O: -1, None: 0}[winner(board)]
"""

PRUNED = """
def value(board, alpha, beta):
    if terminal(board):
        return utility(board), None
    is_x, best = player(board) == X, None
    for action in sorted(actions(board)):
        score, _ = value(result(board, action), alpha, beta)
        if is_x and score > alpha:
            alpha, best = score, action
        if not is_x and score < beta:
            beta, best = score, action
        if alpha >= beta:
            break
    return alpha if is_x else beta, best

def minimax(board):
    return value(board, -2, 2)[1]
"""

REMEMBERING = """
import random

known = {}

def value(board):
    key = str(board)
    if key not in known:
        best = max if player(board) == X else min
        after = (value(result(board, action)) for action in actions(board))
        known[key] = utility(board) if terminal(board) else best(after)
    return known[key]

def minimax(board):
    if terminal(board):
        return None
    best = [a for a in actions(board) if value(result(board, a)) == value(board)]
    return list(random.choice(best))
"""

CACHES_BOUNDS = """
known = {}

def value(board, alpha, beta):
    if terminal(board):
        return utility(board), None
    if str(board) not in known:
        sign, best = 1 if player(board) == X else -1, None
        for action in sorted(actions(board)):
            score, _ = value(result(board, action), alpha, beta)
            if best is None or sign * score > sign * best[0]:
                best = score, action
            alpha, beta = (max(alpha, score), beta) if sign == 1 else (alpha, min(beta, score))
            if alpha >= beta:
                break
        known[str(board)] = best
    return known[str(board)]

def minimax(board):
    return value(board, -2, 2)[1]
"""

PLAIN = """
def value(board):
    if terminal(board):
        return utility(board)
    return (max if player(board) == X else min)(value(result(board, a)) for a in actions(board))

def minimax(board):
    if terminal(board):
        return None
    best = max if player(board) == X else min
    return best(actions(board), key=lambda action: value(result(board, action)))
"""
