"""What the check and the attack in hand come to. Both are worked out afresh after every declaration."""

from dataclasses import replace
from typing import Literal

from rules.nechronica.mechanics import modifiers
from rules.nechronica.mechanics.modifiers import Scene
from rules.nechronica.model.battle import Adjustment, Attack, Battle, Check, Combatant, Hit, Use
from rules.nechronica.model.facts import Bonus, Grade
from rules.nechronica.model.terms import AnyExtra, Extra, LocationName
from rules.nechronica.model.vocabulary import Annihilate, Strike

Picker = Literal["victim", "attacker"]
HITS, CRITICAL = 6, 11
TABLE: dict[int, LocationName] = {7: "Legs", 8: "Torso", 9: "Arms", 10: "Head"}
_DOUBLED: dict[str, set[Extra]] = {"legion": {"dismember", "explosive", "area"}, "horror": {"dismember", "explosive"}}


def grade(results: list[int], needs: int = HITS) -> Grade:
    """The best die counts. A low one matters only if none succeeds."""
    if max(results) >= needs:
        return "critical success" if max(results) >= CRITICAL else "success"  # not shown
    return "critical failure" if min(results) <= 1 else "failure"  # not shown


def attack_scene(battle: Battle, attack: Attack, target: str | None = None, check: Check | None = None) -> Scene:
    unit = battle.units[attack.use.unit]
    return Scene(
        actor=unit,
        target=battle.units.get(target or attack.target or ""),
        victims=tuple(victim.name for victim in in_the_way(battle, attack)),
        attack=attack.strike.type,
        check=check,
        part=None if attack.use.part is None else unit.parts[attack.use.part],
    )


def check_scene(battle: Battle, check: Check, target: str | None = None) -> Scene:
    if check.kind == "attack":
        return attack_scene(battle, battle.attacks[-1], target, check)
    return Scene(actor=battle.units[check.unit], target=battle.units.get(check.target or ""), check=check)


def damage_scene(battle: Battle, attack: Attack) -> Scene:
    hurt = tuple(hit.victim for hit in attack.hits if damage(battle, attack, hit))
    return replace(
        attack_scene(battle, attack), victims=hurt, grade=grade([hit.result for hit in attack.hits] or [HITS])
    )


def in_the_way(battle: Battle, attack: Attack) -> list[Combatant]:
    """Whom the attack hits if its check succeeds."""
    if attack.target:
        return [unit for unit in [battle.units[attack.target]] if unit.standing]
    return caught(battle, battle.units[attack.use.unit], battle.standing(attack.use.area))


def caught(battle: Battle, attacker: Combatant, present: list[Combatant]) -> list[Combatant]:
    return [u for u in present if u.opposes(attacker) or not modifiers.has_trait(battle, u, "countermeasures")]


def check_bonuses(battle: Battle, check: Check, target: str | None = None) -> list[Bonus]:
    standing = modifiers.bonuses(battle, "check", battle.units[check.unit], check_scene(battle, check, target))
    declared = [Bonus(each.source, each.by, origin="ruling" if each.ruled else "named") for each in check.adjustments]
    found = [*standing, *declared]
    if check.set_to:
        source, result = check.set_to
        found.append(Bonus(source, result - max(check.dice) - sum(bonus.by for bonus in found)))
    return found


def results(battle: Battle, check: Check, target: str | None = None) -> list[int]:
    """Each die with its modifiers. In an Area attack, a victim's own penalties count for her alone."""
    shift = sum(bonus.by for bonus in check_bonuses(battle, check, target))
    return [die + shift for die in check.dice]


def needed(battle: Battle, attack: Attack, victim: str | None = None) -> int:
    """The lowest result that hits this victim, or the attack's target. Thresholds do not add up."""
    raised = modifiers.bonuses(battle, "needed", battle.units[attack.use.unit], attack_scene(battle, attack, victim))
    return HITS + max((bonus.by for bonus in raised), default=0)


def to_succeed(battle: Battle, check: Check) -> int:
    return needed(battle, battle.attacks[-1]) if check.kind == "attack" else HITS


def free_reroll(battle: Battle) -> str | None:
    """The attack, such as Meat Snake, that lets the check in hand be rerolled for nothing."""
    if battle.checks and battle.checks[-1].kind == "attack" and battle.attacks[-1].strike.rerolls:
        return battle.attacks[-1].use.name
    return None


def attack_grade(battle: Battle, attack: Attack, result: int) -> Grade:
    unit, graded = battle.units[attack.use.unit], grade([result], needed(battle, attack))
    if "success" in graded:
        return graded
    if modifiers.has_trait(battle, unit, "no-critical-failure", attack_scene(battle, attack)):
        return "failure"
    return "critical failure" if modifiers.bound_by(battle, unit, "Subservient") else graded  # not shown


def place_of_hit(battle: Battle, attack: Attack, victim: Combatant, result: int) -> LocationName | Picker | None:
    """The location hit, or who picks it."""
    if not victim.has_locations or attack.strike.type == "spirit":
        return None
    if result >= CRITICAL:
        return "attacker"
    if result < HITS or modifiers.has_trait(battle, victim, "picks-when-hit"):
        return "victim"
    if result == HITS:
        picks = modifiers.has_trait(battle, battle.units[attack.use.unit], "picks-on-six", attack_scene(battle, attack))
        return "attacker" if picks else "victim"
    return TABLE[result] if victim.intact(TABLE[result]) else "attacker"


