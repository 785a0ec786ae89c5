"""A right solution to each problem in each other language, for tests to plant faults in.

The solutions to 348 share one layout, so `move` begins on the same line in all of them.
"""

import shutil

import pytest
from solution_sources import edited

SUFFIXES = {"java": ".java", "cpp": ".cpp", "js": ".js", "ts": ".ts"}
_TOOLS = {"java": "javac", "cpp": "g++", "js": "node", "ts": "node"}


def needs(language):
    tool = _TOOLS[language]
    return pytest.mark.skipif(not shutil.which(tool), reason=f"{tool} is not installed")


def cases(rows):
    """Make parameters of rows that begin with a language, each skipped without its compiler."""
    return [
        pytest.param(*row, marks=needs(row[0]), id=f"{row[0]}-{index}")
        for index, row in enumerate(rows)
    ]


_MOVE = """\
        int step = player == 1 ? 1 : -1;
        rows[row] += step;
        cols[col] += step;
        if (row == col) diag += step;
        if (row + col == n - 1) anti += step;
        int goal = step * n;
        if (rows[row] == goal || cols[col] == goal || diag == goal || anti == goal) return player;
        return 0;
    }
"""
_SCRIPT_MOVE = edited(
    _MOVE,
    *("int ", "const ", "rows[", "this.rows[", "cols[", "this.cols["),
    *("diag ", "this.diag ", "anti ", "this.anti ", "n - 1", "this.n - 1", "* n", "* this.n"),
)
FIRST_LINE = 8

COUNTERS = {
    "java": """\
public class TicTacToe {
    int[] rows, cols;
    int n, diag, anti;
    public TicTacToe(int n) {
        this.n = n; rows = new int[n]; cols = new int[n];
    }
    public int move(int row, int col, int player) {
"""
    + _MOVE
    + "}\n",
    "cpp": """\
class TicTacToe {
    vector<int> rows, cols;
    int n, diag = 0, anti = 0;
public:
    TicTacToe(int n) : rows(n), cols(n), n(n) {
    }
    int move(int row, int col, int player) {
"""
    + _MOVE
    + "};\n",
    "js": """\
class TicTacToe {
    constructor(n) {
        this.n = n; this.diag = this.anti = 0;
        this.rows = Array(n).fill(0);
        this.cols = Array(n).fill(0);
    }
    move(row, col, player) {
"""
    + _SCRIPT_MOVE
    + "}\n",
    "ts": """\
export class TicTacToe {
    private rows: number[]; private readonly cols: Array<number>;
    diag = 0; anti: number = 0;
    constructor(private n: number) {
        this.rows = new Array<number>(n).fill(0); this.cols = Array(n).fill(0) as number[];
    }
    public move(row: number, col: number, player: 1 | 2): number {
"""
    + _SCRIPT_MOVE
    + "}\n",
}


def starting_with(language, statement):
    """Return the counters solution with `statement` at the start of `FIRST_LINE`."""
    lines = COUNTERS[language].split("\n")
    lines[FIRST_LINE - 1] = f"        {statement} {lines[FIRST_LINE - 1].lstrip()}"
    return "\n".join(lines)


def no_anti_diagonal(language):
    return edited(COUNTERS[language], "anti == goal", "diag == goal")


_WALK = """
        marks[row][col] = player;
        for (int way = 0; way < 4; way++) {
            int down = way > 0 ? 1 : 0, across = way == 0 ? 1 : way - 2, run = -1;
            for (int sign = -1; sign < 2; sign += 2) {
                int r = row, c = col;
                while (r >= 0 && c >= 0 && r < n && c < n && marks[r][c] == player) {
                    run++; r += sign * down; c += sign * across;
                }
            }
            if (run >= k) return player;
        }
        return 0;
"""
_TALLY = """
        int won = 0;
        if (++counts[player][row] == n) won = player;
        if (++counts[player][n + col] == n) won = player;
        if (row == col && ++counts[player][2 * n] == n) won = player;
        if (row + col == n - 1 && ++counts[player][2 * n + 1] == n) won = player;
        return won;
"""
_WINNER = """
        int mine = 0;
        for (int at = COUNT - 1; at >= 0; at -= 2) mine |= 1 << (3 * moves[at][0] + moves[at][1]);
        for (int line EACH lines) if ((mine & line) == line) return COUNT % 2 == 1 ? "A" : "B";
        return COUNT == 9 ? "Draw" : "Pending";
"""
_VALID = """
        int x = 0, o = 0, lead = 0;
        for (int at = 0; at < 9; at++) {
            if (CELL == 'X') { x |= 1 << at; lead++; }
            if (CELL == 'O') { o |= 1 << at; lead--; }
        }
        for (int line EACH lines) {
            if ((x & line) == line && lead != 1 || (o & line) == line && lead != 0) return false;
        }
        return lead == 0 || lead == 1;
"""
_LINES = "7, 56, 448, 73, 146, 292, 273, 84"
_MOVE_HEAD = "int move(int row, int col, int player)"


