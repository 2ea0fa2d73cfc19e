"""Whom a maneuver may be aimed at. Declaration and resolution ask the same questions."""

from engine.common.language import later
from engine.common.refusal import Refusal
from rules.nechronica.mechanics import modifiers
from rules.nechronica.mechanics.modifiers import Scene
from rules.nechronica.model import vocabulary
from rules.nechronica.model.battle import Battle, Combatant, Fetter, Use
from rules.nechronica.model.facts import Obstacle
from rules.nechronica.model.maneuvers import Maneuver
from rules.nechronica.model.terms import AREAS, AreaName, distance, shifted
from rules.nechronica.model.words import tr


def obstacle(battle: Battle, unit: Combatant, maneuver: Maneuver, use: Use) -> Obstacle | None:
    """What makes the target illegal at this moment, if anything."""
    if maneuver.aim == "pending":
        answered = battle.find(use.answers)
        if answered is None:
            return Obstacle(cause="answered-over")
        return range_obstacle(battle, unit, maneuver, battle.units[answered.unit])
    if use.target:
        return combatant_obstacle(battle, unit, maneuver, battle.units[use.target])
    if use.area and (maneuver.aim == "area" or maneuver.manual):
        return range_obstacle(battle, unit, maneuver, use.area)
    return None


def combatant_obstacle(battle: Battle, unit: Combatant, maneuver: Maneuver, target: Combatant) -> Obstacle | None:
    acts_though_destroyed = target is unit and (unit.lingers or maneuver.when_annihilated)
    if not (target.standing or acts_though_destroyed or mendable(unit, maneuver, target)):
        return Obstacle(cause="destroyed" if target.status == "field" else "off-field", target=target.name)
    return kind_obstacle(battle, unit, maneuver, target) or range_obstacle(battle, unit, maneuver, target)


def mendable(unit: Combatant, maneuver: Maneuver, target: Combatant) -> bool:
    """A repair may be aimed at a sister even when she is Annihilated."""
    return unit.doll and target.doll and target.status == "field" and maneuver.has(vocabulary.Repair)


def kind_obstacle(battle: Battle, unit: Combatant, maneuver: Maneuver, target: Combatant) -> Obstacle | None:
    veiled = target.boons or "cannot-target" in target.passives  # This spares the search, for nearly everyone.
    if veiled and modifiers.has_trait(battle, unit, "cannot-target", Scene(unit, target, attack=maneuver.attack_type)):
        return Obstacle(cause="unseen", user=unit.name, target=target.name)
    match maneuver.target:
        case "anyone" | "object":
            fits = True
        case "other":
            fits = target is not unit
        case "sister":
            fits = target.doll and target is not unit
        case "attacker":
            fits = target is not unit and bool(battle.attacks) and battle.attacks[-1].use.unit == target.name
        case "sane-doll":
            fits = target.doll and not any(fetter.mad for fetter in target.fetters)
        case "fellow":
            fits = target is not unit and target.kind in ("savant", "horror")
        case "lesser-horror":
            fits = target.kind == "horror" and target.threat < unit.threat
        case kind:
            fits = target.kind == kind
    return None if fits else Obstacle(cause="wrong-kind", maneuver=maneuver.name, wanted=maneuver.target)


def range_obstacle(
    battle: Battle, unit: Combatant, maneuver: Maneuver, target: Combatant | AreaName
) -> Obstacle | None:
    name, area = (target, target) if isinstance(target, str) else (target.name, target.area)
    if maneuver.range == "special":
        return None
    if maneuver.range == "self":
        is_own = target is unit or (isinstance(target, str) and target == unit.area)
        return None if is_own else Obstacle(cause="self-only", maneuver=maneuver.name, rule="nc.map.range")
    if maneuver.range == "path":
        return (
            None if area in path(battle, unit) else Obstacle(cause="off-path", maneuver=maneuver.name, user=unit.name)
        )

    gap = distance(unit.area, area)
    nearest, farthest = int(maneuver.range[0]), int(maneuver.range[-1])
    at_an_escape = maneuver.aim == "roller" and battle.checks and battle.checks[-1].kind == "escape"
    if at_an_escape and target is not unit:
        gap += 1
    if gap > farthest:
        farthest += modifiers.total(battle, "range", unit, Scene(actor=unit, attack=maneuver.attack_type))
    if nearest <= gap <= farthest:
        return None
    return Obstacle(
        cause="out-of-range", target=name, user=unit.name, distance=gap, reach=(nearest, farthest), rule="nc.map.range"
    )


