"""Rosters: reading them, and turning their entries into combatants."""

import math
from typing import Any

from pydantic import Field

from engine.common.language import later, sentences
from engine.common.names import find, namesake, unused
from engine.common.refusal import Refusal
from engine.common.stored import Seat
from engine.parts.rosters import Hints, Roster
from engine.uploads.roster_file import UnitList
from engine.uploads.user_files import Upload, admit, validate
from rules.nechronica.declaring.legality import named
from rules.nechronica.model import catalogue, spellings, vocabulary
from rules.nechronica.model.battle import Battle, Combatant, Fetter, Part
from rules.nechronica.model.maneuvers import Maneuver
from rules.nechronica.model.profiles import (
    BASE_AP,
    LEGION_AP,
    LEGION_SIZE,
    MAX_PARTS,
    MAX_UNITS,
    Enemy,
    FetterEntry,
    PartEntry,
    Profile,
)
from rules.nechronica.model.screen import behind_screen, known_to
from rules.nechronica.model.terms import MAD, NECROMANCER, REROLL, WAIT, KindName
from rules.nechronica.model.words import hint, listing, shown, tr, unknown
from rules.nechronica.rosters import sheets, typed_parts

_UNMARKABLE = {
    ("broken", False): later("there is no “{typed}” to be broken. {hint}"),
    ("broken", True): later("there is no other “{typed}” to be broken. {hint}"),
    ("spent", False): later("there is no “{typed}” to be spent. {hint}"),
    ("spent", True): later("there is no other “{typed}” to be spent. {hint}"),
}
_BASIC = (
    "Brain",
    "Eyeballs",
    "Jaw",
    "Fist",
    "Forearm",
    "Shoulder",
    "Spine",
    "Entrails",
    "Entrails",
    "Bone",
    "Bone",
    "Foot",
)
_PLACING = {"name", "like", "location", "broken", "spent"}
"""A fitting with any other key is a home-made maneuver."""


class RosterFile(UnitList):
    units: list[Profile] = Field(min_length=1, max_length=MAX_UNITS)


def read(upload: Upload, hints: Hints | None = None) -> Roster:
    hints = hints or Hints()
    if sheet := sheets.read(upload, hints):
        return sheet
    profiles = admit(RosterFile, _as_toml(upload), upload.name).units
    if hints.overrides:
        raise Refusal(tr("`kind`, `number` and `threat` are for a character sheet. A roster file has keys for them."))
    for profile in profiles:
        for part_entry in [*profile.parts, *profile.skills]:
            typed_parts.read_attack(part_entry)
    return roster(profiles, [note for profile in profiles for note in _notes(profile)])


def _as_toml(upload: Upload) -> dict[str, Any]:
    try:
        return upload.toml()
    except Refusal as refusal:
        if not upload.name.lower().endswith(".toml"):
            advice = tr("I read a sheet from the sheet site (JSON or text) or from CCFOLIA, or a roster in TOML.")
            refusal.reason = sentences(refusal.reason, advice)
        raise


def roster(profiles: list[Profile], notes: list[str] | None = None, replace: bool = False) -> Roster:
    return Roster([profile.model_dump(mode="json", exclude_unset=True) for profile in profiles], replace, notes or [])


def enlist(battle: Battle, seat: Seat, units: list[dict[str, Any]]) -> None:
    """A unit takes the place of the seat's own of the same name, and keeps her Favor unless it states any."""
    for entry in units:
        unit = combatant(validate(Profile, entry, tr("The unit")), seat)
        if not unit.doll and seat != NECROMANCER:
            raise Refusal(
                tr("{unit} is a {kind}. Only the Necromancer brings pawns.", unit=unit.name, kind=unit.kind.title())
            )
        if (old := namesake(unit.name, battle.units)) and battle.units[old].seat == seat:
            earned = battle.units.pop(old).favor
            if "favor" not in entry:
                unit.favor = earned
        if len(battle.units) >= MAX_UNITS:
            raise Refusal(tr("A battle may have at most {max_units} combatants.", max_units=MAX_UNITS))
        _take_in(battle, unit)
    known = known_to(battle, None).units
    for unit in battle.units.values():
        for fetter in unit.fetters:
            fetter.toward = find(fetter.toward, known) or fetter.toward


