// A WebSocket that comes back by itself.

const PING_MS = 10_000;
const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 3_000;

export function connect({ onOpen, onMessage, onDrop }) {
  const url = new URL("socket", location.href);
  url.protocol = url.protocol.replace("http", "ws");
  let socket, pinger;
  let retryMs = FIRST_RETRY_MS;

  function open() {
    let isAlive = true;
    socket = new WebSocket(url);
    socket.onopen = onOpen;
    socket.onclose = drop;
    socket.onmessage = (event) => {
      const message = JSON.parse(event.data);
      isAlive = true;
      if (message.type !== "refused") retryMs = FIRST_RETRY_MS;
      onMessage(message);
    };
    // When a phone leaves the Wi-Fi nothing closes the socket: it only goes quiet.
    pinger = setInterval(() => {
      if (!isAlive) return drop();
      isAlive = false;
      send({ type: "ping" });
    }, PING_MS);
  }

  function close() {
    clearInterval(pinger);
    socket.onopen = socket.onclose = socket.onmessage = null;
    socket.close();
  }

  function drop() {
    close();
    onDrop();
    // The random part keeps a whole class from coming back in the same instant.
    setTimeout(open, retryMs * (1 + Math.random() / 2));
    retryMs = Math.min(retryMs * 2, LONGEST_RETRY_MS);
  }

  // Says whether the message went.
  function send(message) {
    if (socket.readyState !== WebSocket.OPEN) return false;
    socket.send(JSON.stringify(message));
    return true;
  }

  open();
  return send;
}
