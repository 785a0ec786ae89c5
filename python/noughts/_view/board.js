// A board to look at and click on. It knows no rules: it draws a state and reports chosen cells.
//
//   const view = createBoardView(container, { onMove: (row, col) => ... });
//   view.render(state);   // as often as you like; `game_state` in __init__.py describes the state
//   view.destroy();
//
// Options:
//   onMove(row, col)  called, zero-based, when an empty cell is chosen, unless `state.readOnly`
//   coordinates       "index" (the default) counts from 0 as Python does; "letters" gives a1, b3
//
// Both it and `pieceIcon(symbol, seat)`, a piece for use outside the board, need board.css.
// `add(parent, tag, className, attributes)` appends an element.
// Each cell has `data-row` and `data-col`. This file imports nothing, so that it can be inlined.

const SVG = "http://www.w3.org/2000/svg";
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
const PANS = [
  ["←", "left", 0, -1],
  ["↑", "up", -1, 0],
  ["↓", "down", 1, 0],
  ["→", "right", 0, 1],
];
const COORDINATES = {
  index: { row: String, col: String, cell: (row, col) => `row ${row}, column ${col}` },
  letters: {
    row: (row) => String(row + 1),
    col: columnLetters,
    cell: (row, col) => `${columnLetters(col)}${row + 1}`,
  },
};

export function pieceIcon(symbol, seat) {
  const icon = svgElement("svg", { viewBox: "0 0 100 100", "aria-hidden": "true" });
  icon.classList.add("noughts-piece", `noughts-seat-${seat % 8}`);
  if (symbol === "X") {
    icon.append(svgElement("path", { d: "M29 29 71 71M71 29 29 71" }));
  } else if (symbol === "O") {
    icon.append(svgElement("circle", { cx: 50, cy: 50, r: 24 }));
  } else if (symbol === "*") {
    icon.append(svgElement("path", { d: "M50 24V76M27.5 37 72.5 63M72.5 37 27.5 63" }));
  } else {
    icon.appendChild(svgElement("text", { x: 50, y: 50, dy: "0.35em" })).textContent = symbol;
  }
  return icon;
}

