def count_draws(game):
    if game.is_over:
        return 0 if game.winner else 1
    draws = 0
    for cell in game.legal_moves():
        game.move(*cell)
        draws += count_draws(game)
        game.undo()
    return draws
