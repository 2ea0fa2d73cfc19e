"""A roster from a table: a row for each unit, and a further row for each further weapon."""

from dataclasses import dataclass, field
from typing import Any

from engine.common.names import MAX_NAME, namesake, unused
from engine.common.refusal import Refusal
from rules.voidsiege.model.profiles import MAX_UNITS
from rules.voidsiege.model.words import find, listing, tr
from rules.voidsiege.rosters import notation
from rules.voidsiege.rosters.notation import NEEDED, PER_MODEL, TO_AN_INCH, WEAPON
from rules.voidsiege.rosters.tables import Row, Table, some

Entry = dict[str, Any]

_UNIT = ("name", "models", "move", "resolve", "hp", "lock", "cost", "shield", "rules", "x", "y")
_SUMMED = {"models", "hp", "cost"}
_MOST_WEAPON_ROWS = 50


@dataclass
class Reading:
    units: list[Entry] = field(default_factory=list)
    """Entries as a TOML roster would give them."""
    notes: list[str] = field(default_factory=list)
    joined: list[str] = field(default_factory=list)
    """The units that were made of several full rows."""


def read(table: Table, join: bool) -> Reading:
    """With `join`, full rows that differ only in their weapon are one unit."""
    reading = Reading(notes=[*table.notes])
    units, remarks = reading.units, []
    unit: Entry | None = None
    for line in table.rows:
        row = _row(table.header, line.cells)
        if _is_header(line.cells, table.header) or _is_total(line, row, units):
            continue
        if _is_remark(line, row, unit):
            remarks.append(f"“{next(filter(None, line.cells))[:40]}”")
            if "name" in row:
                unit = None
            continue
        _check(table, line)
        if not row:
            continue
        stats, weapon = _stats(row), _weapon(row, table.header)
        if unit and _continues(unit, stats, line):
            if "weapon" in line.merged and weapon in unit["weapons"]:
                continue
        elif join and (twin := _twin(units, stats, weapon)):
            unit = twin
            reading.joined.append(stats["name"])
        elif "name" in stats:
            units.append(unit := stats | {"weapons": []})
        else:
            raise Refusal(
                tr(
                    "{source}, row {number}, has figures but no name. Name it, or delete the row.",
                    source=table.source,
                    number=line.number,
                )
            )
        if weapon:
            unit["weapons"].append(weapon)
        if len(units) > MAX_UNITS:
            raise Refusal(
                tr("{source} has too many units: the limit is {max_units}.", source=table.source, max_units=MAX_UNITS)
            )
        if len(unit["weapons"]) > _MOST_WEAPON_ROWS:
            break  # The model refuses this unit, and states the limit.
    if remarks:
        reading.notes.append(tr("These rows have no figures, and are left out: {some}.", some=some(remarks)))
    if not units:
        raise Refusal(" ".join([tr("{source} has a header but no units.", source=table.source), *reading.notes]))
    reading.notes += [*_convert(units, table.measures), *_number_namesakes(units)]
    return reading


def _check(table: Table, line: Row) -> None:
    if any(line.cells[len(table.header) :]):
        raise Refusal(
            tr(
                "{source}, row {number}, has more cells than the header. Put quotes around any commas.",
                source=table.source,
                number=line.number,
            )
        )
    if line.fault:
        raise Refusal(f"{table.source}, {line.fault}")


def _is_total(line: Row, row: Entry, units: list[Entry]) -> bool:
    """A row that has all of a unit's figures is a total only if it is called just that, and adds up."""

    def adds_up(column: str) -> bool:
        return bool(row[column] == sum(each[column] for each in units if isinstance(each.get(column), float)))

    if all(column in row for column in NEEDED):
        return notation.is_total(row["name"]) and adds_up("models")
    if notation.is_total(row.get("name", "")):
        return True
    if "name" in row:
        return notation.mentions_total(row["name"]) and row.keys() <= {"name", *_SUMMED}
    if any(notation.is_total(cell) or notation.mentions_total(cell) for cell in line.cells):
        return "force" not in row or not isinstance(row["force"], float)
    return bool(row) and row.keys() <= _SUMMED and all(map(adds_up, row))


