"""Questions about the battlefield. Declaration and resolution ask the same ones."""

import math

from engine.common.refusal import Refusal
from engine.common.stored import Seat
from rules.voidsiege.mechanics import special_rules
from rules.voidsiege.model import terrain
from rules.voidsiege.model.battle import Battle, Declared, Objective, Unit, opponent
from rules.voidsiege.model.commands import Command, Timing, Trigger
from rules.voidsiege.model.geometry import Point, inches, within
from rules.voidsiege.model.profiles import Weapon

CONTACT = 1.0
"""A Charge succeeds this close to its target."""


def triggers(battle: Battle, original: Declared | None) -> set[Trigger]:
    """The Declaration Triggers that are valid after `original`, or in a normal activation."""
    if original is None:
        return {"activation"}
    valid: set[Trigger] = {"enemy-command"} if original.unit and _anything_answers(battle) else set()
    if original.target:
        valid |= {"targeted", "friend-targeted"}
    if original.charge:
        valid.add("enemy-charges")
    if battle.commands[original.command].draws_snap_fire:
        valid.add("enemy-moves")
    return valid


def _anything_answers(battle: Battle) -> bool:
    return any("enemy-command" in command.triggers for command in battle.house_commands.values())


def timing(command: Command, original: Declared) -> Timing:
    """When `command` would resolve as a response. An exception needs the event that it precedes."""
    applies = {
        "default": True,
        "before-original": True,
        "before-attack": bool(original.target),
        "before-shooting": bool(original.target) and not original.charge,
        "before-charge": original.charge,
    }
    return command.timing if applies[command.timing] else "default"


def reach(unit: Unit, command: Command) -> float:
    return unit.profile.move * command.move


def engaged_with(battle: Battle, unit: Unit, at: Point | None = None) -> list[str]:
    near = battle.settings.engagement
    return [foe.name for foe in battle.standing(opponent(unit.seat)) if within(at or unit.at, foe.at, near)]


def check_unengaged(battle: Battle, unit: Unit, at: Point | None = None) -> None:
    if foes := engaged_with(battle, unit, at):
        verb = "is" if at in (None, unit.at) else "would be"
        raise Refusal(
            f"{unit.name} {verb} engaged with {foes[0]}, which allows only Move, Defend or a Charge on it.",
            "vs.gap.melee",
        )


def check_free_to_act(battle: Battle, declared: Declared) -> None:
    unit, command = battle.actor(declared), battle.commands[declared.command]
    if not unit.models:
        raise Refusal(f"{unit.name} is destroyed.", "vs.gap.apply")
    allowed = declared.target in engaged_with(battle, unit) if declared.charge else command.while_engaged
    if not allowed:
        check_unengaged(battle, unit)


def check_shot(battle: Battle, unit: Unit, weapon: Weapon, start: Point, target: Unit, extra: float = 0) -> None:
    if not within(start, target.at, farthest := (weapon.range or 0) + target.marked + extra):
        gap = inches(math.dist(start, target.at))
        raise Refusal(f"{target.name} is {gap} away, and {weapon.name} reaches {inches(farthest)}.", "vs.shoot.legal")
    check_unengaged(battle, unit, start)
    ruled = next(
        (seen for *pair, seen in battle.sight if set(pair) == {unit.name, target.name} and start == unit.at), None
    )
    if ruled is False:
        raise Refusal(f"You have ruled that {unit.name} cannot see {target.name}.", "vs.los")
    if ruled is None and (piece := terrain.in_the_way(battle.terrain, start, target.at)):
        reason = (
            f"{piece.name} blocks the line of sight to {target.name}. Together you can overrule that with /ref sight."
        )
        raise Refusal(reason, "vs.gap.terrain")


def weapons(unit: Unit, melee: bool) -> list[Weapon]:
    return [weapon for weapon in unit.profile.weapons if (weapon.att if melee else weapon.rof)]


def near(battle: Battle, seat: Seat, objective: Objective, distance: float) -> bool:
    return any(within(unit.at, objective.at, distance) for unit in battle.standing(seat))


def holds(battle: Battle, seat: Seat, objective: Objective, distance: float) -> bool:
    return near(battle, seat, objective, distance) and not near(battle, opponent(seat), objective, 2)


def barred(battle: Battle, seat: Seat) -> bool:
    """From spending threat points and from Rally."""
    return battle.scenario.holder_barred and any(holds(battle, seat, each, 3) for each in battle.objectives)


def reinforced(battle: Battle, unit: Unit) -> bool:
    return battle.scenario.reinforced and any(within(unit.at, each.at, 3) for each in battle.objectives)


def cover(battle: Battle, unit: Unit) -> int:
    return max(unit.cover, terrain.cover_at(battle.terrain, unit.at), 3 * reinforced(battle, unit))


def cover_bonus(battle: Battle, unit: Unit) -> int:
    return cover(battle, unit) if unit.dug_in or battle.settings.cover_always else 0


def standing_resolve(battle: Battle, unit: Unit) -> int:
    return unit.profile.resolve - bool(special_rules.poisoners(battle, unit))


def resolve(battle: Battle, unit: Unit) -> int:
    """Resolve against an attack made now."""
    return standing_resolve(battle, unit) + unit.guarded + cover_bonus(battle, unit)


def passes_test(roll: int, attribute: int) -> bool:
    return roll <= attribute and roll != 6