export function createBoardView(container, { onMove = () => {}, coordinates = "index" } = {}) {
  const names = COORDINATES[coordinates];
  if (!names) throw new RangeError(`coordinates must be "index" or "letters", not ${coordinates}`);

  const root = add(container, "div", "noughts-board");
  const grid = add(root, "div", "noughts-grid", { role: "grid" });
  const pan = add(root, "div", "noughts-pan", { role: "group", "aria-label": "Move the window" });
  const panButtons = PANS.map(([arrow, direction, down, right]) => {
    const label = `Move the window ${direction}`;
    const button = add(pan, "button", "noughts-pan-button", { type: "button", "aria-label": label });
    button.textContent = arrow;
    button.addEventListener("click", () => panBy(down, right));
    return button;
  });
  const panLabel = add(pan, "span", "noughts-pan-label");
  const announcer = add(root, "div", "noughts-unseen", { "aria-live": "polite" });
  pan.hidden = true;

  let state = null;
  let rows, cols; // Which part of the board is in the window, and where the keyboard is.
  let rowLabels, colLabels, cells;

  function render(next) {
    const before = state;
    state = next;
    const isNewBoard = before?.rows !== state.rows || before?.cols !== state.cols;
    if (isNewBoard) build();
    for (const key of ["lastMove", "hint"]) {
      const cell = state[key];
      if (!cell || (!isNewBoard && isAt(before[key], ...cell))) continue;
      rows.reveal(cell[0]);
      cols.reveal(cell[1]);
      announcer.textContent = describe(...cell, isWinningCell());
    }
    paint();
  }

  // The cells are made once and repainted, so that a new state never steals focus or a click.
  function build() {
    const [mostWhole, windowSide] = window.innerWidth < 520 ? [15, 11] : [19, 15];
    rows = new Axis(state.rows, state.rows <= mostWhole ? state.rows : windowSide);
    cols = new Axis(state.cols, state.cols <= mostWhole ? state.cols : windowSide);
    const side = Math.max(rows.shown, cols.shown);
    root.dataset.cells = side <= 4 ? "large" : side <= 7 ? "medium" : side <= 11 ? "small" : "tiny";
    grid.replaceChildren();
    setAttributes(grid, {
      "aria-label": `Board, ${state.rows} by ${state.cols}`,
      "aria-rowcount": state.rows,
      "aria-colcount": state.cols,
    });
    const header = add(grid, "div", "noughts-row", { "aria-hidden": "true" });
    add(header, "span", "noughts-row-label");
    colLabels = times(cols.shown, () => add(header, "span", "noughts-col-label"));
    rowLabels = [];
    cells = times(rows.shown, () => {
      const line = add(grid, "div", "noughts-row", { role: "row" });
      rowLabels.push(add(line, "span", "noughts-row-label", { "aria-hidden": "true" }));
      return times(cols.shown, () => add(line, "div", "noughts-cell", { role: "gridcell" }));
    });
    pan.hidden = rows.shown === rows.length && cols.shown === cols.length;
  }

  function paint() {
    const isWinning = isWinningCell();
    grid.setAttribute("aria-readonly", Boolean(state.readOnly));
    colLabels.forEach((label, j) => (label.textContent = names.col(cols.first + j)));
    rowLabels.forEach((label, i) => {
      label.textContent = names.row(rows.first + i);
      label.parentNode.setAttribute("aria-rowindex", rows.first + i + 1);
      cells[i].forEach((cell, j) => paintCell(cell, rows.first + i, cols.first + j, isWinning));
    });
    PANS.forEach(([, , down, right], index) => {
      const canMove = rows.canPan(down) || cols.canPan(right);
      panButtons[index].setAttribute("aria-disabled", !canMove);
    });
    panLabel.textContent =
      `Rows ${names.row(rows.first)}–${names.row(rows.last)}, ` +
      `columns ${names.col(cols.first)}–${names.col(cols.last)} of ${state.rows}×${state.cols}`;
    if (grid.contains(grid.getRootNode().activeElement)) focusCursor();
  }

  function paintCell(cell, row, col, isWinning) {
    const seat = seatAt(row, col);
    const isOpen = seat === null && !state.readOnly;
    const isHint = seat === null && isAt(state.hint, row, col);
    const classes = {
      "noughts-cell": true,
      [`noughts-seat-${seat % 8}`]: seat !== null,
      "noughts-open": isOpen,
      "noughts-last": isAt(state.lastMove, row, col),
      "noughts-winning": isWinning(row, col),
      "noughts-hint": isHint,
    };
    cell.className = Object.keys(classes).filter((name) => classes[name]).join(" ");
    setAttributes(cell, {
      "data-row": row,
      "data-col": col,
      "aria-colindex": col + 1,
      "aria-label": describe(row, col, isWinning),
      tabindex: row === rows.cursor && col === cols.cursor ? 0 : -1,
    });
    // An open cell holds the mover's piece too, which the style sheet shows faintly on hover.
    const drawn = seat ?? (isOpen || isHint ? state.turn : null);
    const symbol = state.players[drawn]?.symbol;
    const drawing = symbol ? `${drawn}${symbol}` : "";
    if (cell.dataset.drawing === drawing) return;
    cell.dataset.drawing = drawing;
    cell.replaceChildren(...(symbol ? [pieceIcon(symbol, drawn)] : []));
  }

  function seatAt(row, col) {
    const digit = state.grid[row]?.[col] ?? ".";
    return digit === "." ? null : parseInt(digit, 16);
  }

  function isWinningCell() {
    const winning = new Set((state.winningCells ?? []).map(String));
    return (row, col) => winning.has(`${row},${col}`);
  }

  function describe(row, col, isWinning) {
    const player = state.players[seatAt(row, col)];
    const facts = [player ? player.symbol : "empty"];
    if (isAt(state.lastMove, row, col)) facts.push("last move");
    if (isWinning(row, col)) facts.push("winning");
    if (!player && isAt(state.hint, row, col)) facts.push("hint");
    return `${names.cell(row, col)}: ${facts.join(", ")}`;
  }

  function focusCursor() {
    cells[rows.cursor - rows.first][cols.cursor - cols.first].focus({ preventScroll: true });
  }

  function panBy(down, right) {
    rows.pan(down);
    cols.pan(right);
    paint();
  }

  function choose() {
    const [row, col] = [rows.cursor, cols.cursor];
    if (!state.readOnly && seatAt(row, col) === null) onMove(row, col);
  }

  // Says whether the event came from a cell, and if so puts the keyboard's cursor there.
  function pointAt(event) {
    const cell = event.target.closest(".noughts-cell");
    if (!cell) return false;
    rows.moveCursor(Number(cell.dataset.row));
    cols.moveCursor(Number(cell.dataset.col));
    return true;
  }

  grid.addEventListener("focusin", pointAt);
  grid.addEventListener("click", (event) => {
    if (!pointAt(event)) return;
    paint();
    choose();
  });
  grid.addEventListener("keydown", (event) => {
    if (event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
    const jumps = {
      ...ARROWS,
      Home: [0, -cols.length],
      End: [0, cols.length],
      PageUp: [-rows.shown, 0],
      PageDown: [rows.shown, 0],
    };
    if (event.key in jumps) {
      rows.moveCursor(rows.cursor + jumps[event.key][0]);
      cols.moveCursor(cols.cursor + jumps[event.key][1]);
      paint();
    } else if (event.key === "Enter" || event.key === " ") {
      if (!event.repeat) choose();
    } else {
      return;
    }
    event.preventDefault();
    event.stopPropagation();
  });

  return { render, destroy: () => root.remove() };
}

// The rows, or the columns: a window onto them, and a cursor that stays inside it.
class Axis {
  constructor(length, shown) {
    this.length = length;
    this.shown = shown;
    this.first = Math.floor((length - shown) / 2);
    this.cursor = this.first;
  }

  get last() {
    return this.first + this.shown - 1;
  }

  canPan(direction) {
    return direction < 0 ? this.first > 0 : direction > 0 && this.last < this.length - 1;
  }

  pan(direction) {
    this.startAt(this.first + direction * Math.floor(this.shown / 2));
  }

  reveal(index) {
    if (index < this.first || index > this.last) this.startAt(index - Math.floor(this.shown / 2));
  }

  moveCursor(index) {
    this.cursor = clamp(index, 0, this.length - 1);
    this.first = clamp(this.first, this.cursor - this.shown + 1, this.cursor);
  }

  startAt(first) {
    this.first = clamp(first, 0, this.length - this.shown);
    this.cursor = clamp(this.cursor, this.first, this.last);
  }
}

function columnLetters(col) {
  const earlier = Math.floor(col / 26);
  return (earlier ? columnLetters(earlier - 1) : "") + String.fromCharCode(97 + (col % 26));
}

function isAt(cell, row, col) {
  return Boolean(cell) && cell[0] === row && cell[1] === col;
}

function clamp(value, least, most) {
  return Math.min(Math.max(value, least), most);
}

function times(count, make) {
  return Array.from({ length: count }, make);
}

function setAttributes(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return element;
}

function svgElement(tag, attributes) {
  return setAttributes(document.createElementNS(SVG, tag), attributes);
}

export function add(parent, tag, className, attributes = {}) {
  const element = parent.appendChild(document.createElement(tag));
  return setAttributes(element, { class: className, ...attributes });
}
