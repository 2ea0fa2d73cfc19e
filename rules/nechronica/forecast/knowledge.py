"""The battle as one player may know it."""

from engine.common.stored import Seat
from rules.nechronica.model.battle import Battle, Combatant, Part

_BLANK = "Entrails"
_UNKNOWN = "hidden part"  # not shown


def as_seen_by(battle: Battle, viewer: Seat | None) -> Battle:
    """Without other seats' reserves, and with their hidden parts as blanks. No viewer stands for a spectator."""
    units = {}
    for name, unit in battle.units.items():
        if unit.seat == viewer or not (unit.hidden or unit.status == "reserve"):
            units[name] = unit
        elif unit.status != "reserve":
            units[name] = with_parts(unit, [_blank(part) for part in unit.parts])
    return battle.model_copy(update={"units": units})


def with_parts(unit: Combatant, parts: list[Part]) -> Combatant:
    copy = unit.but()
    copy.refit(parts)
    return copy


def _blank(part: Part) -> Part:
    return Part(name=_UNKNOWN, like=_BLANK, location=part.location, skill=part.skill, broken=part.broken)
