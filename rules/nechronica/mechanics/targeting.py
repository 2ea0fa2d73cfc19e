"""Whom a maneuver may be aimed at. Declaration and resolution ask the same questions."""

from engine.common.refusal import Refusal
from rules.nechronica.mechanics import modifiers
from rules.nechronica.mechanics.modifiers import Scene
from rules.nechronica.model import vocabulary
from rules.nechronica.model.battle import Battle, Combatant, Use
from rules.nechronica.model.maneuvers import Maneuver
from rules.nechronica.model.terms import AREAS, AreaName, distance, shifted

_LEGAL = "nc.action.legal-at-declare"
_WHO = {"other": "someone else", "sister": "another sister", "attacker": "whoever is dealing the damage"}


def recheck(battle: Battle, unit: Combatant, maneuver: Maneuver, use: Use) -> None:
    """Refuse unless the target is legal at this moment."""
    if maneuver.aim == "pending":
        answered = battle.find(use.answers)
        if answered is None:
            raise Refusal("What it answered is already over.", _LEGAL)
        check_range(battle, unit, maneuver, battle.units[answered.unit])
    elif use.target:
        check_combatant(battle, unit, maneuver, battle.units[use.target])
    elif use.area and (maneuver.aim == "area" or maneuver.manual):
        check_range(battle, unit, maneuver, use.area)


def check_combatant(battle: Battle, unit: Combatant, maneuver: Maneuver, target: Combatant) -> None:
    if not target.standing and not (target is unit and (unit.lingers or maneuver.when_annihilated)):
        state = "is destroyed" if target.status == "field" else "is not on the field"
        raise Refusal(f"{target.name} {state}.", _LEGAL)
    check_kind(battle, unit, maneuver, target)
    check_range(battle, unit, maneuver, target)


def check_kind(battle: Battle, unit: Combatant, maneuver: Maneuver, target: Combatant) -> None:
    fits = {
        "anyone": True,
        "object": True,
        "other": target is not unit,
        "sister": target.doll and target is not unit,
        "attacker": target is not unit and bool(battle.attacks) and battle.attacks[-1].use.unit == target.name,
    }.get(maneuver.target, maneuver.target == target.kind)
    if not fits:
        who = _WHO.get(maneuver.target, f"a {maneuver.target.title()}")
        raise Refusal(f"{maneuver.name} must be aimed at {who}.", _LEGAL)


def check_range(battle: Battle, unit: Combatant, maneuver: Maneuver, target: Combatant | AreaName) -> None:
    name, area = (target, target) if isinstance(target, str) else (target.name, target.area)
    if maneuver.range == "special":
        return
    if maneuver.range == "self":
        if target is not unit and target != unit.area:
            raise Refusal(f"{maneuver.name} works only on its user.", "nc.map.range")
        return
    if maneuver.range == "path":
        if area not in path(battle, unit):
            raise Refusal(f"{maneuver.name} reaches only an area that {unit.name} is moving out of or into.", _LEGAL)
        return
    gap, nearest, farthest = distance(unit.area, area), int(maneuver.range[0]), int(maneuver.range[-1])
    check = battle.checks[-1] if battle.checks and maneuver.aim == "roller" else None
    if check and check.kind == "escape" and target is not unit:
        gap += 1
    if gap > farthest:
        farthest += modifiers.total(battle, "range", unit, Scene(actor=unit, attack=maneuver.attack_type))
    if not nearest <= gap <= farthest:
        reach = f"{nearest} to {farthest}" if farthest > nearest else f"exactly {nearest}"
        raise Refusal(f"{name} is at distance {gap} from {unit.name}, and the range is {reach}.", "nc.map.range")


def check_madness(battle: Battle, unit: Combatant, maneuver: Maneuver, target: Combatant | None) -> None:
    """The mad fetters that forbid a declaration."""
    for fetter in modifiers.binding(battle, unit) if maneuver.timing != "auto" else ():
        other = battle.units.get(fetter.toward)
        near = bool(other and other.standing and other.area == unit.area)
        savants = [each for each in battle.standing() if each.kind == "savant" and fetter.type == "Evasive"]
        only_moves = {
            "Protective": bool(other and other.standing) and not near,
            "Idolatrous": near,
            "Evasive": near or any(savant.area == unit.area for savant in savants),
        }
        ban = ""
        if maneuver.has(vocabulary.Move) and fetter.type in only_moves:
            ban = (
                ""
                if target is None or any(target is each for each in (unit, other, *savants))
                else f"move {target.name}"
            )
        elif only_moves.get(fetter.type):
            ban = "use anything but a Move where she stands"
        elif target and fetter.type == "Guardian" and target.kind == "legion":
            ban = "target a Legion"
        elif target and fetter.type == "Reverent" and target.doll and target is not unit:
            ban = "target a sister"
        if ban:
            raise Refusal(f"{unit.name}'s {fetter.type} fetter is mad, so she cannot {ban}.", "nc.mad.table")


def pending_move(battle: Battle, name: str) -> Use | None:
    """The newest move of this combatant that would still go somewhere."""
    moves = (use for use in reversed(battle.pending) if use.target == name and not use.cancelled)
    return next((use for use in moves if abs(use.steps) > use.hindered), None)


def path(battle: Battle, unit: Combatant) -> list[AreaName]:
    move = pending_move(battle, unit.name)
    return [unit.area, shifted(unit.area, steps_left(move))] if move else []


def steps_left(use: Use) -> int:
    left = max(0, abs(use.steps) - use.hindered)
    return left if use.steps > 0 else -left


def destinations(battle: Battle, unit: Combatant, move: vocabulary.Move, mover: Combatant) -> dict[AreaName, int]:
    """Where a Move can end, and the steps that it takes. The map's edge cuts a long one short."""
    farthest = move.by + (modifiers.total(battle, "move", unit) if mover is unit else 0)
    found: dict[AreaName, int] = {}
    for length in range(move.least or move.by, farthest + 1):
        for steps in (-length, length):
            found.setdefault(shifted(mover.area, steps), steps)
    return {area: found[area] for area in AREAS if area in found and area != mover.area}


def check_escape(battle: Battle, unit: Combatant, mover: Combatant) -> None:
    edge = {"doll": "Eden", "savant": "Tartarus"}.get(unit.kind)
    if not battle.settings.escape:
        raise Refusal("The Necromancer has not allowed escape from this battle.", "nc.end.escape")
    if mover is not unit or unit.area != edge:
        raise Refusal("Only a Doll in Eden or a Savant in Tartarus can escape, by her own Move.", "nc.end.escape")
    if unit.barred_from_escape:
        raise Refusal(f"{unit.name} failed critically, and cannot try again this Round.", "nc.end.escape")
    if modifiers.bound_by(battle, unit, "Grudge"):
        raise Refusal(f"{unit.name}'s Grudge fetter is mad, so she cannot escape.", "nc.mad.table")


def untouchable(battle: Battle, use: Use, by: Combatant) -> bool:
    """An Instantaneous attack cannot be answered by anyone else."""
    attacker = battle.units[use.unit]
    attacks = any(isinstance(effect, vocabulary.Strike) for effect in use.effects)
    return attacks and attacker is not by and modifiers.has_trait(battle, attacker, "instantaneous")


def answerable(battle: Battle) -> dict[str, Use]:
    """The pending maneuvers that can be cancelled, newest first, by the name that players give."""
    uses = battle.held[-1:] or [use for use in reversed(battle.rapids) if not use.cancelled]
    names = [use.name for use in uses]
    return {use.name if names.count(use.name) == 1 else f"{use.name} ({use.unit})": use for use in uses}
