package game.model;

public class Board {
    public final int size;
    private final char[][] cells;

    public Board(int size) {
        this.size = size;
        cells = new char[size][size];
    }

    public boolean put(int row, int col, char mark) {
        if (row >= size || col >= size || cells[row][col] != 0) return false;
        cells[row][col] = mark;
        return true;
    }

    public boolean isWonBy(char mark) {
        boolean down = true, up = true;
        for (int i = 0; i < size; i++) {
            boolean row = true, col = true;
            for (int j = 0; j < size; j++) {
                row &= cells[i][j] == mark;
                col &= cells[j][i] == mark;
            }
            if (row || col) return true;
            down &= cells[i][i] == mark;
            up &= cells[i][size - 1 - i] == mark;
        }
        return down || up;
    }

    public String toString() {
        StringBuilder text = new StringBuilder();
        for (char[] row : cells) {
            for (char cell : row) text.append(cell == 0 ? "    |" : cell + "   |");
            text.append('\n');
        }
        return text.toString();
    }
}
