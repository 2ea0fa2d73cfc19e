"""Units typed as a line of words, such as "move 6, resolve 3"."""

import re
import unicodedata
from typing import Any

from engine.files import validate
from engine.names import match
from engine.refusal import Refusal
from rules.voidsiege import roster
from rules.voidsiege.model import Battle
from rules.voidsiege.profiles import Profile

_STAT = re.compile(r"([a-z]+)\s*[:=]?\s*(\d+(?:\.\d+)?)\"?", re.IGNORECASE)
_STATS = ("models", "move", "resolve", "hp", "lock", "cost")


def figures(typed: str, known: tuple[str, ...]) -> dict[str, Any]:
    words = unicodedata.normalize("NFKC", typed)
    if stray := _STAT.sub("", words).strip(" ,;"):
        raise Refusal(f"I cannot read “{stray}”. Write each figure as a word and a number: {', '.join(known)}.")
    return {match(name, known, "figure"): value for name, value in _STAT.findall(words)}


def restated(profile: Profile, typed: str) -> Profile:
    return validate(Profile, entry(profile) | figures(typed, _STATS), "That")


def entry(profile: Profile) -> dict[str, Any]:
    """A fresh unit of this kind."""
    return profile.model_dump(
        mode="json", exclude={"at", "cover", "lost", "damage", "restrictions"}, exclude_defaults=True
    )


def templates(battle: Battle) -> dict[str, Profile]:
    starters = {unit.name: unit for force in roster.starters().values() for unit in force.units}
    return starters | {name: unit.profile for name, unit in battle.units.items()}


def template(battle: Battle, typed: str) -> Profile:
    known = templates(battle)
    return known[match(typed, known, "unit to copy")]
