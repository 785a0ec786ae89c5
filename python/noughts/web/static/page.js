// Small helpers for the page. Text always goes in as text, never as HTML.

export const byId = (id) => document.getElementById(id);

export const fromTemplate = (id) => byId(id).content.firstElementChild.cloneNode(true);

// Leaves unchanged text alone, or a screen reader would read it out again.
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

// Tells the style sheet how many cells must fit: a phone shows only part of a large board.
export function fitBoard(container) {
  const rows = container.querySelectorAll("[role=row]");
  container.style.setProperty("--rows", rows.length);
  container.style.setProperty("--cols", rows[0].querySelectorAll("[role=gridcell]").length);
}

export const sentence = (words) => `${words[0].toUpperCase()}${words.slice(1)}.`;

const DIRECTIONS = {
  standard: "in a row",
  rowcol: "across or down",
  row: "across",
  column: "down",
  diagonal: "on a diagonal",
};

export const describeGame = ({ rows, cols, k, rule }) =>
  `${rows}×${cols} board · ${k} ${DIRECTIONS[rule]} wins`;
