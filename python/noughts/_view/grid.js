// The board's elements. They are made once and repainted, so a new state steals no focus or click.
import { Axis } from "./axis.js";
import { add, pieceIcon, setAttributes, setText } from "./elements.js";
import { isAt } from "./position.js";

const MOST_WHOLE = 19;
const MOST_LAYERS_APART = 5;

// How much of a position this screen has room for. Equal shapes can share one `Grid`.
export function shapeFor(position) {
  const { rows, cols, blocks } = position.state;
  const isNarrow = window.innerWidth < 520;
  const isShort = window.innerHeight < 420;
  if (blocks?.kind === "layer" && rows <= MOST_LAYERS_APART) {
    const across = isNarrow ? 2 : rows < MOST_LAYERS_APART ? rows : 3;
    return { size: [rows, cols], shown: [rows, cols], panels: rows, across };
  }
  const shown = [rows, cols].map((length, axis) => {
    const [mostWhole, side] = isNarrow || (isShort && axis === 0) ? [15, 11] : [MOST_WHOLE, 15];
    const [from, to] = position.lineSpan(axis) ?? [0, 0];
    const needed = to - from < MOST_WHOLE ? to - from + 1 : 0;
    return length <= mostWhole ? length : Math.max(side, needed);
  });
  return { size: [rows, cols], shown, panels: 1, across: 1 };
}

// One panel of rows, or one for each layer of a cube.
export class Grid {
  constructor(element, shape, names) {
    const { size, shown, panels, across } = shape;
    Object.assign(this, { shape, names, colLabels: [], lines: [] });
    this.rows = new Axis(size[0], shown[0]);
    this.cols = new Axis(size[1], shown[1]);
    this.cells = Array.from({ length: shown[0] }, () => []);
    element.replaceChildren();
    const side = Math.max(shown[0], (shown[1] / panels) * across);
    const cells = side <= 4 ? "large" : side <= 7 ? "medium" : side <= 11 ? "small" : "tiny";
    setAttributes(element, {
      "aria-label": `Board, ${size[0]} by ${size[1]}`,
      "aria-rowcount": size[0],
      "aria-colcount": size[1],
      "data-cells": cells,
      "data-across": across,
    });
    // Its height in rows, for a page that must fit it. A layer's heading takes about one.
    const height = panels > 1 ? Math.ceil(panels / across) * (shown[0] + 1) : shown[0];
    element.style.setProperty("--rows", height);
    for (let panel = 0; panel < panels; panel++) {
      this.addPanel(element, panels > 1 && `Layer ${panel + names.first}`, shown[1] / panels);
    }
  }

  addPanel(element, title, width) {
    const panel = add(element, "div", "noughts-panel", { role: "rowgroup" });
    if (title) add(panel, "div", "noughts-layer", { "aria-hidden": "true" }).textContent = title;
    const header = add(panel, "div", "noughts-row", { "aria-hidden": "true" });
    add(header, "span", "noughts-row-label");
    for (let j = 0; j < width; j++) this.colLabels.push(add(header, "span", "noughts-col-label"));
    this.cells.forEach((cells, i) => {
      const line = add(panel, "div", "noughts-row", { role: "row" });
      this.lines.push([i, line, add(line, "span", "noughts-row-label", { "aria-hidden": "true" })]);
      for (let j = 0; j < width; j++) cells.push(add(line, "div", "", { role: "gridcell" }));
    });
  }

  at(row, col) {
    return this.cells[row - this.rows.first]?.[col - this.cols.first];
  }

  // `aim` awaits a second tap, and `hover` is the cell that a click would play.
  paint(position, { aim, hover }) {
    const { rows, cols, names } = this;
    const blocks = this.shape.panels === 1 && position.state.blocks;
    const startsBlock = (offset, index, side) => offset > 0 && index % side === 0;
    this.colLabels.forEach((label, j) => {
      const col = cols.first + j;
      setText(label, names.col(col));
      setAttributes(label, { "data-column": col });
      label.classList.toggle("noughts-aimed", aim?.[1] === col);
      label.classList.toggle("noughts-apart", startsBlock(j, col, blocks?.cols));
    });
    for (const [i, line, label] of this.lines) {
      const row = rows.first + i;
      setText(label, String(row + names.first));
      label.classList.toggle("noughts-aimed", aim?.[0] === row);
      line.classList.toggle("noughts-apart", startsBlock(i, row, blocks?.rows));
      setAttributes(line, { "aria-rowindex": row + 1 });
    }
    this.cells.forEach((cells, i) =>
      cells.forEach((cell, j) => {
        const [row, col] = [rows.first + i, cols.first + j];
        this.paintCell(cell, position, row, col, {
          aimed: isAt(aim, row, col),
          hovered: isAt(hover, row, col),
          apart: startsBlock(j, col, blocks?.cols),
        });
      }),
    );
  }

  paintCell(cell, position, row, col, looks) {
    const { players, turn } = position.state;
    const facts = position.facts(row, col);
    const target = position.target(row, col);
    const isCursor = row === this.rows.cursor && col === this.cols.cursor;
    const classes = {
      ...looks,
      cell: true,
      [`seat-${facts.seat % 8}`]: facts.seat !== null,
      open: isAt(target, row, col),
      clickable: target,
      legal: facts.isLegal,
      last: facts.isLast,
      winning: facts.isWinning,
      losing: facts.isLosing,
      hint: facts.isHint,
      pending: facts.isPending,
    };
    const inUse = Object.keys(classes).filter((name) => classes[name]);
    setAttributes(cell, {
      class: inUse.map((name) => `noughts-${name}`).join(" "),
      "data-row": row,
      "data-col": col,
      "aria-colindex": col + 1,
      "aria-label": `${this.names.cell(row, col)}: ${position.describe(row, col)}`,
      tabindex: isCursor ? 0 : -1,
    });
    // A cell that is about to be played holds the mover's piece, which the style sheet fades.
    const isPointedAt = classes.open && (isCursor || looks.hovered || looks.aimed);
    const seat = facts.seat ?? (isPointedAt || facts.isHint || facts.isPending ? turn : null);
    const claimant = facts.isBlockCentre ? facts.blockWinner : null;
    const line = claimant === null ? "" : position.lineInBlockOf(row, col);
    const drawing = [seat, players[seat]?.symbol, claimant, line].join();
    if (cell.dataset.drawing === drawing) return;
    cell.dataset.drawing = drawing;
    cell.replaceChildren(...(players[seat] ? [pieceIcon(players[seat].symbol, seat)] : []));
    if (claimant !== null) {
      const claim = add(cell, "div", `noughts-claim noughts-seat-${claimant % 8}`);
      claim.dataset.line = line;
      claim.append(pieceIcon(players[claimant].symbol, claimant));
    }
  }
}
