"""The other names, Japanese above all, by which players call what is in a battle."""

import re
from functools import cache, lru_cache
from typing import Any

from engine.common.names import find, fold
from rules.nechronica.model import catalogue
from rules.nechronica.model.maneuvers import Maneuver
from rules.nechronica.model.terms import spellings_of

_ANSWERS = {"yes": ("はい",), "no": ("いいえ",), "done": ("完了",)}
_NUMBERED = re.compile(r"(.+?) ?(\d{1,3})")


@lru_cache(maxsize=4096)
def other_names(name: str) -> tuple[str, ...]:
    """A numbered copy keeps its number, so that Zombie 2 is also ゾンビ 2."""
    found = [*spellings_of(name), *_ANSWERS.get(name, ())]
    if entry := catalogue.find_maneuver(name) or catalogue.find_fetter(name):
        found += [entry.name, entry.japanese, *entry.aliases]
    if enemy := catalogue.find_enemy(name):
        found += [enemy.name, enemy.japanese]
    if numbered := _NUMBERED.fullmatch(name):
        found += [f"{other} {numbered[2]}" for other in other_names(numbered[1])]
    lender, colon, borrowed = name.partition(": ")
    if colon:
        found += [f"{one}: {other}" for one in other_names(lender) for other in other_names(borrowed)]
    return tuple(other for other in dict.fromkeys(found) if other and other != name)


@cache
def names() -> dict[str, Any]:
    return catalogue.data("names")


def sheet_names(entry: str) -> list[str]:
    """What the sample enemies and players' sheets call a catalogue entry, besides its own names."""
    return [*names()["renamed"].get(entry, []), *names()["spellings"].get(entry, [])]


def also_called(typed: str) -> list[Maneuver]:
    """The catalogue entries that have this among their `sheet_names`."""
    return _by_sheet_name().get(fold(typed), [])


def class_name(typed: str) -> str:
    """The English name of a position or class, or else `typed` as it is."""
    japanese = names()["positions"] | names()["classes"]
    return find(typed, japanese, lambda english: [japanese[english]]) or typed


@cache
def _by_sheet_name() -> dict[str, list[Maneuver]]:
    found: dict[str, list[Maneuver]] = {}
    for entry in catalogue.maneuvers().values():
        for name in sheet_names(entry.name):
            found.setdefault(fold(name), []).append(entry)
    return found
