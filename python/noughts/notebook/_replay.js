// The `replay` widget. An earlier position is the last one with the later moves rubbed out.
import { createBoardView } from "../_view/board.js";
import { add } from "../_view/elements.js";
import { addCard, addHeadline, addQueue, addStepper } from "./_controls.js";

function positionAfter(step, { end, moves, views }) {
  if (step === moves.length) return { ...end, readOnly: true };
  const grid = end.grid.map((row) => [...row]);
  const [nextRow, nextCol] = moves[step];
  const turn = parseInt(grid[nextRow][nextCol], 16);
  for (const [row, col] of moves.slice(step)) grid[row][col] = ".";
  return {
    ...end,
    grid: grid.map((row) => row.join("")),
    status: "ongoing",
    turn,
    winner: null,
    lastMove: moves[step - 1] ?? null,
    winningCells: [],
    losingCells: [],
    legal: null,
    ...views[step],
    readOnly: true,
  };
}

function render({ model, el }) {
  const record = model.get("_record");
  const last = record.moves.length;
  const card = addCard({ model, el }, "replay");
  const showHeadline = addHeadline(card, record.names);
  add(card, "div", "noughts-note").textContent = record.rule;
  const view = createBoardView(card);
  const showQueue = addQueue(card);
  const moveSlider = addStepper(card, last, show);

  function show(step) {
    const position = positionAfter(step, record);
    const { players, turn, winner } = position;
    const standing =
      step === last ? record.result : `${record.names[turn]} (${players[turn].symbol}) to move`;
    showHeadline(standing, players, winner ?? turn);
    view.render(position);
    showQueue(position, record.names);
  }

  moveSlider(last);
  show(last);
  return view.destroy;
}

export default { render };
