"""Mending a combatant with /roster edit."""

from dataclasses import replace
from typing import Any

from engine.common.answers import Suggestion
from engine.common.copying import deep_copy
from engine.common.language import sentences
from engine.common.names import find, namesake
from engine.common.refusal import Refusal
from engine.common.stored import Seat
from engine.common.typed_text import split_list
from engine.parts.rosters import Edit, Roster
from engine.uploads.user_files import validate
from rules.nechronica.declaring.legality import named
from rules.nechronica.model.battle import Battle, Combatant, Fetter, Part
from rules.nechronica.model.maneuvers import Maneuver
from rules.nechronica.model.profiles import BASE_AP, LEGION_AP, LEGION_SIZE, PartEntry, Profile, kind_named
from rules.nechronica.model.spellings import other_names
from rules.nechronica.model.terms import LOCATIONS, TREASURE, KindName, LocationName, term
from rules.nechronica.model.words import hint, match, tr
from rules.nechronica.rosters import files, placing, starters_and_carry, typed_parts
from rules.nechronica.rosters.starters_and_carry import as_written


def edit(battle: Battle, seat: Seat, change: Edit) -> Roster:
    unit = deep_copy(battle.units[change.unit])
    notes: list[str] = []
    if change.kind:
        _change_kind(unit, kind_named(change.kind), notes)
    for typed in _listed(unit, change.remove):
        _remove(unit, typed, notes)
    if change.treasure:
        _mark_treasure(unit, change.treasure, notes)
    if change.move:
        _move(unit, change.part, change.move, notes)
    if change.rename and change.part:
        _rename_part(unit, change.part, change.rename, notes)
    elif change.rename:
        _rename(battle, unit, change.rename, notes)
    entry = as_written(unit)
    if change.at:
        entry |= placing.keys(change.at)
        notes.append(
            tr("{unit} is in reserve.", unit=unit.name)
            if entry["reserve"]
            else tr("{unit} starts in {area}.", unit=unit.name, area=entry["area"])
        )
    for typed in split_list(change.add):
        entry["parts"].append(typed_parts.fitting(typed, notes))
        notes.append(tr("{part} is added.", part=entry["parts"][-1]["name"]))

    profile = validate(Profile, entry, change.unit)
    dismissed = [] if profile.name == change.unit else [change.unit]
    return replace(files.roster([profile]), summary=sentences(*notes), dismissed=dismissed)


def suggest(battle: Battle, name: str, field: str) -> list[Suggestion]:
    if field == "add":
        return starters_and_carry.suggest(battle, None, "parts")
    if field == "move":
        return [Suggestion(location) for location in LOCATIONS]
    unit = battle.units[name]
    if field == "at":
        return placing.suggest(for_pawns=not unit.doll)
    offered = [Suggestion(each) for each in dict.fromkeys(part.name for part in unit.parts)]
    if field != "treasure":
        offered += [Suggestion(fetter.toward, tr("fetter")) for fetter in unit.fetters if fetter.toward != TREASURE]
    return offered


def _change_kind(unit: Combatant, kind: KindName, notes: list[str]) -> None:
    """Enlisting sorts a Doll's skills from her parts, and gives a location to each part that needs one."""
    if kind == unit.kind:
        notes.append(tr("{unit} is a {kind} already.", unit=unit.name, kind=kind.title()))
        return
    if "legion" in (kind, unit.kind):
        unit.base_ap = LEGION_AP if kind == "legion" else BASE_AP
        unit.members = LEGION_SIZE if kind == "legion" else 0
    for part in unit.parts:
        part.skill = False
    if kind == "doll":
        unit.fetters = [Fetter(toward=TREASURE, type="Dependent", madness=3)]
        unit.area, unit.threat, unit.hidden = "Limbo", 0, False
    unit.kind, unit.template, unit.newcomer = kind, None, kind == "doll"
    notes.append(tr("{unit} is now a {kind}.", unit=unit.name, kind=kind.title()))


def _listed(unit: Combatant, typed: str | None) -> list[str]:
    """The name of a fetter's object may hold a comma."""
    return [typed] if typed and _fetter(unit, typed) else split_list(typed)


def _remove(unit: Combatant, typed: str, notes: list[str]) -> None:
    if fetter := _fetter(unit, typed):
        unit.fetters.remove(fetter)
        notes.append(tr("The fetter toward {toward} is removed.", toward=fetter.toward))
        return
    part = _copies(unit, typed)[-1]
    unit.parts = [each for each in unit.parts if each is not part]
    notes.append(tr("{part} is removed.", part=part.name))


def _mark_treasure(unit: Combatant, typed: str, notes: list[str]) -> None:
    if not unit.doll:
        raise Refusal(tr("{unit} is a {kind}, and only a Doll has a Treasure.", unit=unit.name, kind=unit.kind.title()))
    part = _copies(unit, typed)[-1]
    part.like, part.skill = TREASURE, False
    notes.append(tr("{part} is now a Treasure.", part=part.name))


def _move(unit: Combatant, typed: str | None, to: str, notes: list[str]) -> None:
    if typed is None:
        raise Refusal(tr("Say which `part` to move."))
    if not unit.has_locations:
        raise Refusal(tr("{unit} is a {kind}, which has no locations.", unit=unit.name, kind=unit.kind.title()))
    location: LocationName = LOCATIONS[LOCATIONS.index(match(term(to), LOCATIONS, tr("location")))]
    copies = _copies(unit, typed)
    part = next((each for each in copies if each.location != location), copies[0])
    if unit.doll and part.maneuver.category in ("position", "class"):
        raise Refusal(tr("{part} is a skill, so it has no location.", part=part.name))
    part.location, part.skill = location, False
    notes.append(tr("{part} is now in the {location}.", part=part.name, location=location))


def _rename_part(unit: Combatant, typed: str, name: str, notes: list[str]) -> None:
    if fetter := _fetter(unit, typed):
        notes.append(tr("The fetter toward {toward} is now toward {name}.", toward=fetter.toward, name=name))
        fetter.toward = name
        return
    part = _copies(unit, typed)[0]
    name = validate(PartEntry, {"name": name}, tr("That name")).name
    notes.append(tr("{part} is now called {name}.", part=part.name, name=name))
    if not isinstance(part.like, Maneuver):
        part.like = part.maneuver.name
    part.name = name


def _rename(battle: Battle, unit: Combatant, name: str, notes: list[str]) -> None:
    if namesake(name, battle.units.keys() - {unit.name}):
        raise Refusal(tr("Another combatant is called {name}.", name=name))
    notes.append(tr("{unit} is now called {name}.", unit=unit.name, name=name))
    unit.name = name


def _fetter(unit: Combatant, typed: str) -> Fetter | None:
    """The one toward the Treasure is not hers to change, so that word means the part."""
    toward = find(typed, [fetter.toward for fetter in unit.fetters if fetter.toward != TREASURE], other_names)
    return unit.fetter(toward) if toward and not named(unit, typed) else None


def _copies(unit: Combatant, typed: str) -> list[Part]:
    """“Bone (Legs)” picks among parts of one name."""
    wanted: dict[str, Any] = {"name": typed} if named(unit, typed) else typed_parts.placed(typed)
    parts = [unit.parts[index] for index in named(unit, wanted["name"])]
    if copies := [part for part in parts if wanted.get("location") in (None, part.location)]:
        return copies
    near = hint(typed, dict.fromkeys(part.name for part in unit.parts))
    raise Refusal(tr("{unit} has no “{typed}”. {hint}", unit=unit.name, typed=typed, hint=near).strip())
