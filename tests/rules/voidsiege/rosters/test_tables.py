"""A spreadsheet is read as its owner sees it."""

import datetime
import io

import openpyxl
import pytest
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.styles import Font

from engine import Refusal
from engine.parts.rosters import Unclear
from engine.uploads.user_files import Upload
from rules import RULESETS

HEADER = "Name,Models,Move,Resolve,HP,Lock,Cost,Weapon,Range,RoF,Force\n"
ASH, ELM = "Ash,4,5,3,1,3,3,Rifle,18,1,2\n", "Elm,2,6,4,2,3,4,Lance,12,1,3\n"
PISTOL = ",,,,,,,Pistol,6,1,1\n"
STRUCK = Font(strike=True)


def read(text):
    return RULESETS["voidsiege"].rosters.read(Upload("a.csv", text.encode()))


def sheet_of(text):
    sheet = openpyxl.Workbook().active
    for line in text.splitlines():
        sheet.append([int(cell) if cell.isdigit() else cell or None for cell in line.split(",")])
    return sheet


def read_sheet(sheet):
    saved = io.BytesIO()
    sheet.parent.save(saved)
    return RULESETS["voidsiege"].rosters.read(Upload("a.xlsx", saved.getvalue()))


def arms(roster):
    return {unit["name"]: [weapon["name"] for weapon in unit.get("weapons", [])] for unit in roster.units}


@pytest.mark.parametrize(("text", "ranges", "expected"), [
    (ASH + ELM, ["H2:H3", "I2:I3", "J2:J3", "K2:K3"], {"Ash": ["Rifle"], "Elm": ["Rifle"]}),
    (ASH + PISTOL, [f"{column}2:{column}3" for column in "ABCDEFG"], {"Ash": ["Rifle", "Pistol"]}),
    (ASH + PISTOL, [f"{column}2:{column}3" for column in "ABCDEFGHIJK"], {"Ash": ["Rifle"]}),
    ("Troops\n" + ASH, ["A2:K2"], {"Ash": ["Rifle"]}),
])  # fmt: skip
def test_merged_cells(text, ranges, expected):
    sheet = sheet_of(HEADER + text)
    for cells in ranges:
        sheet.merge_cells(cells)
    assert arms(read_sheet(sheet)) == expected


@pytest.mark.parametrize("how", ["hidden", "struck out"])
def test_a_unit_that_is_left_out_takes_its_weapons_along(how):
    sheet = sheet_of(HEADER + ASH + ELM + PISTOL)
    if how == "hidden":
        sheet.row_dimensions[3].hidden = True
    else:
        sheet["A3"].font = STRUCK
    roster = read_sheet(sheet)
    assert arms(roster) == {"Ash": ["Rifle"]}
    assert how in roster.notes[0] and "3 and 4" in roster.notes[0]


def test_struck_out_cells():
    sheet = sheet_of(HEADER + ASH + PISTOL)
    sheet["H2"].font = STRUCK
    sheet["B2"] = CellRichText(TextBlock(InlineFont(strike=True), "4"), "6")
    roster = read_sheet(sheet)
    assert arms(roster) == {"Ash": ["Pistol"]} and roster.units[0]["models"] == 6
    assert "B2 and H2" in roster.notes[0]


def test_hidden_columns_and_sheets():
    sheet = sheet_of(HEADER + ASH)
    sheet.column_dimensions["G"].hidden = True
    sheet.parent.create_sheet("Old").sheet_state = "hidden"
    roster = read_sheet(sheet)
    assert "cost" not in roster.units[0]
    assert [note.rpartition(": ")[2] for note in roster.notes] == ["Old.", "G."]
    sheet.column_dimensions.group("E", "F", hidden=True)
    with pytest.raises(Refusal, match="hp in column E, which is hidden"):
        read_sheet(sheet)


@pytest.mark.parametrize(("cell", "value", "cause"), [
    ("G2", "=B2*2", "formula"), ("A2", '="Ash"', "formula"), ("A2", datetime.date(2024, 3, 1), "date"),
    ("H2", datetime.time(3, 1), "date"), ("A2", "#REF!", "error"),
])  # fmt: skip
def test_a_cell_that_cannot_be_trusted_is_named(cell, value, cause):
    sheet = sheet_of(HEADER + ASH)
    sheet[cell] = value
    with pytest.raises(Refusal, match=f"cell {cell}: .*{cause}"):
        read_sheet(sheet)


def test_formulas_and_dates_outside_the_units_do_no_harm():
    sheet = sheet_of(HEADER + ASH + "Total,,,,,,=SUM(G2:G2)\n")
    sheet["A5"], sheet["M2"] = datetime.date(2024, 3, 1), "=B2"
    assert read_sheet(sheet).units == read(HEADER + ASH).units


@pytest.mark.parametrize(("heading", "key", "figure"), [
    ("Move (cm)", "move", 2), ("Move in cm", "move", 2), ("Move [mm]", "move", 0.2), ('Move (")', "move", 5),
    ("Cost (per model)", "cost", 12), ("Cost/model", "cost", 12), ("Cost each", "cost", 12), ("Cost (pts)", "cost", 3),
    ("HP (per model)", "hp", 1), ("Lock (X+)", "lock", 3),
])  # fmt: skip
def test_a_measure_in_a_heading(heading, key, figure):
    header = HEADER.casefold().replace(key, heading)
    assert read(header + ASH).units[0][key] == figure


def test_a_range_in_centimetres():
    roster = read(HEADER.replace("Range", "Range (cm)") + ASH.replace("18", "61"))
    assert roster.units[0]["weapons"][0]["range"] == 24 and "in cm" in roster.notes[0]


@pytest.mark.parametrize(("column", "aside", "cell"), [("Move", "hexes", "C1"), ("HP", "total", "E1")])
def test_another_measure_is_refused(column, aside, cell):
    with pytest.raises(Refusal, match=f"cell {cell}"):
        read(HEADER.replace(column, f"{column} ({aside})") + ASH)


@pytest.mark.parametrize("total", [",,,,,Total:,7", "Army total,6,,,,,7", ",6,,,,,7", "TOTAL,6,11,7,3,6,7"])
def test_sections_totals_and_footnotes_are_no_units(total):
    roster = read(f"{HEADER}Troops\n{ASH}Oak,,,\n{ELM}{total}\n,Painted in May\n")
    assert roster.units == read(HEADER + ASH + ELM).units
    assert roster.notes == ["These rows have no figures, and are left out: “Troops”, “Oak” and “Painted in May”."]


@pytest.mark.parametrize(("rows", "cause"), [("Oak,3\n", "Oak: “move” is missing"), ("Oak\n" + PISTOL, "row 4")])
def test_a_unit_with_missing_figures_does_not_vanish(rows, cause):
    with pytest.raises(Refusal, match=cause):
        read(HEADER + ASH + rows)


def test_a_unit_may_be_called_total():
    assert list(arms(read(HEADER + ASH + ELM.replace("Elm", "Total")))) == ["Ash", "Total"]


@pytest.mark.parametrize("between", ["", ELM])
def test_one_name_with_different_weapons_is_asked_about(between):
    with pytest.raises(Unclear, match="Ash") as question:
        read(HEADER + ASH + between + ASH.replace("Rifle", "Gun"))
    one, separate = map(arms, question.value.readings.values())
    assert one["Ash"] == ["Rifle", "Gun"]
    assert (separate["Ash"], separate["Ash 2"]) == (["Rifle"], ["Gun"])
