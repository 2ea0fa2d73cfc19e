"""Files as people save them: the same result as a clean one, or a refusal that names the cause."""

import csv
import io
import zipfile
from contextlib import suppress
from pathlib import Path

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine import Refusal
from engine.uploads.user_files import Upload
from rules import RULESETS

CSV = (Path(__file__).parents[2] / "docs" / "examples" / "roster.csv").read_text(encoding="utf-8")
TOML = '[[units]]\nname = "Guard"\nmodels = 4\nmove = 5\nresolve = 3\nhp = 1\nlock = 3\n'
HEADER = "Name,Models,Move,Resolve,HP,Lock,Shield,Weapon,Range,RoF,Att,Force\n"
SQUAD = "Line,5,5,3,1,3,,Rifle,18,1,,2\n"
SHEET = "キャラクター名：ア\nポジション：アリス\n■マニューバ■\n[頭] あご : アクション : 2 : 0 : 肉弾攻撃1\n■その他■\n"
JSON = (
    '{"game": "nechro", "pc_name": "A", "Power_name": ["あご"], "Power_hantei": ["4"], "Power_timing": ["1"], '
    '"Power_cost": ["2"], "Power_range": ["0"], "Power_memo": ["肉弾攻撃1"]}'
)


def read(content, name="a.csv", ruleset="voidsiege", encoding=None):
    content = content.encode() if isinstance(content, str) else content
    return RULESETS[ruleset].rosters.read(Upload(name, content, encoding)).units


def workbook(rows):
    book, saved = openpyxl.Workbook(), io.BytesIO()
    book.active.append(["Notes on my army"])
    sheet = book.create_sheet()
    for row in rows:
        sheet.append([float(cell) if cell[:1].isdigit() else cell for cell in row])
    book.save(saved)
    return saved.getvalue()


def archive(content):
    saved = io.BytesIO()
    with zipfile.ZipFile(saved, "w", zipfile.ZIP_DEFLATED) as zipped:
        zipped.writestr("xl/workbook.xml", content)
    return saved.getvalue()


XLSX = workbook(csv.reader(CSV.splitlines()))


@pytest.mark.parametrize("none", ["0", "0.0", "-", "—", "", "N/A"])
def test_ways_to_say_none(none):
    rows = "Line,5,5,3,1,3,?,Rifle,18,1,?,2\n?,?,?,?,?,?,?,Sabre,?,?,2,2\nMob,5,5,3,1,3,?,?,?,?,?,?\n"
    line, mob = read(HEADER + rows.replace("?", none))
    assert "shield" not in line
    assert line["weapons"][1] == {"name": "Sabre", "att": 2, "force": 2}
    assert "weapons" not in mob


def test_full_rows_with_one_name_are_separate_units():
    units = read(HEADER + SQUAD + SQUAD + SQUAD.replace("Line", "Line 2"))
    assert [unit["name"] for unit in units] == ["Line", "Line 3", "Line 2"]


def test_a_wargamers_notation():
    table = 'Unit,Qty,M,Res,W,Lock,Weapon,Rng,A,Str\nLine,x5,5",3,1,3+,Rifle,18”,1,2\n,,,,,,Axe,Melee,2,3\n'
    assert read(table) == read(HEADER + SQUAD + ",,,,,,,Axe,,,2,3\n")


@pytest.mark.parametrize("clean", [HEADER + SQUAD, TOML], ids=["table", "TOML"])
def test_a_txt_file_and_a_code_fence(clean):
    assert read(f"My list:\n```text\n{clean}```\nHave fun", "message.txt") == read(clean, "a.txt")


def test_a_markdown_table():
    lines = [HEADER, ":--," * 11 + "---", SQUAD]
    table = "\n".join(f"| {line.strip().replace(',', ' | ')} |" for line in lines)
    assert read(table, "a.md") == read(HEADER + SQUAD)


@pytest.mark.parametrize(("name", "encoding"), [
    ("Café", "utf-8"), ("Café", "cp1252"), ("Lië Débâ-Fiçfîvä", "utf-8"), ("Café", "utf-16"),
    ("Café", "utf-16-le"), ("Café", "utf-16-be"),
    ("歩兵", "utf-8"), ("歩兵", "utf-8-sig"), ("歩兵", "cp932"), ("ガード", "cp932"),
])  # fmt: skip
def test_encodings(name, encoding):
    named = None if encoding.startswith("utf") else encoding
    assert read((HEADER + SQUAD.replace("Line", name)).encode(encoding), encoding=named)[0]["name"] == name
    assert read(TOML.replace("Guard", name).encode(encoding), "a.toml", encoding=named)[0]["name"] == name


def test_a_workbook():
    assert read(XLSX, "a.xlsx") == read(CSV)


FAULTS = {
    "curly quotes": ("a.toml", TOML.replace('"Guard"', "“Guard”")),
    "line 3 has a no-break space": ("a.toml", TOML.replace("models =", "models\u00a0=")),
    "nested too deeply": ("a.toml", "a." * 120_000 + "a = 1"),
    "“hp” is far too large": ("a.toml", TOML.replace("hp = 1", "hp = 0x" + "f" * 9000)),
    "number that is far too large": ("a.toml", TOML.replace("hp = 1", "hp = " + "9" * 9000)),
    r"Guard, lock: it must be at most 6 \(it says 7\)": ("a.toml", TOML.replace("lock = 3", "lock = 7")),
    "Line, models: it must be a whole number": ("a.csv", HEADER + SQUAD.replace("5", "five", 1)),
    "unpacks to over 2 MB": ("a.xlsx", archive(" " * 3_000_000)),
    "“move” is missing": ("a.csv", HEADER + SQUAD.replace("5,5", "5,n/a")),
    "damaged": ("a.xlsx", XLSX[:900]),
}


@pytest.mark.parametrize("cause", FAULTS)
def test_the_cause_is_named(cause):
    name, content = FAULTS[cause]
    with pytest.raises(Refusal, match=cause):
        read(content, name)


SCRAPS = st.sampled_from([*'\n\r\0,;"=[]{}.-0:■', "```", "1e999", "nan", "9" * 5000, "true", "Melee"]) | st.text(
    max_size=5
)


@pytest.mark.parametrize(("ruleset", "name", "sample"), [
    ("voidsiege", "a.csv", CSV.encode()), ("voidsiege", "a.txt", TOML.encode()), ("voidsiege", "a.xlsx", XLSX),
    ("nechronica", "a.toml", b'[[units]]\nname = "A"\nparts = ["Axe", { name = "B", range = "0-1", text = "C" }]\n'),
    ("nechronica", "a.txt", SHEET.encode()), ("nechronica", "a.json", JSON.encode()),
], ids=["CSV", "TOML", "workbook", "Doll", "text sheet", "JSON sheet"])  # fmt: skip
def test_a_damaged_file_gives_a_result_or_a_refusal(ruleset, name, sample):
    assert read(sample, name, ruleset)

    @settings(derandomize=True, database=None, deadline=None, max_examples=60)
    @given(st.lists(st.tuples(st.integers(0, len(sample)), st.integers(0, 4), SCRAPS), min_size=1, max_size=3))
    def damage(edits):
        content = sample
        for start, length, scrap in edits:
            content = content[:start] + scrap.encode() + content[start + length :]
        with suppress(Refusal):
            assert read(content, name, ruleset)

    damage()
