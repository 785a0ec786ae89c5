from noughts import WinStrategy


class FourCorners(WinStrategy):
    def check_win(self, board, move):
        # Ask the board for its size, and the move for its piece: then any game can use the rule.
        return all(
            board.get_piece(row, col) == move.piece
            for row in (0, board.rows - 1)
            for col in (0, board.cols - 1)
        )
