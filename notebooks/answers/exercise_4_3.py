def quicker(game):
    if game.is_over:
        return -1 if game.winner else 0
    best = -1
    for cell in game.legal_moves():
        game.move(*cell)
        best = max(best, -quicker(game))
        game.undo()
        # Nothing beats a win, so the other moves need no look. Alpha-beta pruning goes further:
        # it also stops once a move is so good that the opponent would never have allowed it.
        if best == 1:
            break
    return best
