"""What a response does to the check or the damage in hand. It takes no dice, so forecasts use it too."""

from engine.common.copying import deep_copy
from engine.common.names import find
from engine.common.typed_text import split_list
from rules.nechronica.mechanics import check_and_damage, modifiers
from rules.nechronica.mechanics.check_and_damage import hit_on, land
from rules.nechronica.mechanics.modifiers import Scene
from rules.nechronica.model import vocabulary
from rules.nechronica.model.battle import Adjustment, Battle, Hit, Use
from rules.nechronica.model.terms import ALL

ON_CHECK = (vocabulary.Adjust, vocabulary.FixDie, vocabulary.SetResult, vocabulary.VoidHinder)
ON_DAMAGE = (
    vocabulary.Boost,
    vocabulary.Widen,
    vocabulary.AddExtra,
    vocabulary.Defend,
    vocabulary.Strip,
    vocabulary.Protect,
    vocabulary.Sacrifice,
)


def adjust(battle: Battle, use: Use, effect: vocabulary.AnyEffect) -> None:
    """Any other kind of effect is left alone."""
    match effect:
        case vocabulary.Adjust() if not ignored(battle, use, effect):
            hinder = effect.do == "hinder"
            by = -effect.by if hinder else effect.by
            battle.checks[-1].adjustments.append(Adjustment(source=use.name, by=by, hinder=hinder))
        case vocabulary.FixDie():
            check = battle.checks[-1]
            check.dice[check.dice.index(min(check.dice))] = effect.face
            check.fixed = True
        case vocabulary.SetResult():
            battle.checks[-1].set_to = use.name, effect.result
            battle.checks[-1].fixed = True
        case vocabulary.VoidHinder():
            made = battle.checks[-1].adjustments
            if worst := min((each for each in made if each.hinder), key=lambda each: each.by, default=None):
                made.remove(worst)
        case vocabulary.Boost() if battle.attacks:
            battle.attacks[-1].boost += effect.by
        case vocabulary.AddExtra():
            attack = battle.attacks[-1]
            attack.extras = list(dict.fromkeys([*attack.extras, effect.extra]))
            if effect.extra == "chain":
                attack.chain += 1
        case vocabulary.Widen():
            _widen(battle, use)
        case vocabulary.Defend() if hit := hit_on(battle, use.target):
            hit.defended += effect.by
            hit.removed += effect.cancels
        case vocabulary.Strip() if hit := hit_on(battle, use.target):
            words = split_list(use.option or ALL)
            live = check_and_damage.extras(battle.attacks[-1], hit)
            hit.removed += [extra for extra in live if ALL in words or find(extra, words)]
        case vocabulary.Protect() if hit := hit_on(battle, use.target):
            _protect(battle, use, hit)
        case vocabulary.Sacrifice() if hit := hit_on(battle, use.unit):
            hit.adjusted -= int(use.option or 0)


def ignored(battle: Battle, use: Use, effect: vocabulary.Adjust) -> bool:
    """Whether this is a Hinder that the roller shrugs off."""
    roller, scene = battle.units[battle.checks[-1].unit], Scene(actor=battle.units[use.unit])
    return effect.do == "hinder" and modifiers.has_trait(battle, roller, "ignores-hinder", scene)


def supposing(battle: Battle, uses: list[Use]) -> Battle:
    """A copy in which these responses have been made. It shares its combatants with `battle`."""
    checks = [*battle.checks[:-1], *deep_copy(battle.checks[-1:])]
    attacks = list(battle.attacks)
    if attacks:
        hits = deep_copy(attacks[-1].hits)
        attacks[-1] = attacks[-1].but(hits=hits, extras=list(attacks[-1].extras))
    after = battle.model_copy(update={"checks": checks, "attacks": attacks})
    for use in uses:
        for effect in use.effects:
            adjust(after, use, effect)
    return after


def _widen(battle: Battle, use: Use) -> None:
    attack, user = battle.attacks[-1], battle.units[use.unit]
    first = attack.hits[0]
    there = battle.standing(battle.units[first.victim].area)
    others = [unit for unit in there if unit is not user and not hit_on(battle, unit.name)]
    attack.target = first.victim
    attack.extras.append("area")
    for victim in check_and_damage.caught(battle, user, others):
        attack.hits.append(land(battle, attack, victim, first.result))


def _protect(battle: Battle, use: Use, hit: Hit) -> None:
    protector = battle.units[use.unit]
    hit.held_by.append(hit.victim)
    hit.victim = protector.name
    hit.spread = False
    hit.ignored = check_and_damage.ignored_by(battle, protector)
    if not protector.has_locations:
        hit.location = None
    elif hit.location is None:
        rolled = land(battle, battle.attacks[-1], protector, hit.result)
        hit.location, hit.picker = rolled.location, rolled.picker
    elif not protector.intact(hit.location):
        hit.location, hit.picker = None, "attacker"
