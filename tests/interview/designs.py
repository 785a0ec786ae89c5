"""Right designs that differ as candidates' do. None shares code with the engine or the models."""

# ruff: noqa: E501

COUNTERS = """
from collections import Counter

WAYS = ((0, 1), (1, 0), (1, 1), (1, -1))


class Referee:
    def __init__(self, options):
        self.size, self.seats = options.get("size", 3), options.get("players", 2)
        self.k, self.gravity = options.get("k"), options.get("gravity")
        self.grid = [[0] * self.size for _ in range(self.size)]
        self.history = []
        self.counts = Counter()
        self.rule = None
        self.player, self.winner, self.placed = 1, 0, 0

    def is_legal(self, row, col):
        if self.result():
            return False
        if not (0 <= row < self.size and 0 <= col < self.size):
            return False
        if self.grid[row][col]:
            return False
        return not self.gravity or row == self.size - 1 or self.grid[row + 1][col] != 0

    def lines(self, row, col):
        return [("row", row), ("col", col), ("down", row - col), ("up", row + col)]

    def count(self, row, col, step):
        for line in self.lines(row, col):
            self.counts[self.grid[row][col], line] += step

    def run(self, row, col, down, right):
        mine, length = self.grid[row][col], 0
        while 0 <= row < self.size and 0 <= col < self.size and self.grid[row][col] == mine:
            row, col, length = row + down, col + right, length + 1
        return length

    def wins(self, row, col):
        if self.rule:
            return self.rule(self.grid, (row, col))
        if self.k:
            runs = (self.run(row, col, a, b) + self.run(row, col, -a, -b) - 1 for a, b in WAYS)
            return any(length >= self.k for length in runs)
        return any(self.counts[self.player, line] == self.size for line in self.lines(row, col))

    def move(self, row, col):
        if not self.is_legal(row, col):
            return False  # refused
        self.grid[row][col] = self.player
        self.count(row, col, 1)
        self.history.append((row, col))
        self.placed += 1
        self.winner = self.player if self.wins(row, col) else 0
        self.player = self.player % self.seats + 1
        return True

    def undo(self):
        if not self.history:
            return False
        row, col = self.history.pop()
        self.player = self.grid[row][col]
        self.count(row, col, -1)
        self.grid[row][col] = 0
        self.placed -= 1
        self.winner = 0
        return True

    def cell(self, row, col):
        return self.grid[row][col]

    def turn(self):
        return self.player

    def result(self):
        return self.winner or (-1 if self.placed == self.size**2 else 0)

    def use_rule(self, wins):
        self.rule = wins

    def legal(self):
        cells = [(row, col) for row in range(self.size) for col in range(self.size)]
        return [cell for cell in cells if self.is_legal(*cell)]

    def worth(self, cell, known):
        self.move(*cell)
        if (key := str(self.grid)) not in known:
            replies = (self.worth(each, known) for each in self.legal())
            known[key] = 1 if self.winner else -max(replies, default=0)
        self.undo()
        return known[key]

    def suggest(self):
        known = {}
        return max(self.legal(), key=lambda cell: self.worth(cell, known))
"""

# Scanning strategies, exceptions behind the Referee, observers that print, and relative imports.
OBSERVED = {
    "game/__init__.py": "",
    "game/rules.py": """
class Lines:
    def __init__(self, k):
        self.k = k

    def wins(self, grid, row, col):
        n, mine = len(grid), grid[row][col]
        for down, right in ((0, 1), (1, 0), (1, 1), (1, -1)):
            cells = ((row + at * down, col + at * right) for at in range(-n, n))
            text = "".join("x" if grid[r][c] == mine else "." for r, c in cells if 0 <= r < n > c >= 0)
            if "x" * self.k in text:
                return True
        return False


class Custom:
    def __init__(self, function):
        self.function = function

    def wins(self, grid, row, col):
        return self.function(tuple(map(tuple, grid)), (row, col))
""",
    "game/play.py": """
from collections import deque


class Refused(Exception):
    pass


class Printer:
    def moved(self, player, row, col):
        print(f"Player {player} plays {row}, {col}")


class Game:
    def __init__(self, size, players, rule, falls):
        self.grid = [[0] * size for _ in range(size)]
        self.queue, self.rule, self.falls = deque(range(1, players + 1)), rule, falls
        self.observers, self.past, self.winner = [Printer()], [], None

    def is_over(self):
        return self.winner is not None or len(self.past) == len(self.grid) ** 2

    def play(self, row, col):
        span = range(len(self.grid))
        if self.is_over() or row not in span or col not in span or self.grid[row][col]:
            raise Refused
        if self.falls and not all(below[col] for below in self.grid[row + 1 :]):
            raise Refused
        self.grid[row][col] = player = self.queue[0]
        self.past.append((row, col))
        self.queue.rotate(-1)
        self.winner = player if self.rule.wins(self.grid, row, col) else None
        for observer in self.observers:
            observer.moved(player, row, col)

    def back(self):
        row, col = self.past.pop()
        self.grid[row][col], self.winner = 0, None
        self.queue.rotate(1)
""",
    "game/referee.py": """
import random

from . import rules
from .play import Game, Refused


class Bot:
    def __init__(self):
        self.known = {}

    def values(self, game):
        if (key := str(game.grid)) not in self.known:
            self.known[key] = values = {}
            for row, cells in enumerate(game.grid):
                for col in (col for col, taken in enumerate(cells) if not taken):
                    try:
                        game.play(row, col)
                    except Refused:
                        continue
                    ends = game.is_over()
                    values[row, col] = bool(game.winner) if ends else -max(self.values(game).values())
                    game.back()
        return self.known[key]

    def choose(self, game):
        values = self.values(game)
        return list(random.choice([cell for cell in values if values[cell] == max(values.values())]))


class Referee:
    def __init__(self, options):
        size = options.pop("size", 3)
        rule = rules.Lines(options.get("k", size))
        self.game = Game(size, options.get("players", 2), rule, "gravity" in options)

    def move(self, row, col):
        try:
            self.game.play(row, col)
        except Refused:
            return False
        return True

    def undo(self):
        try:
            self.game.back()
        except IndexError:
            return False
        return True

    def cell(self, row, col):
        return self.game.grid[row][col]

    def turn(self):
        return self.game.queue[0]

    def result(self):
        return self.game.winner or (-1 if self.game.is_over() else 0)

    def use_rule(self, wins):
        self.game.rule = rules.Custom(wins)

    def suggest(self):
        return Bot().choose(self.game)
""",
}

