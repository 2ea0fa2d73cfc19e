"""What a command would do: in a few words for a menu, and in full before it is confirmed."""

import math

from engine.common.markup import HOUSE, bold, listing
from rules.voidsiege.mechanics import battlefield
from rules.voidsiege.mechanics.resolution_order import Turn, when_it_resolves
from rules.voidsiege.model.battle import SIDES, Battle, Declared
from rules.voidsiege.model.commands import Command, Trigger
from rules.voidsiege.model.geometry import inches, place, square
from rules.voidsiege.views import obstacles
from rules.voidsiege.views.exchange_story import in_contact

TRIGGERS: dict[Trigger, str] = {
    "activation": "in your own activation",
    "targeted": "by a unit that is targeted",
    "friend-targeted": "when an enemy targets one of your units",
    "enemy-moves": "against an enemy Move, Run or Overrun",
    "enemy-charges": "against an enemy Charge",
    "enemy-command": "against any enemy command",
}
_ATTACKS = {"shoot": "fire at full rate", "snap": "fire one die a model, locking on 1"}
_EFFECTS = {
    "defend": "+1 Resolve, no criticals",
    "ditch": "+1 Resolve, no criticals",
    "rally": "recover losses",
    "tap": "value an objective",
    "cap": "score it",
    "players": "your rule",
}
_RESOLVES: dict[Turn, str] = {
    "first": "Resolves before the {} it answers.",
    "together": "Resolves together with the {} it answers.",
    "after": "Resolves after the {} it answers.",
}


def gist(command: Command, charge: bool = False, mark: str = HOUSE) -> str:
    """What a command does, in a few words that its name does not give. `mark` follows a house ruling."""
    doings = []
    if command.move == 1:
        doings.append("go up to its Move")
    elif command.move:
        doings.append(f"go up to {command.move:g}× its Move")
    if charge:
        doings.append("fight")
    elif command.attack:
        doings.append(_ATTACKS[command.attack])
    if command.effect:
        doings.append(_EFFECTS[command.effect])
    words = ", then ".join(doings) or "spend 1 CP"
    ruled = charge or {"move", "attack", "effect"} & set(command.ruled)
    return words + mark if ruled else words


def fights_on(battle: Battle, planned: Declared) -> bool:
    """Say whether this is a Charge at a unit that is in contact already."""
    return battle.measured and planned.charge and in_contact(battlefield.attack_distance(battle, planned))


def attack(battle: Battle, planned: Declared) -> str:
    """Name an attack for a menu."""
    if fights_on(battle, planned):
        return f"{planned.unit}: fight on against {planned.target}"
    return f"{planned.unit}: {planned.title} at {planned.target}"


def note(battle: Battle, planned: Declared, original: Declared | None, field: str) -> str:
    """What a menu says beside one value of a field."""
    if field == "command" and original:
        return when_it_resolves(battle, original, planned)
    if field == "command":
        # A menu has no footnote to explain the mark.
        return gist(battle.commands[planned.command], planned.charge, " (house ruling)")
    if not battle.measured:
        return ""
    unit = battle.actor(planned)
    if field == "unit":
        return f"{unit.models} of {unit.profile.models}, in {square(unit.at)}"
    if field == "target":
        target = battle.target(planned)
        return (
            f"{inches(battlefield.attack_distance(battle, planned))} away, {target.models} of {target.profile.models}"
        )
    if field == "to" and planned.to:
        return f"{inches(math.dist(unit.at, planned.to))}, to {square(planned.to)}"
    return f"Force {unit.weapon(planned.weapon).force}" if planned.weapon else ""


def preview(battle: Battle, planned: Declared, original: Declared | None) -> str:
    command = battle.commands[planned.command]
    title = f"{planned.unit}: {planned.title}" if planned.unit else planned.title
    doing = f"fight on, in contact already{HOUSE}" if fights_on(battle, planned) else gist(command, planned.charge)
    lines = [f"{bold(title)} — {doing}."]
    if planned.to and round(length := math.dist(battle.actor(planned).at, planned.to), 1):
        lines.append(f"Moves {inches(length)}, to {place(planned.to)}.")
    elif planned.to and not planned.charge:
        lines.append(f"Stays at {place(planned.to)}.")
    if why := obstacles.why_short(planned.stopped_by, planned.limit, "move" in command.ruled):
        lines.append(why)
    if planned.target and battle.measured:
        at_range = "" if planned.charge else f", at range {inches(battlefield.attack_distance(battle, planned))}"
        lines.append(f"Attacks {planned.target} with {planned.weapon or 'no weapon'}{at_range}.")
    elif planned.target:
        lines.append(f"Attacks {planned.target}.")
    if original:
        lines.append(_RESOLVES[when_it_resolves(battle, original, planned)].format(original.title))
    if restrictions := sorted(command.restrictions.all):
        mark = HOUSE if "restrictions" in command.ruled else ""
        lines.append(f"Then restricted from {listing(restrictions)}{mark}.")
    lines.append(f"Costs 1 CP; {SIDES[planned.seat]} has {battle.points[planned.seat]}.")
    return "\n".join(lines)
