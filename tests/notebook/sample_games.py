"""Games that several of these tests start from."""

from noughts import Game, TicTacToe

DIAGONAL_WIN = [(0, 0), (0, 1), (1, 1), (0, 2), (2, 2)]
COUNTER_MOVES = [(0, 0, 1), (0, 1, 2), (1, 1, 1), (0, 2, 2), (2, 2, 1)]
MARKUP = '<img src="x">&amp;'


def played(cells, *args, **options):
    game = Game(*args, **options)
    for cell in cells:
        game.move(*cell)
    return game


def counted(n, moves):
    toe = TicTacToe(n)
    toe.move_many(moves)
    return toe
