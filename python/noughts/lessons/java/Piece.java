/** A player's mark. Each player has just one, so pieces are compared with ==. */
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
