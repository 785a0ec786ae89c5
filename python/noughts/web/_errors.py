"""The two ways in which the server says no."""


class RefusalError(Exception):
    """A message was not obeyed. `code` is for the page's script, and the text for its reader."""

    def __init__(self, code: str, reason: str) -> None:
        super().__init__(reason)
        self.code = code


class StartError(Exception):
    """The server cannot start. The text is one line for whoever ran the command."""
