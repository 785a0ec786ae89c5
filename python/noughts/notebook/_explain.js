// The `explain` widget. _trace.py supplies each step's picture and numbers.
import { add } from "../_view/board.js";
import { addCard, addStepper, follow } from "./_controls.js";

function signed(value) {
  return value > 0 ? `+${value}` : String(value);
}

function render({ model, el }) {
  const card = addCard(el, "explain");
  const moveSlider = addStepper(card, model.get("_steps"), (step) => {
    model.set("_step", step);
    model.save_changes();
  });
  const panes = add(card, "div", "noughts-panes");
  const picture = add(panes, "img", "noughts-picture");
  const working = add(panes, "div", "noughts-working", { "aria-live": "polite" });

  function show(trace) {
    Object.assign(picture, trace.picture);
    working.replaceChildren();
    add(working, "div", "noughts-call").textContent = trace.call;
    for (const [name, before, after] of trace.changes) {
      const isChanged = before !== after;
      const line = add(working, "div", "noughts-counter");
      line.classList.toggle("noughts-changed", isChanged);
      add(line, "span", "noughts-name").textContent = name;
      const change = isChanged ? `${signed(before)} → ${signed(after)}` : "unchanged";
      add(line, "span", "noughts-value").textContent = change;
    }
    add(working, "div", "noughts-reason").textContent = trace.reason;
  }

  const followers = [follow(model, "_step", moveSlider), follow(model, "_trace", show)];
  return () => followers.forEach((unfollow) => unfollow());
}

export default { render };
