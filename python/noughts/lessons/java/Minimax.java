/** Looks ahead to the end, with alpha-beta. It asks the game, and so knows no rules. */
final class Minimax implements MoveStrategy { // since bot
    @Override
    public Cell choose(Game game) {
        Player me = game.currentPlayer();
        Cell choice = null;
        int best = -2;
        for (Cell cell : game.legalMoves()) {
            int value = valueOf(game, cell, me, best, 1);
            if (value > best) {
                best = value;
                choice = cell;
            }
        }
        return choice;
    }

    /** What a move leads to for me, from -1 to 1, if all of the others play against me. */
    private int valueOf(Game game, Cell cell, Player me, int alpha, int beta) {
        game.move(cell);
        int value;
        if (game.isOver()) {
            value = game.winner() == null ? 0 : game.winner() == me ? 1 : -1;
        } else {
            boolean isMine = game.currentPlayer() == me;
            for (Cell reply : game.legalMoves()) {
                if (alpha >= beta) break;
                int next = valueOf(game, reply, me, alpha, beta);
                if (isMine) alpha = Math.max(alpha, next);
                else beta = Math.min(beta, next);
            }
            value = isMine ? alpha : beta;
        }
        game.undo();
        return value;
    }
}
