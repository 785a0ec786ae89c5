import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/** Keeps the turns in order, and asks its strategies about the rules. It never prints. */
final class Game {
    private final Board board;
    private final Deque<Player> turnQueue;
    private final Deque<Cell> history = new ArrayDeque<>(); // since undo
    private WinStrategy winning;
    private PlacementStrategy placement = PlacementStrategy.ANYWHERE; // since gravity
    private Player winner;

    Game(Board board, List<Player> players, WinStrategy winning) {
        this.board = board;
        this.turnQueue = new ArrayDeque<>(players);
        this.winning = winning;
    }

    void setWinStrategy(WinStrategy winning) { // since k-in-a-row
        this.winning = winning;
    }

    void setPlacementStrategy(PlacementStrategy placement) { // since gravity
        this.placement = placement;
    }

    /** Returns null for an empty cell. */
    Piece pieceAt(Cell cell) {
        return board.get(cell);
    }

    Player currentPlayer() {
        return turnQueue.getFirst();
    }

    /** Returns null unless somebody has won. */
    Player winner() {
        return winner;
    }

    boolean isOver() {
        return winner != null || board.isFull();
    }

    List<Cell> legalMoves() { // since bot
        List<Cell> cells = board.emptyCells();
        cells.removeIf(cell -> !placement.allows(board, cell)); // since gravity
        if (isOver()) cells.clear();
        return cells;
    }

    void move(Cell cell) {
        if (isOver()) throw new IllegalMoveException("the game is over"); // since refusals
        if (!placement.allows(board, cell)) throw new IllegalMoveException("that cell is closed"); // since gravity
        Player player = currentPlayer();
        board.place(cell, player.piece); // If this refuses, the turn is not lost.
        history.push(cell); // since undo
        if (winning.wins(board, cell)) winner = player;
        turnQueue.addLast(turnQueue.removeFirst());
    }

    void undo() { // since undo
        if (history.isEmpty()) throw new IllegalMoveException("there is no move to undo");
        board.remove(history.pop());
        turnQueue.addFirst(turnQueue.removeLast());
        winner = null; // Play had gone on, so nobody had won before this move.
    }
}
