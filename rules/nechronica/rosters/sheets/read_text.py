"""The text export: labelled lines, then sections under ■headings■."""

import re
import unicodedata

from engine.common.refusal import Refusal
from engine.uploads import toml
from rules.nechronica.model.terms import LOCATIONS
from rules.nechronica.model.words import tr
from rules.nechronica.rosters.sheets.sheet import (
    MAX_ROWS,
    SKILL,
    FetterRow,
    Row,
    Sheet,
    blank,
    plain,
    quoted,
    slot_named,
)

_PERSONAL, _MANEUVERS, _LAST = "■パーソナルデータ■", "■マニューバ■", "■その他■"
_MEMORIES, _FETTERS = "[記憶のカケラ]", "[未練]"
_HEADINGS = (_PERSONAL, _MEMORIES, _FETTERS, "■強化値■", _MANEUVERS, _LAST)
_ROW = re.compile(r"[\[［]([^\]］]*)[\]］](.*)")
_FETTER = re.compile("([^■□]*)への([^■□]{0,200})([■□]+)")


def recognises(text: str) -> bool:
    if not any(plain(line).startswith(("タイトル:", "キャラクター名:", _MANEUVERS)) for line in text.splitlines()):
        return False
    # A roster may quote a sheet in a long string.
    try:
        toml.parse(text, "")
    except Refusal:
        return True
    return False


def parse(text: str, source: str) -> Sheet:
    lines = [line.strip() for line in unicodedata.normalize("NFC", text).splitlines() if line.strip()]
    sections = _sections(lines)
    labelled = (re.split("[：:]", line, maxsplit=1) for line in sections[""])
    header = {plain(pair[0]): pair[1] for pair in labelled if len(pair) == 2}
    if _MANEUVERS not in sections and not header.keys() & {"ポジション", "享年", "初期配置"}:
        raise Refusal(
            tr(
                "{source} has no {maneuvers} section: it is a sheet for another game, or it is cut off.",
                source=source,
                maneuvers=_MANEUVERS,
            )
        )
    for heading in (_MANEUVERS, _LAST):
        if heading not in sections:
            raise Refusal(
                tr(
                    "{source} is cut off before its {heading} section. Download the sheet again.",
                    source=source,
                    heading=heading,
                )
            )
    if sum(plain(line) == _MANEUVERS for line in lines) > 1:
        raise Refusal(tr("{source} holds more than one sheet. Put each in a file of its own.", source=source))
    if any(len(section) > MAX_ROWS for heading, section in sections.items() if heading != _LAST):
        raise Refusal(
            tr(
                "{source} has a section of more than {max_rows} lines, which is the limit.",
                source=source,
                max_rows=MAX_ROWS,
            )
        )

    notes: list[str] = []
    return Sheet(
        name=header.get("キャラクター名", ""),
        title=header.get("タイトル", ""),
        classes=[header.get("ポジション", ""), *plain(header.get("クラス", "")).split("/")],
        area=header.get("初期配置", ""),
        max_ap=header.get("行動値", ""),
        memories=sum(not blank(line) and not _column_titles(line) for line in sections.get(_MEMORIES, [])),
        rows=_rows(sections[_MANEUVERS], source),
        fetters=_fetters(sections.get(_FETTERS, []), notes),
        race=header.get("種族", ""),
        favor=_favor(sections[_LAST]),
        remarks=[*sections[_LAST], header.get("享年", "")],
        notes=notes,
    )


def _sections(lines: list[str]) -> dict[str, list[str]]:
    """The lines under each heading. What follows the last is the player's memo, which may say anything."""
    sections: dict[str, list[str]] = {"": []}
    current = ""
    for line in lines:
        heading = next((heading for heading in _HEADINGS if plain(line).startswith(heading)), None)
        if heading and current != _LAST:
            current = heading
            sections.setdefault(current, [])
        else:
            sections[current].append(line)
    return sections


def _column_titles(line: str) -> bool:
    return bool(re.fullmatch("(名前|内容|詳細|対象|種類|狂気度|狂気点|発狂|効果|など|:)+", plain(line)))


def _rows(lines: list[str], source: str) -> list[Row]:
    rows: list[Row] = []
    for line in lines:
        found = _ROW.match(line)
        slot, rest = (plain(found[1]), found[2]) if found else ("", "")
        if slot == "部位":
            continue
        slot = slot_named(slot)
        # A name may hold a full-width colon, so those separate only where the site's own are missing.
        cells = [cell.strip() for cell in re.split(":" if rest.count(":") >= 4 else "[:：]", rest, maxsplit=4)]
        if len(cells) == 5:
            rows.append(Row(cells[0], slot, cells[1], cells[2], cells[3], cells[4]))
        elif found and not slot and not any(cells):
            continue
        elif slot in (SKILL, *LOCATIONS) or not rows:
            raise Refusal(
                tr(
                    "{source}: {quoted} should read “[slot] name : timing : cost : range : effect”.",
                    source=source,
                    quoted=quoted(line),
                )
            )
        else:
            rows[-1].effect += f" {line}"
    return rows


def _fetters(lines: list[str], notes: list[str]) -> list[FetterRow]:
    fetters = []
    for line in lines:
        if found := _FETTER.match(line):
            fetters.append(FetterRow(found[1], found[2], str(found[3].count("■"))))
        elif not _column_titles(line):
            notes.append(
                tr("The line {quoted} among the fetters was not understood, and is left out.", quoted=quoted(line))
            )
    return fetters


def _favor(lines: list[str]) -> str:
    stated = (re.match("(?:合計)?寵愛点?:([0-9]+)", plain(line)) for line in lines)
    return next((found[1] for found in stated if found), "")
