import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The one place that knows what each option means. */
final class GameFactory {
    static Game create(Map<String, Integer> options) {
        // before any-size: Board board = new Board(3);
        Board board = new Board(options.getOrDefault("size", 3)); // since any-size
        // before players: List<Player> players = players(2);
        List<Player> players = players(options.getOrDefault("players", 2)); // since players
        Game game = new Game(board, players, new WholeLine());
        if (options.containsKey("k")) game.setWinStrategy(new InARow(options.get("k"))); // since k-in-a-row
        if (options.getOrDefault("gravity", 0) == 1) game.setPlacementStrategy(new Gravity()); // since gravity
        return game;
    }

    private static List<Player> players(int count) {
        List<Player> players = new ArrayList<>();
        for (int number = 1; number <= count; number++) {
            players.add(new Player("Player " + number, new Piece(number)));
        }
        return players;
    }
}
