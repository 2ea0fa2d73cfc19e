"""The cells of a table that a player brings, from a workbook or from text."""

import csv
import io
from dataclasses import dataclass, field
from itertools import islice

from engine.common.language import tr
from engine.common.markup import tidy
from engine.common.refusal import Refusal
from engine.uploads.user_files import Upload

MAX_ROWS, MAX_COLUMNS = 5000, 100

Position = tuple[int, int]
"""A row and a column, counted from 0."""


@dataclass
class Grid:
    """A table's text and, for a workbook's sheet, what its owner sees besides."""

    rows: list[list[str]]
    title: str = ""
    hidden: bool = False
    hidden_rows: set[int] = field(default_factory=set)
    hidden_columns: set[int] = field(default_factory=set)
    struck: set[Position] = field(default_factory=set)
    """Cells that are struck out, wholly or in part. `rows` has only what is left of them."""
    merged: set[Position] = field(default_factory=set)
    """Cells that are merged with the one above, and repeat its text."""
    faults: dict[Position, str] = field(default_factory=dict)
    """For each cell that cannot be trusted, the cause and the cure."""


def column_name(column: int) -> str:
    """A column's letters in a spreadsheet, such as AB."""
    earlier, last = divmod(column, 26)
    return (column_name(earlier - 1) if earlier else "") + chr(ord("A") + last)


def cell_name(row: int, column: int) -> str:
    return f"{column_name(column)}{row + 1}"


def divisions(upload: Upload) -> list[Grid]:
    """Text as each separator would divide it. The caller knows which is its table."""
    text = upload.unfenced()
    grids = []
    for separator in ",;\t|":
        rows = csv.reader(io.StringIO(text, newline=None), delimiter=separator, skipinitialspace=True)
        try:
            grids.append(Grid([[tidy(cell) for cell in row] for row in islice(rows, MAX_ROWS + 1)]))
        except csv.Error:
            raise Refusal(
                tr("{upload} is not a CSV file: a cell is far too long, or a quote is open.", upload=upload.name)
            ) from None
        check_length(grids[-1], upload)
    return grids


def check_length(grid: Grid, upload: Upload) -> None:
    if len(grid.rows) > MAX_ROWS:
        raise Refusal(
            tr(
                "{upload} has more than {max_rows} rows. Copy the table alone to a new file.",
                upload=upload.name,
                max_rows=MAX_ROWS,
            )
        )
