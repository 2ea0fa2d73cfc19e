"""Finding the roster in a spreadsheet: its header, and the rows and cells that its owner means to count."""

import re
from dataclasses import dataclass

from engine.common.language import later
from engine.common.refusal import Refusal
from engine.uploads import grids, workbooks
from engine.uploads.grids import Grid, cell_name, column_name
from engine.uploads.user_files import Upload
from rules.voidsiege.model.words import listing, tr
from rules.voidsiege.rosters import notation
from rules.voidsiege.rosters.notation import NEEDED, WEAPON

_HEADER_WITHIN, _LISTED = 20, 10
_ERROR = re.compile(r"#(REF!|NAME\?|VALUE!|DIV/0!|N/A|NUM!|NULL!|SPILL!|ERROR!|#+)")


@dataclass
class Row:
    number: int
    cells: list[str]
    merged: set[str]
    """The columns in which it shares a cell with the row above."""
    fault: str
    """Why one of its cells cannot be trusted, which matters only if the row is a unit's."""


@dataclass
class Table:
    source: str
    header: list[str]
    """What each column holds, or an empty string for one that is not read."""
    measures: dict[str, str]
    """The columns that need converting, and from what."""
    rows: list[Row]
    notes: list[str]


def read(upload: Upload) -> Table:
    grid, start, notes = _choose(upload)
    headings = grid.rows[start]
    header = _header(grid, start)
    _check_header(upload, grid, start, header)
    if hidden := [column_name(at) for at in sorted(grid.hidden_columns) if at < len(headings) and headings[at]]:
        notes.append(tr("These columns are hidden, and are left out: {some}.", some=some(hidden)))
    unread = [at for at, heading in enumerate(headings) if heading and not header[at] and at not in grid.hidden_columns]
    if unknown := [headings[at][:40] for at in unread]:
        notes.append(tr("These columns were not understood, and are left out: {some}.", some=some(unknown)))
    measures = {}
    for at, column in enumerate(header):
        if column and (measure := notation.measure(headings[at])):
            if not notation.can_convert(column, measure):
                raise Refusal(
                    tr(
                        "{upload}, cell {cell_name}: I cannot tell what “{headings}” is counted in. Give the figures "
                        "as on the unit's profile, and call the column “{column}”.",
                        upload=upload.name,
                        cell_name=cell_name(start, at),
                        headings=headings[at][:60],
                        column=column,
                    )
                )
            measures[column] = measure
    return Table(upload.name, header, measures, _rows(grid, start, header, notes), notes)


def some(words: list[str]) -> str:
    """A list that is short enough to read."""
    return listing([*words[:_LISTED], "…"] if len(words) > _LISTED else words)


def _choose(upload: Upload) -> tuple[Grid, int, list[str]]:
    """The grid that holds the roster, its header's row, and notes."""
    found = workbooks.sheets(upload) if upload.zipped else grids.divisions(upload)
    tables = [(grid, _header_row(grid)) for grid in found if grid.rows] or [(Grid([[]]), 0)]
    complete = [(grid, start) for grid, start in tables if _columns(grid.rows[start]) >= set(NEEDED)]
    hidden = [grid.title for grid in found if grid.hidden]
    notes = [tr("These sheets are hidden, and are left out: {hidden}.", hidden=listing(hidden))] if hidden else []
    if upload.zipped and complete:
        grid, start = complete[0]
        if len(complete) > 1:
            notes.append(tr("Several sheets hold a roster. Only the first, {grid}, was read.", grid=grid.title))
    elif hidden:
        raise Refusal(
            tr(
                "No visible sheet of {upload} has a header with {needed}. {notes}",
                upload=upload.name,
                needed=listing(NEEDED),
                notes=notes[0],
            )
        )
    else:
        grid, start = max(tables, key=lambda table: len(_columns(table[0].rows[table[1]])))
    return grid, start, notes


def _header_row(grid: Grid) -> int:
    """The row near the top that names the most columns."""
    return max(range(min(_HEADER_WITHIN, len(grid.rows))), key=lambda number: len(_columns(grid.rows[number])))


def _columns(cells: list[str]) -> set[str]:
    return {notation.column(cell) for cell in cells[: grids.MAX_COLUMNS]} - {""}