def _script(body, **words):
    body = body.replace("int ", "let ").replace("EACH", "of")
    return edited(body, *(each for pair in words.items() for each in pair))


def _typed(body, **words):
    return edited(body.replace("EACH", ":"), *(each for pair in words.items() for each in pair))


FOLLOW_UPS = {
    ("java", "k-in-a-row"): f"""class TicTacToe {{ int n, k; int[][] marks;
        TicTacToe(int n, int k) {{ this.n = n; this.k = k; marks = new int[n][n]; }}
        {_MOVE_HEAD} {{ {_WALK} }} }}""",
    ("cpp", "k-in-a-row"): f"""struct TicTacToe {{ int n, k; vector<vector<int>> marks;
        TicTacToe(int n, int k) : n(n), k(k), marks(n, vector<int>(n)) {{}}
        {_MOVE_HEAD} {{ {_WALK} }} }};""",
    ("js", "k-in-a-row"): f"""var TicTacToe = function (n, k) {{
        Object.assign(this, {{ n, k, marks: Array.from(Array(n), () => Array(n).fill(0)) }}); }};
        TicTacToe.prototype.move = function (row, col, player) {{
        const {{ n, k, marks }} = this; {_script(_WALK)} }};""",
    ("java", "many-players"): f"""class TicTacToe {{ int n; int[][] counts;
        TicTacToe(int n, int players) {{ this.n = n; counts = new int[players + 1][2 * n + 2]; }}
        {_MOVE_HEAD} {{ {_TALLY} }} }}""",
    (
        "cpp",
        "many-players",
    ): f"""struct TicTacToe {{ int n; map<int, unordered_map<int, int>> counts;
        TicTacToe(int n, int players) : n(n) {{}}
        {_MOVE_HEAD} {{ {_TALLY} }} }};""",
    ("ts", "many-players"): f"""class TicTacToe {{ #counts: Int32Array[] = [];
        constructor(readonly n: number, players: number) {{
        for (let p = 0; p <= players; p++) this.#counts.push(new Int32Array(2 * n + 2)); }}
        move(row: number, col: number, player: number): number {{
        const n = this.n, counts = this.#counts!; {_script(_TALLY)} }} }}""",
    ("java", "1275"): f"""class Solution {{ static int[] lines = {{{_LINES}}};
        public String tictactoe(int[][] moves) {{ {_typed(_WINNER, COUNT="moves.length")} }} }}""",
    ("cpp", "1275"): f"""const int lines[] = {{{_LINES}}};
        class Solution {{ public: string tictactoe(vector<vector<int>>& moves) {{
        {_typed(_WINNER, COUNT="moves.size()")} }} }};""",
    ("js", "1275"): f"""const lines = [{_LINES}];
        var tictactoe = function (moves) {{ {_script(_WINNER, COUNT="moves.length")} }};""",
    ("java", "794"): f"""class Solution {{ List<Integer> lines = Arrays.asList({_LINES});
        public boolean validTicTacToe(String[] board) {{
        {_typed(_VALID, CELL="board[at / 3].charAt(at % 3)")} }} }}""",
    ("cpp", "794"): f"""class Solution {{ vector<int> lines{{{_LINES}}}; public:
        bool validTicTacToe(vector<string> board) {{
        {_typed(_VALID, CELL="board[at / 3][at % 3]")} }} }};""",
    ("ts", "794"): f"""function validTicTacToe(board: string[]): boolean {{
        {_script(_VALID, CELL="board.join('')[at]")} }};
        const lines: readonly number[] = [{_LINES}];""",
}
