import java.util.Map;
import java.util.function.BiPredicate;

/** Translates between the interviewer's calls and the design. It has no rule of its own. */
public final class Referee {
    private final Game game;
    private final MoveStrategy bot = new Minimax(); // since bot

    public Referee(Map<String, Integer> options) {
        game = GameFactory.create(options);
    }

    public boolean move(int row, int col) {
        // before refusals: game.move(new Cell(row, col));
        try { // since refusals
            game.move(new Cell(row, col));
        } catch (IllegalMoveException refused) {
            return false;
        }
        return true;
    }

    public int cell(int row, int col) {
        return Piece.numberOf(game.pieceAt(new Cell(row, col)));
    }

    public int turn() {
        return game.currentPlayer().piece.number;
    }

    public int result() {
        if (game.winner() != null) return game.winner().piece.number;
        return game.isOver() ? -1 : 0;
    }

    public boolean undo() { // since undo
        try {
            game.undo();
        } catch (IllegalMoveException nothingToUndo) {
            return false;
        }
        return true;
    }

    public void useRule(BiPredicate<int[][], int[]> wins) { // since rule
        game.setWinStrategy(new GridRule(wins));
    }

    public int[] suggest() { // since bot
        Cell cell = bot.choose(game);
        return new int[] {cell.row, cell.col};
    }
}
