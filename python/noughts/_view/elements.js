// Making elements. Text always goes in as text, never as HTML.

const SVG = "http://www.w3.org/2000/svg";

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
