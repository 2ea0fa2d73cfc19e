"""The state of a battle, in words and as JSON."""

from collections.abc import Mapping
from typing import Any

from engine.stored import Seat
from engine.text import bold, listing, player, plural
from rules.voidsiege import queries
from rules.voidsiege.geometry import inches, spot
from rules.voidsiege.model import SIDES, Battle, Unit
from rules.voidsiege.profiles import Weapon


def board(battle: Battle) -> str:
    lines = [bold(f"VoidSiege, turn {battle.turn}" if battle.turn else "VoidSiege, setting up")]
    for seat, side in enumerate(SIDES):
        units = [unit for unit in battle.units.values() if unit.seat == seat]
        if units or battle.turn:
            points = f", {plural(battle.points[seat], 'point')}" if battle.turn else ""
            lines.append(f"{bold(side + ':')} {player(seat)}{points}")
            lines += [f"• {unit.name}: {condition(battle, unit)}" for unit in units]
    return "\n".join(lines)


def condition(battle: Battle, unit: Unit) -> str:
    if not unit.models:
        return "destroyed"
    notes = [f"{unit.models}/{unit.profile.models} at {spot(unit.at)}"]
    if unit.damage:
        notes.append(f"{unit.damage} damage")
    if unit.cover:
        notes.append(f"cover {unit.cover}")
    if unit.guarded:
        notes.append("+1 Resolve")
    if queries.engaged_with(battle, unit):
        notes.append("engaged")
    if unit.tokens:
        notes.append(plural(unit.tokens, "token"))
    if unit.restrictions:
        notes.append(f"no {listing(unit.restrictions, 'or')}")
    return "; ".join(notes)


def sheet(battle: Battle, unit: Unit) -> str:
    p = unit.profile
    lines = [
        f"{bold(p.name)}: {condition(battle, unit)}",
        f"Move {inches(p.move)}, Resolve {p.resolve}, HP {p.hp}, Lock {p.lock}, cost {p.cost}",
        *(f"• {_weapon(weapon)}" for weapon in p.weapons),
    ]
    return "\n".join(lines + ([f"Special rules: {', '.join(p.rules)}"] if p.rules else []))


def _weapon(weapon: Weapon) -> str:
    stats = [f"Range {inches(weapon.range)}, RoF {weapon.rof}"] if weapon.range else []
    stats += [f"Att {weapon.att}"] if weapon.att else []
    return f"{weapon.name}: {', '.join([*stats, f'Force {weapon.force}', *weapon.rules])}"


def report(battle: Battle, names: Mapping[Seat, str]) -> dict[str, Any]:
    return {
        "turn": battle.turn,
        "points": {name: battle.points[seat] for seat, name in names.items()},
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
