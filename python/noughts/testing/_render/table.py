"""A table as lines of text."""

import sys
from collections.abc import Iterable, Iterator, Sequence

from rich.console import Console
from rich.table import Column, Table
from rich.text import Text


def table_lines(
    headings: Sequence[str], rows: Iterable[Iterable[Text]], figures: Sequence[str] = ()
) -> Iterator[Text]:
    """Give each row one line, however long. The columns of `figures` are aligned to the right."""
    columns = (Column(name, justify="right" if name in figures else "left") for name in headings)
    table = Table(*columns, box=None, pad_edge=False)
    for row in rows:
        table.add_row(*row)
    console = Console()
    for line in console.render_lines(table, console.options.update_width(sys.maxsize), pad=False):
        text = Text.assemble(*((segment.text, segment.style or "") for segment in line))
        text.rstrip()
        yield text
