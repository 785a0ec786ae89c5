// The start screen. Whether the choices make a game is for the server to say.

import { createBoardView, pieceIcon } from "./board.js";
import { byId, describeGame, fitBoard, fromTemplate, setText } from "./page.js";

// The pieces that the server will hand out, one for each seat that it allows.
const PIECES = ["X", "O", "*", "#", "A", "B"];
const FEWEST_SEATS = 2;

export function createStartScreen(send) {
  const form = byId("setup");
  const { rows, cols, k, rule } = form.elements;
  const seats = byId("seat-choices").children;
  const presets = [...byId("presets").children];
  const preview = createBoardView(byId("preview"), { coordinates: "letters" });
  let isWaiting = false; // From pressing Start until the answer, so that two presses make one game.
  let isSent = false;

  function boardChoices() {
    return { rows: +rows.value, cols: +cols.value, k: +k.value, rule: rule.value };
  }

  function seatChoices(seat) {
    const [kind, level] = seat.querySelector("select").value.split(" ");
    return { kind, level, name: seat.querySelector("input").value };
  }

  function addSeat(kind) {
    const seat = fromTemplate("seat-choice");
    seat.setAttribute("aria-label", `Player ${seats.length + 1}`);
    seat.prepend(pieceIcon(PIECES[seats.length], seats.length));
    seat.querySelector("select").value = kind;
    byId("seat-choices").append(seat);
  }

  function update() {
    const board = boardChoices();
    setText(byId("setup-refusal"), "");
    byId("add-seat").hidden = seats.length === PIECES.length;
    byId("remove-seat").hidden = seats.length === FEWEST_SEATS;
    [...seats].forEach((seat, index) => {
      const isComputer = seatChoices(seat).kind === "computer";
      seat.querySelector("input").placeholder = isComputer ? "Computer" : `Player ${index + 1}`;
    });
    for (const preset of presets) {
      const { side, k } = preset.dataset;
      const isChosen = board.rows === +side && board.cols === +side && board.k === +k;
      preset.setAttribute("aria-pressed", isChosen);
    }
    if (![rows, cols, k].every((input) => input.validity.valid)) return;
    setText(byId("summary"), describeGame(board));
    preview.render(illustration(board));
    fitBoard(byId("preview"));
  }

  function changeSeats(change) {
    change();
    update();
    // The button that was pressed may just have vanished.
    seats[seats.length - 1].querySelector("input").focus();
  }

  function create() {
    if (!isWaiting || isSent) return;
    isSent = send({ type: "create", ...boardChoices(), seats: [...seats].map(seatChoices) });
  }

  for (const preset of presets) {
    preset.onclick = () => {
      rows.value = cols.value = preset.dataset.side;
      k.value = preset.dataset.k;
      update();
    };
  }
  byId("add-seat").onclick = () => changeSeats(() => addSeat("here"));
  byId("remove-seat").onclick = () => changeSeats(() => seats[seats.length - 1].remove());
  form.oninput = update;
  form.onsubmit = (event) => {
    event.preventDefault();
    isWaiting = true;
    create();
  };
  addSeat("here");
  addSeat("computer medium");
  update();

  return {
    connected: create,
    disconnected: () => (isSent = false),
    refused(reason) {
      isWaiting = isSent = false;
      setText(byId("setup-refusal"), reason);
    },
  };
}

// A picture of the board with k pieces on it. It is only drawn: nothing is judged by it.
function illustration({ rows, cols, k, rule }) {
  const [down, right] = { row: [0, 1], rowcol: [0, 1], column: [1, 0] }[rule] ?? [1, 1];
  const middle = (length, step) => Math.max(0, Math.floor((length - 1 - step * (k - 1)) / 2));
  const grid = Array.from({ length: rows }, () => Array(cols).fill("."));
  for (let i = 0; i < k; i++) {
    const row = grid[middle(rows, down) + i * down];
    if (row) row[middle(cols, right) + i * right] = "0";
  }
  const players = [{ symbol: PIECES[0] }];
  return { rows, cols, players, grid: grid.map((row) => row.join("")), readOnly: true };
}
