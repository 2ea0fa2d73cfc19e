"""The state of a battle, in words and as JSON."""

from typing import Any

from engine.common.language import commas, later, sentences, trc
from engine.common.markup import bold
from engine.common.stored import Seat
from rules.nechronica.mechanics import modifiers, parts_and_fetters
from rules.nechronica.model.battle import Battle, Combatant, Fetter, Part
from rules.nechronica.model.screen import known_to
from rules.nechronica.model.terms import AREAS, LOCATIONS, MAD
from rules.nechronica.model.words import bracketed, listing, shown, tr
from rules.nechronica.views import descriptions, phrases
from rules.nechronica.views.phrases import labelled, noted

AWAY = {"reserve": later("in reserve"), "escaped": later("escaped"), "gone": later("off the field")}
_PHASES = {"adventure": later("Adventure Phase"), "end": later("End Phase")}


def board(battle: Battle) -> str:
    battle = known_to(battle, None)
    before = tr(_PHASES[battle.campaign.phase]) if battle.campaign.in_story else tr("Nechronica, setting up")
    lines = [
        bold(tr("Round {round}, Count {count}", round=battle.round, count=battle.count) if battle.round else before)
    ]
    lines.append(tr("To win: {victory}", victory=phrases.victory(battle.victory)))
    for area in AREAS:
        here = [
            noted(unit.name, _condition(battle, unit))
            for unit in battle.units.values()
            if unit.area == area and unit.status == "field"
        ]
        lines.append(tr("**{area}:** {units}", area=area, units=commas(here) or trc("area", "empty")))
    if escaped := [unit.name for unit in battle.units.values() if unit.status == "escaped"]:
        lines.append(tr("Escaped: {escaped}", escaped=listing(escaped)))
    if not battle.under_way:
        lines.append(tr("The pawns stay behind the Necromancer's screen until the battle starts."))
    return "\n".join(lines)


def _condition(battle: Battle, unit: Combatant) -> str:
    if not unit.strength:
        return descriptions.downfall(unit)
    notes = [] if unit.fresh else [phrases.ap(unit.ap)]
    notes.append(descriptions.strength(unit))
    if unit.broken_hearted:
        notes.append(tr("Broken-Hearted"))
    elif any(fetter.mad for fetter in unit.fetters):
        notes.append(tr("mad"))
    return commas(notes)


def sheet(battle: Battle, unit: Combatant, viewer: Seat | None) -> str:
    place = tr("in {area}", area=unit.area) if unit.status == "field" else tr(AWAY[unit.status])
    who = tr("**{unit}**, {kind} {place}", unit=unit.name, kind=unit.kind.title(), place=place)
    heading = labelled(who, _condition(battle, unit))
    if (unit.hidden or unit.status == "reserve") and viewer != unit.seat:
        return "\n".join([heading, tr("The Necromancer keeps its parts hidden.")])
    lines = [phrases.semicolons([heading, tr("max AP {max_ap}", max_ap=modifiers.max_ap(battle, unit))])]
    groups = {shown(place): [p for p in unit.parts if p.location == place] for place in LOCATIONS}
    groups[tr("Parts")] = [part for part in unit.parts if not part.skill and part.location is None]
    groups[tr("Maneuvers") if unit.kind == "legion" else tr("Skills")] = [part for part in unit.parts if part.skill]
    for title, parts in groups.items():
        lines += [bold(title), *map(_part, parts)] if parts else []
    lines += [bold(tr("Fetters")), *map(_fetter, unit.fetters)] if unit.fetters else []
    return "\n".join(lines + ([tr("Under: {boons}", boons=phrases.parts(unit.boons))] if unit.boons else []))


def _fetter(fetter: Fetter) -> str:
    points = "■" * fetter.madness + "□" * (MAD - fetter.madness)
    mad = tr("Mad: {penalty}", penalty=descriptions.penalty(fetter.type)) if fetter.madness >= MAD else ""
    return sentences(tr("• {toward}, {type}: {points}", toward=fetter.toward, type=fetter.type, points=points), mad)


def _part(part: Part) -> str:
    if part.broken and not part.lingers:
        return tr("✕ {part} (broken)", part=part.name)
    state = [*([tr("broken, but usable for now")] if part.broken else []), *([tr("spent")] if part.spent else [])]
    if isinstance(part.like, str) and shown(part.like) != shown(part.name):
        state.insert(0, part.like)
    return f"• {noted(bracketed(part.name), listing(state) if state else '')} · {descriptions.full(part.maneuver)}"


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
