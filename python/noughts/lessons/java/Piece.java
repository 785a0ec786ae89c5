/** A player's mark. It is a value, and not an enum, so there can be any number of them. */
final class Piece {
    final int number;

    Piece(int number) {
        this.number = number;
    }

    /** 0 stands for an empty cell. */
    static int numberOf(Piece piece) {
        return piece == null ? 0 : piece.number;
    }
}
