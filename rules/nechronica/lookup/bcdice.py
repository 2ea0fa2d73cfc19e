"""The dice commands that Nechronica players know from BCDice, graded by the game's own code."""

import re

from engine.common.markup import bold
from engine.parts.lookups import Rolled
from engine.timing.dice import Roller
from rules.nechronica.mechanics import check_and_damage
from rules.nechronica.model import catalogue
from rules.nechronica.model.words import tr

_SHIFT = r"(?P<shift>(?:[+-]\d{1,4}){0,10})"
_FORMS = [
    re.compile(rf"(?P<dice>\d?)n(?P<kind>[ca])(?:10)?{_SHIFT}"),
    re.compile(rf"(?P<dice>\d)r10{_SHIFT}(?:\[(?P<kind>[01])\])?"),
]
_AGAINST = re.compile(rf"1?d10{_SHIFT}>=(?P<goal>\d{{1,4}})")
_TABLES = {"nm": "sister", "nmn": "neutral", "nme": "enemy"}
_JAPANESE = {"critical success": "大成功", "success": "成功", "failure": "失敗", "critical failure": "大失敗"}


def roll(expression: str, roller: Roller, plain_d10: bool) -> Rolled | None:
    if expression in _TABLES:
        die = roller(10)
        fetter = catalogue.fetters()[catalogue.fetter_tables()[_TABLES[expression]][die - 1]]
        name = f"{bold(fetter.name)} ({fetter.japanese})"
        return Rolled(
            tr(
                "[{die}] on the {tables} table: {name}. When mad: {text}",
                die=die,
                tables=_TABLES[expression],
                name=name,
                text=fetter.text,
            ),
            die,
        )
    forms = [*_FORMS, _AGAINST] if plain_d10 else _FORMS
    found = next(filter(None, (form.fullmatch(expression) for form in forms)), None)
    if found is None:
        return None
    given = found.groupdict()
    dice = sorted(roller(10) for _ in range(int(given.get("dice") or 0) or 1))
    shift = sum(map(int, re.findall(r"[+-]\d+", given["shift"])))
    result = dice[-1] + shift
    graded = check_and_damage.grade([die + shift for die in dice], int(given.get("goal") or check_and_damage.HITS))
    words = [
        f"[{' '.join(map(str, dice))}]{f'{shift:+}' if shift else ''} = {result}: {bold(graded)} ({_JAPANESE[graded]})"
    ]
    if graded == "critical failure" and len(dice) > 1:
        words.append(tr("all staked parts break"))
    if given.get("kind") in ("a", "1") and result >= check_and_damage.HITS:
        picked = (
            tr("the defender picks the location")
            if result == check_and_damage.HITS
            else tr("the attacker picks the location, damage +{result}", result=result - 10)
        )
        words.append(check_and_damage.TABLE.get(result, picked))
    return Rolled(", ".join(words), result)
