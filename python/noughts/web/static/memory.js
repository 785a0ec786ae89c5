// What this browser remembers: the last set-up, and its seat in each game.
//
// A seat's token is kept here and not in the address bar, which people share. The address holds the
// watch token and the number of the link, so that anywhere else it only watches.

const MOST_SEATS = 200;

function read(key) {
  try {
    return JSON.parse(localStorage.getItem(`noughts-${key}`));
  } catch {
    return null;
  }
}

// Says whether it was kept: a browser may refuse.
function write(key, value) {
  try {
    localStorage.setItem(`noughts-${key}`, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

// The latest first.
export const seats = () => [read("seats")].flat().filter((seat) => seat?.address);

export const lastSetup = () => read("setup");

export const rememberSetup = (setup) => write("setup", setup);

export const tokenAt = (address) => seats().find((seat) => seat.address === address)?.token;

export function rememberSeat(seat) {
  const others = seats().filter((each) => each.address !== seat.address);
  return write("seats", [seat, ...others].slice(0, MOST_SEATS));
}

export function forgetSeat(token) {
  write("seats", seats().filter((seat) => seat.token !== token));
}
