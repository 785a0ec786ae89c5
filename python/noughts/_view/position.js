// Looking cells up in a state, which `game_state` in __init__.py describes. No rule is applied here.

export const COORDINATES = {
  index: { first: 0, col: String, cell: (row, col) => `row ${row}, column ${col}` },
  letters: { first: 1, col: columnLetters, cell: (row, col) => `${columnLetters(col)}${row + 1}` },
};

export class Position {
  constructor(state) {
    const keys = (cells) => new Set((cells ?? []).map(String));
    this.state = state;
    this.winning = keys(state.winningCells);
    this.losing = keys(state.losingCells);
    this.legal = keys(state.legal);
    this.landings = new Map(state.drops ? state.legal?.map((cell) => [cell[1], cell]) : []);
    this.line = [...(state.winningCells ?? []), ...(state.losingCells ?? [])];
  }

  seatAt(row, col) {
    const digit = this.state.grid[row]?.[col] ?? ".";
    return digit === "." ? null : parseInt(digit, 16);
  }

  // The cell that choosing this one would play, or null.
  target(row, col) {
    const { readOnly, drops, legal } = this.state;
    if (readOnly) return null;
    if (drops) return this.landings.get(col) ?? null;
    const isLegal = legal ? this.legal.has(`${row},${col}`) : this.seatAt(row, col) === null;
    return isLegal ? [row, col] : null;
  }

  // The first and last row (axis 0) or column (axis 1) of the line that ended the game.
  lineSpan(axis) {
    const indices = this.line.map((cell) => cell[axis]).sort((a, b) => a - b);
    return indices.length ? [indices[0], indices.at(-1)] : null;
  }

  blockOf(row, col) {
    const { blocks } = this.state;
    return blocks && [Math.floor(row / blocks.rows), Math.floor(col / blocks.cols)];
  }

  // "wins" or "loses" if the line that ended the game runs through this cell's block.
  lineInBlockOf(row, col) {
    const block = this.blockOf(row, col);
    if (!this.line.some((cell) => isAt(block, ...this.blockOf(...cell)))) return "";
    return this.winning.size ? "wins" : "loses";
  }

  facts(row, col) {
    const { lastMove, hint, pending, blocks } = this.state;
    const seat = this.seatAt(row, col);
    const key = `${row},${col}`;
    const block = this.blockOf(row, col);
    return {
      seat,
      blockWinner: blocks?.won.find((won) => isAt(won, ...block))?.[2] ?? null,
      isBlockCentre: Boolean(blocks) && isMiddle(row, blocks.rows) && isMiddle(col, blocks.cols),
      isLast: isAt(lastMove, row, col),
      isWinning: this.winning.has(key),
      isLosing: this.losing.has(key),
      isLegal: this.legal.has(key),
      isHint: seat === null && isAt(hint, row, col),
      isPending: seat === null && isAt(pending, row, col),
    };
  }

  describe(row, col) {
    const { players } = this.state;
    const facts = this.facts(row, col);
    const words = [
      players[facts.seat]?.symbol ?? "empty",
      facts.isLast && "last move",
      facts.isWinning && "winning",
      facts.isLosing && "losing",
      facts.isLegal && "open to play",
      facts.isHint && "hint",
      facts.isPending && "sending",
      facts.blockWinner !== null && `board won by ${players[facts.blockWinner].symbol}`,
    ];
    return words.filter(Boolean).join(", ");
  }
}

export function isAt(cell, row, col) {
  return Boolean(cell) && cell[0] === row && cell[1] === col;
}

export function columnLetters(col) {
  const earlier = Math.floor(col / 26);
  return (earlier ? columnLetters(earlier - 1) : "") + String.fromCharCode(97 + (col % 26));
}

function isMiddle(index, side) {
  return index % side === Math.floor(side / 2);
}
