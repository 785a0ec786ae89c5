// A board to look at and click on. It knows no rules: it draws a state and reports chosen cells.
//
//   const view = createBoardView(container, { onMove: (row, col) => ... });
//   view.render(state);   // as often as you like; `game_state` in __init__.py describes the state,
//                         // to which `pending: [row, col]` adds a move that is on its way
//   view.focus();         // takes the keyboard, but shows no cursor and plays nothing until a key
//   view.destroy();
//
// Options:
//   onMove(row, col)  called, zero-based, when a legal cell is chosen, unless `state.readOnly`
//   onMiss(row, col)  called in its place when the cell may not be played
//   onAim(name)       called with the cell that a second tap would play, and then with null
//   coordinates       "index" (the default) counts from 0 as Python does; "letters" gives a1, b3
//
// It needs board.css. Each cell has `data-row` and `data-col`.
import { add, watchTaps } from "./elements.js";
import { Grid, shapeFor } from "./grid.js";
import { COORDINATES, Position, columnLetters, isAt } from "./position.js";

// A finger often misses a cell narrower than this, so there a first tap only aims.
const FINGER_PX = 40;
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
const PANS = [
  ["←", "left", 0, -1],
  ["↑", "up", -1, 0],
  ["↓", "down", 1, 0],
  ["→", "right", 0, 1],
];

