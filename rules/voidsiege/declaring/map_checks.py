"""The part of a declaration that needs a map: its destination, its weapon and its objective."""

import math

from engine.common.answers import Declaration
from engine.common.language import later, sentences
from engine.common.refusal import Refusal
from rules.voidsiege.declaring.destinations import destination, heading_for, point, toward
from rules.voidsiege.declaring.places import places
from rules.voidsiege.mechanics import battlefield, special_rules
from rules.voidsiege.model import terrain
from rules.voidsiege.model.battle import Battle, Declared, Unit
from rules.voidsiege.model.commands import Command
from rules.voidsiege.model.geometry import SLACK, EndOfMove, Point, approach, inches, spot, within
from rules.voidsiege.model.words import find, match, tr
from rules.voidsiege.views import obstacles

_MINING = 2
_BEST_SCHISM = 6
"""The D3 is rolled only once the command is declared, so a target that it might reach is legal."""


_SHORT = later("That Charge would end {gap} from {target}, and must end within {contact}.")
_STOPPED_SHORT = later(
    "That Charge would end {gap} from {target}, stopping at the edge of {piece}, and must end within {contact}."
)


def measure(battle: Battle, declared: Declared, declaration: Declaration) -> None:
    """Fix the destination and the weapon, and check the target from where the unit will stand."""
    command, unit = battle.commands[declared.command], battle.actor(declared)
    if obstacle := battlefield.obstacle_to_acting(battle, declared):
        raise obstacles.refusal(obstacle)
    if command.mines:
        declared.objective = _lode(battle, unit, command, declaration.target or declaration.to)
    elif declared.charge:
        if battlefield.reinforced(battle, battle.target(declared)) and command.name != "Move":
            raise Refusal(
                tr("{target} is by an objective, so only Move can carry a Charge on it.", target=declared.target),
                "vs.scen.reinforced",
            )
        declared.to = charge_end(battle, declared, declaration.to)
        _check_contact(battle, declared)
    elif command.move and declaration.to:
        declared.to = _stopped(battle, declared, _destination(battle, declared, declaration.to))
    elif command.move and command.effect:
        declared.to = unit.at
    elif command.move:
        raise Refusal(
            tr(
                "Where to? Give `to`: x,y in inches, a square such as C4, “north 4”, “toward NAME”, “away "
                "from NAME” or “stay”. {unit} can {command} up to {inches}.",
                unit=unit.name,
                command=command.name,
                inches=inches(battlefield.reach(unit, command)),
            )
        )
    elif declaration.to:
        raise Refusal(tr("{command} includes no movement, so leave `to` out.", command=command.name), command.rule)
    if declared.target:
        declared.weapon = _weapon(battle, declared, declaration.weapon)


def might_attack(battle: Battle, unit: Unit, command: Command, charge: bool, target: Unit) -> bool:
    """False only where `measure` would refuse the attack, both from where the unit stands and straight toward it.

    It spares a search for options the far dearer refusal of each unit, target and destination.
    """
    reach = battlefield.reach(unit, command)
    if charge:
        return within(unit.at, target.at, reach + battlefield.CONTACT + SLACK)
    if battle.sight or not terrain.in_the_way(battle.terrain, unit.at, target.at):
        return True
    end = toward(unit, target, reach)
    if command.stops_at_cover:
        end, _ = terrain.end_of_run(battle.terrain, unit.at, end)
    return end != unit.at and not terrain.in_the_way(battle.terrain, end, target.at)


def charge_end(battle: Battle, declared: Declared, typed: str | None) -> Point:
    """Where a Charge ends: where its player says, or else straight at the target."""
    unit, target, command = battle.actor(declared), battle.target(declared), battle.commands[declared.command]
    if typed and not find(typed, [target.name, heading_for(target.name)]):
        return _stopped(battle, declared, _destination(battle, declared, typed))
    end = approach(unit.at, target.at, battlefield.reach(unit, command), battlefield.CONTACT)
    return _stopped(battle, declared, EndOfMove(end, None if within(end, target.at, battlefield.CONTACT) else "reach"))


def _destination(battle: Battle, declared: Declared, typed: str) -> EndOfMove:
    """Read `to`. A place that is too far is refused with the nearest one that would do."""
    try:
        return destination(battle, battle.actor(declared), battle.commands[declared.command], typed)
    except Refusal as refusal:
        refusal.nearest = refusal.nearest and _nearest_legal(battle, declared, point(refusal.nearest))
        if refusal.nearest:
            refusal.reason = sentences(
                refusal.reason, tr("The nearest legal place is {nearest}.", nearest=refusal.nearest)
            )
        raise


