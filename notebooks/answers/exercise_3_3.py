from noughts import Move, Player


class Blocker(Player):
    def choose_move(self, game):
        # The queue has this player first, so a win is found before a block.
        for player in game.turn_order:
            for row, col in game.legal_moves():
                board = game.board.copy()
                board.place_piece(row, col, player.piece)
                if game.strategy.check_win(board, Move(row, col, player.piece)):
                    return row, col
        return game.legal_moves()[0]
