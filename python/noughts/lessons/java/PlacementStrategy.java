/** A rule that says which of the board's cells may be played, if they are empty. */
interface PlacementStrategy { // since gravity
    PlacementStrategy ANYWHERE = (board, cell) -> true;

    boolean allows(Board board, Cell cell);
}
