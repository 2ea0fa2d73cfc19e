"""Standing effects. They are read from parts, skills and mad fetters whenever needed, and never stored."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

from rules.nechronica.model import catalogue
from rules.nechronica.model.battle import Battle, Check, Combatant, Fetter, Part
from rules.nechronica.model.facts import Bonus, Grade
from rules.nechronica.model.terms import LOCATIONS, AttackType, LocationName
from rules.nechronica.model.vocabulary import AnyStanding, Condition, Conditional, Modify, Strike, TraitName, subject


@dataclass(frozen=True)
class Scene:
    """What is going on, for conditions to be tested against."""

    actor: Combatant | None = None
    target: Combatant | None = None
    victims: tuple[str, ...] = ()
    attack: AttackType | None = None
    check: Check | None = None
    part: Part | None = None
    location: LocationName | None = None
    action: bool = False
    steps: int = 0
    grade: Grade | None = None
    as_cost: bool = False


NOTHING = Scene()
_GRADES: dict[Condition, tuple[Grade, ...]] = {
    "critical": ("critical success",),  # not shown
    "failed": ("failure", "critical failure"),  # not shown
    "plain-failure": ("failure",),
    "fumble": ("critical failure",),  # not shown
}


def usable(unit: Combatant, part: Part) -> bool:
    if not part.broken or part.lingers:
        return True
    return any(not other.broken and other.location == part.location for other, _ in unit.passives.get("spare-legs", ()))


def binding(battle: Battle, unit: Combatant) -> list[Fetter]:
    """The mad fetters whose penalties apply now."""
    excuses = unit.passives.get("no-madness-penalty", ())
    excused = any(usable(unit, part) and holds(battle, effect, unit, NOTHING) for part, effect in excuses)
    return [] if excused else [fetter for fetter in unit.fetters if fetter.mad]


def bound_by(battle: Battle, unit: Combatant, *types: str) -> list[Fetter]:
    return [fetter for fetter in binding(battle, unit) if fetter.type in types]


def bonuses(battle: Battle, stat: str, unit: Combatant, scene: Scene = NOTHING) -> list[Bonus]:
    found = []
    for source, effect in standing(battle, unit, scene, stat):
        if isinstance(effect, Modify) and (by := effect.by * _times(effect, unit, scene)):
            found.append(Bonus(source, by, effect.least, "named" if source else "hidden"))
    return found


def total(battle: Battle, stat: str, unit: Combatant, scene: Scene = NOTHING) -> int:
    return sum(bonus.by for bonus in bonuses(battle, stat, unit, scene))


def has_trait(battle: Battle, unit: Combatant, name: TraitName, scene: Scene = NOTHING) -> bool:
    return any(standing(battle, unit, scene, name))


def max_ap(battle: Battle, unit: Combatant) -> int:
    return unit.base_ap + total(battle, "max-ap", unit, Scene(actor=unit))


def holds(
    battle: Battle, gate: Conditional, owner: Combatant, scene: Scene, origin: Part | Fetter | None = None
) -> bool:
    if gate.attacks and scene.attack not in gate.attacks:
        return False
    if gate.checks and not (scene.check and scene.check.kind in gate.checks):
        return False
    if gate.parts and not (scene.part and scene.part.maneuver.name in gate.parts):
        return False
    if gate.kinds and not (scene.actor and scene.actor.kind in gate.kinds):
        return False
    return all(_true(battle, condition, owner, scene, origin) for condition in gate.when)


def standing(battle: Battle, unit: Combatant, scene: Scene, wanted: str) -> Iterator[tuple[str, AnyStanding]]:
    """Each effect on this stat, or with this trait, that reaches `unit`, and its name if players may see that."""
    boons: set[str] = set()
    penalised = wanted in _penalised()
    for owner in battle.units.values():
        passives = owner.passives if owner is unit else owner.auras
        if not (wanted in passives or owner.boons or penalised) or (owner is not unit and owner.status != "field"):
            continue
        for part, effect in passives.get(wanted, ()):
            if (
                _reaches(effect, owner, unit, scene, part.partner)
                and usable(owner, part)
                and (owner.strength or owner.lingers or part.maneuver.when_annihilated)
                and all(holds(battle, gate, owner, scene, part) for gate in (effect, part.maneuver))
            ):
                yield "" if owner.hidden else part.name, effect
        for name, boon in owner.boons.items():
            felt = [effect for effect in boon if _applies(battle, effect, wanted, owner, unit, scene)]
            if felt and (entry := _entry_behind(name, felt[0])) not in boons and not _lapsed(owner, name, felt[0]):
                boons.add(entry)
                yield from ((name, effect) for effect in felt)
        if not (penalised and any(fetter.binding for fetter in owner.fetters)):
            continue
        for fetter in binding(battle, owner):
            penalties = catalogue.fetters()[fetter.type].standing
            yield from ((fetter.type, e) for e in penalties if _applies(battle, e, wanted, owner, unit, scene, fetter))


def _entry_behind(name: str, boon: AnyStanding) -> str:
    """A boon does not stack with itself, whatever each sheet calls the part that gave it."""
    return next((entry for effect, entry in _published_boons() if effect == boon), name)


@cache
def _published_boons() -> list[tuple[AnyStanding, str]]:
    return [
        (effect, entry.name)
        for entry in catalogue.maneuvers().values()
        for each in entry.all_effects
        for effect in (each.then if isinstance(each, Strike) else [each])
        if isinstance(effect, AnyStanding) and effect.lasts == "round"
    ]


def _lapsed(owner: Combatant, name: str, boon: AnyStanding) -> bool:
    """A correction breaks a part without setting anything off, so the boon may outlive it."""
    return boon.ends == "broken" and not any(part.name == name and usable(owner, part) for part in owner.parts)


@cache
def _penalised() -> set[str]:
    return {e.stat for fetter in catalogue.fetters().values() for e in fetter.standing if isinstance(e, Modify)}


def _applies(
    battle: Battle,
    effect: AnyStanding,
    stat: str,
    owner: Combatant,
    unit: Combatant,
    scene: Scene,
    origin: Fetter | None = None,
) -> bool:
    aimed = subject(effect) == stat and _reaches(effect, owner, unit, scene)
    return aimed and holds(battle, effect, owner, scene, origin)


def _reaches(effect: AnyStanding, owner: Combatant, unit: Combatant, scene: Scene, partner: str | None = None) -> bool:
    match effect.whose:
        case "own":
            return owner is unit
        case "incoming":
            return owner is scene.target and unit is scene.actor
        case "allies":
            return not owner.opposes(unit)
        case "enemies":
            return owner.opposes(unit)
        case "partner-here":
            return unit.name == partner and owner.area == unit.area
        case "allies-here":
            return owner.area == unit.area and not owner.opposes(unit)
        case _:
            return owner.doll and unit.doll and (effect.whose == "sisters" or owner is not unit)


def _times(effect: Modify, unit: Combatant, scene: Scene) -> int:
    if effect.per == "reroll":
        return scene.check.rerolls if scene.check else 0
    if effect.per == "empty-location":
        return len(LOCATIONS) - len(unit.locations()) if unit.has_locations else 0
    return 1


def _true(battle: Battle, condition: Condition, owner: Combatant, scene: Scene, origin: Part | Fetter | None) -> bool:
    actor, target = scene.actor, scene.target
    fitted = origin.location if isinstance(origin, Part) else None
    match condition:
        case "mad":
            return any(fetter.mad for fetter in owner.fetters)
        case "damaged":
            return any(part.broken for part in owner.parts)
        case "in-battle":
            return battle.under_way
        case "first-round":
            return battle.round == 1
        case "after-first-round":
            return battle.round > 1
        case "in-eden" | "in-elysium" | "in-limbo" | "in-hades" | "in-tartarus":
            return condition == f"in-{owner.area.lower()}"
        case "dealing":
            return bool(scene.attack) and actor is owner
        case "taking":
            return owner.name in scene.victims
        case "action":
            return scene.action
        case "self-move":
            return target is owner and bool(scene.steps)
        case "toward-eden" | "toward-tartarus":
            return target is owner and (scene.steps > 0 if condition == "toward-tartarus" else scene.steps < 0)
        case "at-stranger":
            spared = (owner.name, origin.toward if isinstance(origin, Fetter) else None)
            return target.name not in spared if target else bool(scene.attack)
        case "at-another":
            return target is not owner if target else owner.name not in scene.victims
        case "same-area":
            return (
                target.area == owner.area
                if target
                else any(battle.units[name].area == owner.area for name in scene.victims)
            )
        case "from-here":
            return bool(scene.part and not scene.part.skill and scene.part.location == fitted)
        case "hit-here":
            return scene.location == fitted
        case "rerolled":
            return bool(scene.check and scene.check.rerolls)
        case "shared-target":
            rivals = [battle.units[by] for by, at in battle.attacked if target and at == target.name]
            return bool(target and target.opposes(owner)) and any(r.doll and r is not owner for r in rivals)
        case "against-savant":
            return bool(target and target.kind == "savant")
        case "against-pawn":
            return bool(target and not target.doll)
        case "by-enemy-here":
            return bool(actor and actor.opposes(owner) and actor.area == owner.area)
        case "actor-in-eden":
            return bool(actor and actor.area == "Eden")
        case "critical" | "failed" | "plain-failure" | "fumble":
            return scene.grade in _GRADES[condition]
        case "as-cost":
            return scene.as_cost
        case "by-pawn-here":
            return bool(actor and not actor.doll and actor.area == owner.area)
        case "sister-moves":
            movers = [battle.units[use.unit] for use in battle.pending if use.moves]
            return any(mover.doll and mover is not owner for mover in movers)
