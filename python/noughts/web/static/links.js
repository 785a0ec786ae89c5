// The links to hand out, each with a Copy button.

import { byId, fromTemplate, setItems, setText } from "./page.js";

const COPIED_MS = 2_000;

let areInvitationsClosed = false;

// On a phone they float in the room under the board. The same links stay under Share.
export function setUpInvitations({ onClose }) {
  byId("close-invitations").onclick = () => {
    areInvitationsClosed = byId("invitations").hidden = true;
    onClose();
  };
  new ResizeObserver(() => {
    const bottom = byId("board").getBoundingClientRect().bottom + scrollY;
    byId("invitations").style.setProperty("--board-bottom", `${bottom}px`);
  }).observe(byId("board"));
}

export function renderLinks(state, ownToken, isAddressSafe) {
  const { seats, role, number, watch_token, share_url } = state;
  const base = share_url ?? new URL(".", location.href).href;
  const show = (id, links) =>
    setItems(byId(id), links, ([label, token]) => linkRow(label, `${base}#${token}`));
  const friends = seats.filter((seat) => seat.token);
  const awaited = friends.filter((seat) => number === 1 && !seat.is_present && !seat.has_moved);
  byId("invitations").hidden = areInvitationsClosed || !awaited.length;
  show("invitation-links", awaited.map((seat) => [`Send this link to ${seat.label}`, seat.token]));
  show("links", [
    ...friends.map((seat) => [`Link for ${seat.label}`, seat.token]),
    ["Link to watch", watch_token],
  ]);
  show("own-link", role === "watcher" ? [] : [["Your own link: keep it to yourself", ownToken]]);
  byId("own").hidden = role === "watcher";
  byId("watching").hidden = role !== "watcher";
  byId("secret-address").hidden = role === "watcher" || isAddressSafe;
  byId("local-only").hidden = share_url !== null;
}

function linkRow(label, url) {
  const row = fromTemplate("link");
  const [input, button] = row.querySelectorAll("input, button");
  row.querySelector("span").textContent = label;
  input.value = url;
  input.onfocus = () => input.select();
  button.setAttribute("aria-live", "polite");
  button.onclick = async () => {
    const isCopied = await copy(input);
    if (isCopied) button.focus();
    setText(button, isCopied ? "Copied" : "Selected");
    setTimeout(() => setText(button, "Copy"), COPIED_MS);
  };
  return row;
}

async function copy(input) {
  try {
    await navigator.clipboard.writeText(input.value);
    return true;
  } catch {
    // Browsers keep `navigator.clipboard` from plain http, which is what a classroom has.
    input.focus();
    input.setSelectionRange(0, input.value.length);
    return document.execCommand("copy");
  }
}
