// Chooses the screen. The address is the start screen, or with `#token` after it, a game.

import { byId, sentence, setText } from "./page.js";
import { createPlayScreen } from "./play.js";
import { connect } from "./socket.js";
import { createStartScreen } from "./start.js";

const REFUSAL_MS = 5_000;

const token = location.hash.slice(1, 100);
const send = connect({ onOpen, onMessage, onDrop });
const screen = token ? createPlayScreen(send) : createStartScreen(send);
let refusalTimer;

if (!token) show("start");
// One page is one game, which leaves nothing to tidy up between games.
addEventListener("hashchange", () => location.reload());

function show(id) {
  for (const main of document.querySelectorAll("main")) main.hidden = main.id !== id;
}

function onOpen() {
  setText(byId("offline"), "");
  if (token) send({ type: "join", token });
  else screen.connected();
}

function onDrop() {
  setText(byId("offline"), "Cannot reach the server. Trying again…");
  screen.disconnected();
}

function onMessage(message) {
  if (message.type === "created") {
    location.hash = message.token;
  } else if (message.type === "state") {
    show("play");
    screen.render(message);
  } else if (message.type === "saved") {
    download(message.text);
  } else if (message.type === "refused") {
    onRefusal(message.code, sentence(message.reason));
  }
}

function onRefusal(code, reason) {
  if (!token) {
    screen.refused(reason);
  } else if (code === "missing") {
    setText(byId("missing-reason"), reason);
    show("missing");
  } else if (code !== "stale") {
    // A stale move is the second half of a double click, which needs no telling off.
    setText(byId("refusal"), reason);
    clearTimeout(refusalTimer);
    refusalTimer = setTimeout(() => setText(byId("refusal"), ""), REFUSAL_MS);
  }
}

function download(text) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  link.download = "noughts-game.json";
  link.click();
}
