/** Somebody at the table. How they choose their moves is no concern of the game's. */
final class Player {
    final String name;
    final Piece piece;

    Player(String name, Piece piece) {
        this.name = name;
        this.piece = piece;
    }
}
