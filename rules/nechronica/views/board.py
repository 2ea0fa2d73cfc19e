"""The state of a battle, in words and as JSON."""

from typing import Any

from engine.common.markup import bold
from engine.common.stored import Seat
from rules.nechronica.mechanics import modifiers, parts_and_fetters
from rules.nechronica.model import catalogue
from rules.nechronica.model.battle import Battle, Combatant, Part
from rules.nechronica.model.screen import known_to
from rules.nechronica.model.terms import AREAS, LOCATIONS, MAD
from rules.nechronica.model.words import listing, tr
from rules.nechronica.views import descriptions


def board(battle: Battle) -> str:
    battle = known_to(battle, None)
    before = (
        tr("{phase} Phase", phase=battle.campaign.phase.title())
        if battle.campaign.in_story
        else tr("Nechronica, setting up")
    )
    lines = [
        bold(tr("Round {round}, Count {count}", round=battle.round, count=battle.count) if battle.round else before)
    ]
    lines.append(tr("To win: {victory}", victory=battle.victory or tr("destroy every pawn")))
    for area in AREAS:
        here = [
            f"{unit.name} ({_condition(battle, unit)})"
            for unit in battle.units.values()
            if unit.area == area and unit.status == "field"
        ]
        lines.append(f"{bold(area + ':')} {', '.join(here) or 'empty'}")
    if escaped := [unit.name for unit in battle.units.values() if unit.status == "escaped"]:
        lines.append(tr("Escaped: {escaped}", escaped=listing(escaped)))
    if not battle.under_way:
        lines.append(tr("The pawns stay behind the Necromancer's screen until the battle starts."))
    return "\n".join(lines)


def _condition(battle: Battle, unit: Combatant) -> str:
    if not unit.strength:
        return "Annihilated" if unit.doll else "destroyed"
    notes = [] if unit.fresh else [f"AP {unit.ap}"]
    notes.append(descriptions.strength(unit))
    if unit.broken_hearted:
        notes.append("Broken-Hearted")
    elif any(fetter.mad for fetter in unit.fetters):
        notes.append("mad")
    return ", ".join(notes)


def sheet(battle: Battle, unit: Combatant, viewer: Seat | None) -> str:
    place = {"field": tr("in {area}", area=unit.area), "gone": tr("off the field"), "reserve": tr("in reserve")}.get(
        unit.status, unit.status
    )
    lines = [f"{bold(unit.name)}, {unit.kind.title()} {place}: {_condition(battle, unit)}"]
    if (unit.hidden or unit.status == "reserve") and viewer != unit.seat:
        return tr("{lines}\nThe Necromancer keeps its parts hidden.", lines=lines[0])
    lines[0] += tr("; max AP {max_ap}", max_ap=modifiers.max_ap(battle, unit))
    groups = {str(place): [p for p in unit.parts if p.location == place] for place in LOCATIONS}
    groups["Parts"] = [part for part in unit.parts if not part.skill and part.location is None]
    groups["Maneuvers" if unit.kind == "legion" else "Skills"] = [part for part in unit.parts if part.skill]
    for title, parts in groups.items():
        lines += [bold(title), *map(_part, parts)] if parts else []
    lines += [bold(tr("Fetters"))] if unit.fetters else []
    for fetter in unit.fetters:
        mad = tr(" Mad: {text}", text=catalogue.fetters()[fetter.type].text) if fetter.madness >= MAD else ""
        lines.append(f"• {fetter.toward}, {fetter.type}: {'■' * fetter.madness}{'□' * (MAD - fetter.madness)}{mad}")
    return "\n".join(lines + ([tr("Under: {boons}", boons=listing(unit.boons))] if unit.boons else []))


def _part(part: Part) -> str:
    if part.broken and not part.lingers:
        return tr("✕ {part} (broken)", part=part.name)
    state = [*([tr("broken, but usable for now")] if part.broken else []), *(["spent"] if part.spent else [])]
    if isinstance(part.like, str) and part.like != part.name:
        state.insert(0, part.like)
    return f"• {part.name}{f' ({listing(state)})' if state else ''} · {descriptions.full(part.maneuver)}"


def report(battle: Battle) -> dict[str, Any]:
    return {
        "count": battle.count,
        "round": battle.round,
        "units": {
            name: {
                "kind": unit.kind,
                "ap": unit.ap,
                "max_ap": modifiers.max_ap(battle, unit),
                "treasure": any(map(parts_and_fetters.is_treasure, unit.parts)),
                "area": unit.area,
                "status": unit.status,
                "parts": unit.strength,
                "broken": {place: sum(p.broken and p.location == place for p in unit.parts) for place in LOCATIONS},
                "madness": {fetter.toward: fetter.madness for fetter in unit.fetters},
            }
            for name, unit in battle.units.items()
        },
    }
