"""The four stages of an attack. The arithmetic is our own ruling, so each formula has one home here."""

from collections.abc import Callable

from engine.agenda import Play
from engine.events import Event
from rules.voidsiege import events, queries, special
from rules.voidsiege.model import Attack, Battle, Unit
from rules.voidsiege.profiles import MAX_DICE

Tell = Callable[[Event], None]


def target_lock(play: Play[Battle], tell: Tell, attack: Attack, style: str) -> int:
    """Roll to lock. Returns the Critical Damage, which lands at once."""
    battle = play.state
    unit, target = battle.units[attack.attacker], battle.units[attack.target]
    weapon = unit.weapon(attack.weapon)
    each = {"shoot": weapon.rof, "snap": 1, "melee": weapon.att}[style] or 0
    needs = 1 if style == "snap" else min(unit.profile.lock, 5)
    dice = [play.roll(6) for _ in range(unit.models * each + attack.extra_dice)]
    criticals = 0 if target.guarded or target.shield is not None else dice.count(1)
    attack.locks = sum(queries.passes_test(die, needs) for die in dice) - criticals
    rule = {"shoot": "vs.gap.lock", "snap": "vs.cmd.snap-fire", "melee": "vs.gap.melee"}[style]
    tell(events.Locked(weapon=weapon.name, needs=needs, dice=dice, locks=attack.locks, criticals=criticals, rule=rule))
    return criticals * battle.settings.critical_damage


def roll_damage(play: Play[Battle], tell: Tell, attack: Attack) -> None:
    battle, target = play.state, play.state.units[attack.target]
    if not attack.locks or not target.models:
        return
    unit = battle.units[attack.attacker]
    weapon, resolve, count = unit.weapon(attack.weapon), queries.resolve(battle, target), attack.locks
    force = weapon.force + attack.extra_force
    if special.has("Fissure", unit, weapon):
        count = min(MAX_DICE, count * max(resolve, target.models))
        tell(
            events.Special(unit=unit.name, words=f"Fissure: the locks give {count} damage dice", rule="vs.gap.fissure")
        )
    if battle.settings.grievous and force >= resolve and target.shield is None:
        attack.damage = count
        tell(events.Grievous(force=force, resolve=resolve, damage=attack.damage, rule="vs.gap.damage"))
    else:
        attack.damage = damage_rolls(play, tell, count, target, force)


def damage_rolls(play: Play[Battle], tell: Tell, count: int, target: Unit, force: int = 0) -> int:
    dice = [play.roll(6) for _ in range(count)]
    if target.shield is None:
        needs = min(queries.resolve(play.state, target) + 1, 6)
        damage = sum(die >= needs for die in dice)
        tell(events.DamageRolled(needs=needs, dice=dice, damage=damage, rule="vs.gap.damage"))
        return damage
    before, breaches = target.shield, 0
    for die in dice:
        if die + force >= target.shield:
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
    lost, carried = divmod(unit.damage + amount, unit.profile.hp)
    lost = min(lost, unit.models)
    unit.models -= lost
    unit.damage = carried if unit.models else 0
    rule = "vs.gap.critical" if critical else "vs.gap.apply"
    tell(
        events.Damaged(
            unit=unit.name,
            amount=amount,
            lost=lost,
            models=unit.models,
            carried=unit.damage,
            critical=critical,
            rule=rule,
        )
    )
    mourn(tell, unit, lost)


def mourn(tell: Tell, unit: Unit, lost: int) -> None:
    if lost and unit.models and special.has("Imperfect Host", unit):
        unit.host = min(special.MAX_TOKENS, unit.host + lost)
        tell(
            events.Special(
                unit=unit.name, words=f"Imperfect Host: {unit.host} Host tokens held", rule="vs.sr.imperfect-host"
            )
        )
