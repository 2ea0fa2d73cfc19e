"""The stages of one attack, in every future at once."""

from collections.abc import Hashable, Mapping
from functools import partial

from engine.odds import chances
from engine.odds.chances import Spread
from rules.voidsiege.forecast import damage
from rules.voidsiege.forecast.scratch import Scratch, Shot
from rules.voidsiege.mechanics import battlefield, combat, special_rules
from rules.voidsiege.model.battle import Attack, Battle, Declared, Unit
from rules.voidsiege.model.forecast import Numbers


def shot_of(battle: Battle, attack: Attack, style: combat.Style) -> Shot:
    return Shot(
        attacker=attack.attacker,
        target=attack.target,
        weapon=attack.weapon,
        locks_on=combat.lock_needs(battle.units[attack.attacker], style),
        spared_criticals=combat.spared_criticals(battle.units[attack.target]),
        volleys=tuple((volley.dice, volley.extra_force) for volley in attack.volleys),
    )


def numbers_of(battle: Battle, shot: Shot) -> Numbers:
    unit, target = battle.units[shot.attacker], battle.units[shot.target]
    weapon = unit.weapon(shot.weapon)
    return Numbers(
        dice=sum(dice for dice, _ in shot.volleys),
        locks_on=shot.locks_on,
        criticals=not shot.spared_criticals,
        force=weapon.force,
        resolve=battlefield.resolve_in_pieces(battle, target),
        damages_on=None if combat.is_grievous(battle, weapon.force, target) else combat.damage_needs(battle, target),
        shield=target.shield,
        dice_per_lock=combat.dice_per_lock(battle, unit, weapon, target),
    )


def roll_criticals(scratch: Scratch, of: int) -> None:
    """They land at once. The other dice are not followed until the damage is applied, which keeps futures few."""

    def ones(index: int) -> Spread | None:
        shot = scratch.shots[of]
        if shot is None or shot.spared_criticals or index >= len(shot.volleys):
            return None
        return chances.successes(shot.volleys[index][0], 1 / 6)

    def set_aside(index: int, count: int) -> None:
        if shot := scratch.shots[of]:
            volleys = list(shot.volleys)
            volleys[index] = (volleys[index][0] - count, volleys[index][1])
            shot = shot._replace(volleys=tuple(volleys), criticals=shot.criticals + count)
            if index == len(volleys) - 1:
                amount = shot.criticals * scratch.battle.settings.critical_damage
                scratch.harm(scratch.battle.units[shot.target], amount)
            scratch.shots[of] = shot

    for index in range(len(scratch.declared[of].boosts) + 1):
        scratch.fork(partial(ones, index), partial(set_aside, index))


def wound(scratch: Scratch, of: int) -> None:
    """Fix the target numbers, against the target as it stands now."""
    shot = scratch.shots[of]
    if shot and scratch.battle.units[shot.target].models:
        scratch.shots[of] = shot._replace(batches=_batches(scratch.battle, shot))


def _batches(battle: Battle, shot: Shot) -> tuple[damage.Batch, ...]:
    unit, target = battle.units[shot.attacker], battle.units[shot.target]
    weapon = unit.weapon(shot.weapon)
    lock_chance = shot.locks_on / 6 if shot.spared_criticals else (shot.locks_on - 1) / 5
    per_lock = combat.dice_per_lock(battle, unit, weapon, target)
    batches = []
    for dice, extra_force in shot.volleys:
        force = weapon.force + extra_force
        chance = 1.0 if combat.is_grievous(battle, force, target) else damage_chance(battle, target)
        batches.append(damage.Batch(dice, lock_chance, per_lock, force, chance))
    return tuple(batches)


def damage_chance(battle: Battle, target: Unit) -> float:
    return (7 - combat.damage_needs(battle, target)) / 6


def apply(scratch: Scratch, of: int) -> None:
    def roll() -> Spread | None:
        shot = scratch.shots[of]
        return damage.spread(shot.batches, scratch.battle.units[shot.target].shield) if shot else None

    scratch.fork(roll, partial(_land, scratch, of))


def is_plain(battle: Battle, declared: Declared) -> bool:
    """Whether its criticals change nothing for its other dice, so that only the sum of their damage matters."""
    unit, target = battle.actor(declared), battle.target(declared)
    fissure = declared.weapon and special_rules.has("Fissure", unit, unit.weapon(declared.weapon))
    return not (fissure or target.shield is not None or special_rules.has(special_rules.HOST, target))


def resolve_at_once(scratch: Scratch, of: int) -> None:
    """A plain attack's criticals, damage rolls and damage, in far fewer futures than one after another."""

    def roll() -> Spread | None:
        shot = scratch.shots[of]
        return _all_damage(scratch.battle, shot) if shot else None

    scratch.fork(roll, partial(_land, scratch, of))


def resolve_last(scratch: Scratch, of: int) -> None:
    """The same where nothing can harm its target again, so that there is one future for each number of models lost."""
    target = scratch.battle.target(scratch.declared[of])
    carried: dict[Hashable, Mapping[int, float]] = {}

    def roll() -> Spread | None:
        shot = scratch.shots[of]
        if shot is None:
            return None
        models, carried[scratch.now] = damage.losses(_all_damage(scratch.battle, shot), target)
        return models

    def land(lost: int) -> None:
        scratch.fell(target, lost, carried[scratch.now][lost])
        _spend(scratch, of, target)

    scratch.fork(roll, land)


def _all_damage(battle: Battle, shot: Shot) -> Spread:
    batches = _batches(battle, shot)
    if shot.spared_criticals:
        return damage.spread(batches, None)
    return damage.with_criticals(batches, battle.settings.critical_damage)


def _land(scratch: Scratch, of: int, successes: int) -> None:
    if shot := scratch.shots[of]:
        target = scratch.battle.units[shot.target]
        take(scratch, target, successes)
        _spend(scratch, of, target)


def _spend(scratch: Scratch, of: int, target: Unit) -> None:
    """The attack is over, and so is any guard against it."""
    scratch.shots[of] = None
    if target.guarded or target.dug_in:
        target.guarded = target.dug_in = False


def take(scratch: Scratch, target: Unit, successes: int) -> None:
    """Damage rolls that succeeded. Against a Shield each is a breach."""
    if target.shield is None:
        scratch.harm(target, successes)
    else:
        target.shield = max(0, target.shield - successes)
        scratch.harm(target, successes * scratch.battle.settings.vehicle_damage)
