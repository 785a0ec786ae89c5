// A state, as the play screen puts it to this visitor.

export const isOver = ({ board }) => board.status !== "ongoing";

export const hasAskedForRematch = ({ seats }) =>
  seats.some((seat) => seat.is_yours && seat.wants_rematch);

const names = (seats) => new Intl.ListFormat("en").format(seats.map((seat) => seat.label));

const yours = ({ seats }) => seats.filter((seat) => seat.is_yours);

export function identity(state) {
  const own = yours(state);
  if (own.length === 1) return `You are ${own[0].label} (${own[0].piece})`;
  if (own.length) return `Here: ${names(own)}`;
  const isReferee = state.role === "host" && state.seats.some((seat) => !seat.level);
  return isReferee ? "You are the referee" : "You are watching";
}

// A name, which may be cut short to fit the line, and the words after it.
export function headline(state) {
  const { board, seats } = state;
  if (board.status === "draw") return ["", "It's a draw"];
  const seat = seats[board.winner ?? board.turn];
  // With several seats in one browser, "you" would not say who.
  const isYou = seat.is_yours && yours(state).length === 1;
  if (board.status === "won") return isYou ? ["", "You win!"] : [seat.label, " wins"];
  if (seat.level) return [seat.label, " is thinking…"];
  return isYou ? ["", "Your turn"] : [seat.label, "'s turn"];
}

export function detail(state) {
  const { board, seats } = state;
  const people = seats.filter((seat) => !seat.level);
  const askers = people.filter((seat) => seat.wants_rematch);
  if (askers.length && askers.length === people.length) {
    const away = people.filter((seat) => !seat.is_present);
    return away.length ? `Rematch: waiting for ${names(away)} to come back` : "Rematch agreed";
  }
  if (hasAskedForRematch(state)) {
    return `Rematch: waiting for ${names(people.filter((seat) => !seat.wants_rematch))}`;
  }
  if (askers.length) return `${names(askers)} asked for a rematch`;
  if (board.losingCells.length) {
    return `${names(seats.filter((_, index) => index !== board.winner))} made a line, and loses`;
  }
  if (isOver(state)) return "Game over";
  const mover = seats[board.turn];
  if (!mover.is_present) return `Waiting for ${mover.label} to connect`;
  return state.number > 1 ? `Game ${state.number}` : "";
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

export const title = ({ seats, size_words }) =>
  `${seats.map((seat) => seat.label).join(" v ")}, ${size_words}`;
