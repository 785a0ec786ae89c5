/** A rule that says who has won. It keeps no state, so taking a move back needs no help from it. */
interface WinStrategy {
    /** Whether the piece that has just been put on this cell wins. */
    boolean wins(Board board, Cell cell);
}
