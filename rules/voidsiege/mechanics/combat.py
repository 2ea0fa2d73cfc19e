"""The four stages of an attack. The arithmetic is our own ruling, so each formula has one home here."""

import math
from collections.abc import Callable
from typing import Literal

from engine.timing.agenda import Play
from engine.timing.events import Event
from rules.voidsiege.mechanics import battlefield, special_rules
from rules.voidsiege.model import events, special_events
from rules.voidsiege.model.battle import Attack, Battle, Boost, Declared, Unit, Volley
from rules.voidsiege.model.geometry import SLACK, within
from rules.voidsiege.model.profiles import MAX_DICE, Weapon

Tell = Callable[[Event], None]
Style = Literal["shoot", "snap", "melee"]


def style_of(battle: Battle, declared: Declared) -> Style:
    if declared.charge:
        return "melee"
    return "snap" if battle.commands[declared.command].attack == "snap" else "shoot"


def attack_of(battle: Battle, declared: Declared) -> Attack:
    """A declared attack as it would be made from where both units now stand."""
    unit, target = battle.actor(declared), battle.target(declared)
    weapon = unit.weapon(declared.weapon or "")
    attack = Attack(attacker=unit.name, target=target.name, weapon=weapon.name)
    short_by = 0.0
    if not declared.charge:
        reach = weapon.range or 0
        short_by = math.dist(unit.at, target.at) - reach - target.marked
        attack.by_mark = not within(unit.at, target.at, reach + battlefield.extra_range(unit, declared))
    attack.volleys = volleys(unit, weapon, style_of(battle, declared), declared.boosts, short_by)
    return attack


def strike_back(battle: Battle, charged: Unit, charger: Unit) -> Attack | None:
    weapons = battlefield.weapons(charged, melee=True)
    if not (charged.models and weapons and battle.settings.strike_back):
        return None
    dice = volleys(charged, weapons[0], "melee", boosts=[])
    return Attack(attacker=charged.name, target=charger.name, weapon=weapons[0].name, volleys=dice)


def volleys(unit: Unit, weapon: Weapon, style: Style, boosts: list[Boost], short_by: float = 0) -> list[Volley]:
    """The dice of an attack, those with extra Force first.

    Each boost is one model's. `short_by` is how far the target stands beyond the weapon's own reach.
    """
    each = {"shoot": weapon.rof, "snap": 1, "melee": weapon.att}[style] or 0
    boosts = boosts[: unit.models]
    if short_by > SLACK:
        reaching = [boost for boost in boosts if boost.stat == "range" and boost.gain + SLACK >= short_by]
        return [Volley(dice=each * len(reaching))]
    stronger = [Volley(dice=each, extra_force=boost.gain) for boost in boosts if boost.stat == "force"]
    extra_dice = sum(boost.gain for boost in boosts if boost.stat == "dice")
    return [*stronger, Volley(dice=each * (unit.models - len(stronger)) + extra_dice)]


def lock_needs(unit: Unit, style: Style) -> int:
    """A die locks on this or less."""
    return 1 if style == "snap" else min(unit.profile.lock, 5)


def spared_criticals(target: Unit) -> bool:
    return target.guarded or target.shield is not None


def dice_per_lock(battle: Battle, unit: Unit, weapon: Weapon, target: Unit) -> int:
    if special_rules.has("Fissure", unit, weapon):
        return max(battlefield.resolve(battle, target), target.models)
    return 1


def is_grievous(battle: Battle, force: int, target: Unit) -> bool:
    """Whether each lock does damage with no roll."""
    return battle.settings.grievous and target.shield is None and force >= battlefield.resolve(battle, target)


def damage_needs(battle: Battle, target: Unit) -> int:
    """A die does damage on this or more."""
    return min(battlefield.resolve(battle, target) + 1, 6)


def beats_shield(die: int, force: int, shield: int) -> bool:
    return die + force >= shield


def target_lock(play: Play[Battle], tell: Tell, attack: Attack, style: Style) -> int:
    """Roll to lock. Returns the Critical Damage, which lands at once."""
    battle = play.state
    unit, target = battle.units[attack.attacker], battle.units[attack.target]
    needs = lock_needs(unit, style)
    dice: list[int] = []
    criticals = 0
    for volley in attack.volleys:
        rolled = [play.roll(6) for _ in range(volley.dice)]
        ones = 0 if spared_criticals(target) else rolled.count(1)
        volley.locks = sum(battlefield.passes_test(die, needs) for die in rolled) - ones
        dice += rolled
        criticals += ones
    locks = sum(volley.locks for volley in attack.volleys)
    rule = {"shoot": "vs.gap.lock", "snap": "vs.cmd.snap-fire", "melee": "vs.gap.melee"}[style]
    tell(events.Locked(weapon=attack.weapon, needs=needs, dice=dice, locks=locks, criticals=criticals, rule=rule))
    return criticals * battle.settings.critical_damage


