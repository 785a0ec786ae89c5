// The board, and the game-over screen. It draws what the server says and judges nothing.

import { createBoardView, pieceIcon } from "./board.js";
import { renderLinks } from "./links.js";
import { byId, describeGame, fitBoard, fromTemplate, setText } from "./page.js";

export function createPlayScreen(send) {
  let state = null;
  const ask = (type, details) => send({ type, revision: state.revision, ...details });
  const view = createBoardView(byId("board"), {
    coordinates: "letters",
    onMove: (row, col) => ask("move", { row, col }),
  });
  byId("rematch").onclick = () => ask("rematch");
  byId("download").onclick = () => ask("download");

  function render(next) {
    const isNewGame = !state || (isOver(state) && !isOver(next));
    state = next;
    const { board, seats } = state;
    view.render({ ...board, readOnly: !seats[board.turn]?.is_yours });
    fitBoard(byId("board"));
    renderHeadline(state);
    byId("seats").replaceChildren(...seats.map((seat, index) => seatItem(seat, index, board)));
    setText(byId("watchers"), state.watchers ? `${state.watchers} watching` : "");
    byId("rematch").hidden = !(isOver(state) && state.may_rematch);
    byId("rematch").setAttribute("aria-disabled", hasAskedForRematch(state));
    renderLinks(state);
    if (isNewGame) byId("board").querySelector('[tabindex="0"]').focus({ preventScroll: true });
  }

  function disconnected() {
    if (state) view.render({ ...state.board, readOnly: true });
  }

  return { render, disconnected };
}

const isOver = (state) => state.board.status !== "ongoing";

const hasAskedForRematch = ({ seats }) => seats.some((seat) => seat.is_yours && seat.wants_rematch);

const names = (seats) => new Intl.ListFormat("en").format(seats.map((seat) => seat.name));

function renderHeadline(state) {
  const { board, seats } = state;
  const index = board.winner ?? board.turn;
  const words = headline(state, seats[index]);
  const status = byId("status");
  if (status.dataset.shown !== `${index} ${words}`) {
    status.dataset.shown = `${index} ${words}`;
    status.replaceChildren(document.createElement("span"));
    status.firstChild.textContent = words;
    if (index !== null) status.prepend(pieceIcon(seats[index].piece, index));
  }
  setText(byId("detail"), detail(state));
  byId("table").dataset.status = board.status;
  byId("table").className = index === null ? "card" : `card noughts-seat-${index}`;
  document.title = `${words} · noughts`;
}

function headline({ board, seats }, seat) {
  if (board.status === "draw") return "It's a draw";
  // With several seats in one browser, "you" would not say who.
  const isYou = seat.is_yours && seats.filter((each) => each.is_yours).length === 1;
  if (board.status === "won") return isYou ? "You win!" : `${seat.name} wins`;
  if (seat.level) return `${seat.name} is thinking…`;
  return isYou ? "Your turn" : `${seat.name}'s turn`;
}

function detail(state) {
  const { board, seats } = state;
  const askers = seats.filter((seat) => seat.wants_rematch);
  if (hasAskedForRematch(state)) {
    const others = seats.filter((seat) => !seat.level && !seat.wants_rematch);
    return `Rematch: waiting for ${names(others)}`;
  }
  if (askers.length) return `${names(askers)} asked for a rematch`;
  if (isOver(state)) return "Game over";
  const mover = seats[board.turn];
  if (!mover.is_present) return `Waiting for ${mover.name} to connect`;
  const game = describeGame({ ...board, k: state.rule.k, rule: state.rule.kind });
  return seats.some((seat) => seat.is_yours) ? game : `Watching · ${game}`;
}

function seatItem(seat, index, board) {
  const item = fromTemplate("seat");
  item.className = `noughts-seat-${index}`;
  item.prepend(pieceIcon(seat.piece, index));
  item.querySelector("bdi").textContent = seat.name;
  item.querySelector("small").textContent = whereabouts(seat);
  if (index === board.turn) item.querySelector(".badge").textContent = "To move";
  if (index === board.winner) item.querySelector(".badge").textContent = "Winner";
  return item;
}

function whereabouts(seat) {
  if (seat.level) return `Computer: ${seat.level}`;
  if (seat.is_yours) return "This browser";
  return seat.is_present ? "Connected" : "Not connected";
}
