"""The state of a battle, in words and as JSON."""

from collections.abc import Mapping
from typing import Any

from engine.common.markup import bold, listing, player, plural
from engine.common.stored import Seat
from rules.voidsiege.mechanics import battlefield, scoring
from rules.voidsiege.model.battle import SIDES, Battle, Unit
from rules.voidsiege.model.geometry import inches, place
from rules.voidsiege.model.profiles import Weapon
from rules.voidsiege.views import vantage


def board(battle: Battle) -> str:
    title = battle.scenario.name or "VoidSiege"
    lines = [bold(f"{title}, turn {battle.turn}" if battle.turn else f"{title}, setting up")]
    for seat, side in enumerate(SIDES):
        units = [unit for unit in battle.units.values() if unit.seat == seat]
        if units or battle.turn:
            tallies = [player(seat), *([f"{battle.points[seat]} CP"] if battle.turn else [])]
            tallies += [f"{battle.vp[seat]} VP"] if battle.scenario.number or any(battle.vp) else []
            tallies += [f"{battle.threat[seat]} threat"] if battle.threat[seat] else []
            lines.append(f"{bold(side + ':')} {', '.join(tallies)}")
            lines += [f"• {unit.name}: {condition(battle, unit)}" for unit in units]
    lines += [
        f"◆ {each.name} at {place(each.at)}" + (f", worth {each.value}" if each.value else "")
        for each in battle.objectives
    ]
    return "\n".join(lines)


def differs(before: Battle, after: Battle) -> bool:
    """Nearly every move shows in the CP or in a unit of its exchange, which spares wording the rest."""
    if before.turn and before.points != after.points:
        return True
    for declared in after.exchange.declared:
        was, now = before.units.get(declared.unit or ""), after.units.get(declared.unit or "")
        if was and now and condition(before, was) != condition(after, now):
            return True
    return board(before) != board(after)


def standing(battle: Battle) -> str:
    """For small print."""
    if not battle.turn:
        return f"To win: {battle.scenario.goal_in_brief}"
    last = scoring.last_turn(battle)
    limit = f" of {last}" if battle.scenario.number and battle.turn <= last else ""
    parts = [f"Turn {battle.turn}{limit}", "CP: Red {}, Blue {}".format(*battle.points)]
    if battle.scenario.number or any(battle.vp):
        parts.append("VP: Red {}, Blue {}".format(*battle.vp))
    return " · ".join([*parts, battle.scenario.goal_in_brief] if battle.measured or battle.scenario.number else parts)


def condition(battle: Battle, unit: Unit) -> str:
    if not unit.present:
        return "in reserve" if unit.models else "destroyed"
    notes = _on_the_map(unit) if battle.measured else _at_the_table(unit)
    if unit.system_damage:
        notes.append(f"{unit.system_damage} system damage")
    if cover := battlefield.cover(battle, unit):
        notes.append(f"cover {cover}")
    if unit.guarded:
        notes.append("+1 Resolve")
    if battle.measured and battlefield.engaged_with(battle, unit):
        notes.append("engaged")
    if unit.host:
        notes.append(f"{unit.host} Host")
    if unit.marked:
        notes.append(f"Marked {unit.marked}")
    if unit.tokens:
        notes.append(plural(unit.tokens, "token"))
    if unit.restrictions:
        notes.append(f"no {listing(unit.restrictions, 'or')}")
    return "; ".join(notes) or "ready"


def _on_the_map(unit: Unit) -> list[str]:
    notes = [f"{unit.models}/{unit.profile.models} at {place(unit.at)}"]
    if unit.place == "edge":
        notes.append("on the edge")
    if unit.damage or unit.profile.hp > 1:
        notes.append(f"{unit.health} of {unit.profile.models * unit.profile.hp} HP")
    if unit.shield is not None:
        notes.append(f"Shield {unit.shield}")
    return notes


def _at_the_table(unit: Unit) -> list[str]:
    return [f"{unit.damage} damage"] if unit.damage else []


def sheet(battle: Battle, unit: Unit) -> str:
    p = unit.profile
    lines = [f"{bold(p.name)}: {condition(battle, unit)}"]
    if battle.measured and (battle.turn or any(battle.deployed)) and unit.present:
        lines.append(vantage.standing_at(battle, unit))
    if not unit.sketch:
        lines.append(f"Move {inches(p.move)}, Resolve {p.resolve}, HP {p.hp}, Lock {p.lock}, cost {p.cost}")
    lines += [f"• {_weapon(weapon)}" for weapon in p.weapons]
    return "\n".join(lines + ([f"Special rules: {', '.join(p.rules)}"] if p.rules else []))


def _weapon(weapon: Weapon) -> str:
    stats = [f"Range {inches(weapon.range)}, RoF {weapon.rof}"] if weapon.range else []
    stats += [f"Att {weapon.att}"] if weapon.att else []
    return f"{weapon.name}: {', '.join([*stats, f'Force {weapon.force}', *weapon.rules])}"


def report(battle: Battle, names: Mapping[Seat, str]) -> dict[str, Any]:
    return {
        "turn": battle.turn,
        "points": {name: battle.points[seat] for seat, name in names.items()},
        "vp": {name: battle.vp[seat] for seat, name in names.items()},
        "units": {
            name: {
                "models": unit.models,
                "damage": unit.damage,
                "at": [round(value, 3) for value in unit.at],
                "restrictions": unit.restrictions,
            }
            for name, unit in battle.units.items()
        },
    }