def _is_remark(line: Row, row: Entry, unit: Entry | None) -> bool:
    """A section's title or a footnote has words, and nothing that only a unit or a weapon would have."""
    if not any(not notation.is_nothing(cell) and not notation.is_zero(cell) for cell in line.cells):
        return False
    if any(isinstance(value, float) for value in row.values()) or row.keys() & {*WEAPON, "rules"}:
        return False
    if row.keys() >= {*NEEDED} or (line.fault and len(row) > 1):
        return False
    return not (unit and row == {"name": unit["name"]})


def _continues(unit: Entry, stats: Entry, line: Row) -> bool:
    """Whether a row only gives the unit above a further weapon."""
    same = all(unit.get(key) == value for key, value in stats.items())
    return same and ("name" in line.merged or not all(key in stats for key in NEEDED))


def _twin(units: list[Entry], stats: Entry, weapon: Entry) -> Entry | None:
    """The last unit with the same name and figures, if it is armed, but not with this weapon."""
    alike = [unit for unit in units if all(unit.get(key) == stats.get(key) for key in {*NEEDED, *stats})]
    carried = [each.get("name", "") for each in alike[-1]["weapons"]] if alike else []
    return alike[-1] if weapon and carried and not find(weapon.get("name", ""), carried) else None


def _convert(units: list[Entry], measures: dict[str, str]) -> list[str]:
    """Turns figures into the game's own measures, and returns a note for each column."""
    notes = []
    for column, measure in measures.items():
        if measure == PER_MODEL:
            notes.append(tr("Cost is given per model, so it is multiplied by each unit's models."))
            for unit in units:
                if isinstance(unit.get("cost"), float) and isinstance(unit.get("models"), float):
                    unit["cost"] = round(unit["cost"] * unit["models"], 2)
            continue
        notes.append(
            tr("The column for {column} is in {measure}, and is converted to inches.", column=column, measure=measure)
        )
        for unit in units:
            places: list[tuple[Any, int | str]]
            if column in ("x", "y"):
                places = [(unit["at"], "xy".index(column))] if "at" in unit else []
            else:
                places = [(entry, column) for entry in (unit, *unit["weapons"]) if column in entry]
            for entry, key in places:
                if isinstance(entry[key], float):
                    entry[key] = round(entry[key] / TO_AN_INCH[measure], 1)
    return notes


def _row(header: list[str], cells: list[str]) -> Entry:
    """The cells that say something, by column. A 0 says nothing, unless it is a figure that can be 0."""
    written = {column: cell for column, cell in zip(header, cells, strict=False) if column and cell}
    row = {column: notation.value(column, cell) for column, cell in written.items() if not notation.is_nothing(cell)}
    said: Entry = {column: value for column, value in row.items() if not notation.is_zero(written[column])}
    if "name" in said and any(key in said for key in ("models", "resolve", "hp", "lock")):
        said |= {key: row[key] for key in (*NEEDED, "x", "y") if key in row}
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
    weapon = {key: row[column] for column, key in WEAPON.items() if column in row}
    melee = notation.is_melee(str(weapon.get("range", "")))
    if melee:
        del weapon["range"]
    # Many tables have one column for a weapon's dice, whether it shoots or fights.
    if "rof" in weapon and "att" not in weapon and melee:
        weapon["att"] = weapon.pop("rof")
    if "att" in weapon and "range" in weapon and "rof" not in header:
        weapon["rof"] = weapon.pop("att")
    return weapon


def _number_namesakes(units: list[Entry]) -> list[str]:
    """Gives a number to each unit that has an earlier one's name, and returns a note of it."""
    numbered = []
    for position, unit in enumerate(units):
        names = [each["name"] for each in units]
        if len(unit["name"]) <= MAX_NAME and namesake(unit["name"], names[:position]):
            unit["name"] = unused(unit["name"], names)
            numbered.append(unit["name"])
    return [tr("Units that share a name were numbered: {numbered}.", numbered=listing(numbered))] if numbered else []