def land(battle: Battle, attack: Attack, victim: Combatant, result: int) -> Hit:
    hit, place = Hit(victim=victim.name, result=result), place_of_hit(battle, attack, victim, result)
    hit.ignored = ignored_by(battle, victim)
    if place == "victim" or place == "attacker":
        hit.picker = place
    else:
        hit.location = place
    return hit


def ignored_by(battle: Battle, victim: Combatant) -> list[Extra]:
    """One with locations shrugs off Dismember later, when its check would be rolled."""
    ignored: list[Extra] = ["explosive"] if modifiers.has_trait(battle, victim, "ignores-explosive") else []
    if not victim.has_locations and modifiers.has_trait(battle, victim, "no-dismember"):
        ignored.append("dismember")
    return ignored


def may_spread(battle: Battle, hit: Hit) -> bool:
    return hit.location in ("Arms", "Legs") and modifiers.has_trait(battle, battle.units[hit.victim], "spread-damage")


def local_guard(battle: Battle, attack: Attack, hit: Hit) -> int:
    """The Defend, such as Gauntlet's, that counts only while the damage stays where it landed."""
    victim, scene = battle.units[hit.victim], attack_scene(battle, attack, hit.victim)
    here = modifiers.total(battle, "defend", victim, replace(scene, location=hit.location))
    return 0 if attack.strike.pierces else here - modifiers.total(battle, "defend", victim, scene)


def spreads(battle: Battle, attack: Attack, hit: Hit) -> bool:
    """Whether this damage may break parts anywhere."""
    return may_spread(battle, hit) and (hit.spread or not local_guard(battle, attack, hit))


def chain_length(battle: Battle, use: Use, strike: Strike) -> int:
    if isinstance(strike.chain, int):
        return strike.chain
    if strike.chain == "members":
        return battle.units[use.unit].members // 10
    if strike.chain == "horde":
        user = battle.units[use.unit]
        return (
            sum(unit.members for unit in battle.standing(user.area) if unit is user or unit.template == "Zombie") // 10
        )
    area = battle.units[use.target].area if use.target else use.area
    return sum(unit.members for unit in battle.standing(area) if unit.template == "Zombie") // 10


def as_aimed(battle: Battle, use: Use, strike: Strike) -> Use:
    """An Area attack is aimed at an area, whoever was named."""
    if "area" not in strike.extras:
        return use
    area = battle.units[use.target].area if use.target else use.area or battle.units[use.unit].area
    return use.but(target=None, area=area)


def new_attack(use: Use, strike: Strike, chain: int) -> Attack:
    attack = Attack(use=use, strike=strike, target=use.target, chain=chain, extras=[*strike.extras])
    if chain and "chain" not in attack.extras:
        attack.extras.append("chain")
    return attack


def attack_check(use: Use, strike: Strike) -> Check:
    bonus = [Adjustment(source=use.name, by=strike.hit)] if strike.hit else []
    return Check(kind="attack", unit=use.unit, target=use.target, adjustments=bonus)


def dismemberment_check(attack: Attack, victim: str, location: LocationName | None) -> Check:
    resist = [Adjustment(source=attack.use.name, by=attack.strike.resist)] if attack.strike.resist else []
    return Check(kind="dismemberment", unit=victim, target=attack.use.unit, location=location, adjustments=resist)


def hit_on(battle: Battle, name: str | None) -> Hit | None:
    """What the attack in hand is doing to this combatant."""
    hits = battle.attacks[-1].hits if battle.attacks else []
    return next((hit for hit in hits if hit.victim == name), None)


def annihilates(battle: Battle, effect: Annihilate, victim: Combatant) -> bool:
    hit = hit_on(battle, victim.name)
    if hit is None or victim.kind == "legion" or not victim.opposes(battle.units[battle.attacks[-1].use.unit]):
        return False
    return victim.strength <= hit.result - effect.margin


def extras(attack: Attack, hit: Hit) -> list[AnyExtra]:
    """The extra effects that are still coming to this victim."""
    every: list[AnyExtra] = [*attack.extras, "special effect"] if attack.strike.then else [*attack.extras]  # not shown
    return [extra for extra in every if extra not in hit.removed and extra not in hit.ignored]


def damage(battle: Battle, attack: Attack, hit: Hit) -> int:
    return max(0, raw_damage(battle, attack, hit))


def raw_damage(battle: Battle, attack: Attack, hit: Hit) -> int:
    """Below 0 when there is Defend to spare."""
    victim, live = battle.units[hit.victim], extras(attack, hit)
    if not victim.standing or ("area" in hit.removed and hit.victim != attack.target):
        return 0
    scene = replace(attack_scene(battle, attack, hit.victim), location=hit.location, grade=grade([hit.result]))
    amount = attack.strike.damage + max(0, hit.result - 10) + attack.boost
    amount += modifiers.total(battle, "damage", battle.units[attack.use.unit], scene)
    doublings = len(_DOUBLED.get(victim.kind, set()).intersection(live))
    doublings += modifiers.total(battle, "doublings", battle.units[attack.use.unit], scene)
    for _ in range(doublings):
        amount *= 2
    if not attack.strike.pierces:
        amount -= hit.defended + modifiers.total(
            battle, "defend", victim, replace(scene, location=None) if hit.spread else scene
        )
    return amount + hit.adjusted
