"""A network between a page and the server, on loopback, that can lose everything without a word."""

import socket
import socketserver
import threading
from contextlib import contextmanager, suppress


class _Relay(socketserver.ThreadingTCPServer):
    daemon_threads = True

    def __init__(self, server_port):
        super().__init__(("127.0.0.1", 0), _Connection)
        self.server_port = server_port
        self.url = f"http://127.0.0.1:{self.server_address[1]}/"
        self.cuts, self.is_up = 0, threading.Event()
        self.is_up.set()

    def cut(self):
        """Open connections stay open, and carry nothing ever again. New ones wait for `mend`."""
        self.is_up.clear()
        self.cuts += 1

    def mend(self):
        self.is_up.set()


class _Connection(socketserver.BaseRequestHandler):
    def handle(self):
        self.server.is_up.wait(60)
        self.cuts = self.server.cuts
        with socket.create_connection(("127.0.0.1", self.server.server_port)) as far_end:
            back = threading.Thread(target=self.carry, args=[far_end, self.request], daemon=True)
            back.start()
            self.carry(self.request, far_end)
            back.join()

    def carry(self, source, sink):
        with suppress(OSError):
            while data := source.recv(65536):
                if self.cuts == self.server.cuts:
                    sink.sendall(data)
            if self.cuts == self.server.cuts:
                sink.shutdown(socket.SHUT_WR)


@contextmanager
def relay_to(port):
    with _Relay(port) as relay:
        threading.Thread(target=relay.serve_forever, daemon=True).start()
        try:
            yield relay
        finally:
            relay.mend()
            relay.shutdown()
