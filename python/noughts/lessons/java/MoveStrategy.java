/** A way to choose a move for whoever's turn it is. It leaves the game as it found it. */
interface MoveStrategy { // since bot
    Cell choose(Game game);
}