def _take_in(battle: Battle, unit: Combatant) -> None:
    """Add it under a free name. A secret pawn gives up its name to a Doll, whose new number would betray it."""
    rival = battle.units.get(namesake(unit.name, battle.units) or "")
    if rival and unit.doll and not rival.doll and behind_screen(battle, rival):
        rival.name = unused(rival.name, battle.units)
        battle.units = {each.name: each for each in battle.units.values()}
    unit.name = unused(unit.name, battle.units)
    battle.units[unit.name] = unit


def combatant(profile: Profile, seat: Seat) -> Combatant:
    try:
        return _build(profile, seat)
    except Refusal as refusal:
        raise Refusal(f"{shown(profile.name)}: {refusal.reason}", refusal.rule) from None


def enemy(typed: str) -> Enemy:
    if found := catalogue.find_enemy(typed):
        return found
    raise unknown(typed, catalogue.enemies(), tr("sample enemy"))


def _build(profile: Profile, seat: Seat) -> Combatant:
    base = enemy(profile.template) if profile.template else None
    usual_kind: KindName = "savant" if seat == NECROMANCER and not profile.fetters else "doll"
    kind = profile.kind or (base.kind if base else usual_kind)
    usual_ap = LEGION_AP if kind == "legion" else BASE_AP
    counts_as = enemy(profile.like) if profile.like else base
    unit = Combatant(
        name=profile.name,
        seat=seat,
        kind=kind,
        area=profile.area or ("Limbo" if kind == "doll" else "Hades"),
        template=counts_as.name if counts_as else None,
        status="reserve" if profile.reserve else "field",
        ap=profile.ap or 0,
        fresh=profile.ap is None,
        base_ap=profile.base_ap or (base.base_ap if base else usual_ap),
        members=(profile.members or LEGION_SIZE) if kind == "legion" else 0,
        hidden=profile.hidden,
        fetters=_fetters(profile.fetters) if kind == "doll" else [],
        memories=profile.memories,
        broken_hearted=profile.broken_hearted,
        newcomer=profile.newcomer,
        favor=profile.favor,
        classes=[spellings.class_name(name) for name in profile.classes],
    )
    listed = base.threat * (math.ceil(unit.members / LEGION_SIZE) or 1) if base else 0
    unit.threat = listed if profile.threat is None else profile.threat
    basic = [PartEntry(name=name) for name in _BASIC] if unit.has_locations and profile.basic and not base else []
    unit.parts = [
        *(
            _part(unit, part_entry, skill=False)
            for part_entry in [*basic, *(base.parts if base else []), *profile.parts]
        ),
        *(_part(unit, part_entry, skill=True) for part_entry in [*(base.skills if base else []), *profile.skills]),
    ]
    if len(unit.parts) > 2 * MAX_PARTS or not (unit.members or any(not part.skill for part in unit.parts)):
        raise Refusal(
            tr("it needs at least one part, and can have {most} parts and skills at most.", most=2 * MAX_PARTS)
        )
    if unit.hidden and (unit.doll or (base and not profile.parts and not profile.skills)):
        raise Refusal(tr("only a home-made or altered pawn can be hidden."), "nc.setup.disclosure")
    _mark(unit, profile.broken, "broken")
    _mark(unit, profile.spent, "spent")
    return unit


