// A WebSocket that comes back by itself.

const QUIET_MS = 5_000;
const FIRST_PATIENCE_MS = 3_000;
const LONGEST_PATIENCE_MS = 12_000;
const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 3_000;

export function connect({ onOpen, onMessage, onDrop }) {
  const url = new URL("socket", location.href);
  url.protocol = url.protocol.replace("http", "ws");
  let socket, pinger, deadline;
  let retryMs = FIRST_RETRY_MS;
  let patienceMs = FIRST_PATIENCE_MS;

  function open() {
    socket = new WebSocket(url);
    socket.onclose = drop;
    socket.onopen = () => {
      heard();
      onOpen();
    };
    socket.onmessage = (event) => {
      const message = JSON.parse(event.data);
      heard();
      if (message.type !== "refused") retryMs = FIRST_RETRY_MS;
      if (message.type === "pong") patienceMs = FIRST_PATIENCE_MS;
      onMessage(message);
    };
    expectAnswer();
  }

  // When a phone leaves the Wi-Fi nothing closes the socket: it only goes quiet.
  function expectAnswer() {
    deadline ??= setTimeout(() => {
      // It may be a slow network rather than a dead one.
      patienceMs = Math.min(patienceMs * 2, LONGEST_PATIENCE_MS);
      drop();
    }, patienceMs);
  }

  function heard() {
    stopTimers();
    pinger = setTimeout(send, QUIET_MS, { type: "ping" });
  }

  function stopTimers() {
    clearTimeout(pinger);
    clearTimeout(deadline);
    deadline = null;
  }

  function drop() {
    stopTimers();
    socket.onopen = socket.onclose = socket.onmessage = null;
    socket.close();
    onDrop();
    // The random part keeps a whole class from coming back in the same instant.
    setTimeout(open, retryMs * (1 + Math.random() / 2));
    retryMs = Math.min(retryMs * 2, LONGEST_RETRY_MS);
  }

  // Says whether the message went. The server answers every one.
  function send(message) {
    if (socket.readyState !== WebSocket.OPEN) return false;
    socket.send(JSON.stringify(message));
    expectAnswer();
    return true;
  }

  open();
  return send;
}
