"""Combatants that need no file: starters, those built with /roster add, and the Dolls of the last battle."""

from functools import cache
from typing import Any

from engine.common.answers import Suggestion
from engine.common.names import find, unused
from engine.common.refusal import Refusal
from engine.common.stored import Seat
from engine.common.typed_text import split_list
from engine.parts.rosters import Addition, Roster
from engine.uploads.user_files import validate
from rules.nechronica.mechanics import parts_and_fetters
from rules.nechronica.model import catalogue
from rules.nechronica.model.battle import Battle, Combatant, Part
from rules.nechronica.model.maneuvers import Maneuver
from rules.nechronica.model.profiles import Profile
from rules.nechronica.model.spellings import other_names
from rules.nechronica.model.terms import AREAS, NECROMANCER, TREASURE, term
from rules.nechronica.model.words import match, tr
from rules.nechronica.rosters import copies, placing, typed_parts
from rules.nechronica.rosters.files import enemy, roster
from rules.nechronica.views import descriptions


@cache
def dolls() -> dict[str, Profile]:
    return {entry["name"]: Profile.model_validate(entry) for entry in catalogue.data("starters")["dolls"]}


@cache
def encounters() -> dict[str, dict[str, Any]]:
    return {entry["name"]: entry for entry in catalogue.data("starters")["encounters"]}


def starter(battle: Battle, seat: Seat, typed: str | None) -> Roster:
    """Unnamed, it is the next free Doll or an encounter to suit the party, in place of the seat's roster."""
    if typed:
        name = match(typed, [*dolls(), *encounters()], tr("starter"), other_names)
    elif seat == NECROMANCER:
        party = max(1, sum(unit.doll for unit in battle.units.values()))
        name = min(encounters(), key=lambda each: abs(encounters()[each]["dolls"] - party))
    else:
        taken = [unit.name for unit in battle.units.values() if unit.seat != seat]
        name = next((each for each in dolls() if each not in taken), next(iter(dolls())))
    if name in dolls():
        return roster([dolls()[name]], replace=not typed)
    note = tr(
        "{name} is meant for a party of {dolls}. /roster starter name:… lists the others.",
        name=name,
        dolls=encounters()[name]["dolls"],
    )
    return roster([Profile.model_validate(unit) for unit in encounters()[name]["units"]], [note], replace=True)


def add(battle: Battle, seat: Seat, addition: Addition) -> Roster:
    """A sample enemy or a new Doll; or, given the name of one's own unit, more parts for it."""
    mine = find(addition.name or "", [name for name, unit in battle.units.items() if unit.seat == seat], other_names)
    entry: dict[str, Any]
    if addition.stats:
        raise Refusal(tr("Nechronica has no `stats`: a combatant's numbers come from its `parts`."))
    if addition.template:
        base = enemy(addition.template)
        entry = {"name": unused(addition.name or base.name, battle.units), "from": base.name}
    elif mine:
        entry = as_written(battle.units[mine])
    elif addition.name is None:
        raise Refusal(tr("Give a `name` for a new Doll, or a `template` for a sample enemy."))
    elif seat == NECROMANCER:
        entry = {"name": addition.name, "kind": "savant"}
    else:
        entry = {
            "name": addition.name,
            "kind": "doll",
            "newcomer": True,
            "fetters": [{"toward": TREASURE, "type": "Dependent"}],
        }
    notes: list[str] = []
    fittings = [typed_parts.fitting(word, notes) for word in split_list(addition.parts)]
    if entry.get("newcomer") and not mine and not any(term(part_entry["name"]) == TREASURE for part_entry in fittings):
        fittings.append({"name": TREASURE})
    entry["parts"] = [*entry.get("parts", []), *fittings]
    entry |= placing.keys(addition.at) if addition.at else {}
    profile = validate(Profile, entry, tr("That"))
    if addition.number is None:
        return roster([profile], notes)
    if (enemy(addition.template).kind if addition.template else profile.kind) == "legion":
        return roster([validate(Profile, entry | {"members": addition.number}, tr("That"))], notes)
    if mine and not addition.template:
        raise Refusal(tr("`number` is a Legion's members, or from 1 to {most} copies of a new pawn.", most=copies.MOST))
    return roster(copies.numbered(profile, addition.number, battle.units), notes)


def suggest(battle: Battle, seat: Seat | None, field: str) -> list[Suggestion]:
    if field == "template":
        return [
            Suggestion(e.name, tr("{kind}, Threat {threat}", kind=e.kind.title(), threat=e.threat))
            for e in catalogue.enemies().values()
        ]
    if field == "parts":
        return [Suggestion(m.name, f"{m.japanese}, {descriptions.gist(m)}") for m in catalogue.maneuvers().values()]
    if field == "name":
        return [Suggestion(name) for name, unit in battle.units.items() if unit.seat == seat]
    return placing.suggest(for_pawns=seat == NECROMANCER) if field == "at" else []


def carry(battle: Battle, seat: Seat) -> Roster:
    """An Annihilated Doll comes too, since she can be repaired."""
    sisters = [unit for unit in battle.units.values() if unit.seat == seat and unit.doll]
    if not sisters:
        raise Refusal(tr("You had no Doll in your last battle here."))
    profiles = []
    for doll in sisters:
        rested = doll.but(fresh=True, area=doll.area if doll.area in AREAS[:3] else "Limbo")
        rested.parts = [p.but(spent=False) for p in doll.parts if not (p.broken and parts_and_fetters.is_treasure(p))]
        profiles.append(Profile.model_validate(as_written(rested)))
    notes = [tr("Broken parts, madness and Favor are as your campaign left them.")]
    notes += [
        tr("{doll} is Annihilated: she cannot act until she is repaired.", doll=doll.name)
        for doll in sisters
        if not doll.strength
    ]
    return roster(profiles, notes)


def as_written(unit: Combatant) -> dict[str, Any]:
    """The roster entry that gives this combatant back."""
    entry = unit.dump(
        include={"name", "kind", "area", "base_ap", "threat", "memories", "newcomer", "hidden", "broken_hearted"}
    )
    return entry | {
        "like": unit.template,
        "favor": unit.favor,
        "classes": [*unit.classes],
        "basic": False,
        "reserve": unit.status == "reserve",
        "ap": None if unit.fresh else unit.ap,
        "members": unit.members or None,
        "parts": [_written(part) for part in unit.parts if not part.skill],
        "skills": [_written(part) for part in unit.parts if part.skill],
        "fetters": [fetter.dump(exclude={"binding"}) for fetter in unit.fetters],
    }


def _written(part: Part) -> dict[str, Any]:
    own = part.like.model_dump() if isinstance(part.like, Maneuver) else {"like": part.like}
    return own | part.dump(include={"name", "location", "broken", "spent"})
