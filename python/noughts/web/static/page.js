// Small helpers for the page. Text always goes in as text, never as HTML.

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

// A lone letter, as in "k can be at most 3", is a name and keeps its case.
export const sentence = (words) => `${words.replace(/^\w\w|^a /, capitalised)}.`;

const capitalised = (text) => text[0].toUpperCase() + text.slice(1);
