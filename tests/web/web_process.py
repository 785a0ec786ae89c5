"""`noughts serve` as a user runs it: a process of its own, on a loopback port."""

import subprocess
import sys
from urllib.parse import urlsplit

COMMAND = [sys.executable, "-m", "noughts", "serve", "--no-browser"]
WITH_A_LOWER_LIMIT = (
    "from noughts.cli import main; from noughts.web import _limits; _limits.MOST_GAMES = {}; main()"
)


class ServerProcess:
    def __init__(self, db, *flags, most_games=None):
        self._command = [*COMMAND, "--db", str(db), *flags]
        if most_games:
            self._command[1:3] = ["-c", WITH_A_LOWER_LIMIT.format(most_games)]
        self.port = 0

    def start(self):
        """A restart takes the same port, so that open pages can find it again."""
        self.process = subprocess.Popen(
            [*self._command, "--port", str(self.port)],
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        )
        first_line = self.process.stdout.readline()
        assert first_line.startswith("Play at "), self.process.communicate()
        self.url = first_line.split()[-1]
        self.port = urlsplit(self.url).port

    def kill(self):
        """Gives the server no chance to tidy up, and checks that it had logged nothing."""
        self.process.kill()
        _, errors = self.process.communicate()
        assert errors == "", errors

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        if self.process.returncode is None:
            self.kill()
