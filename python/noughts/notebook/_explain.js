// The `explain` widget. _explain.py supplies each step's picture and numbers.
import { add } from "../_view/elements.js";
import { addCard, addStepper, follow, watchKernel } from "./_controls.js";

function signed(value) {
  return value > 0 ? `+${value}` : String(value);
}

function render({ model, el }) {
  const card = addCard({ model, el }, "explain");
  const moveSlider = addStepper(card, model.get("_steps"), (step) => {
    // A change of state is dropped in silence if the kernel has gone, so knock first.
    if (!kernel.ask({})) return;
    model.set("_step", step);
    model.save_changes();
  });
  // With no answer, the slider goes back to the step whose numbers are on show.
  const kernel = watchKernel(card, model, () => moveSlider(model.get("_trace").step));
  const panes = add(card, "div", "noughts-panes");
  const picture = add(panes, "img", "noughts-picture");
  const working = add(panes, "div", "noughts-working", { "aria-live": "polite" });

  function show(trace) {
    kernel.answered();
    moveSlider(model.get("_step"));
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

  return follow(model, "_trace", show);
}

export default { render };
