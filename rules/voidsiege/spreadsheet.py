"""A roster from a spreadsheet's CSV: a row for each unit, and a further row for each further weapon."""

import csv
import io
import re
import unicodedata
from typing import Any

from engine.files import Upload
from engine.names import fold
from engine.refusal import Refusal
from engine.text import listing, tidy

_UNIT = ("name", "models", "move", "resolve", "hp", "lock", "cost", "shield", "rules", "x", "y")
_WEAPON = ("weapon", "range", "rof", "att", "force", "weapon rules")
_COLUMNS = {fold(name): name for name in (*_UNIT, *_WEAPON)} | {
    "unit": "name",
    "unitname": "name",
    "unitnumber": "models",
    "specialrules": "rules",
    "weaponname": "weapon",
    "threat": "cost",
}
_NEEDED = ("name", "models", "move", "resolve", "hp", "lock")
_NOTHING = ("", "-", "–", "—", "n/a", "none")


def read(upload: Upload) -> tuple[list[dict[str, Any]], list[str]]:
    """Entries as a TOML roster would give them, and notes."""
    header, rows, notes = _table(upload)
    units: list[dict[str, Any]] = []
    for number, cells in rows:
        if any(cells[len(header) :]):
            raise Refusal(f"{upload.name}, row {number}, has more cells than the header. Put quotes around any commas.")
        row = {
            column: cell
            for column, cell in zip(header, cells, strict=False)
            if column and cell.casefold() not in _NOTHING
        }
        if not row or [_column(cell) for cell in cells] == header or fold(row.get("name", "")) in ("total", "totals"):
            continue
        stats = {key: _value(key, row[key]) for key in _UNIT if key in row}
        if "x" in stats or "y" in stats:
            stats["at"] = [stats.pop("x", None), stats.pop("y", None)]
        if not units or any(units[-1].get(key) != value for key, value in stats.items()):
            if "name" not in stats:
                raise Refusal(f"{upload.name}, row {number}, has figures but no name.")
            units.append(stats | {"weapons": []})
        if weapon := {
            key.removeprefix("weapon ").replace("weapon", "name"): _value(key, row[key])
            for key in _WEAPON
            if key in row
        }:
            units[-1]["weapons"].append(weapon)
    if not units:
        raise Refusal(f"{upload.name} has a header but no units.")
    return units, notes


def _column(cell: str) -> str:
    return _COLUMNS.get(fold(re.sub(r"\(.*\)|[:.*]", "", cell)), "")


def _value(key: str, cell: str) -> object:
    if key.endswith("rules"):
        return [tag.strip() for tag in re.split("[,;|/]", cell) if tag.strip()]
    if key in ("name", "weapon"):
        return cell
    found = re.fullmatch(
        r"'?(\d+(?:[.,]\d{1,2})?)\s*(?:\"|”|''|in|inch(?:es)?|pts?)?", unicodedata.normalize("NFKC", cell)
    )
    return float(found[1].replace(",", ".")) if found else cell


def _table(upload: Upload) -> tuple[list[str], list[tuple[int, list[str]]], list[str]]:
    """The header is the row, under whichever separator, that names the most columns."""
    text = upload.text()
    try:
        readings = [
            [
                [*map(tidy, row)]
                for row in csv.reader(io.StringIO(text, newline=None), delimiter=mark, skipinitialspace=True)
            ]
            for mark in ",;\t|"
        ]
    except csv.Error as error:
        raise Refusal(f"{upload.name} is not a CSV file: {error}.") from None
    candidates = [(rows, start) for rows in readings for start in range(min(20, len(rows)))]
    rows, start = max(candidates, key=lambda at: len({*map(_column, at[0][at[1]])} - {""}), default=([[]], 0))
    header = [*map(_column, rows[start])]
    if missing := [name for name in _NEEDED if name not in header]:
        raise Refusal(f"{upload.name} has no column for {listing(missing)}. Its header needs {listing(_NEEDED)}.")
    if twice := sorted({name for name in header if name and header.count(name) > 1}):
        raise Refusal(f"{upload.name} has two columns for {listing(twice)}. Put each weapon on a row of its own.")
    unknown = [cell[:40] for cell, column in zip(rows[start], header, strict=True) if cell and not column]
    notes = [f"These columns were not understood, and are left out: {listing(unknown[:10])}."] if unknown else []
    return header, list(enumerate(rows, 1))[start + 1 :], notes
