"""The sheets of an .xlsx workbook, as their owner sees them."""

import datetime
import io
import re
import warnings
import zipfile
from typing import Any, cast
from xml.etree import ElementTree

from engine.common.language import later, tr
from engine.common.markup import tidy
from engine.common.refusal import Refusal
from engine.uploads.grids import MAX_COLUMNS, MAX_ROWS, Grid, Position, check_length
from engine.uploads.user_files import Upload, check_size

MAX_UNPACKED = 2 * 1024 * 1024
MAX_SHEETS = 10
_UNCOMPUTED = later(
    "This formula has no saved value. Open the file in a spreadsheet and save it, or type the value in."
)
_DATE = later("The spreadsheet has made this a date or a time. Format the cell as text, and type it again.")
_METRIC_FORMAT = re.compile(r'" ?(cm|mm)"')


def sheets(upload: Upload) -> list[Grid]:
    check_size(upload.name, len(upload.content))
    try:
        with zipfile.ZipFile(io.BytesIO(upload.content)) as archive:
            if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED:
                limit = MAX_UNPACKED // 2**20
                raise Refusal(
                    tr(
                        "{upload} unpacks to over {limit} MB. Copy the table to a new file.",
                        upload=upload.name,
                        limit=limit,
                    )
                )
            # A program that cannot calculate asks for it to be done on opening, and may save 0 meanwhile.
            calculated = b'fullCalcOnLoad="1"' not in archive.read("xl/workbook.xml")
        with warnings.catch_warnings(action="ignore"):  # They are about things that are not read.
            return _sheets(upload, calculated)
    except Refusal:
        raise
    except Exception:  # A damaged workbook fails with whatever its zip, XML or cell parser raises.
        raise Refusal(
            tr("{upload} is damaged, or is not an .xlsx workbook. Save it as .xlsx or CSV.", upload=upload.name)
        ) from None


def _sheets(upload: Upload, calculated: bool) -> list[Grid]:
    import openpyxl  # It is slow to import, and seldom needed.

    # Any other mode makes an object for every cell of a merged range, of which there may be billions.
    values = openpyxl.load_workbook(io.BytesIO(upload.content), read_only=True, data_only=True, rich_text=True)
    if len(values.worksheets) > MAX_SHEETS:
        raise Refusal(
            tr(
                "{upload} has more than {max_sheets} sheets. Copy the table alone to a new file.",
                upload=upload.name,
                max_sheets=MAX_SHEETS,
            )
        )
    grids = []
    for sheet in values.worksheets:
        grid = Grid([], tidy(sheet.title), hidden=sheet.sheet_state != "visible")
        if not grid.hidden:
            _read(grid, sheet, calculated)
            check_length(grid, upload)
        grids.append(grid)
    return grids


def _read(grid: Grid, sheet: Any, calculated: bool) -> None:
    # The library's read-only mode gives values and fonts alone, so the rest comes from the sheet's own XML.
    with sheet._get_source() as source:
        layout = ElementTree.parse(source).getroot()
    written = {cell.get("r"): cell for cell in layout.iterfind("{*}sheetData/{*}row/{*}c")}
    for row, cells in enumerate(sheet.iter_rows(max_row=MAX_ROWS + 1, max_col=MAX_COLUMNS)):
        grid.rows.append([""] * MAX_COLUMNS)
        for column, cell in enumerate(cells):
            if cell.font is not None:
                _read_cell(grid, (row, column), cell, written.get(cell.coordinate), calculated)
    for row, element in enumerate(layout.iterfind("{*}sheetData/{*}row")):
        if _is_hidden(element, "ht"):
            grid.hidden_rows.add(int(element.get("r", row + 1)) - 1)
    for element in layout.iterfind("{*}cols/{*}col"):
        if _is_hidden(element, "width"):
            first, last = int(element.attrib["min"]), int(element.attrib["max"])
            grid.hidden_columns.update(range(max(first - 1, 0), min(last, MAX_COLUMNS)))
    for element in layout.iterfind("{*}mergeCells/{*}mergeCell"):
        _merge(grid, element.attrib["ref"])


def _is_hidden(element: ElementTree.Element, size: str) -> bool:
    return element.get("hidden") in ("1", "true") or float(element.get(size) or 1) == 0


def _read_cell(grid: Grid, at: Position, cell: Any, xml: ElementTree.Element | None, calculated: bool) -> None:
    runs = _runs(cell, xml)
    text = tidy("".join(words for words, struck in runs if not struck))
    if any(struck and words.strip() for words, struck in runs):
        grid.struck.add(at)
    if text and cell.data_type == "n" and (unit := _METRIC_FORMAT.search(cell.number_format)):
        text += f" {unit[1]}"
    if xml is not None and (formula := xml.find("{*}f")) is not None:
        gives_nothing = xml.get("t") == "str" and xml.find("{*}v") is not None
        if (cell.value is None and not gives_nothing) or (cell.value == 0 and not calculated):
            grid.faults[at], text = tr(_UNCOMPUTED), tidy(f"={formula.text or ''}")
    if text and isinstance(cell.value, datetime.date | datetime.time | datetime.timedelta):
        grid.faults[at], text = tr(_DATE), text.removesuffix(" 00:00:00")
    grid.rows[at[0]][at[1]] = text


def _runs(cell: Any, xml: ElementTree.Element | None) -> list[tuple[str, bool]]:
    """Each stretch of a cell's text, and whether it is struck out."""
    from openpyxl.cell.rich_text import CellRichText, TextBlock

    value = cell.value
    if xml is not None and (inline := xml.find("{*}is[{*}r]")) is not None:
        value = CellRichText.from_tree(cast(Any, inline))
    runs = value if isinstance(value, CellRichText) else [] if value is None else [value]
    return [(str(run), bool((run if isinstance(run, TextBlock) else cell).font.strike)) for run in runs]


def _merge(grid: Grid, cells: str) -> None:
    """A merged cell applies to each of its rows. Across columns it is a title, which is said once."""
    from openpyxl.worksheet.cell_range import CellRange

    span = CellRange(cells)
    top, column = span.min_row - 1, span.min_col - 1
    if column >= MAX_COLUMNS:
        return
    for row in range(top + 1, min(span.max_row, len(grid.rows))):
        if (row, column) in grid.merged:
            raise ValueError("merged ranges overlap")  # not shown
        grid.merged.add((row, column))
        grid.rows[row][column] = grid.rows[top][column]
        if (top, column) in grid.struck:
            grid.struck.add((row, column))
        if (top, column) in grid.faults:
            grid.faults[row, column] = grid.faults[top, column]
