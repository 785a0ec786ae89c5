// The parts that the widgets are made of.
import { add, pieceIcon } from "../_view/elements.js";

const PATIENCE_MS = 2500;
const KERNEL_GONE = "The kernel has restarted. To use this, run the cells above and then this one.";
const KERNEL_SILENT = "Waiting for the kernel… If it has restarted, run the cells above and then this one.";

export function addCard({ model, el }, kind) {
  // The still picture that follows is for when this is not here. See `_ipython_display_`.
  add(el, "style", "").textContent = `.${model.get("_still_id")} { display: none; }`;
  const card = add(el, "div", `noughts-theme noughts-widget noughts-${kind}`);
  // Otherwise JupyterLab takes the arrow keys for itself, and typing "x" cuts the cell.
  card.addEventListener("keydown", (event) => {
    const isChord = event.ctrlKey || event.metaKey || event.altKey || event.shiftKey;
    if (!isChord && event.key !== "Escape") event.stopPropagation();
  });
  return card;
}

// Returns a function that shows some text beside the piece of `seat`, which may be null.
export function addHeadline(parent, names) {
  // Unseen, these make the card so wide that a change of turn wraps no line and moves no board.
  const widener = add(parent, "div", "noughts-widener", { "aria-hidden": "true" });
  widener.dataset.lines = names.map((name) => `${name} (W) is thinking…`).join("\n");
  const headline = add(parent, "div", "noughts-headline", { role: "status" });
  return (text, players, seat) => {
    if (headline.textContent.endsWith(text)) return;
    const icons = seat === null ? [] : [pieceIcon(players[seat].symbol, seat)];
    headline.replaceChildren(...icons, text);
  };
}

// Returns a function that lists the players, the next to move first.
export function addQueue(parent) {
  const queue = add(parent, "ol", "noughts-queue", { "aria-label": "Turn queue" });
  return ({ players, turn }, names) => {
    queue.replaceChildren();
    players.forEach((_, place) => {
      const seat = ((turn ?? 0) + place) % players.length;
      const chip = add(queue, "li", `noughts-seat-${seat % 8}`, { "aria-current": seat === turn });
      chip.append(pieceIcon(players[seat].symbol, seat), names[seat]);
    });
  };
}

export function addButton(parent, text, onPress, attributes = {}) {
  const button = add(parent, "button", "noughts-button", { type: "button", ...attributes });
  button.textContent = text;
  button.addEventListener("click", () => {
    if (button.getAttribute("aria-disabled") !== "true") onPress();
  });
  return button;
}

// Unlike `disabled`, this lets a button keep the keyboard's focus.
export function enable(button, isEnabled) {
  button.setAttribute("aria-disabled", !isEnabled);
}

// A slider from 0 to `last` between two buttons. Returns a function that moves it silently.
export function addStepper(parent, last, onStep) {
  const bar = add(parent, "div", "noughts-bar");
  const step = (by) => () => choose(slider.valueAsNumber + by);
  const back = addButton(bar, "←", step(-1), { "aria-label": "Previous move" });
  const range = { type: "range", min: 0, max: last, "aria-label": "Move" };
  const slider = add(bar, "input", "noughts-slider", range);
  const forward = addButton(bar, "→", step(1), { "aria-label": "Next move" });
  const count = add(bar, "span", "noughts-note");
  slider.addEventListener("input", step(0));

  function show(value) {
    slider.value = value;
    count.textContent = `${value} / ${last}`;
    enable(back, value > 0);
    enable(forward, value < last);
  }

  function choose(value) {
    show(value);
    onStep(value);
  }

  return show;
}

// Adds a line that tells of a kernel that does not answer, and calls `onSilence` as it does so.
// `ask(message)` says whether the message went. Call `answered()` when anything comes back.
export function watchKernel(parent, model, onSilence = () => {}) {
  const line = add(parent, "div", "noughts-kernel", { "aria-live": "polite" });
  let timer;

  function report(text) {
    line.textContent = text;
    if (text === KERNEL_GONE) line.scrollIntoView({ block: "nearest" });
    onSilence();
  }

  return {
    ask(message) {
      clearTimeout(timer);
      try {
        model.send(message);
      } catch {
        // JupyterLab refuses to send to a kernel that has gone. Elsewhere, only the silence tells.
        report(KERNEL_GONE);
        return false;
      }
      timer = setTimeout(report, PATIENCE_MS, KERNEL_SILENT);
      return true;
    },
    answered() {
      clearTimeout(timer);
      line.textContent = "";
    },
  };
}

// Calls `show` now and whenever Python changes `name`. Returns a function that stops that.
export function follow(model, name, show) {
  const update = () => show(model.get(name));
  model.on(`change:${name}`, update);
  update();
  return () => model.off(`change:${name}`, update);
}
