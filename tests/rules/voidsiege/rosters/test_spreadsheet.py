from pathlib import Path

import pytest

from engine import Refusal
from engine.uploads.user_files import Upload
from rules import RULESETS

CLEAN = (Path(__file__).parents[4] / "docs" / "examples" / "roster.csv").read_text()


def read(text):
    return RULESETS["voidsiege"].rosters.read(Upload("army.CSV", text.encode())).units


def test_the_example():
    ash, mire, crawler = read(CLEAN)
    assert [weapon["name"] for weapon in ash["weapons"]] == ["Rifle", "Bayonet"]
    assert (mire["move"], mire["rules"], mire["weapons"][0]["rules"]) == (4.5, ["Toxic", "Horde Rule"], ["Drag"])
    assert crawler["shield"] == 7


@pytest.mark.parametrize("saved", [
    "\ufeff" + CLEAN.replace("\n", "\r\n"),
    "My army,,\n\n" + CLEAN.replace("\n", "\n,,,\n") + "Total,11,,,,,13\n",
    "sep=;\n" + CLEAN.replace(",", ";").replace("4.5", "4,5"),
    CLEAN.replace(",", "\t").replace("Toxic\t", "Toxic,"),
    CLEAN.replace("Drag", "Drag."),
    CLEAN.replace("Name,Models,Move", "UNIT, models ,Move (in)").replace(",18,", ',18",'),
    CLEAN.replace(",,,,,,,,,Bayonet", "Ash Rifles,,,,,,,,,Bayonet"),
])  # fmt: skip
def test_as_spreadsheets_save_it(saved):
    assert read(saved) == read(CLEAN)


@pytest.mark.parametrize(("text", "cause"), [
    ("", "is empty"),
    ("My army", "no column for name"),
    (CLEAN.replace("Lock,", "Aim,"), "no column for lock"),
    (CLEAN.replace("Ash Rifles,4", "Ash Rifles,four"), "Ash Rifles, models"),
    (CLEAN.replace('"', ""), "row 4, has more cells"),
    (CLEAN.replace("Mire Walkers", ""), "row 4, has figures but no name"),
    (CLEAN.splitlines()[0], "no units"),
])  # fmt: skip
def test_faults_are_named(text, cause):
    with pytest.raises(Refusal, match=cause):
        read(text)
