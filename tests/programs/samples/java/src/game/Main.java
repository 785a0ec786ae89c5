package game;

import game.model.Board;
import java.util.*;

public class Main {
    static int moves = 0;

    public static void main(String[] args) throws InterruptedException {
        Scanner in = new Scanner(System.in);
        System.out.println("Enter the dimension of the board:");
        Board board = new Board(Integer.parseInt(in.nextLine()));
        System.out.println("Number of players:");
        Deque<String> queue = new ArrayDeque<>();
        for (int left = Integer.parseInt(in.nextLine()); left > 0; left--) {
            System.out.println("Name and symbol:");
            String[] parts = in.nextLine().split(" ");
            queue.add(parts[1].charAt(0) + parts[0]);
        }
        while (true) {
            System.out.print(board);
            String player = queue.peek();
            System.out.print(player.substring(1) + ", enter row,column: ");
            String line = new Scanner(System.in).nextLine();
            if (!line.matches("\\d,\\d") || !board.put(line.charAt(0) - '0', line.charAt(2) - '0', player.charAt(0))) {
                System.out.println("Try again");
                continue;
            }
            Thread.sleep(2000);
            if (board.isWonBy(player.charAt(0))) {
                System.out.println(player.substring(1) + " won the game");
                return;
            }
            if (++moves == board.size * board.size) {
                System.out.println("Nobody won");
                System.exit(1);
            }
            queue.add(queue.remove());
        }
    }
}