def _header(grid: Grid, start: int) -> list[str]:
    headings = ["" if at in grid.hidden_columns else heading for at, heading in enumerate(grid.rows[start])]
    # Beside a column that needs no converting, such as a unit's cost, its twin for one model is only a working.
    plain = {notation.column(heading) for heading in headings if not notation.measure(heading)}
    return [
        "" if notation.measure(each) and notation.column(each) in plain else notation.column(each) for each in headings
    ]


def _check_header(upload: Upload, grid: Grid, start: int, header: list[str]) -> None:
    if missing := [name for name in NEEDED if name not in header]:
        for at in sorted(grid.hidden_columns):
            if (name := notation.column(grid.rows[start][at])) in missing:
                raise Refusal(
                    tr(
                        "{upload} has {name} in column {column_name}, which is hidden. Unhide it.",
                        upload=upload.name,
                        name=name,
                        column_name=column_name(at),
                    )
                )
        advice = later("Its header needs {needed}.")
        if not any(header) and not upload.zipped:
            advice = later("Its header needs {needed}, separated by commas, semicolons, tabs or bars.")
        raise Refusal(
            tr(
                "{upload} has no column for {missing}. {advice}",
                upload=upload.name,
                missing=listing(missing),
                advice=tr(advice, needed=listing(NEEDED)),
            )
        )
    for name in filter(None, header):
        if header.count(name) > 1:
            headings = [f"“{cell[:40]}”" for cell, held in zip(grid.rows[start], header, strict=True) if held == name]
            advice = tr("Put each weapon on a row of its own.") if name in WEAPON else tr("Rename or remove one.")
            raise Refusal(
                tr(
                    "{upload} has two columns for {name}: {headings}. {advice}",
                    upload=upload.name,
                    name=name,
                    headings=listing(headings[:2]),
                    advice=advice,
                )
            )


def _rows(grid: Grid, start: int, header: list[str], notes: list[str]) -> list[Row]:
    """The rows below the header, without what is hidden or struck out, which is added to `notes`."""
    rows: list[Row] = []
    hidden, struck_rows, struck_cells = list[str](), list[str](), list[str]()
    columns = {column: at for at, column in enumerate(header) if column}
    unit_left_out: list[str] | None = None
    for index, written in list(enumerate(grid.rows))[start + 1 :]:
        cells = ["" if at in grid.hidden_columns else cell for at, cell in enumerate(written)]
        text = {column: cells[at] for column, at in columns.items() if at < len(cells) and cells[at]}
        struck = {column for column, at in columns.items() if (index, at) in grid.struck}
        if not (any(cells) or struck):
            continue
        left_out = hidden if index in grid.hidden_rows else None
        if struck and (not text or "name" in struck - text.keys()):
            left_out = struck_rows
        if "name" in text or "name" in struck:
            unit_left_out = left_out
        elif left_out is None and "models" not in text:
            left_out = unit_left_out  # A further weapon goes with its unit, and not to the unit above.
        if left_out is not None:
            left_out.append(str(index + 1))
            continue
        struck_cells += [cell_name(index, at) for column, at in columns.items() if column in struck]
        if "weapon" in struck - text.keys():
            cells = ["" if column in WEAPON else cell for column, cell in zip(header, cells, strict=True)]
        # A merged cell joins this row to the last only if all the rows between them share it too.
        since = range(rows[-1].number if rows else index, index + 1)
        merged = {column for column, at in columns.items() if all((row, at) in grid.merged for row in since)}
        rows.append(Row(index + 1, cells, merged, _fault(grid, index, cells, header)))
    if hidden:
        notes.append(
            tr("These rows are hidden, or belong to a hidden unit, and are left out: {some}.", some=some(hidden))
        )
    if struck_rows:
        notes.append(
            tr(
                "These rows are struck out, or belong to a unit that is, and are left out: {some}.",
                some=some(struck_rows),
            )
        )
    if struck_cells:
        notes.append(tr("What is struck out in these cells is left out: {some}.", some=some(struck_cells)))
    return rows


def _fault(grid: Grid, index: int, cells: list[str], header: list[str]) -> str:
    for at, (column, cell) in enumerate(zip(header, cells, strict=False)):
        fault = grid.faults.get((index, at))
        if _ERROR.fullmatch(cell):
            fault = tr("It shows the error {cell}. Mend its formula, or type the value in.", cell=cell[:20])
        if column and cell and fault:
            return tr("cell {cell_name}: {fault}", cell_name=cell_name(index, at), fault=fault)
    return ""
