// Chooses the screen. The address is the start screen, or with `#token` after it, a game.

import { forgetSeat, tokenAt } from "./memory.js";
import { byId, sentence, setText } from "./page.js";
import { createPlayScreen } from "./play.js";
import { connect } from "./socket.js";
import { createStartScreen } from "./start.js";

const token = tokenInAddress();
const send = connect({ onOpen, onMessage, onDrop });
const screen = token ? createPlayScreen(send, token) : createStartScreen(send);

if (!token) show("start");
// One page is one game, which leaves nothing to tidy up between games.
addEventListener("hashchange", () => {
  scrollTo(0, 0); // Or the game would open as far down as the form had been scrolled.
  location.reload();
});

// A link copied out of a sentence brings punctuation and spaces with it.
function tokenInAddress() {
  const plain = location.hash.replace(/%[0-9a-f]{2}/gi, (code) => (/7e/i.test(code) ? "~" : " "));
  const [address, first] = plain.match(/([\w-]{1,100})(~\d+)?/) ?? [];
  return tokenAt(address) ?? first;
}

function show(id) {
  for (const main of document.querySelectorAll("main")) main.hidden = main.id !== id;
  document.body.dataset.screen = id;
}

function onOpen() {
  setText(byId("offline"), "");
  screen.connected();
}

function onDrop() {
  setText(byId("offline"), "Cannot reach the server. Trying again…");
  screen.disconnected();
}

function onMessage(message) {
  if (message.type === "state") show("play");
  if (message.code === "missing") {
    forgetSeat(token);
    setText(byId("missing-reason"), sentence(message.reason));
    show("missing");
  } else {
    screen.answers[message.type]?.(message);
  }
}
