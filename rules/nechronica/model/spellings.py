"""The other names, Japanese above all, by which players call what is in a battle."""

import re
from functools import cache, lru_cache
from typing import Any

from engine.common.language import ENGLISH, languages, name_in, speaking
from engine.common.names import find, fold
from rules.nechronica.model import catalogue
from rules.nechronica.model.campaign import GAIN_A_MEMORY
from rules.nechronica.model.maneuvers import Maneuver
from rules.nechronica.model.terms import ALL, IN_JAPANESE, spellings_of

JAPANESE = "ja"
"""The game's own language. Its names are in the data files, and any other language's are in its catalogue."""
_OTHER_WORDS = {
    ALL: "すべて",
    "Reserve": "控え",
    GAIN_A_MEMORY: "記憶のカケラを得る",
    "Memory Fragment": "記憶のカケラ",  # not shown
    "special effect": "特殊効果",  # not shown
    "Special Effect": "特殊効果",  # not shown
}
_ANSWERS = {"yes": ("はい",), "no": ("いいえ",), "done": ("完了",)}
_NUMBERED = re.compile(r"(.+?) ?(\d{1,3})")


@lru_cache(maxsize=4096)
def other_names(name: str) -> tuple[str, ...]:
    """A numbered copy keeps its number, so that Zombie 2 is also ゾンビ 2."""
    found = [*spellings_of(name), *_ANSWERS.get(name, ()), *_translations(name)]
    if entry := catalogue.find_maneuver(name) or catalogue.find_fetter(name):
        found += [entry.name, entry.japanese, *entry.aliases]
    if enemy := catalogue.find_enemy(name):
        found += [enemy.name, *_translations(enemy.name)]
    if numbered := _NUMBERED.fullmatch(name):
        found += [f"{other} {numbered[2]}" for other in other_names(numbered[1])]
    lender, colon, borrowed = name.partition(": ")
    if colon:
        found += [f"{one}: {other}" for one in _with_others(lender) for other in _with_others(borrowed)]
    return tuple(other for other in dict.fromkeys(found) if other and other != name)


def _with_others(name: str) -> tuple[str, ...]:
    return (name, *other_names(name))


def _translations(name: str) -> list[str]:
    """Every language counts at all times, so that a log replays alike whichever is spoken."""
    if name not in in_japanese():
        return []
    found = [in_japanese()[name]]
    for language in languages():
        if language not in (ENGLISH, JAPANESE):
            with speaking(language):
                found.append(name_in("nechronica", name))
    return found


@cache
def in_japanese() -> dict[str, str]:
    """Return every name that is translated when it is shown, with its Japanese."""
    enemies = catalogue.enemies().values()
    entries = [*catalogue.fetters().values(), *catalogue.maneuvers().values()]
    return {
        **_OTHER_WORDS,
        **{spelt: japanese for word, japanese in IN_JAPANESE.items() for spelt in (word, word.title())},
        **{entry.name: entry.japanese for entry in entries if entry.japanese},
        **{enemy.name: enemy.japanese for enemy in enemies},
        **{f"{enemy.name}s": f"{enemy.japanese}たち" for enemy in enemies if enemy.kind == "legion"},  # not shown
        **names()["enemy_parts"],
        **names()["starters"],
    }


@cache
def classes_in_japanese() -> dict[str, str]:
    return {**names()["positions"], **names()["classes"]}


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
    japanese = classes_in_japanese()
    return find(typed, japanese, lambda english: [japanese[english]]) or typed


@cache
def _by_sheet_name() -> dict[str, list[Maneuver]]:
    found: dict[str, list[Maneuver]] = {}
    for entry in catalogue.maneuvers().values():
        for name in sheet_names(entry.name):
            found.setdefault(fold(name), []).append(entry)
    return found
