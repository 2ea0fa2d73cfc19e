"""Whose side a legal maneuver is on. Nobody is kept waiting for one that could only serve the enemy."""

from rules.nechronica.declaring import fill_target
from rules.nechronica.mechanics import check_and_damage, parts_and_fetters
from rules.nechronica.mechanics.check_and_damage import CRITICAL, HITS
from rules.nechronica.model import vocabulary
from rules.nechronica.model.battle import Battle, Use
from rules.nechronica.model.maneuvers import GUARDS, Maneuver

GIFTS = (
    vocabulary.Discount,
    vocabulary.Spine,
    vocabulary.Repair,
    vocabulary.Tune,
    vocabulary.Refresh,
    vocabulary.Soothe,
)


def serves_only_the_enemy(battle: Battle, use: Use, maneuver: Maneuver | None) -> bool:
    if maneuver is None or maneuver.manual:
        return False
    if fill_target.at_own_side(battle, use, maneuver):
        return True
    return bool(use.effects) and all(_for_the_enemy(battle, use, effect) for effect in use.effects)


def _for_the_enemy(battle: Battle, use: Use, effect: vocabulary.AnyEffect) -> bool:
    user, target = battle.units[use.unit], battle.units.get(use.target or "")
    if isinstance(effect, vocabulary.Adjust):
        return _tilts_to_the_enemy(battle, use, effect)
    if isinstance(effect, (*GUARDS, *GIFTS)):
        return all(each.opposes(user) for each in parts_and_fetters.recipients(battle, effect, user, target))
    if isinstance(effect, vocabulary.Boost | vocabulary.AddExtra) and battle.attacks and battle.attacks[-1].hits:
        return not any(battle.units[hit.victim].opposes(user) for hit in battle.attacks[-1].hits)
    if isinstance(effect, vocabulary.Stagger | vocabulary.Drain | vocabulary.Strike) and effect.who == "target":
        return target is not None and not target.opposes(user)
    return False


def _tilts_to_the_enemy(battle: Battle, use: Use, effect: vocabulary.Adjust) -> bool:
    user, check = battle.units[use.unit], battle.checks[-1]
    raises = effect.do == "support"
    if battle.units[check.unit].opposes(user) != raises:
        return False
    if check.kind != "attack":
        return True
    attacker = battle.units[check.unit]
    for victim in check_and_damage.in_the_way(battle, battle.attacks[-1]):
        result = check_and_damage.results(battle, check, victim.name)[0]
        shifted = result + effect.by if raises else result - effect.by
        # Moving a hit from one location to another may suit either side.
        steers = victim.has_locations and result >= HITS and HITS <= shifted < CRITICAL
        if steers or not victim.opposes(attacker):
            return False
    return True
