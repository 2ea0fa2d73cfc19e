"""Wording a message with the catalogue's names in the spoken language, whichever language they were typed in."""

import re
from functools import cache

from engine.common.glossary import Glossary
from engine.common.language import name_in, spoken
from engine.common.names import MAX_NAME
from rules.nechronica.model import catalogue

_NUMBERED = re.compile(r"(.+?) (\d{1,3})")


def shown(name: str) -> str:
    """Return a name as it is shown. A numbered copy keeps its number, and a name that a player made up stays."""
    if len(name) > MAX_NAME:
        return name
    if numbered := _NUMBERED.fullmatch(name):
        return f"{shown(numbered[1])} {numbered[2]}"
    english = _enemies_in_english().get(name, name)
    if spoken() == "ja" and english in _in_japanese():
        return _in_japanese()[english]
    return name_in("nechronica", english)


@cache
def _enemies_in_english() -> dict[str, str]:
    return {enemy.japanese: enemy.name for enemy in catalogue.enemies().values() if enemy.japanese}


@cache
def _in_japanese() -> dict[str, str]:
    entries = [*catalogue.fetters().values(), *catalogue.maneuvers().values()]
    parts = {entry.name: entry.japanese for entry in entries if entry.japanese}
    return parts | {english: japanese for japanese, english in _enemies_in_english().items()}


_glossary = Glossary(shown)
tr, trn, listing = _glossary.tr, _glossary.trn, _glossary.listing
