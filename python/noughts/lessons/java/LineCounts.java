/** How many of one player's pieces lie on each row, each column and each long diagonal. */
final class LineCounts {
    private final int size;
    private final int[] rows;
    private final int[] cols;
    private int diagonal;
    private int antiDiagonal;

    LineCounts(int size) {
        this.size = size;
        this.rows = new int[size];
        this.cols = new int[size];
    }

    void add(Cell cell, int change) {
        rows[cell.row] += change;
        cols[cell.col] += change;
        if (cell.row == cell.col) diagonal += change;
        if (cell.row + cell.col == size - 1) antiDiagonal += change;
    }

    boolean hasWholeLine(Cell cell) {
        return rows[cell.row] == size || cols[cell.col] == size || diagonal == size || antiDiagonal == size;
    }
}
