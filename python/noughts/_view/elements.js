// Making elements. Text always goes in as text, never as HTML.

const SVG = "http://www.w3.org/2000/svg";
const DOUBLE_TAP_MS = 400;

// Leaves an unchanged one alone, which spares the browser from styling the element again.
export function setAttributes(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (element.getAttribute(name) !== String(value)) element.setAttribute(name, value);
  }
  return element;
}

// Leaves unchanged text alone, or a screen reader would read it out again.
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

export function add(parent, tag, className, attributes = {}) {
  const element = parent.appendChild(document.createElement(tag));
  return setAttributes(element, { class: className, ...attributes });
}

// Tells a double tap or double click on `element` from two deliberate ones. After a click has done
// something, `note` it, with a `key` for what was hit.
export function watchTaps(element) {
  let last = null;
  const taps = {
    isTouch: false,
    note: (event, key) => (last = { time: event.timeStamp, key }),
    // A mouse counts its own clicks, but not every phone counts taps. The keyboard's count is 0.
    isRepeat: (event, key) =>
      event.detail > (taps.isTouch ? 0 : 1) &&
      event.timeStamp - last?.time < DOUBLE_TAP_MS &&
      last.key === key,
  };
  element.addEventListener("pointerdown", (event) => (taps.isTouch = event.pointerType === "touch"));
  return taps;
}

// A piece in its seat's colour, which needs board.css.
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

function svgElement(tag, attributes) {
  return setAttributes(document.createElementNS(SVG, tag), attributes);
}
