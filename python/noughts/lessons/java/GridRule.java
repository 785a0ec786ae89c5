import java.util.function.BiPredicate;

/** Adapts a function of plain numbers, so that Game cannot tell it from a rule of ours. */
final class GridRule implements WinStrategy { // since rule
    private final BiPredicate<int[][], int[]> rule;

    GridRule(BiPredicate<int[][], int[]> rule) {
        this.rule = rule;
    }

    @Override
    public boolean wins(Board board, Cell cell) {
        int[][] grid = new int[board.size][board.size];
        for (int row = 0; row < board.size; row++) {
            for (int col = 0; col < board.size; col++) {
                grid[row][col] = Piece.numberOf(board.get(new Cell(row, col)));
            }
        }
        return rule.test(grid, new int[] {cell.row, cell.col});
    }
}
