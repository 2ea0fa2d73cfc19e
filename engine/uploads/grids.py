"""The cells of a table that a player brings, from a workbook or from text."""

import csv
import io
import warnings
import zipfile
from itertools import islice

from engine.common.markup import tidy
from engine.common.refusal import Refusal
from engine.uploads.user_files import Upload, check_size

MAX_UNPACKED = 2 * 1024 * 1024
MAX_SHEETS, MAX_ROWS, MAX_COLUMNS = 10, 5000, 100

Grid = list[list[str]]


def readings(upload: Upload) -> list[Grid]:
    """Each sheet of a workbook, or text as each separator would divide it. The caller knows which is its table."""
    grids = _sheets(upload) if upload.zipped else _divisions(upload)
    if any(len(grid) > MAX_ROWS for grid in grids):
        raise Refusal(f"{upload.name} has more than {MAX_ROWS} rows. Copy the table alone to a new file.")
    return grids


def _divisions(upload: Upload) -> list[Grid]:
    text = upload.unfenced()
    grids = []
    for separator in ",;\t|":
        rows = csv.reader(io.StringIO(text, newline=None), delimiter=separator, skipinitialspace=True)
        try:
            grids.append([[tidy(cell) for cell in row] for row in islice(rows, MAX_ROWS + 1)])
        except csv.Error:
            raise Refusal(f"{upload.name} is not a CSV file: a cell is far too long, or a quote is open.") from None
    return grids


def _sheets(upload: Upload) -> list[Grid]:
    check_size(upload.name, len(upload.content))
    try:
        with zipfile.ZipFile(io.BytesIO(upload.content)) as archive:
            unpacked = sum(part.file_size for part in archive.infolist())
        if unpacked > MAX_UNPACKED:
            raise Refusal(f"{upload.name} unpacks to over {MAX_UNPACKED // 2**20} MB. Copy the table to a new file.")
        with warnings.catch_warnings(action="ignore"):  # They are about styles and other things that are not read.
            return _cells(upload)
    except Refusal:
        raise
    except Exception:  # A damaged workbook fails with whatever its zip, XML or cell parser raises.
        raise Refusal(f"{upload.name} is damaged, or is not an .xlsx workbook. Save it as .xlsx or CSV.") from None


def _cells(upload: Upload) -> list[Grid]:
    import openpyxl  # It is slow to import, and seldom needed.

    book = openpyxl.load_workbook(io.BytesIO(upload.content), read_only=True, data_only=True)
    if len(book.worksheets) > MAX_SHEETS:
        raise Refusal(f"{upload.name} has more than {MAX_SHEETS} sheets. Copy the table alone to a new file.")
    grids = []
    for sheet in book.worksheets:
        if sheet.sheet_state == "visible":
            rows = sheet.iter_rows(max_row=MAX_ROWS + 1, max_col=MAX_COLUMNS, values_only=True)
            grids.append([["" if cell is None else tidy(str(cell)) for cell in row] for row in rows])
    return grids