def _nearest_legal(battle: Battle, declared: Declared, in_reach: Point) -> str | None:
    """Return this point or, if the command's attack could not be made from it, the nearest place from which it can."""
    unit, command = battle.actor(declared), battle.commands[declared.command]
    end = battlefield.short_of_cover(battle, unit, command, EndOfMove(in_reach)).at
    if not declared.target:
        return spot(end)
    target = battle.target(declared)
    if declared.charge:
        return spot(in_reach) if within(end, target.at, battlefield.CONTACT) else None
    guns = battlefield.weapons(unit, melee=False)
    if any(battlefield.obstacle_to_shot(battle, unit, gun, end, target) is None for gun in guns):
        return spot(in_reach)
    shooting = [place.at for place in places(battle, unit, command, target)]
    return spot(min(shooting, key=lambda at: math.dist(at, in_reach))) if shooting else None


def _stopped(battle: Battle, declared: Declared, end: EndOfMove) -> Point:
    """Where the move ends. Why it ends short, if it does, is noted on `declared`."""
    end = battlefield.short_of_cover(battle, battle.actor(declared), battle.commands[declared.command], end)
    declared.limit, declared.stopped_by = end.limit, end.stopped_by
    return end.at


def _check_contact(battle: Battle, declared: Declared) -> None:
    unit, target = battle.actor(declared), battle.target(declared)
    if declared.to and not within(declared.to, target.at, battlefield.CONTACT):
        reach = inches(battlefield.reach(unit, battle.commands[declared.command]))
        gap, contact = inches(math.dist(declared.to, target.at)), inches(battlefield.CONTACT)
        fault = _STOPPED_SHORT if declared.stopped_by else _SHORT
        said = tr(fault, gap=gap, target=target.name, piece=declared.stopped_by, contact=contact)
        limit = tr("{unit} can {command} up to {far}.", unit=unit.name, command=declared.command, far=reach)
        raise Refusal(sentences(said, limit), "vs.gap.declare")


def _weapon(battle: Battle, declared: Declared, typed: str | None) -> str | None:
    """The weapon named, or else the first listed that can make the attack."""
    unit, kind = battle.actor(declared), tr("melee weapon") if declared.charge else tr("ranged weapon")
    weapons = battlefield.weapons(unit, melee=declared.charge)
    names = [weapon.name for weapon in weapons if not declared.boosts or special_rules.has("Schism", unit, weapon)]
    if typed:
        names = [match(typed, names, kind)]
    if declared.charge and (names or not declared.boosts):
        return names[0] if names else None
    if not names:
        lacking = tr("{kind} with Schism", kind=kind) if declared.boosts else kind
        raise Refusal(tr("{unit} has no {lacking}.", unit=unit.name, lacking=lacking), "vs.shoot.legal")
    start, target = declared.to or unit.at, battle.target(declared)
    extra = _BEST_SCHISM if any(boost.stat == "range" for boost in declared.boosts) else 0
    # Only range differs between weapons, so the first that reaches speaks for them all.
    gap = math.dist(start, target.at) - target.marked - extra - SLACK
    reaching = [weapon for weapon in weapons if weapon.name in names and gap <= (weapon.range or 0)]
    weapon = reaching[0] if reaching else unit.weapon(names[-1])
    if obstacle := battlefield.obstacle_to_shot(battle, unit, weapon, start, target, extra):
        raise obstacles.refusal(obstacle)
    return weapon.name


def _lode(battle: Battle, unit: Unit, command: Command, typed: str | None) -> str:
    known = {objective.name: objective for objective in battle.objectives}
    named = [known[match(typed, known, tr("objective"))]] if typed else known.values()
    near = [objective for objective in named if within(unit.at, objective.at, _MINING)]
    fitting = [objective for objective in near if (objective.value is None) == (command.effect == "tap")]
    if not fitting:
        kind = tr("an objective with no value yet") if command.effect == "tap" else tr("an objective that has a value")
        raise Refusal(
            tr(
                "To {command}, {unit} must be within {inches} of {kind}.",
                command=command.name,
                unit=unit.name,
                inches=inches(_MINING),
                kind=kind,
            ),
            command.rule,
        )
    return fitting[0].name
