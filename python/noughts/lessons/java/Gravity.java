/** A piece must rest on the floor, or on another piece. */
final class Gravity implements PlacementStrategy { // since gravity
    @Override
    public boolean allows(Board board, Cell cell) {
        Cell below = cell.plus(1, 0);
        return !board.contains(below) || board.get(below) != null;
    }
}