def roll_damage(play: Play[Battle], tell: Tell, attack: Attack) -> None:
    if play.state.units[attack.target].models:
        attack.damage = sum(_volley_damage(play, tell, attack, volley) for volley in attack.volleys if volley.locks)


def _volley_damage(play: Play[Battle], tell: Tell, attack: Attack, volley: Volley) -> int:
    battle = play.state
    unit, target = battle.units[attack.attacker], battle.units[attack.target]
    weapon = unit.weapon(attack.weapon)
    force = weapon.force + volley.extra_force
    count = volley.locks
    if special_rules.has("Fissure", unit, weapon):
        count = min(MAX_DICE, count * dice_per_lock(battle, unit, weapon, target))
        tell(special_events.FissureSpread(unit=unit.name, damage_dice=count, rule="vs.gap.fissure"))
    if is_grievous(battle, force, target):
        resolve = battlefield.resolve(battle, target)
        tell(events.Grievous(force=force, resolve=resolve, damage=count, rule="vs.gap.damage"))
        return count
    return damage_rolls(play, tell, count, target, force)


def damage_rolls(play: Play[Battle], tell: Tell, count: int, target: Unit, force: int = 0) -> int:
    dice = [play.roll(6) for _ in range(count)]
    if target.shield is None:
        needs = damage_needs(play.state, target)
        damage = sum(die >= needs for die in dice)
        resolve = battlefield.resolve_in_pieces(play.state, target)
        tell(events.DamageRolled(needs=needs, dice=dice, damage=damage, resolve=resolve, rule="vs.gap.damage"))
        return damage
    before, breaches = target.shield, 0
    for die in dice:
        if beats_shield(die, force, target.shield):
            target.shield, breaches = max(0, target.shield - 1), breaches + 1
    target.system_damage += breaches
    tell(
        events.ShieldTested(
            force=force, dice=dice, before=before, after=target.shield, breaches=breaches, rule="vs.gap.vehicle"
        )
    )
    return breaches * play.state.settings.vehicle_damage


def suffer(tell: Tell, unit: Unit, amount: int, critical: bool = False) -> None:
    if not amount or not unit.models:
        return
    lost = take_damage(unit, amount)
    rule = "vs.gap.critical" if critical else "vs.gap.apply"
    tell(
        events.Damaged(
            unit=unit.name,
            amount=amount,
            lost=lost,
            models=unit.models,
            carried=unit.damage,
            critical=critical,
            hp_left=unit.profile.hp - unit.damage if unit.damage else None,
            rule=rule,
        )
    )
    mourn(tell, unit, lost)


def take_damage(unit: Unit, amount: int) -> int:
    """Returns the number of models lost."""
    lost, unit.damage = casualties(unit.models, unit.profile.hp, unit.damage + amount)
    unit.models -= lost
    return lost


def casualties(models: int, hp: int, damage: int) -> tuple[int, int]:
    """The models lost, and the damage that the rest carry."""
    lost, carried = divmod(damage, hp)
    return (lost, carried) if lost < models else (models, 0)


def can_spend_host(unit: Unit) -> bool:
    return bool(unit.host and unit.models) and special_rules.has(special_rules.HOST, unit)


def spend_host(unit: Unit, amount: int) -> int:
    """Returns the damage cancelled."""
    unit.host -= 1
    return min(amount, unit.profile.hp)


def gain_host(unit: Unit, lost: int) -> bool:
    gains = bool(lost and unit.models) and special_rules.has(special_rules.HOST, unit)
    if gains:
        unit.host = min(special_rules.MAX_TOKENS, unit.host + lost)
    return gains


def mourn(tell: Tell, unit: Unit, lost: int) -> None:
    if gain_host(unit, lost):
        tell(special_events.HostGained(unit=unit.name, held=unit.host, rule="vs.sr.imperfect-host"))


def lost_to_will(die: int, needs: int) -> int:
    """The models that Will of the Masters costs, on this Resolve test."""
    return 0 if battlefield.passes_test(die, needs) else max(1, die - needs)
