"""The dice commands that Nechronica players know from BCDice, graded by the game's own code."""

import re

from engine.common.language import commas, later
from engine.common.markup import bold
from engine.parts.lookups import Rolled
from engine.timing.dice import Roller
from rules.nechronica.mechanics import check_and_damage
from rules.nechronica.model import catalogue
from rules.nechronica.model.words import shown, tr

_SHIFT = r"(?P<shift>(?:[+-]\d{1,4}){0,10})"
_FORMS = [
    re.compile(rf"(?P<dice>\d?)n(?P<kind>[ca])(?:10)?{_SHIFT}"),
    re.compile(rf"(?P<dice>\d)r10{_SHIFT}(?:\[(?P<kind>[01])\])?"),
]
_AGAINST = re.compile(rf"1?d10{_SHIFT}>=(?P<goal>\d{{1,4}})")
_TABLES = {"nm": "sister", "nmn": "neutral", "nme": "enemy"}
_TABLE_NAMES = {"sister": later("sister table"), "neutral": later("neutral table"), "enemy": later("enemy table")}
_GRADES = {  # not shown
    "critical success": (later("critical success"), "大成功"),
    "success": (later("success"), "成功"),
    "failure": (later("failure"), "失敗"),
    "critical failure": (later("critical failure"), "大失敗"),
}


def roll(expression: str, roller: Roller, plain_d10: bool) -> Rolled | None:
    if expression in _TABLES:
        die = roller(10)
        fetter = catalogue.fetters()[catalogue.fetter_tables()[_TABLES[expression]][die - 1]]
        name, table = _glossed(shown(fetter.name), fetter.japanese), table_name(_TABLES[expression])
        text = tr(
            "[{die}] on the {table}: {name}. When mad: {text}", die=die, table=table, name=name, text=tr(fetter.text)
        )
        return Rolled(text, die)
    forms = [*_FORMS, _AGAINST] if plain_d10 else _FORMS
    found = next(filter(None, (form.fullmatch(expression) for form in forms)), None)
    if found is None:
        return None
    given = found.groupdict()
    dice = sorted(roller(10) for _ in range(int(given.get("dice") or 0) or 1))
    shift = sum(map(int, re.findall(r"[+-]\d+", given["shift"])))
    result = dice[-1] + shift
    graded = check_and_damage.grade([die + shift for die in dice], int(given.get("goal") or check_and_damage.HITS))
    grade, japanese = _GRADES[graded]
    rolled = f"[{' '.join(map(str, dice))}]{f'{shift:+}' if shift else ''}"
    words = [tr("{dice} = {total}: {grade}", dice=rolled, total=result, grade=_glossed(tr(grade), japanese))]
    if graded == "critical failure" and len(dice) > 1:  # not shown
        words.append(tr("all staked parts break"))
    if given.get("kind") in ("a", "1") and result >= check_and_damage.HITS:
        picked = (
            tr("the defender picks the location")
            if result == check_and_damage.HITS
            else tr("the attacker picks the location, damage +{bonus}", bonus=result - 10)
        )
        words.append(shown(check_and_damage.TABLE.get(result, picked)))
    return Rolled(commas(words), result)


def table_name(table: str) -> str:
    return tr(_TABLE_NAMES[table])


def _glossed(word: str, japanese: str) -> str:
    """BCDice's own word follows ours, unless they are the same."""
    return bold(word) if word == japanese else f"{bold(word)} ({japanese})"
