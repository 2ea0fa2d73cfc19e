"""What a maneuver costs, and the ways of paying for it."""

from dataclasses import dataclass

from engine.common.language import keyword, keywords
from engine.common.refusal import Refusal
from rules.nechronica.mechanics import modifiers, parts_and_fetters, targeting
from rules.nechronica.mechanics.modifiers import Scene
from rules.nechronica.model import vocabulary
from rules.nechronica.model.battle import Battle, Combatant, Use
from rules.nechronica.model.maneuvers import Maneuver
from rules.nechronica.model.words import shown, tr

KEEP_SPINE, PLAIN = keywords("Keep Spine", "Pay AP")
_BY = " by "  # not shown


@dataclass(frozen=True)
class Price:
    ap: int = 0
    spine: int = 0
    discounted: bool = False
    """It uses up the discounts on the next Action."""
    payer: tuple[str, int] | None = None
    """The unit and part, such as Impulse or Cover, that pays instead."""


def price(battle: Battle, use: Use, way: str | None = None) -> Price:
    unit = battle.units[use.unit]
    part = unit.parts[use.part or 0]
    maneuver = part.maneuver
    action = maneuver.timing == "action" and use.timing == "action"
    scene = Scene(
        unit, battle.units.get(use.target or ""), (), maneuver.attack_type, None, part, None, action, use.steps
    )
    if maneuver.cost_threat:
        return Price(scene.target.threat if scene.target else 0)
    if way and (payer := payers(battle, unit, maneuver, use.timing).get(way)):
        return Price(payer=payer)
    ap = maneuver.cost
    changes = modifiers.bonuses(battle, "cost", unit, scene) if maneuver.timing != "auto" else []
    # Surcharges first, and then the discounts with the highest floor, which is best for the player.
    for bonus in sorted(changes, key=lambda bonus: (bonus.by < 0, -bonus.least)):
        ap = max(min(ap, bonus.least), ap + bonus.by)
    ap = max(0, ap - unit.discount) if action else ap
    spine = min(ap, spine_for(battle, unit, maneuver)) if way != KEEP_SPINE else 0
    return Price(ap - spine, spine, action)


def spine_for(battle: Battle, unit: Combatant, maneuver: Maneuver) -> int:
    return unit.spine if unit.spine_count == battle.count and not maneuver.has(vocabulary.Spine) else 0


def payers(battle: Battle, unit: Combatant, maneuver: Maneuver, timing: str) -> dict[str, tuple[str, int]]:
    found: dict[str, tuple[str, int]] = {}
    scene = Scene(actor=unit, attack=maneuver.attack_type, action=timing == "action")
    if not maneuver.cost:
        return found
    for owner in battle.units.values():
        for index, part in owner.means_to_pay:
            if part.spent or owner.opposes(unit) or not owner.standing:
                continue
            if targeting.combatant_obstacle(battle, owner, part.maneuver, unit):
                continue
            if not can_afford(owner, part.maneuver):
                continue
            if modifiers.usable(owner, part) and modifiers.holds(battle, part.maneuver, owner, scene, part):
                found[part.name if owner is unit else part.name + _BY + owner.name] = owner.name, index
    return found


def ways(battle: Battle, unit: Combatant, maneuver: Maneuver, timing: str) -> list[str]:
    """Other ways of paying than the plain one."""
    keep = [KEEP_SPINE] if maneuver.cost and spine_for(battle, unit, maneuver) else []
    return [*keep, *payers(battle, unit, maneuver, timing)]


def shown_way(way: str) -> str:
    """Return a way of paying, or any other option, as it is shown."""
    part, by, owner = way.partition(_BY)
    return tr("{part} by {owner}", part=part, owner=owner) if by else keyword(shown(way))


def short_names(ways: list[str]) -> dict[str, str]:
    """Map the name of each paying maneuver to the way of paying that also says whose it is."""
    return {way.partition(_BY)[0]: way for way in ways}


def check_means(unit: Combatant, maneuver: Maneuver, more_madness: int = 0) -> None:
    excused = unit.broken_hearted and maneuver.when_broken_hearted
    if not excused and maneuver.cost_madness + more_madness > parts_and_fetters.room(unit):
        raise Refusal(
            tr("{unit} has no fetter with room for the Madness Point it costs.", unit=unit.name), "nc.ruling.madness"
        )
    if maneuver.cost_part in ("basic", "any") and not parts_and_fetters.breakable(unit, maneuver.cost_part):
        raise Refusal(tr("{unit} has no part left that it could cost.", unit=unit.name), "nc.use.broken-same-count")


def sacrifices(maneuver: Maneuver) -> list[vocabulary.AnyEffect]:
    """The costs that are not AP, as effects on the user."""
    found: list[vocabulary.AnyEffect] = []
    if maneuver.cost_madness:
        found.append(
            vocabulary.Madden(
                do="madden", who="user", by=maneuver.cost_madness, each_fetter=maneuver.cost_each_fetter, as_cost=True
            )
        )
    if maneuver.cost_part:
        found.append(vocabulary.Break(do="break", who="user", count=1, among=maneuver.cost_part))
    return found


def can_afford(unit: Combatant, maneuver: Maneuver) -> bool:
    try:
        check_means(unit, maneuver)
    except Refusal:
        return False
    return True


def wards(battle: Battle, unit: Combatant, scene: Scene) -> dict[str, int]:
    """The parts with which she could void a Madness Point that is coming, by name, with their places."""
    found: dict[str, int] = {}
    for index, part in enumerate(unit.parts):
        maneuver = part.maneuver
        if "gaining-madness" not in maneuver.on or part.spent or not unit.strength or unit.broken_hearted:
            continue
        works = not part.broken if maneuver.cost_part == "itself" else modifiers.usable(unit, part)
        # A ward that cost madness would only set itself off again.
        affordable = can_afford(unit, maneuver) and not maneuver.cost_madness
        if works and affordable and modifiers.holds(battle, maneuver, unit, scene, part):
            found.setdefault(part.name, index)
    return found
