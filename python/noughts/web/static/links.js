// The links to hand out, each with a Copy button.

import { byId, fromTemplate, setText } from "./page.js";

const COPIED_MS = 2_000;

let drawn = "";

export function renderLinks({ seats, role, watch_token, share_url }) {
  const base = share_url ?? new URL(".", location.href).href;
  const invitations = seats.filter((seat) => seat.token);
  const links = [
    ...invitations.map((seat) => [`Link for ${seat.name}`, `${base}#${seat.token}`]),
    ["Link to watch", `${base}#${watch_token}`],
  ];
  byId("own-link").hidden = role === "watcher";
  byId("local-only").hidden = share_url !== null;
  // Drawing them again at every move would take away the focus and the selection.
  if (drawn === JSON.stringify(links)) return;
  drawn = JSON.stringify(links);
  byId("links").replaceChildren(...links.map(([label, url]) => linkRow(label, url)));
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
