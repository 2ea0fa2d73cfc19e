"""Rows that are no part: separators, and headings such as an enemy's name."""

import re

from engine.common.names import fold
from rules.nechronica.model import catalogue
from rules.nechronica.model.profiles import Enemy
from rules.nechronica.rosters.sheets import cells, recognise
from rules.nechronica.rosters.sheets.sheet import Row, Sheet, blank, plain

_KIND = "(ドール|サヴァント|サバント|ホラー|レギオン)"
_LABELLED = re.compile(f"(^|[:/(]){_KIND}\\)?$|^{_KIND}[:/]|悪意点?[:【]?[0-9]")
_MARKED = re.compile("[▼▽↓■□◆◇●=ー―─-]|以下")
_SECTION = re.compile(r"[【<〈《\[](頭|腕|胴|脚|足)部?[】>〉》\]]|\W*(基本|強化|追加)?(パーツ|スキル|マニューバ)\W*")


def is_separator(row: Row) -> bool:
    return not re.search(r"[^\W_ー]|\?", plain(row.name))


def is_heading(row: Row, sheet: Sheet) -> bool:
    if cells.chosen_timing(row) or not blank(row.cost.strip("0０")):
        return False
    name = plain(row.name[:100])
    if _SECTION.fullmatch(name):
        return True
    if recognise.entry_for(row):
        return False
    if _LABELLED.search(name):
        return True
    names_a_creature = catalogue.find_enemy(recognise.bare(name)) or fold(name) == fold(sheet.name[:100])
    return bool(names_a_creature or _MARKED.match(name)) and (blank(row.effect) or "悪意" in row.effect)


def enemy_named(name: str) -> Enemy | None:
    """The sample enemy in a name such as “ハウンドA” or “シデムシ:ホラー”."""
    words = [name[:100], *re.findall("[ァ-ヶー]+", plain(name[:100]))]
    return next(filter(None, map(catalogue.find_enemy, words)), None)
