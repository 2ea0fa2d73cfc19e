"""Wording a message with the catalogue's names in the spoken language, whichever language they were typed in."""

import re
from functools import cache, lru_cache

from engine.common.glossary import Glossary
from engine.common.language import name_in, spoken, trc
from engine.common.names import MAX_NAME
from rules.nechronica.model import catalogue
from rules.nechronica.model.maneuvers import Maneuver
from rules.nechronica.model.spellings import JAPANESE, classes_in_japanese, in_japanese

_NUMBERED = re.compile(r"(.*?\D) ?(\d{1,3})")
_LONGEST = 2 * MAX_NAME + len(": ")


def shown(name: str) -> str:
    """Return a name as it is shown. A numbered copy keeps its number, and a name that a player made up stays."""
    return name if len(name) > _LONGEST else _shown_in(spoken(), name)


@lru_cache(maxsize=4096)
def _shown_in(language: str, name: str) -> str:
    english = _enemies_in_english().get(name, name)
    if english in in_japanese():
        return in_japanese()[english] if language == JAPANESE else name_in("nechronica", english)
    lender, colon, borrowed = name.partition(": ")
    if colon:
        return f"{shown(lender)}: {shown(borrowed)}"
    if (numbered := _NUMBERED.fullmatch(name)) and (original := shown(numbered[1])) != numbered[1]:
        return f"{original} {numbered[2]}"
    return name


def shown_class(name: str) -> str:
    """Return a position or class as it is shown. `shown` leaves these alone, since a Doll may well be called Alice."""
    return classes_in_japanese().get(name, name) if spoken() == JAPANESE else name_in("nechronica-class", name)


def text_of(maneuver: Maneuver) -> str:
    """Return a maneuver's text as it is shown. What a player wrote stays as it is."""
    return tr(maneuver.text) if maneuver.text in _our_texts() else maneuver.text


@cache
def _our_texts() -> set[str]:
    return {entry.text for entry in [*catalogue.maneuvers().values(), *catalogue.fetters().values()] if entry.text}


def bracketed(name: str) -> str:
    """Return the name of a maneuver or part as a sentence quotes it. Japanese sets it in brackets."""
    return trc("a maneuver", "{name}", name=shown(name))


@cache
def _enemies_in_english() -> dict[str, str]:
    return {enemy.japanese: enemy.name for enemy in catalogue.enemies().values() if enemy.japanese}


_glossary = Glossary(shown)
tr, trn, listing = _glossary.tr, _glossary.trn, _glossary.listing
match, hint, unknown = _glossary.match, _glossary.hint, _glossary.unknown