# Immutable boards, a result that is worked out only when asked for, and a cache of positions.
IMMUTABLE = """
from dataclasses import dataclass, replace
from functools import cache, cached_property


@dataclass(frozen=True)
class Position:
    rows: tuple
    seats: int
    k: int
    falls: bool
    rule: object = None
    last: tuple | None = None
    played: int = 0

    @cached_property
    def result(self):
        if self.last and (self.rule or self.has_line)(self.rows, self.last):
            return (self.played - 1) % self.seats + 1
        return -1 if self.played == len(self.rows) ** 2 else 0

    def has_line(self, rows, move):
        span, (row, col) = range(len(rows)), move
        for down, right in ((0, 1), (1, 0), (1, 1), (1, -1)):
            run = 0
            for at in range(1 - self.k, self.k):
                r, c = row + at * down, col + at * right
                run = run + 1 if r in span and c in span and rows[r][c] == rows[row][col] else 0
                if run == self.k:
                    return True
        return False

    def after(self, row, col):
        span, rows = range(len(self.rows)), self.rows
        if row not in span or col not in span or rows[row][col] or self.result:
            return None
        if self.falls and row + 1 in span and not rows[row + 1][col]:
            return None
        line = (*rows[row][:col], self.played % self.seats + 1, *rows[row][col + 1 :])
        rows = (*rows[:row], line, *rows[row + 1 :])
        return Position(rows, self.seats, self.k, self.falls, self.rule, (row, col), self.played + 1)


@cache
def best(position):
    if position.result:
        return -(position.result > 0), None
    span = range(len(position.rows))
    following = filter(None, (position.after(row, col) for row in span for col in span))
    return max((-best(each)[0], each.last) for each in following)


class Referee:
    def __init__(self, options):
        size = options.get("size", 3)
        rules = options.get("players", 2), options.get("k", size), bool(options.get("gravity"))
        self.past = [Position(((0,) * size,) * size, *rules)]

    def move(self, row, col):
        if following := self.past[-1].after(row, col):
            self.past.append(following)
        return following is not None

    def undo(self):
        return len(self.past) > 1 and self.past.pop() is not None

    def cell(self, row, col):
        return self.past[-1].rows[row][col]

    def turn(self):
        return self.past[-1].played % self.past[-1].seats + 1

    def result(self):
        return self.past[-1].result

    def use_rule(self, wins):
        self.past = [replace(self.past[0], rule=wins)]

    def suggest(self):
        return best(self.past[-1])[1]
"""

# Snapshots for undo, and a bot with no search at all beyond the classic game.
SNAPSHOTS = (
    COUNTERS.replace(
        "        self.grid[row][col] = self.player\n",
        "        self.save()\n        self.grid[row][col] = self.player\n",
    )
    .replace("        self.history.append((row, col))\n", "")
    .replace("    def undo(self):", "    def unused(self):")
    .replace("    def suggest(self):", "    def search(self):")
    + """
    def save(self):
        state = dict(vars(self), grid=[row[:] for row in self.grid], counts=self.counts.copy())
        self.history.append(state)

    def undo(self):
        return bool(self.history) and vars(self).update(self.history.pop()) is None

    def suggest(self):
        if (self.size, self.seats, self.k, self.rule) == (3, 2, None, None):
            return max(self.legal(), key=lambda cell: self.worth(cell, CLASSIC))
        for player in (self.player, self.player % self.seats + 1):
            for cell in self.legal():
                self.save()
                self.player = player
                self.move(*cell)
                has_won = self.winner
                self.undo(), self.undo()
                if has_won:
                    return cell
        return self.legal()[-1]


CLASSIC = {}
"""
)