def check_madness(battle: Battle, unit: Combatant, maneuver: Maneuver, target: Combatant | None) -> None:
    """Refuse a declaration that a mad fetter forbids."""
    if maneuver.timing == "auto":
        return
    for fetter in modifiers.binding(battle, unit):
        if ban := _ban(battle, unit, fetter, maneuver, target):
            raise Refusal(tr(ban, unit=unit.name, type=fetter.type, target=target and target.name), "nc.mad.table")


def _ban(battle: Battle, unit: Combatant, fetter: Fetter, maneuver: Maneuver, target: Combatant | None) -> str:
    other = battle.units.get(fetter.toward)
    near = bool(other and other.standing and other.area == unit.area)
    savants = [each for each in battle.standing() if each.kind == "savant" and fetter.type == "Evasive"]
    only_moves = {
        "Protective": bool(other and other.standing) and not near,
        "Idolatrous": near,
        "Evasive": near or any(savant.area == unit.area for savant in savants),
    }
    if maneuver.has(vocabulary.Move) and fetter.type in only_moves:
        if target is None or any(target is each for each in (unit, other, *savants)):
            return ""
        return later("{unit}'s {type} fetter is mad, so she cannot move {target}.")
    if only_moves.get(fetter.type):
        return later("{unit}'s {type} fetter is mad, so she cannot use anything but a Move where she stands.")
    if target and fetter.type == "Guardian" and target.kind == "legion":
        return later("{unit}'s {type} fetter is mad, so she cannot target a Legion.")
    if target and fetter.type == "Reverent" and target.doll and target is not unit:
        return later("{unit}'s {type} fetter is mad, so she cannot target a sister.")
    return ""


def pending_move(battle: Battle, name: str) -> Use | None:
    """The newest move of this combatant that would still go somewhere."""
    moves = (use for use in reversed(battle.pending) if use.target == name and not use.cancelled)
    return next((use for use in moves if (abs(use.steps) or int(use.pushes)) > use.hindered), None)


def path(battle: Battle, unit: Combatant) -> list[AreaName]:
    move = pending_move(battle, unit.name)
    return [unit.area, shifted(unit.area, steps_left(move))] if move and not move.pushes else []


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


def way_out(battle: Battle, unit: Combatant) -> AreaName | None:
    """The area from which this combatant can escape."""
    if unit.doll:
        return battle.settings.escape_from
    return "Tartarus" if unit.kind == "savant" else None


def check_escape(battle: Battle, unit: Combatant, mover: Combatant) -> None:
    if not battle.settings.escape:
        raise Refusal(tr("The Necromancer has not allowed escape from this battle."), "nc.end.escape")
    if mover is not unit or unit.area != way_out(battle, unit):
        raise Refusal(
            tr(
                "Only a Doll in {escape_from} or a Savant in Tartarus can escape, by her own Move.",
                escape_from=battle.settings.escape_from,
            ),
            "nc.end.escape",
        )
    if unit.barred_from_escape:
        raise Refusal(tr("{unit} failed critically, and cannot try again this Round.", unit=unit.name), "nc.end.escape")
    if modifiers.bound_by(battle, unit, "Grudge"):
        raise Refusal(tr("{unit}'s Grudge fetter is mad, so she cannot escape.", unit=unit.name), "nc.mad.table")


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
