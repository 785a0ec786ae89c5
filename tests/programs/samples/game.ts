import * as readline from "readline";

const terminal = readline.createInterface({ input: process.stdin, output: process.stdout });
const cells: string[] = Array(9).fill(" ");
const lines: string[] = ["012", "345", "678", "036", "147", "258", "048", "246"];

function turn(mark: string): void {
  terminal.question(`${mark}> `, (text: string) => {
    if (!/^[0-8]$/.test(text) || cells[+text] !== " ") return turn(mark);
    cells[+text] = mark;
    for (const start of [0, 3, 6]) console.log(cells.slice(start, start + 3).join("|"));
    const won = lines.some((line) => [...line].every((cell) => cells[+cell] === mark));
    if (!won && cells.includes(" ")) return turn(mark === "X" ? "O" : "X");
    console.log(won ? `${mark} wins` : "Tie");
    terminal.close();
  });
}

turn("X");
