"""Mending a unit with /roster edit. Its parts are its weapons and special rules."""

from typing import Any

from engine.common.answers import Suggestion
from engine.common.names import namesake
from engine.common.refusal import Refusal
from engine.common.stored import Seat
from engine.common.typed_text import split_list
from engine.parts.rosters import Addition, Edit, Roster
from engine.uploads.user_files import validate
from rules.voidsiege.model.battle import Battle
from rules.voidsiege.model.profiles import Profile
from rules.voidsiege.model.words import match, tr
from rules.voidsiege.rosters import typed_units


def edit(battle: Battle, seat: Seat, change: Edit) -> Roster:
    if change.kind or change.move or change.treasure:
        raise Refusal(tr("A VoidSiege unit has no `kind`, `treasure` or locations. /roster add changes its `stats`."))
    (unit,) = typed_units.add(battle, seat, Addition(name=change.unit, parts=change.add, at=change.at)).units
    notes = [tr("{add} is added.", add=change.add)] if change.add else []
    if change.at:
        notes.append(tr("{unit} starts at {at}.", unit=change.unit, at=change.at))
    for typed in split_list(change.remove):
        name = match(typed, _parts(unit), tr("weapon or rule"))
        unit["weapons"] = [weapon for weapon in unit.get("weapons", []) if weapon["name"] != name]
        unit["rules"] = [rule for rule in unit.get("rules", []) if rule != name]
        notes.append(tr("{name} is removed.", name=name))
    if change.rename:
        renamed = unit
        if change.part:
            weapons = {weapon["name"]: weapon for weapon in unit.get("weapons", [])}
            renamed = weapons[match(change.part, weapons, tr("weapon"))]
        elif namesake(change.rename, battle.units.keys() - {change.unit}):
            raise Refusal(tr("Another unit is called {rename}.", rename=change.rename))
        notes.append(tr("{renamed} is now called {rename}.", renamed=renamed["name"], rename=change.rename))
        renamed["name"] = change.rename
    validate(Profile, unit, change.unit)
    return Roster(
        [unit if each["name"] == change.unit else each for each in as_brought(battle, seat)], summary=" ".join(notes)
    )


def suggest(battle: Battle, name: str, field: str) -> list[Suggestion]:
    if field not in ("part", "remove"):
        return []
    return [Suggestion(part) for part in _parts(battle.units[name].profile.model_dump())]


def as_brought(battle: Battle, seat: Seat) -> list[dict[str, Any]]:
    """The seat's units, with any starting position and condition that they were given."""
    units = [unit for unit in battle.units.values() if unit.seat == seat and not unit.sketch]
    return [unit.profile.model_dump(mode="json", exclude_defaults=True) for unit in units]


def _parts(unit: dict[str, Any]) -> list[str]:
    return [*(weapon["name"] for weapon in unit.get("weapons", [])), *unit.get("rules", [])]
