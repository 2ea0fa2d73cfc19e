"""CCFOLIA's character JSON, whose maneuvers are lines of its chat palette."""

import re

from pydantic import BaseModel, Field

from engine.common.markup import tidy
from engine.common.refusal import Refusal
from engine.uploads.user_files import validate
from rules.nechronica.model.words import tr
from rules.nechronica.rosters.sheets.read_json import Figure, Words
from rules.nechronica.rosters.sheets.sheet import MAX_ROWS, SKILL_SLOTS, Row, Sheet, blank, plain, quoted, slot_named

_SHORT_TIMINGS = {"Au": "auto", "Ac": "action", "Ra": "rapid", "Ju": "check", "Da": "damage"}
_TIMING = "|".join(["オート", "アクション", "ラピッド", "ジャッジ", "ダメージ", *_SHORT_TIMINGS])
_SLOT = re.compile(r"[\[［]([^\]］]{0,20})[\]］](.*)")
_CELLS = (
    re.compile(f"(.{{0,200}}?)《({_TIMING}):([^:]{{0,99}}):([^》]{{0,99}})》(.*)"),
    re.compile(f"(.{{0,200}}?): ?({_TIMING}) ?:([^:]*):([^:]*):(.*)"),
)
_DICE = re.compile("[0-9]{0,3}(N[ACM]|D[0-9])", re.IGNORECASE)


class _Parameter(BaseModel):
    label: Words = ""
    value: Figure = ""


class _Character(BaseModel):
    name: Words = ""
    initiative: Figure = ""
    memo: Words = ""
    commands: Words = ""
    params: list[_Parameter] = Field([], max_length=2 * MAX_ROWS)


def recognises(data: object) -> bool:
    return isinstance(data, dict) and data.get("kind") == "character" and "data" in data


class _Export(BaseModel):
    data: _Character


def parse(data: object, source: str) -> Sheet:
    character = validate(_Export, data, source).data
    params = {plain(each.label): each.value for each in character.params}
    lines = [tidy(line) for line in character.commands.splitlines() if tidy(line)]
    if len(lines) > MAX_ROWS:
        raise Refusal(
            tr(
                "{source} has a chat palette of more than {max_rows} lines, which is the limit.",
                source=source,
                max_rows=MAX_ROWS,
            )
        )
    notes: list[str] = []
    rows = _rows(lines, notes)
    if not rows and not params.keys() & set(SKILL_SLOTS):
        raise Refusal(
            tr(
                "{source} is a CCFOLIA character for another game, it seems: it has no position or class, "
                "and no line such as “[頭] あご:アクション:2:0:肉弾攻撃1”.",
                source=source,
            )
        )
    return Sheet(
        name=character.name,
        classes=[params.get(label, "") for label in SKILL_SLOTS],
        max_ap=character.initiative,
        memories=_memories(character.memo),
        rows=rows,
        favor=params.get("寵愛", ""),
        remarks=[character.memo, params.get("享年", "")],
        notes=notes,
    )


def _rows(lines: list[str], notes: list[str]) -> list[Row]:
    rows: list[Row] = []
    for line in lines:
        slotted = _SLOT.match(line)
        slot, rest = slotted.groups() if slotted else ("", line)
        if cells := _CELLS[0].match(rest) or _CELLS[1].match(rest):
            name, timing, cost, reach, effect = cells.groups()
            rows.append(Row(name.strip(), slot_named(slot), _SHORT_TIMINGS.get(timing, timing), cost, reach, effect))
        elif slotted:
            notes.append(tr("The line {quoted} was not understood, and is left out.", quoted=quoted(line)))
        elif rows and not _DICE.match(line):
            rows[-1].effect += f" {line}"
    return rows


def _memories(memo: str) -> int:
    """The lines under the memo's heading for them, up to the next heading."""
    listed = re.split("きおくのかけら-*|記憶のカケラ-*", memo, maxsplit=1)[1:]
    return sum(not blank(line) for line in "".join(listed).partition("----")[0].splitlines())
