"""A roster from a table: a row for each unit, and a further row for each further weapon."""

from typing import Any

from engine.common.markup import listing
from engine.common.names import MAX_NAME, find, fold, namesake, unused
from engine.common.refusal import Refusal
from engine.uploads import grids
from engine.uploads.grids import Grid
from engine.uploads.user_files import Upload
from rules.voidsiege.model.profiles import MAX_UNITS
from rules.voidsiege.rosters import notation

Entry = dict[str, Any]

_UNIT = ("name", "models", "move", "resolve", "hp", "lock", "cost", "shield", "rules", "x", "y")
_WEAPON = {"weapon": "name", "range": "range", "rof": "rof", "att": "att", "force": "force", "weapon rules": "rules"}
_NEEDED = ("name", "models", "move", "resolve", "hp", "lock")
_TOTALS = ("total", "totals", "subtotal", "grandtotal", "totalpoints", "totalcost", "sum", "合計")
_HEADER_WITHIN = 20
_MOST_WEAPON_ROWS = 50


def read(upload: Upload) -> tuple[list[Entry], list[str]]:
    """Entries as a TOML roster would give them, and notes."""
    header, rows, notes = _table(upload)
    units: list[Entry] = []
    merged: list[str] = []
    repeats_figures = True
    for number, cells in rows:
        if any(cells[len(header) :]):
            raise Refusal(f"{upload.name}, row {number}, has more cells than the header. Put quotes around any commas.")
        row = _row(header, cells)
        if not row or _is_header(cells, header) or fold(row.get("name", "")).rstrip(":") in _TOTALS:
            continue
        stats, weapon = _stats(row), _weapon(row, header)
        full = all(key in stats for key in _NEEDED)
        same = bool(units) and all(units[-1].get(key) == value for key, value in stats.items())
        if same and not full:
            repeats_figures = False
        elif same and repeats_figures and _is_further(weapon, units[-1]):
            merged.append(stats["name"])
        elif "name" in stats:
            units.append(stats | {"weapons": []})
            repeats_figures = True
        else:
            raise Refusal(f"{upload.name}, row {number}, has figures but no name. Name it, or delete the row.")
        if weapon:
            units[-1]["weapons"].append(weapon)
        if len(units) > MAX_UNITS:
            raise Refusal(f"{upload.name} has too many units: the limit is {MAX_UNITS}.")
        if len(units[-1]["weapons"]) > _MOST_WEAPON_ROWS:
            break  # The model refuses this unit, and states the limit.
    if not units:
        raise Refusal(f"{upload.name} has a header but no units.")
    if merged:
        notes.append(
            f"Rows that differ only in their weapon were read as one unit: {listing(dict.fromkeys(merged))}. "
            "If they are separate units, give each its own name."
        )
    return units, notes + _number_namesakes(units)


def _row(header: list[str], cells: list[str]) -> Entry:
    """The cells that say something, by column. A 0 says nothing, unless it is a figure that can be 0."""
    written = {column: cell for column, cell in zip(header, cells, strict=False) if column and cell}
    row = {column: notation.value(column, cell) for column, cell in written.items() if not notation.is_nothing(cell)}
    said: Entry = {column: value for column, value in row.items() if not notation.is_zero(written[column])}
    if "name" in said and any(key in said for key in ("models", "resolve", "hp", "lock")):
        said |= {key: row[key] for key in (*_NEEDED, "x", "y") if key in row}
        if notation.is_nil(written.get("move", "")):
            said.setdefault("move", 0)
    if "weapon" in said and notation.is_nil(written.get("force", "")):
        said.setdefault("force", 0)
    return said


def _is_header(cells: list[str], header: list[str]) -> bool:
    return all(notation.column(cell) == column for cell, column in zip(cells, header, strict=False))


def _stats(row: Entry) -> Entry:
    stats = {key: row[key] for key in _UNIT if key in row}
    if "x" in stats or "y" in stats:
        stats["at"] = [stats.pop("x", ""), stats.pop("y", "")]
    return stats


def _weapon(row: Entry, header: list[str]) -> Entry:
    weapon = {key: row[column] for column, key in _WEAPON.items() if column in row}
    melee = notation.is_melee(str(weapon.get("range", "")))
    if melee:
        del weapon["range"]
    # Many tables have one column for a weapon's dice, whether it shoots or fights.
    if "rof" in weapon and "att" not in weapon and melee:
        weapon["att"] = weapon.pop("rof")
    if "att" in weapon and "range" in weapon and "rof" not in header:
        weapon["rof"] = weapon.pop("att")
    return weapon


def _is_further(weapon: Entry, unit: Entry) -> bool:
    carried = [each.get("name", "") for each in unit["weapons"]]
    return bool(weapon and carried) and not find(weapon.get("name", ""), carried)


def _number_namesakes(units: list[Entry]) -> list[str]:
    """Gives a number to each unit that has an earlier one's name, and returns a note of it."""
    numbered = []
    for position, unit in enumerate(units):
        names = [each["name"] for each in units]
        if len(unit["name"]) <= MAX_NAME and namesake(unit["name"], names[:position]):
            unit["name"] = unused(unit["name"], names)
            numbered.append(unit["name"])
    return [f"Units that share a name were numbered: {listing(numbered)}."] if numbered else []


def _table(upload: Upload) -> tuple[list[str], list[tuple[int, list[str]]], list[str]]:
    """The header's columns, the numbered rows below it, and notes."""
    tables = [(rows, _header_row(rows)) for rows in grids.readings(upload) if rows] or [([[]], 0)]
    complete = [(rows, start) for rows, start in tables if _columns(rows[start]) >= set(_NEEDED)]
    if upload.zipped and complete:
        rows, start = complete[0]
    else:
        rows, start = max(tables, key=lambda table: len(_columns(table[0][table[1]])))
    header = [notation.column(cell) for cell in rows[start]]
    if missing := [name for name in _NEEDED if name not in header]:
        advice = f"Its header needs {listing(_NEEDED)}"
        if not any(header) and not upload.zipped:
            advice += ", separated by commas, semicolons, tabs or bars"
        raise Refusal(f"{upload.name} has no column for {listing(missing)}. {advice}.")
    for name in filter(None, header):
        if header.count(name) > 1:
            headings = [f"“{cell[:40]}”" for cell in rows[start] if notation.column(cell) == name]
            advice = "Put each weapon on a row of its own." if name in _WEAPON else "Rename or remove one."
            raise Refusal(f"{upload.name} has two columns for {name}: {listing(headings[:2])}. {advice}")
    notes = []
    if unknown := [cell[:40] for cell, column in zip(rows[start], header, strict=True) if cell and not column]:
        notes.append(f"These columns were not understood, and are left out: {listing(unknown[:10])}.")
    if upload.zipped and len(complete) > 1:
        notes.append("Several sheets hold a roster. Only the first was read.")
    return header, list(enumerate(rows, 1))[start + 1 :], notes


def _header_row(rows: Grid) -> int:
    """The row near the top that names the most columns."""
    return max(range(min(_HEADER_WITHIN, len(rows))), key=lambda number: len(_columns(rows[number])))


def _columns(cells: list[str]) -> set[str]:
    return {notation.column(cell) for cell in cells[: grids.MAX_COLUMNS]} - {""}
