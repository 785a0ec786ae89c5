/** A row, a column or a long diagonal, in O(1) however large the board is. */
final class WholeLine implements WinStrategy {
    @Override
    public boolean wins(Board board, Cell cell) {
        return board.isInWholeLine(cell);
    }
}