export function createBoardView(container, options = {}) {
  const { onMove = () => {}, onMiss = () => {}, onAim = () => {}, coordinates = "index" } = options;
  const names = COORDINATES[coordinates];
  if (!names) throw new RangeError(`coordinates must be "index" or "letters", not ${coordinates}`);

  const root = add(container, "div", "noughts-board");
  const element = add(root, "div", "noughts-grid", { role: "grid" });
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

  let position, grid;
  let aim = null;
  let hovered = null;
  const taps = watchTaps(element);

  function render(state) {
    const before = position?.state;
    const hadFocus = hasFocus();
    position = new Position(state);
    const isNew = (key) => String(before?.[key]) !== String(state[key]);
    if (aim && (isNew("grid") || !position.target(...aim))) setAim(null);
    const isRebuilt = fitGrid();
    if (isRebuilt || isNew("legal")) followLanding();
    if (isRebuilt && state.legal?.length && !state.drops) reveal(state.legal[0]);
    for (const key of ["lastMove", "hint"]) {
      if (state[key] && (isRebuilt || isNew(key))) reveal(state[key]);
      if (state[key] && isNew(key)) announce(...state[key]);
    }
    if (position.line.length && (isRebuilt || isNew("lastMove"))) {
      grid.rows.reveal(...position.lineSpan(0));
      grid.cols.reveal(...position.lineSpan(1));
    }
    paint(hadFocus);
    if (state.drops && state.lastMove && isNew("lastMove") && !isRebuilt) fall(...state.lastMove);
  }

  // Says whether the cells had to be made anew.
  function fitGrid() {
    const shape = shapeFor(position);
    if (JSON.stringify(shape) === JSON.stringify(grid?.shape)) return false;
    const old = grid;
    grid = new Grid(element, shape, names);
    if (String(old?.shape.size) === String(shape.size)) moveCursor(old.rows.cursor, old.cols.cursor);
    pan.hidden = String(shape.shown) === String(shape.size);
    return true;
  }

  function paint(shouldFocus = hasFocus()) {
    const { rows, cols } = grid;
    const { state } = position;
    element.setAttribute("aria-readonly", Boolean(state.readOnly));
    element.classList.toggle("noughts-drops", Boolean(state.drops));
    grid.paint(position, { aim, hover: hovered && position.target(...hovered) });
    PANS.forEach(([, , down, right], index) => {
      const canMove = rows.canPan(down) || cols.canPan(right);
      panButtons[index].setAttribute("aria-disabled", !canMove);
    });
    panLabel.textContent =
      `Rows ${rows.first + names.first}–${rows.last + names.first}, ` +
      `columns ${names.col(cols.first)}–${names.col(cols.last)} of ${state.rows}×${state.cols}`;
    if (shouldFocus) cursorCell().focus({ preventScroll: true });
  }

  function fall(row, col) {
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    const height = row - grid.rows.first + 0.5;
    const frames = { transform: [`translateY(${-110 * height}%)`, "none"] };
    const timing = { duration: 110 * Math.sqrt(Math.max(height, 0)), easing: "ease-in" };
    grid.at(row, col)?.firstChild?.animate(frames, timing);
  }

  const hasFocus = () => element.contains(element.getRootNode().activeElement);
  const cursorCell = () => grid.at(grid.rows.cursor, grid.cols.cursor);

  function announce(row, col, more = "") {
    announcer.textContent = `${names.cell(row, col)}: ${position.describe(row, col)}${more}`;
  }

  function reveal([row, col]) {
    grid.rows.reveal(row);
    grid.cols.reveal(col);
  }

  function moveCursor(row, col) {
    grid.rows.moveCursor(row);
    grid.cols.moveCursor(col);
  }

  function followLanding() {
    const landing = position.landings.get(grid.cols.cursor);
    if (landing) moveCursor(...landing);
  }

  function panBy(down, right) {
    grid.rows.pan(down);
    grid.cols.pan(right);
    paint();
  }

  function setAim(cell) {
    if (aim || cell) onAim(cell && names.cell(...cell));
    aim = cell;
  }

  // Says whether a move was made.
  function choose({ needsAim }) {
    const target = position.target(grid.rows.cursor, grid.cols.cursor);
    const isChosen = target && (!needsAim || isAt(aim, ...target));
    setAim(isChosen ? null : target);
    paint();
    if (isChosen) onMove(...target);
    if (!target && !position.state.readOnly) onMiss(grid.rows.cursor, grid.cols.cursor);
    return isChosen;
  }

  // Where pieces drop, a column's label stands for its cells.
  function placeOf({ target }) {
    const { row, col, column } = target.closest("[data-col], [data-column]")?.dataset ?? {};
    if (col) return [Number(row), Number(col)];
    return column && position.state.drops ? [grid.rows.cursor, Number(column)] : null;
  }

  function hover(place) {
    if (String(place) === String(hovered)) return;
    hovered = place;
    paint(false);
  }

  function typedColumn(key) {
    if (!position.state.drops || key.length > 1) return -1;
    const keys = (col) => [String(col + names.first), columnLetters(col)];
    const cols = Array.from({ length: Math.min(grid.cols.length, 26) }, (_, col) => keys(col));
    return cols.findIndex((each) => each.includes(key.toLowerCase()));
  }

  function onKey(event) {
    if (event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
    const { rows, cols } = grid;
    const wasQuiet = element.classList.contains("noughts-quiet");
    element.classList.remove("noughts-quiet");
    const column = typedColumn(event.key);
    const jump = {
      ...ARROWS,
      Home: [0, -cols.length],
      End: [0, cols.length],
      PageUp: [-rows.shown, 0],
      PageDown: [rows.shown, 0],
      ...(column >= 0 && { [event.key]: [0, column - cols.cursor] }),
    }[event.key];
    if (jump) {
      moveCursor(rows.cursor + jump[0], cols.cursor + jump[1]);
      if (!jump[0]) followLanding();
      setAim(null);
      paint();
    } else if (event.key !== "Enter" && event.key !== " ") {
      return;
    } else if (wasQuiet) {
      announce(rows.cursor, cols.cursor, ". Press again to play");
    } else if (!event.repeat) {
      choose({ needsAim: false });
    }
    cursorCell().scrollIntoView({ block: "nearest", inline: "nearest" });
    event.preventDefault();
    event.stopPropagation();
  }

  element.addEventListener("keydown", onKey);
  element.addEventListener("focusin", (event) => {
    moveCursor(...placeOf(event));
    const isFromOutside = event.relatedTarget && !element.contains(event.relatedTarget);
    if (isFromOutside) element.classList.remove("noughts-quiet");
  });
  element.addEventListener("pointerover", (event) => {
    if (event.pointerType !== "touch") hover(placeOf(event));
  });
  element.addEventListener("pointerleave", () => hover(null));
  element.addEventListener("click", (event) => {
    const place = placeOf(event);
    if (!place) return;
    const key = String(position.state.drops ? place[1] : place);
    if (taps.isRepeat(event, key)) return;
    moveCursor(...place);
    const needsAim = taps.isTouch && cursorCell().offsetWidth < FINGER_PX;
    if (choose({ needsAim })) taps.note(event, key);
  });
  const onResize = () => position && render(position.state);
  window.addEventListener("resize", onResize);

  return {
    render,
    focus() {
      paint(true);
      element.classList.add("noughts-quiet");
    },
    destroy() {
      window.removeEventListener("resize", onResize);
      root.remove();
    },
  };
}
