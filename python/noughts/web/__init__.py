"""The server behind `noughts serve`. It has no public names, and needs the `web` extra."""
