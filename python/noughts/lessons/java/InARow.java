/** k in a row. A new line must pass through the move, so only four need a look. */
final class InARow implements WinStrategy { // since k-in-a-row
    private static final int[][] DIRECTIONS = {{0, 1}, {1, 0}, {1, 1}, {1, -1}};
    private final int k;

    InARow(int k) {
        this.k = k;
    }

    @Override
    public boolean wins(Board board, Cell cell) {
        for (int[] way : DIRECTIONS) {
            int length = 1 + run(board, cell, way[0], way[1]) + run(board, cell, -way[0], -way[1]);
            if (length >= k) return true;
        }
        return false;
    }

    private static int run(Board board, Cell from, int down, int right) {
        int length = 0;
        Cell cell = from.plus(down, right);
        while (board.contains(cell) && board.get(cell) == board.get(from)) {
            length++;
            cell = cell.plus(down, right);
        }
        return length;
    }
}
