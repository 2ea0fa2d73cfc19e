"""The four stages of an attack. The arithmetic is our own ruling, so each formula has one home here."""

from collections.abc import Callable

from engine.agenda import Play
from engine.events import Event
from rules.voidsiege import events, queries
from rules.voidsiege.model import Attack, Battle, Unit

Tell = Callable[[Event], None]


def target_lock(play: Play[Battle], tell: Tell, attack: Attack, style: str) -> None:
    """Roll to lock, and land Critical Damage at once."""
    battle = play.state
    unit, target = battle.units[attack.attacker], battle.units[attack.target]
    weapon = unit.weapon(attack.weapon)
    each = {"shoot": weapon.rof, "snap": 1, "melee": weapon.att}[style] or 0
    needs = 1 if style == "snap" else min(unit.profile.lock, 5)
    dice = [play.roll(6) for _ in range(unit.models * each)]
    criticals = 0 if target.guarded else dice.count(1)
    attack.locks = sum(queries.passes_test(die, needs) for die in dice) - criticals
    rule = {"shoot": "vs.gap.lock", "snap": "vs.cmd.snap-fire", "melee": "vs.gap.melee"}[style]
    tell(events.Locked(weapon=weapon.name, needs=needs, dice=dice, locks=attack.locks, criticals=criticals, rule=rule))
    suffer(tell, target, criticals * battle.settings.critical_damage, critical=True)


def roll_damage(play: Play[Battle], tell: Tell, attack: Attack) -> None:
    battle, target = play.state, play.state.units[attack.target]
    if not attack.locks or not target.models:
        return
    force, resolve = (
        battle.units[attack.attacker].weapon(attack.weapon).force,
        queries.resolve(battle, target),
    )
    if battle.settings.grievous and force >= resolve:
        attack.damage = attack.locks
        tell(events.Grievous(force=force, resolve=resolve, damage=attack.damage, rule="vs.gap.damage"))
    else:
        attack.damage = damage_rolls(play, tell, attack.locks, resolve)


def damage_rolls(play: Play[Battle], tell: Tell, count: int, resolve: int) -> int:
    needs = min(resolve + 1, 6)
    dice = [play.roll(6) for _ in range(count)]
    damage = sum(die >= needs for die in dice)
    tell(events.DamageRolled(needs=needs, dice=dice, damage=damage, rule="vs.gap.damage"))
    return damage


def apply_damage(play: Play[Battle], tell: Tell, attack: Attack) -> None:
    target = play.state.units[attack.target]
    suffer(tell, target, attack.damage)
    target.guarded = target.dug_in = False


def suffer(tell: Tell, unit: Unit, amount: int, critical: bool = False) -> None:
    if not amount or not unit.models:
        return
    lost, carried = divmod(unit.damage + amount, unit.profile.hp)
    lost = min(lost, unit.models)
    unit.models -= lost
    unit.damage = carried if unit.models else 0
    tell(
        events.Damaged(
            unit=unit.name,
            amount=amount,
            lost=lost,
            models=unit.models,
            carried=unit.damage,
            critical=critical,
            rule="vs.gap.critical" if critical else "vs.gap.apply",
        )
    )
