"""The state of a battle, in words and as JSON."""

from collections.abc import Mapping
from typing import Any

from engine.common.language import labelled, trc
from engine.common.markup import bold, player
from engine.common.stored import Seat
from rules.voidsiege.mechanics import battlefield, scoring
from rules.voidsiege.model.battle import SIDES, Battle, Objective, Unit
from rules.voidsiege.model.geometry import inches, place
from rules.voidsiege.model.profiles import Weapon
from rules.voidsiege.model.words import clauses, listing, series, shown, tr, trn
from rules.voidsiege.views import vantage


def board(battle: Battle) -> str:
    title = battle.scenario.name or "VoidSiege"
    lines = [
        bold(
            tr("{title}, turn {turn}", title=title, turn=battle.turn)
            if battle.turn
            else tr("{title}, setting up", title=title)
        )
    ]
    for seat, side in enumerate(SIDES):
        units = [unit for unit in battle.units.values() if unit.seat == seat]
        if units or battle.turn:
            tallies = [player(seat), *([f"{battle.points[seat]} CP"] if battle.turn else [])]
            tallies += [f"{battle.vp[seat]} VP"] if battle.scenario.number or any(battle.vp) else []
            tallies += [tr("{threat} threat", threat=battle.threat[seat])] if battle.threat[seat] else []
            lines.append(tr("**{side}:** {tallies}", side=side, tallies=series(tallies)))
            lines += [f"• {labelled(shown(unit.name), condition(battle, unit))}" for unit in units]
    lines += ["◆ " + _objective(each) for each in battle.objectives]
    return "\n".join(lines)


def _objective(objective: Objective) -> str:
    name, where = objective.name, place(objective.at)
    if objective.value:
        return tr("{name} at {place}, worth {value}", name=name, place=where, value=objective.value)
    return tr("{name} at {place}", name=name, place=where)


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
    goal = tr(battle.scenario.goal_in_brief)
    if not battle.turn:
        return tr("To win: {goal}", goal=goal)
    last = scoring.last_turn(battle)
    if battle.scenario.number and battle.turn <= last:
        parts = [tr("Turn {turn} of {last}", turn=battle.turn, last=last)]
    else:
        parts = [tr("Turn {turn}", turn=battle.turn)]
    parts.append(tr("CP: Red {red}, Blue {blue}", red=battle.points[0], blue=battle.points[1]))
    if battle.scenario.number or any(battle.vp):
        parts.append(tr("VP: Red {red}, Blue {blue}", red=battle.vp[0], blue=battle.vp[1]))
    return " · ".join([*parts, goal] if battle.measured or battle.scenario.number else parts)


def condition(battle: Battle, unit: Unit) -> str:
    if not unit.present:
        return trc("wargame", "in reserve") if unit.models else tr("destroyed")
    notes = _on_the_map(unit) if battle.measured else _at_the_table(unit)
    if unit.system_damage:
        notes.append(tr("{system_damage} system damage", system_damage=unit.system_damage))
    if cover := battlefield.cover(battle, unit):
        notes.append(tr("cover {cover}", cover=cover))
    if unit.guarded:
        notes.append(tr("+1 Resolve"))
    if battle.measured and battlefield.engaged_with(battle, unit):
        notes.append(tr("engaged"))
    if unit.host:
        notes.append(tr("{host} Host", host=unit.host))
    if unit.marked:
        notes.append(tr("Marked {marked}", marked=unit.marked))
    if unit.tokens:
        notes.append(trn("{n} token", "{n} tokens", unit.tokens))
    if unit.restrictions:
        notes.append(tr("no {restrictions}", restrictions=listing(unit.restrictions, "or")))
    return clauses(notes) if notes else trc("unit", "ready")


def _on_the_map(unit: Unit) -> list[str]:
    notes = [
        tr(
            "{models}/{full} at {place}",
            models=unit.models,
            full=unit.profile.models,
            place=place(unit.at),
        )
    ]
    if unit.place == "edge":
        notes.append(tr("on the edge"))
    if unit.damage or unit.profile.hp > 1:
        notes.append(tr("{health} of {full} HP", health=unit.health, full=unit.profile.models * unit.profile.hp))
    if unit.shield is not None:
        notes.append(tr("Shield {shield}", shield=unit.shield))
    return notes


def _at_the_table(unit: Unit) -> list[str]:
    return [tr("{damage} damage", damage=unit.damage)] if unit.damage else []


def sheet(battle: Battle, unit: Unit) -> str:
    p = unit.profile
    lines = [labelled(bold(shown(p.name)), condition(battle, unit))]
    if battle.measured and (battle.turn or any(battle.deployed)) and unit.present:
        lines.append(vantage.standing_at(battle, unit))
    if not unit.sketch:
        lines.append(
            tr(
                "Move {inches}, Resolve {resolve}, HP {hp}, Lock {lock}, cost {cost}",
                inches=inches(p.move),
                resolve=p.resolve,
                hp=p.hp,
                lock=p.lock,
                cost=p.cost,
            )
        )
    lines += [f"• {_weapon(weapon)}" for weapon in p.weapons]
    return "\n".join(lines + ([tr("Special rules: {rules}", rules=series(p.rules))] if p.rules else []))


def _weapon(weapon: Weapon) -> str:
    stats = [tr("Range {inches}, RoF {rof}", inches=inches(weapon.range), rof=weapon.rof)] if weapon.range else []
    stats += [tr("Att {att}", att=weapon.att)] if weapon.att else []
    stats.append(tr("Force {force}", force=weapon.force))
    return labelled(shown(weapon.name), series([*stats, *weapon.rules]))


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
