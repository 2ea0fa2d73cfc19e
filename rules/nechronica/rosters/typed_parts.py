"""Parts as players type them, into a command or a roster file."""

import re
from typing import Any

from engine.common.language import later
from engine.common.refusal import Refusal
from engine.uploads.user_files import validate
from rules.nechronica.model import catalogue
from rules.nechronica.model.profiles import PartEntry
from rules.nechronica.model.terms import LOCATIONS, term
from rules.nechronica.model.vocabulary import Strike
from rules.nechronica.model.words import tr
from rules.nechronica.rosters.sheets import cells, effect_text, rows
from rules.nechronica.rosters.sheets.sheet import Row, quoted

_HOME_MADE = later("Hook (Arms): action: 2: 0-1: melee 1 + stagger")


def fitting(typed: str, notes: list[str]) -> dict[str, Any]:
    """A part by name, or a home-made one written as a sheet's row: name, timing, cost, range and effect."""
    name, *rest = (cell.strip() for cell in re.split("[:：]", typed, maxsplit=4))
    if not rest:
        return placed(typed)
    entry = placed(name)
    row = Row(entry["name"], "", rest[0], rest[1], rest[2], rest[3]) if len(rest) == 4 else None
    if row is None or not entry["name"] or cells.timing(row) is None:
        raise Refusal(
            tr(
                "{quoted} should give a name, timing, cost, range and effect, as in: {home_made}",
                quoted=quoted(typed),
                home_made=tr(_HOME_MADE),
            )
        )
    part = rows.home_made(row, rows.short(entry["name"], notes), notes)
    return entry | part.model_dump(mode="json", exclude_unset=True)


def placed(typed: str) -> dict[str, Any]:
    """A name, with a location after it in brackets if the part can go anywhere."""
    found = re.fullmatch(r"(.+?)\s*[(（@]\s*(\w+)\s*[)）]?", typed.strip())
    if found and term(found[2]) in LOCATIONS:
        return {"name": found[1], "location": term(found[2])}
    return {"name": typed.strip()}


def read_attack(entry: PartEntry) -> None:
    """Give a part that has only a text the attack that the text opens with, so that it rolls its check."""
    if entry.like or entry.model_fields_set & {"effects", "modes"} or entry.timing not in ("action", "rapid"):
        return
    if catalogue.find_maneuver(entry.name) and not entry.manual:
        return
    read = effect_text.understand(entry.text, entry.timing)
    if read is None or read["effects"][0]["do"] != "attack":
        return
    strike = validate(Strike, read["effects"][0], entry.name)
    if "range" not in entry.model_fields_set and strike.type in ("unarmed", "melee"):
        entry.range = "0"
    if entry.range != "self":
        entry.effects = [strike]
        entry.manual = entry.manual or read.get("manual", False)
