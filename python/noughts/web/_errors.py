"""The two ways in which the server says no."""


class RefusalError(Exception):
    """A message was not obeyed. `code` is for the page's script, and the text for its reader.

    `field` is the choice on the start screen that was at fault, if one was.
    """

    def __init__(self, code: str, reason: str, field: str | None = None) -> None:
        super().__init__(reason)
        self.code, self.field = code, field


class StartError(Exception):
    """The server cannot start. The text is one line for whoever ran the command."""
