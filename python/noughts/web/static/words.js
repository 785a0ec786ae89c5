// A state, as the play screen puts it to this visitor.

export const isOver = ({ board }) => board.status !== "ongoing";

export const hasAskedForRematch = ({ seats }) =>
  seats.some((seat) => seat.is_yours && seat.wants_rematch);

const names = (seats) => new Intl.ListFormat("en").format(seats.map((seat) => seat.label));

const yours = ({ seats }) => seats.filter((seat) => seat.is_yours);

// The next three give [words, name, words], of which the name may be cut short to fit the line.

export function identity(state) {
  const own = yours(state);
  if (own.length === 1) return ["You are ", own[0].label, ` (${own[0].piece})`];
  if (own.length) return ["Here: ", names(own)];
  const isReferee = state.role === "host" && state.seats.some((seat) => !seat.level);
  return [isReferee ? "You are the referee" : "You are watching"];
}

export function headline(state) {
  const { board, seats } = state;
  if (board.status === "draw") return ["It's a draw"];
  const seat = seats[board.winner ?? board.turn];
  // With several seats in one browser, "you" would not say who.
  const isYou = seat.is_yours && yours(state).length === 1;
  if (board.status === "won") return isYou ? ["You win!"] : ["", seat.label, " wins"];
  if (seat.level) return ["", seat.label, " is thinking…"];
  return isYou ? ["Your turn"] : ["", seat.label, "'s turn"];
}

export function detail(state) {
  const { board, seats } = state;
  const people = seats.filter((seat) => !seat.level);
  const askers = people.filter((seat) => seat.wants_rematch);
  if (askers.length && askers.length === people.length) {
    const away = people.filter((seat) => !seat.is_present);
    if (!away.length) return ["Rematch agreed"];
    return ["Rematch: waiting for ", names(away), " to come back"];
  }
  if (hasAskedForRematch(state)) {
    return ["Rematch: waiting for ", names(people.filter((seat) => !seat.wants_rematch))];
  }
  if (askers.length) return ["", names(askers), " asked for a rematch"];
  if (board.losingCells.length) {
    const losers = seats.filter((_, index) => index !== board.winner);
    return ["", names(losers), " made a line, and loses"];
  }
  if (isOver(state)) return ["Game over"];
  const mover = seats[board.turn];
  if (!mover.is_present) return ["Waiting for ", mover.label, " to connect"];
  return [state.number > 1 ? `Game ${state.number}` : ""];
}

// Why a cell could not be played, or where to play instead.
export function advice({ board }, row, col) {
  const { drops, legal, blocks } = board;
  if (drops) return "That column is full";
  const blockOf = ([row, col]) => `${Math.floor(row / blocks.rows)},${Math.floor(col / blocks.cols)}`;
  const lit = new Set(legal?.map(blockOf));
  if (!legal || lit.has(blockOf([row, col]))) return "That cell is taken";
  return lit.size === 1 ? "Play in the lit board" : "Play in any lit board";
}

export function whereabouts(seat, isOnline) {
  if (seat.level) return `Computer: ${seat.level}`;
  if (seat.is_yours) return "This browser";
  if (!isOnline) return "Not known while you are offline";
  return seat.is_present ? "Connected" : "Not connected";
}

// A line for each game at this table, the first first.
export function results({ number, winners }) {
  const words = winners.map((winner) => (winner === null ? "a draw" : `${winner} won`));
  if (words.length < number) words.push("in play");
  return words.map((result, index) => `Game ${index + 1}: ${result}`);
}

// All of those in a line, such as "Ada won 2, Bo won 1, 1 draw".
export function score({ seats, winners }) {
  const count = (label) => winners.filter((winner) => winner === label).length;
  if (winners.length === 1) return winners[0] === null ? "a draw" : `${winners[0]} won`;
  const wins = seats.filter(({ label }) => count(label));
  const draws = count(null) ? [`${count(null)} ${count(null) === 1 ? "draw" : "draws"}`] : [];
  return [...wins.map(({ label }) => `${label} won ${count(label)}`), ...draws].join(", ");
}

export const title = ({ seats, size_words }) =>
  `${seats.map((seat) => seat.label).join(" v ")}, ${size_words}`;
