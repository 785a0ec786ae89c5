/** A place on a board, or off it. */
final class Cell {
    final int row;
    final int col;

    Cell(int row, int col) {
        this.row = row;
        this.col = col;
    }

    Cell plus(int down, int right) { // since k-in-a-row
        return new Cell(row + down, col + right);
    }
}
