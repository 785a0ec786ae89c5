// Small helpers for the page. Text always goes in as text, never as HTML.

import { pieceIcon } from "./elements.js";

export { setText } from "./elements.js";

export const byId = (id) => document.getElementById(id);

export const fromTemplate = (id) => byId(id).content.firstElementChild.cloneNode(true);

// Draws a list only when it has changed, since that takes away the focus and the selection.
export function setItems(list, items, draw) {
  const drawn = JSON.stringify(items);
  if (list.drawn === drawn) return;
  list.drawn = drawn;
  list.replaceChildren(...items.map(draw));
}

// One line of [words, name, words], after the piece of a seat if one is given as [symbol, seat].
// Only the name is cut short if the line does not fit.
export function setLine(line, [before, name = "", after = ""], piece = null) {
  setItems(line, [piece, before, name, after], (part, place) => {
    if (place === 0) return piece ? pieceIcon(...piece) : "";
    const element = document.createElement(place === 2 ? "bdi" : "span");
    element.textContent = part;
    return element;
  });
}

// A lone letter, as in "k can be at most 3", is a name and keeps its case.
export const sentence = (words) => `${words.replace(/^\w\w|^a /, capitalised)}.`;

const capitalised = (text) => text[0].toUpperCase() + text.slice(1);
