/** A refused move. It has changed nothing. */
final class IllegalMoveException extends RuntimeException { // since refusals
    IllegalMoveException(String why) {
        super(why);
    }
}
