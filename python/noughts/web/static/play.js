// The board, and the game-over screen. It draws what the server says and judges nothing.

import { createBoardView } from "./board.js";
import { pieceIcon, watchTaps } from "./elements.js";
import { renderLinks, setUpInvitations } from "./links.js";
import { rememberSeat } from "./memory.js";
import { byId, fromTemplate, sentence, setItems, setLine, setText } from "./page.js";
import * as words from "./words.js";

const NOTICE_MS = 6_000;
const UNDER_WAY = {
  move: "Sending your move…",
  undo: "Taking the move back…",
  rematch: "Asking for a rematch…",
  withdraw: "Withdrawing your request…",
  download: "Fetching the game…",
};

export function createPlayScreen(send, token) {
  let state = null;
  let isOnline = false;
  let tapAdvice = null; // What to do about the last tap, if it played nothing.
  let noticeTimer;
  // Requests that have had no answer, by type. They go again on a new connection, which is safe:
  // each names the revision that it answers.
  const pending = new Map();
  const view = createBoardView(byId("board"), {
    coordinates: "letters",
    onMove: (row, col) => ask("move", { row, col }),
    onMiss: (row, col) => advise(words.advice(state, row, col)),
    onAim: (name) => advise(name && `Tap again to play ${name}`),
  });
  setUpInvitations({ onClose: view.focus });
  onPress("undo", () => ask("undo"));
  onPress("rematch", () => ask("rematch"));
  onPress("withdraw", () => ask("withdraw"));
  // The latest result, even if a rematch has begun since.
  onPress("download", () => ask("download", { number: state.winners.length || 1 }));

  function ask(type, details) {
    if (pending.has(type)) return;
    tapAdvice = null;
    pending.set(type, { type, revision: state.revision, ...details });
    if (isOnline) send(pending.get(type));
    render();
  }

  function onState(next) {
    const isNewGame = state?.number !== next.number;
    const focused = document.activeElement;
    if (state?.revision !== next.revision) tapAdvice = null;
    state = next;
    settleRequests();
    if (!isOnline) pending.forEach((request) => send(request));
    isOnline = true;
    render();
    renderLinks(state, token, state.role !== "watcher" && hideToken(state, token));
    if (isNewGame) view.focus();
    else if (!focused.getClientRects().length) handOnFocusFrom(focused);
  }

  // When the control that had the focus has gone, a keyboard must not have to start from the top.
  function handOnFocusFrom(control) {
    if (control.id === "withdraw") byId("rematch").focus({ preventScroll: true });
    else view.focus();
  }

  function advise(text) {
    tapAdvice = text;
    renderDetail();
  }

  function settleRequests() {
    const { row, col, revision } = pending.get("move") ?? {};
    if (revision < state.revision && (state.board.grid[row][col] ?? ".") === ".") {
      notify("The game moved on before your move arrived, so it was not played.");
    }
    pending.delete(words.hasAskedForRematch(state) ? "rematch" : "withdraw");
    for (const [type, request] of pending) {
      if (type !== "download" && request.revision !== state.revision) pending.delete(type);
    }
  }

  function onRefusal({ code, reason }) {
    // After a stale request comes the newer state, which settles it.
    if (code === "stale") return;
    pending.clear();
    notify(sentence(reason));
    if (state) render();
  }

  function onSaved({ text, name }) {
    const link = document.createElement("a");
    link.href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
    link.download = name;
    link.click();
    pending.delete("download");
    render();
  }

  function notify(text) {
    setText(byId("refusal"), text);
    clearTimeout(noticeTimer);
    noticeTimer = setTimeout(() => setText(byId("refusal"), ""), NOTICE_MS);
  }

  function render() {
    const { board, seats } = state;
    const move = pending.get("move");
    const mayMove = isOnline && seats[board.turn]?.is_yours && !move && !pending.has("undo");
    view.render({ ...board, readOnly: !mayMove, pending: move && [move.row, move.col] });
    renderHeadline(state);
    renderDetail();
    renderButtons(state, pending);
    setLine(byId("identity"), words.identity(state));
    setText(byId("rule"), sentence(state.rule_words));
    byId("seats").replaceChildren(...seats.map((_, index) => seatItem(state, index, isOnline)));
    setText(byId("watchers"), state.watchers && isOnline ? `${state.watchers} watching` : "");
    byId("history").hidden = !state.winners.length;
    setItems(byId("games"), words.results(state), (result, index) => {
      const item = fromTemplate("game");
      item.querySelector("span").textContent = result;
      item.querySelector("button").ariaLabel = `Save game ${index + 1}`;
      item.querySelector("button").onclick = () => ask("download", { number: index + 1 });
      return item;
    });
  }

  function renderDetail() {
    const [request] = pending.keys();
    const own = tapAdvice ?? UNDER_WAY[request];
    setLine(byId("detail"), own ? [own] : words.detail(state));
  }

  return {
    answers: { state: onState, saved: onSaved, refused: onRefusal },
    connected: () => send({ type: "join", token }),
    disconnected() {
      isOnline = false;
      if (state) render();
    },
  };
}

// Unlike `disabled`, `aria-disabled` lets a button keep the keyboard's focus.
function onPress(id, act) {
  const taps = watchTaps(byId(id));
  byId(id).onclick = (event) => {
    if (byId(id).ariaDisabled === "true" || taps.isRepeat(event, id)) return;
    taps.note(event, id);
    act();
  };
}

// Says whether the address bar is now safe to share.
function hideToken(state, token) {
  const address = `${state.watch_token}~${state.link_number}`;
  const isKept = rememberSeat({
    address,
    token,
    title: words.title(state),
    note: `${words.identity(state).join("")}. ${state.rule_words}`,
    score: words.score(state),
    isOver: words.isOver(state),
  });
  if (isKept && location.hash !== `#${address}`) history.replaceState(null, "", `#${address}`);
  return isKept;
}

function renderHeadline(state) {
  const { board, seats } = state;
  const index = board.winner ?? board.turn;
  const headline = words.headline(state);
  setLine(byId("status"), headline, index === null ? null : [seats[index].piece, index]);
  byId("table").dataset.status = board.status;
  byId("table").className = index === null ? "card" : `card noughts-seat-${index}`;
  document.title = `${headline.join("")} · noughts`;
}

// A button keeps its place for the whole visit, so that a second tap can land on no other.
function renderButtons(state, pending) {
  const hasAsked = words.hasAskedForRematch(state);
  const hasMoved = state.seats.some((seat) => seat.is_yours && seat.has_moved);
  byId("rematch").hidden = !state.may_rematch;
  byId("undo").hidden = !state.may_undo;
  byId("withdraw").hidden = !hasAsked;
  const isReady = { rematch: words.isOver(state) && !hasAsked, undo: hasMoved };
  for (const id of ["rematch", "undo", "withdraw", "download"]) {
    byId(id).ariaDisabled = isReady[id] === false || pending.has(id);
  }
}

function seatItem({ seats, board, winners }, index, isOnline) {
  const seat = seats[index];
  const item = fromTemplate("seat");
  const wins = winners.filter((winner) => winner === seat.label).length;
  item.className = `noughts-seat-${index}`;
  item.prepend(pieceIcon(seat.piece, index));
  item.querySelector("bdi").textContent = seat.label;
  item.querySelector("small").textContent = words.whereabouts(seat, isOnline);
  if (index === board.turn) item.querySelector(".badge").textContent = "To move";
  if (index === board.winner) item.querySelector(".badge").textContent = "Winner";
  if (winners.length) item.querySelector(".score").textContent = `${wins} won`;
  return item;
}
