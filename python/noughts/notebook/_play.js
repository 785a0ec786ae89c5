// The `play` widget. It only asks and shows: _sitting.py decides everything.
import { createBoardView } from "../_view/board.js";
import { add } from "../_view/elements.js";
import { addButton, addCard, addHeadline, addQueue, enable } from "./_controls.js";
import { follow, watchKernel } from "./_controls.js";

const PAUSE_BEFORE_COMPUTER_MS = 350;

function advice({ phase, isNew, board }) {
  if (phase === "over") return "Game over.";
  if (board.hint) return `Hint: row ${board.hint[0]}, column ${board.hint[1]}.`;
  if (phase === "paused") return `Press ${isNew ? "Start" : "Continue"}.`;
  if (phase !== "turn" || !isNew) return "";
  return `Click a ${board.drops ? "column" : "cell"}, or use the arrow keys and Enter.`;
}

function render({ model, el }) {
  let state, computerTimer;
  const panes = add(el, "div", "noughts-theme noughts-panes");
  const card = addCard({ model, el: panes }, "play");
  const showHeadline = addHeadline(card, model.get("_state").names);
  const rule = add(card, "div", "noughts-note");
  const view = createBoardView(card, {
    onMove: (row, col) => ask("move", { row, col }),
    onAim: (name) => (note.textContent = name ? `Tap again to play ${name}.` : advice(state)),
  });
  const showQueue = addQueue(card);
  const bar = add(card, "div", "noughts-bar");
  const run = addButton(bar, "Start", () => ask(state.phase === "paused" ? "start" : "pause"));
  const undo = addButton(bar, "Undo", () => ask("undo"));
  const hint = addButton(bar, "Hint", () => ask("hint"));
  const again = addButton(bar, "New game", () => ask("new"));
  const note = add(card, "div", "noughts-note noughts-advice", { "aria-live": "polite" });
  // Beside the board, where a tall board cannot push it off the screen.
  const side = add(panes, "div", "noughts-side");
  const error = add(side, "div", "noughts-error", { role: "alert" });
  const printed = add(side, "div", "noughts-printed", { role: "log" });
  const kernel = watchKernel(side, model);

  function ask(action, details = {}) {
    const isSent = kernel.ask({ action, revision: state.revision, ...details });
    if (isSent && action === "hint") note.textContent = "Looking for a good move…";
  }

  function show(next) {
    const isNewError = state && next.error && next.error !== state.error;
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
    printed.textContent = state.printed;
    printed.scrollTop = printed.scrollHeight;
    if (isNewError && card.contains(document.activeElement)) side.scrollIntoView({ block: "nearest" });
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
    kernel.answered();
  }

  const unfollow = follow(model, "_state", show);
  return () => {
    unfollow();
    stopTimers();
    view.destroy();
  };
}

export default { render };