# Maven's layout, cells as objects, a scan of the whole board, mementos, and plain minimax.
MAVEN = {
    "pom.xml": "<project/>",
    "src/test/java/org/example/RefereeTest.java": """
package org.example;
import org.junit.jupiter.api.Test;
class RefereeTest { @Test void starts() { new Referee(java.util.Map.of()); } }
""",
    "src/main/java/org/example/model/Square.java": """
package org.example.model;
public class Square { public int owner; }
""",
    "src/main/java/org/example/model/Game.java": """
package org.example.model;
import java.util.*;
import java.util.function.*;
public class Game {
    public final Square[][] squares;
    public final Deque<int[]> mementos = new ArrayDeque<>();
    public final List<Consumer<String>> observers = new ArrayList<>();
    public BiPredicate<int[][], int[]> rule;
    public int size, seats, k, player = 1, winner, placed;
    public boolean falls;

    public Game(int size) {
        this.size = size;
        squares = new Square[size][size];
        for (Square[] row : squares) Arrays.setAll(row, at -> new Square());
    }

    public boolean isOver() { return winner != 0 || placed == size * size; }

    public boolean isOpen(int row, int col) {
        if (isOver() || row < 0 || col < 0 || row >= size || col >= size) return false;
        return squares[row][col].owner == 0 && (!falls || row == size - 1 || squares[row + 1][col].owner != 0);
    }

    public void play(int row, int col) {
        if (!isOpen(row, col)) throw new IllegalArgumentException("not there");
        mementos.push(new int[] {row, col, player, winner, placed});
        squares[row][col].owner = player;
        placed++;
        if (rule == null ? hasLine() : rule.test(grid(), new int[] {row, col})) winner = player;
        player = player % seats + 1;
    }

    public void restore() {
        int[] was = mementos.pop();
        squares[was[0]][was[1]].owner = 0;
        player = was[2];
        winner = was[3];
        placed = was[4];
    }

    private int[][] grid() {
        int[][] grid = new int[size][size];
        for (int at = 0; at < size * size; at++) grid[at / size][at % size] = squares[at / size][at % size].owner;
        return grid;
    }

    private boolean hasLine() {
        for (int at = 0; at < size * size; at++) {
            for (int way = 0; way < 4 && squares[at / size][at % size].owner == player; way++) {
                int row = at / size, col = at % size, run = 0;
                for (; row < size && col >= 0 && col < size && squares[row][col].owner == player; run++) {
                    row += way == 3 ? 0 : 1;
                    col += way == 3 ? 1 : way - 1;
                }
                if (run >= k) return true;
            }
        }
        return false;
    }
}
""",
    "src/main/java/org/example/Referee.java": """
package org.example;
import java.util.*;
import java.util.function.*;
import org.example.model.Game;
class Referee {
    private final Game game;

    Referee(Map<String, Integer> options) {
        game = new Game(options.getOrDefault("size", 3));
        game.seats = options.getOrDefault("players", 2);
        game.k = options.getOrDefault("k", game.size);
        game.falls = options.containsKey("gravity");
        game.observers.add(System.out::println);
    }

    Boolean move(int row, int col) {
        try {
            game.play(row, col);
        } catch (IllegalArgumentException refused) {
            return false;
        }
        game.observers.forEach(each -> each.accept("{\\"results\\":[]} played"));
        return true;
    }

    Integer cell(int row, int col) { return game.squares[row][col].owner; }
    int turn() { return game.player; }
    int result() { return game.winner != 0 ? game.winner : game.isOver() ? -1 : 0; }
    void useRule(BiPredicate<int[][], int[]> wins) { game.rule = wins; }

    boolean undo() {
        if (game.mementos.isEmpty()) return false;
        game.restore();
        return true;
    }

    int[] suggest() { return Arrays.copyOf(Minimax.best(game), 2); }

    static class Minimax {
        static int[] best(Game game) {
            int[] best = {0, 0, -2};
            for (int at = 0; at < game.size * game.size; at++) {
                if (!game.isOpen(at / game.size, at % game.size)) continue;
                game.play(at / game.size, at % game.size);
                int value = game.winner != 0 ? 1 : game.isOver() ? 0 : -best(game)[2];
                game.restore();
                if (value > best[2]) best = new int[] {at / game.size, at % game.size, value};
            }
            return best;
        }
    }
}
""",
}
