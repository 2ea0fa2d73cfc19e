"""What a command would do: in a few words for a menu, and in full before it is confirmed."""

import math
from functools import reduce

from engine.common.language import labelled, later, trc
from engine.common.markup import HOUSE, bold
from rules.voidsiege.mechanics import battlefield
from rules.voidsiege.mechanics.resolution_order import Turn, when_it_resolves
from rules.voidsiege.model.battle import SIDES, Battle, Declared
from rules.voidsiege.model.commands import Command, Trigger
from rules.voidsiege.model.geometry import inches, place, square
from rules.voidsiege.model.words import listing, shown, stop, tr
from rules.voidsiege.views import obstacles
from rules.voidsiege.views.exchange_story import in_contact

TRIGGERS: dict[Trigger, str] = {
    "activation": later("in your own activation"),
    "targeted": later("by a unit that is targeted"),
    "friend-targeted": later("when an enemy targets one of your units"),
    "enemy-moves": later("against an enemy Move, Run or Overrun"),
    "enemy-charges": later("against an enemy Charge"),
    "enemy-command": later("against any enemy command"),
}
_ATTACKS = {"shoot": later("fire at full rate"), "snap": later("fire one die a model, locking on 1")}
_EFFECTS = {
    "defend": later("+1 Resolve, no criticals"),
    "ditch": later("+1 Resolve, no criticals"),
    "rally": later("recover losses"),
    "tap": later("value an objective"),
    "cap": later("score it"),
    "players": later("your rule"),
}
_RESOLVES: dict[Turn, str] = {
    "first": later("Resolves before the {command} it answers."),
    "together": later("Resolves together with the {command} it answers."),
    "after": later("Resolves after the {command} it answers."),
}


def gist(command: Command, charge: bool = False, mark: str = HOUSE) -> str:
    """What a command does, in a few words that its name does not give. `mark` follows a house ruling."""
    doings = []
    if command.move == 1:
        doings.append(tr("go up to its Move"))
    elif command.move:
        doings.append(tr("go up to {move:g}× its Move", move=command.move))
    if charge:
        doings.append(tr("fight"))
    elif command.attack:
        doings.append(tr(_ATTACKS[command.attack]))
    if command.effect:
        doings.append(tr(_EFFECTS[command.effect]))
    words = reduce(_then, doings) if doings else tr("spend 1 CP")
    ruled = charge or {"move", "attack", "effect"} & set(command.ruled)
    return words + mark if ruled else words


def _then(first: str, second: str) -> str:
    return tr("{first}, then {second}", first=first, second=second)


def fights_on(battle: Battle, planned: Declared) -> bool:
    """Say whether this is a Charge at a unit that is in contact already."""
    return battle.measured and planned.charge and in_contact(battlefield.attack_distance(battle, planned))


def attack(battle: Battle, planned: Declared) -> str:
    """Name an attack for a menu."""
    if fights_on(battle, planned):
        return tr("{unit}: fight on against {target}", unit=planned.unit, target=planned.target)
    return tr("{unit}: {command} at {target}", unit=planned.unit, command=planned.title, target=planned.target)


def note(battle: Battle, planned: Declared, original: Declared | None, field: str) -> str:
    """What a menu says beside one value of a field."""
    if field == "command" and original:
        turns = {
            "first": trc("resolves", "first"),
            "together": trc("resolves", "together"),
            "after": trc("resolves", "after"),
        }
        return turns[when_it_resolves(battle, original, planned)]
    if field == "command":
        # A menu has no footnote to explain the mark.
        return gist(battle.commands[planned.command], planned.charge, " " + tr("(house ruling)"))
    if not battle.measured:
        return ""
    unit = battle.actor(planned)
    if field == "unit":
        return tr(
            "{models} of {full}, in {square}",
            models=unit.models,
            full=unit.profile.models,
            square=square(unit.at),
        )
    if field == "target":
        target = battle.target(planned)
        return tr(
            "{inches} away, {models} of {full}",
            inches=inches(battlefield.attack_distance(battle, planned)),
            models=target.models,
            full=target.profile.models,
        )
    if field == "to" and planned.to:
        return tr("{inches}, to {square}", inches=inches(math.dist(unit.at, planned.to)), square=square(planned.to))
    return tr("Force {force}", force=unit.weapon(planned.weapon).force) if planned.weapon else ""


def _attacks(battle: Battle, planned: Declared) -> str:
    target, weapon = planned.target, planned.weapon or tr("no weapon")
    if planned.charge:
        return tr("Attacks {target} with {weapon}.", target=target, weapon=weapon)
    distance = inches(battlefield.attack_distance(battle, planned))
    return tr("Attacks {target} with {weapon}, at range {inches}.", target=target, weapon=weapon, inches=distance)


def preview(battle: Battle, planned: Declared, original: Declared | None) -> str:
    command = battle.commands[planned.command]
    title = labelled(shown(planned.unit), shown(planned.title)) if planned.unit else shown(planned.title)
    doing = tr("fight on, in contact already†") if fights_on(battle, planned) else gist(command, planned.charge)
    lines = [stop(f"{bold(title)} — {doing}")]
    if planned.to and round(length := math.dist(battle.actor(planned).at, planned.to), 1):
        lines.append(tr("Moves {inches}, to {place}.", inches=inches(length), place=place(planned.to)))
    elif planned.to and not planned.charge:
        lines.append(tr("Stays at {place}.", place=place(planned.to)))
    if why := obstacles.why_short(planned.stopped_by, planned.limit, "move" in command.ruled):
        lines.append(why)
    if planned.target and battle.measured:
        lines.append(_attacks(battle, planned))
    elif planned.target:
        lines.append(tr("Attacks {target}.", target=planned.target))
    if original:
        lines.append(tr(_RESOLVES[when_it_resolves(battle, original, planned)], command=original.title))
    if restrictions := sorted(command.restrictions.all):
        mark = HOUSE if "restrictions" in command.ruled else ""
        lines.append(tr("Then restricted from {restrictions}{mark}.", restrictions=listing(restrictions), mark=mark))
    lines.append(tr("Costs 1 CP; {side} has {points}.", side=SIDES[planned.seat], points=battle.points[planned.seat]))
    return "\n".join(lines)
