/** A rule that says who has won. It keeps no state of its own. */
interface WinStrategy {
    /** Whether the piece that has just been put on this cell wins. */
    boolean wins(Board board, Cell cell);
}
