import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Holds pieces, and counts them on each line. It knows nothing of turns or of winning. */
final class Board {
    final int size;
    private final Piece[][] pieces;
    private final Map<Piece, LineCounts> counts = new HashMap<>();
    private int placed;

    Board(int size) {
        this.size = size;
        this.pieces = new Piece[size][size];
    }

    boolean contains(Cell cell) { // since refusals
        return cell.row >= 0 && cell.row < size && cell.col >= 0 && cell.col < size;
    }

    /** Returns null for an empty cell. */
    Piece get(Cell cell) {
        return pieces[cell.row][cell.col];
    }

    void place(Cell cell, Piece piece) {
        if (!contains(cell)) throw new IllegalMoveException("that cell is off the board"); // since refusals
        if (get(cell) != null) throw new IllegalMoveException("that cell is taken"); // since refusals
        pieces[cell.row][cell.col] = piece;
        count(cell, piece, 1);
    }

    void remove(Cell cell) { // since undo
        count(cell, get(cell), -1);
        pieces[cell.row][cell.col] = null;
    }

    boolean isFull() {
        return placed == size * size;
    }

    /** Whether the piece on this cell is part of a row, a column or a diagonal of its own kind. */
    boolean isInWholeLine(Cell cell) {
        return counts.get(get(cell)).hasWholeLine(cell);
    }

    List<Cell> emptyCells() { // since bot
        List<Cell> cells = new ArrayList<>();
        for (int row = 0; row < size; row++) {
            for (int col = 0; col < size; col++) {
                if (pieces[row][col] == null) cells.add(new Cell(row, col));
            }
        }
        return cells;
    }

    private void count(Cell cell, Piece piece, int change) {
        counts.computeIfAbsent(piece, any -> new LineCounts(size)).add(cell, change);
        placed += change;
    }
}