def _fetters(bonds: list[FetterEntry]) -> list[Fetter]:
    fetters: list[Fetter] = []
    for bond in bonds:
        entry = catalogue.find_fetter(bond.type)
        if entry is None:
            raise Refusal(
                tr(
                    "there is no type of fetter called “{typed}”. {hint}",
                    typed=bond.type,
                    hint=hint(bond.type, catalogue.fetters()),
                ).strip()
            )
        if namesake(bond.toward, (fetter.toward for fetter in fetters)):
            raise Refusal(tr("she has two fetters toward {toward}.", toward=bond.toward))
        fetters.append(Fetter(toward=bond.toward, type=entry.name, madness=bond.madness, binding=bond.madness >= MAD))
    return fetters


def _part(unit: Combatant, part_entry: PartEntry, skill: bool) -> Part:
    part = Part(name=part_entry.name, spent=part_entry.spent)
    if part_entry.model_fields_set - _PLACING:
        part.like = _home_made(part_entry)
    else:
        entry = _entry(part_entry.like or part_entry.name)
        keeps_its_name = part_entry.like or not catalogue.find_maneuver(part_entry.name)
        part.name, part.like = (part_entry.name, entry.name) if keeps_its_name else (entry.name, None)
    if namesake(part.name, [WAIT, REROLL]):
        raise Refusal(tr("a part cannot be called {part}, since that is a command.", part=part.name))
    part.skill = skill or unit.kind == "legion" or (unit.doll and part.maneuver.category in ("position", "class"))
    if not part.skill:
        part.broken = part_entry.broken
        part.location = (part_entry.location or part.maneuver.location or "Torso") if unit.has_locations else None
    return part


def _entry(typed: str) -> Maneuver:
    if entry := catalogue.find_maneuver(typed):
        return entry
    if renamed := spellings.also_called(typed):
        return renamed[0]
    near = hint(typed, catalogue.maneuvers())
    raise Refusal(
        tr(
            "“{typed}” is not in the catalogue. {hint} A home-made part needs `effects` or `text`.",
            typed=typed,
            hint=near,
        ).replace("  ", " ")
    )


def _home_made(part_entry: PartEntry) -> Maneuver:
    """Its own keys, over those of the catalogue entry that it is like or is named for."""
    own = part_entry.model_dump(exclude_unset=True, exclude={"like", "broken", "spent"})
    base = _entry(part_entry.like) if part_entry.like else catalogue.find_maneuver(part_entry.name)
    if base and not own.keys() & {"effects", "modes", "manual"}:
        own = base.model_dump(exclude_unset=True) | own
    maneuver = validate(Maneuver, own, part_entry.name)
    maneuver.manual |= bool(maneuver.text or maneuver.timing != "auto") and not (
        maneuver.all_effects or maneuver.on or base
    )
    for effect in maneuver.all_effects:
        if isinstance(effect, vocabulary.Reinforce):
            effect.pawn = enemy(effect.pawn).name
    return maneuver


def _mark(unit: Combatant, names: list[str], state: str) -> None:
    for typed in names:
        copies = [unit.parts[index] for index in named(unit, typed)]
        part = next((p for p in copies if not getattr(p, state) and not (p.skill and state == "broken")), None)
        if part is None:
            near = "" if copies else hint(typed, dict.fromkeys(each.name for each in unit.parts))
            raise Refusal(tr(_UNMARKABLE[state, bool(copies)], typed=typed, hint=near).strip())
        setattr(part, state, True)


def _notes(profile: Profile) -> list[str]:
    unit, notes = combatant(profile, NECROMANCER), []
    if manual := [part.name for part in unit.parts if part.maneuver.manual]:
        notes.append(tr("{unit}: the Necromancer applies {manual} by hand.", unit=unit.name, manual=listing(manual)))
    anywhere = [
        (part_entry, catalogue.find_maneuver(part_entry.like or part_entry.name)) for part_entry in profile.parts
    ]
    loose = [f.name for f, entry in anywhere if not (f.location or (entry and (entry.location or entry.group)))]
    if loose and unit.has_locations:
        notes.append(
            tr("{unit}: no location is given for {loose}, so the Torso is used.", unit=unit.name, loose=listing(loose))
        )
    return notes
