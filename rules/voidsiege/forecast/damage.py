"""The spread of an attack's damage rolls."""

from collections import defaultdict
from collections.abc import Mapping
from functools import lru_cache, partial
from typing import NamedTuple

from engine.odds import chances
from engine.odds.chances import Spread
from rules.voidsiege.mechanics import combat
from rules.voidsiege.model.battle import Unit
from rules.voidsiege.model.profiles import MAX_DICE


class Batch(NamedTuple):
    """Lock dice that were not criticals, all of one Force."""

    dice: int
    lock_chance: float
    dice_per_lock: int
    force: int
    damage_chance: float


@lru_cache(maxsize=4096)
def spread(batches: tuple[Batch, ...], shield: int | None) -> Spread:
    """Of the damage done or, against a Shield, of the breaches."""
    total: Spread = {0: 1.0}
    for batch in batches:
        total = chances.added(total, _damage(batch)) if shield is None else _breaches(total, batch, shield)
    return total


@lru_cache(maxsize=4096)
def with_criticals(batches: tuple[Batch, ...], critical_damage: int) -> Spread:
    """Of all the damage done, where each die may yet be a critical."""
    total: Spread = {0: 1.0}
    for batch in batches:
        wounds = chances.successes(1, batch.lock_chance * batch.damage_chance)
        one_die = {amount: 5 / 6 * chance for amount, chance in wounds.items()}
        one_die[critical_damage] = one_die.get(critical_damage, 0) + 1 / 6
        total = chances.added(total, _summed(tuple(one_die.items()), batch.dice))
    return total


class Losses(NamedTuple):
    models: Spread
    carried: Mapping[int, float]
    """For each number of models lost, the mean damage that is left on the unit."""


def losses(amounts: Spread, unit: Unit) -> Losses:
    models: dict[int, float] = defaultdict(float)
    weighted: dict[int, float] = defaultdict(float)
    standing, hp, so_far = unit.models, unit.profile.hp, unit.damage
    for amount, chance in amounts.items():
        lost, carried = combat.casualties(standing, hp, so_far + amount)
        models[lost] += chance
        weighted[lost] += chance * carried
    return Losses(models, {lost: weighted[lost] / chance for lost, chance in models.items()})


@lru_cache(maxsize=4096)
def _summed(one_die: tuple[tuple[int, float], ...], dice: int) -> Spread:
    if dice <= 1:
        return dict(one_die) if dice else {0: 1.0}
    return chances.added(_summed(one_die, dice // 2), _summed(one_die, dice - dice // 2))


def _damage_dice(batch: Batch) -> Spread:
    locks = chances.successes(batch.dice, batch.lock_chance)
    return chances.then(locks, lambda count: {min(MAX_DICE, count * batch.dice_per_lock): 1.0})


def _damage(batch: Batch) -> Spread:
    if batch.dice_per_lock == 1:
        return chances.successes(batch.dice, batch.lock_chance * batch.damage_chance)
    return chances.then(_damage_dice(batch), lambda dice: chances.successes(dice, batch.damage_chance))


def _breaches(so_far: Spread, batch: Batch, shield: int) -> Spread:
    """Each breach lowers the Shield for the next die, so the dice are taken one at a time."""

    def one_die(breaches: int) -> Spread:
        chance = chances.share(6, partial(combat.beats_shield, force=batch.force, shield=max(0, shield - breaches)))
        return {breaches + more: share for more, share in chances.successes(1, chance).items()}

    dice = _damage_dice(batch)
    after = [so_far]
    for _ in range(max(dice)):
        after.append(chances.then(after[-1], one_die))
    return chances.then(dice, lambda count: after[count])
