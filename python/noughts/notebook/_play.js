// The `play` widget. It only asks and shows: _table.py decides everything.
import { add, createBoardView } from "../_view/board.js";
import { addButton, addCard, addHeadline, addQueue, enable, follow } from "./_controls.js";

const PAUSE_BEFORE_COMPUTER_MS = 350;
const PATIENCE_MS = 2500;

function advice({ phase, isNew, board }) {
  if (phase === "over") return "Game over.";
  if (board.hint) return `Hint: row ${board.hint[0]}, column ${board.hint[1]}.`;
  if (phase === "paused") return `Press ${isNew ? "Start" : "Continue"}.`;
  return phase === "turn" && isNew ? "Click a cell, or use the arrow keys and Enter." : "";
}

function render({ model, el }) {
  let state, computerTimer, patienceTimer;
  const card = addCard(el, "play");
  const showHeadline = addHeadline(card);
  const rule = add(card, "div", "noughts-note");
  const view = createBoardView(card, { onMove: (row, col) => ask("move", { row, col }) });
  const showQueue = addQueue(card);
  const bar = add(card, "div", "noughts-bar");
  const run = addButton(bar, "Start", () => ask(state.phase === "paused" ? "start" : "pause"));
  const undo = addButton(bar, "Undo", () => ask("undo"));
  const hint = addButton(bar, "Hint", () => ask("hint"));
  const again = addButton(bar, "New game", () => ask("new"));
  const note = add(card, "div", "noughts-note noughts-advice", { "aria-live": "polite" });
  const error = add(card, "div", "noughts-error", { role: "alert" });

  function ask(action, details = {}) {
    model.send({ action, revision: state.revision, ...details });
    if (action === "hint") note.textContent = "Looking for a good move…";
    clearTimeout(patienceTimer);
    patienceTimer = setTimeout(() => (note.textContent = "Waiting for the kernel…"), PATIENCE_MS);
  }

  function show(next) {
    state = next;
    const { board, phase } = state;
    stopTimers();
    card.dataset.phase = phase;
    showHeadline(state.headline, board.players, board.winner ?? board.turn);
    view.render(board);
    showQueue(board, state.names);
    rule.textContent = state.rule;
    note.textContent = advice(state);
    error.textContent = state.error;
    run.hidden = phase === "over" || (state.hasPeople && phase !== "paused");
    run.textContent = phase !== "paused" ? "Pause" : state.isNew ? "Start" : "Continue";
    run.classList.toggle("noughts-primary", phase === "paused");
    again.classList.toggle("noughts-primary", phase === "over");
    hint.hidden = !state.hasPeople;
    enable(undo, state.canUndo);
    enable(hint, phase === "turn");
    enable(again, !state.isNew);
    if (phase === "thinking") computerTimer = setTimeout(ask, PAUSE_BEFORE_COMPUTER_MS, "advance");
  }

  function stopTimers() {
    clearTimeout(computerTimer);
    clearTimeout(patienceTimer);
  }

  const unfollow = follow(model, "_table_state", show);
  return () => {
    unfollow();
    stopTimers();
    view.destroy();
  };
}

export default { render };
