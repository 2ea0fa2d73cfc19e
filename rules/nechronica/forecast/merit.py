"""Whether an option in a window would do its side real good. It reads effects, and knows no maneuver by name."""

from typing import NamedTuple, assert_never

from engine.common import patience
from engine.common.answers import Declaration
from engine.common.memo import once_per_position
from engine.common.stored import Seat
from rules.nechronica.declaring import options
from rules.nechronica.declaring.legality import Declaring, Plan, Timing, maneuver_of
from rules.nechronica.declaring.sides import GIFTS
from rules.nechronica.mechanics import adjustments, check_and_damage, modifiers, parts_and_fetters, prospects
from rules.nechronica.model import vocabulary
from rules.nechronica.model.battle import Battle, Combatant, Use
from rules.nechronica.model.terms import MAX_REPEATS

_CHECKS = {  # not shown
    "critical failure": -1,
    "failure": 0,
    "dismembered": 0,
    "resists": 1,
    "success": 1,
    "critical success": 1,
}
_EXTRA = 0.5
"""What a point of critical, or an effect such as Stagger, counts for beside a hit or a broken part."""
_PLAIN = (*adjustments.ON_CHECK, vocabulary.Reroll, vocabulary.Boost, vocabulary.Defend, vocabulary.Strip, *GIFTS)
"""Effects with no side to weigh against them."""


class Judged(NamedTuple):
    declaration: Declaration
    plan: Plan
    gain: float
    """What it does for the check or the damage in hand, by itself."""
    good: bool
    """It does real good, by itself or with more of its player's."""
    free: bool
    """It costs nothing, and is plainly good by itself."""


def judge(declaring: Declaring) -> list[Judged]:
    """Every option of one seat in the open window, best first."""
    if len(options.listed(declaring)) < options.MANY:
        return judge_the_first(declaring)
    return _judged(declaring, options.in_full(declaring))


def judge_the_first(declaring: Declaring) -> list[Judged]:
    """The same, but in a huge battle only of its first options. That is enough to show, though not to pass on."""
    return _first_judged(declaring.battle, declaring.seat, declaring.timing)


@once_per_position
def _first_judged(battle: Battle, seat: Seat, timing: Timing) -> list[Judged]:
    declaring = Declaring(battle, seat, timing)
    return _judged(declaring, options.listed(declaring))


def _judged(declaring: Declaring, offers: list[options.Offer]) -> list[Judged]:
    battle = declaring.battle
    uses = [plan.use for _, plan in offers]
    found = []
    for declaration, plan in offers:
        patience.check()
        use, maneuver = plan.use, maneuver_of(battle, plan.use)
        gain = _gain(battle, declaring.timing, [use])
        if maneuver is None:
            alone = _wants_another_die(battle, battle.units[use.unit])
        else:
            alone = gain > 0 or any(_does_good(battle, use, effect) for effect in use.effects)
        manual = maneuver is not None and maneuver.manual
        good = alone or manual or _gain(battle, declaring.timing, _with_its_like(battle, use, uses)) > 0
        found.append(Judged(declaration, plan, gain, good, free=alone and _is_free(battle, plan)))
    return sorted(found, key=lambda each: (not each.free, not each.good, -each.gain, each.plan.cost))


def costs_only_ap(battle: Battle, plan: Plan) -> bool:
    maneuver = maneuver_of(battle, plan.use)
    return maneuver is not None and not (maneuver.cost_madness or maneuver.cost_part or plan.price.payer)


class Pile(NamedTuple):
    first: Declaration
    ap: int
    gain: float
    uses: list[Use]


def piles(declaring: Declaring, among: list[Judged]) -> list[Pile]:
    """List the ways of gaining with these options: each by itself, or with as few of its like as it needs."""
    battle, found = declaring.battle, []
    prices = {(each.plan.use.unit, each.plan.use.name): ap_price(each.plan) for each in among}
    uses = [each.plan.use for each in sorted(among, key=lambda each: ap_price(each.plan))]
    for each in among:
        patience.check()
        use, gain = each.plan.use, each.gain
        pile, more = [use], _with_its_like(battle, use, uses) if gain == 0 else []
        if use in more:
            more.remove(use)
        while more and gain <= 0:
            pile.append(more.pop(0))
            gain = _gain(battle, declaring.timing, pile)
        if gain > 0:
            found.append(Pile(each.declaration, sum(prices[one.unit, one.name] for one in pile), gain, pile))
    return found


def ap_price(plan: Plan) -> int:
    return plan.price.ap + plan.price.spine


def _is_free(battle: Battle, plan: Plan) -> bool:
    return not (plan.cost or plan.price.spine) and is_plain(battle, plan)


def is_plain(battle: Battle, plan: Plan) -> bool:
    """Say whether there is nothing to weigh against an option but its AP."""
    use, maneuver = plan.use, maneuver_of(battle, plan.use)
    if maneuver is None or maneuver.manual or maneuver.uses == "battle":
        return False
    if plan.via or use.through or not costs_only_ap(battle, plan):
        return False
    user = battle.units[use.unit]
    caught = check_and_damage.in_the_way(battle, battle.attacks[-1]) if battle.attacks else []
    if maneuver.has(vocabulary.Boost) and not all(victim.opposes(user) for victim in caught):
        return False
    return all(isinstance(effect, _PLAIN) for effect in use.effects)


def _gain(battle: Battle, timing: str, uses: list[Use]) -> float:
    if timing not in ("check", "damage") or not uses:
        return 0
    user = uses[0].unit
    return _score(adjustments.supposing(battle, uses), timing, user) - _score(battle, timing, user)


@once_per_position
def _score(battle: Battle, timing: str, user: str) -> float:
    return (_check_score if timing == "check" else _damage_score)(battle, battle.units[user])


def _check_score(battle: Battle, user: Combatant) -> float:
    """How well the check stands for this combatant's side. One location counts the same as another."""
    check = battle.checks[-1]
    coming = prospects.prospect(battle, check)
    score: float = _CHECKS.get(coming.result, 0) * (-1 if battle.units[check.unit].opposes(user) else 1)
    for blow in coming.blows:
        weight = 1 + _EXTRA * (blow.critical + battle.attacks[-1].boost)
        score += weight if battle.units[blow.victim].opposes(user) else -weight
    return score


def _damage_score(battle: Battle, user: Combatant) -> float:
    attack, score = battle.attacks[-1], 0.0
    for hit in attack.hits:
        victim, extras = battle.units[hit.victim], check_and_damage.extras(attack, hit)
        confined = hit.location and "explosive" not in extras and not victim.passives.get("spread-damage")
        at_stake = len(victim.intact(hit.location)) if confined and not victim.hidden else victim.strength
        lost = min(check_and_damage.damage(battle, attack, hit), at_stake)
        weight = lost + _EXTRA * len(extras) if lost else 0
        score += weight if victim.opposes(user) else -weight
    return score


def _with_its_like(battle: Battle, use: Use, offered: list[Use]) -> list[Use]:
    """All that the seat could pile on in the same direction, such as two Forearms and a Scope."""
    kinds = {effect.do for effect in use.effects} & {"support", "hinder", "defend", "boost"}
    alike = {
        (other.unit, other.name): other
        for other in offered
        if kinds.intersection(effect.do for effect in other.effects) and other.target == use.target
    }
    return [other for other in alike.values() for _ in range(_times_left(battle, other))]


def _times_left(battle: Battle, use: Use) -> int:
    unit = battle.units[use.unit]
    copies = [part for part in unit.parts if part.name == use.name and modifiers.usable(unit, part) and not part.spent]
    return sum(MAX_REPEATS if part.maneuver.uses == "none" else 1 for part in copies)


def _wants_another_die(battle: Battle, user: Combatant) -> bool:
    score = _score(battle, "check", user.name)
    return score < 0 or (score == 0 and not battle.units[battle.checks[-1].unit].opposes(user))


def _does_good(battle: Battle, use: Use, effect: vocabulary.AnyEffect) -> bool:
    """Apart from what it does to the check or the damage in hand."""
    user, target = battle.units[use.unit], battle.units.get(use.target or "")
    if isinstance(effect, vocabulary.AnyStanding):
        return use.name not in (target or user).boons and _in_the_fray(battle, target or user)
    reached = parts_and_fetters.recipients(battle, effect, user, target)
    enemies = [unit for unit in reached if unit.opposes(user)]
    match effect:
        case vocabulary.Adjust() | vocabulary.FixDie() | vocabulary.VoidHinder() | vocabulary.Boost():
            return False
        case vocabulary.Defend() | vocabulary.Strip() | vocabulary.Sacrifice() | vocabulary.SetResult():
            return False
        case vocabulary.AddExtra():
            return any(battle.units[hit.victim].opposes(user) for hit in battle.attacks[-1].hits)
        case vocabulary.Reroll():
            return _wants_another_die(battle, user)
        case vocabulary.Protect():
            return not enemies
        case vocabulary.Widen():
            widened = adjustments.supposing(battle, [use]).attacks[-1].hits[len(battle.attacks[-1].hits) :]
            return any(battle.units[hit.victim].opposes(user) for hit in widened)
        case vocabulary.Strike():
            return bool(enemies) or any(unit.opposes(user) for unit in battle.standing(use.area) if use.area)
        case vocabulary.Stagger() | vocabulary.Drain():
            return any(unit.ap > 0 for unit in enemies)
        case vocabulary.Break() | vocabulary.Madden() | vocabulary.Annihilate() | vocabulary.Retype():
            return bool(enemies)
        case vocabulary.Move() | vocabulary.Place():
            only_now = bool(use.through or user.parts[use.part or 0].maneuver.when)
            return only_now or any(_in_the_fray(battle, unit) for unit in reached)
        case vocabulary.Converse():
            pairs = parts_and_fetters.speakers(effect, user, target or user)
            return any(one.fetter(other.name) in parts_and_fetters.soothable(one) for one, other in pairs)
        case vocabulary.Discount() | vocabulary.Spine() | vocabulary.Repair() | vocabulary.Tune():
            return len(enemies) < len(reached)
        case vocabulary.Refresh() | vocabulary.Soothe():
            return len(enemies) < len(reached)
        case vocabulary.HinderMove() | vocabulary.Cancel() | vocabulary.Borrow() | vocabulary.ExtraAttack():
            return True
        case vocabulary.Reinforce() | vocabulary.Transform():
            return True
        case vocabulary.VoidMadness() | vocabulary.Bind() | vocabulary.TakeOver():
            return True
        case _:
            assert_never(effect)


def _in_the_fray(battle: Battle, unit: Combatant) -> bool:
    """Whether a pending attack is hers, or aimed at her. Otherwise a move or a stance can wait for her own Action."""
    attacks = [use for use in battle.pending if any(isinstance(each, vocabulary.Strike) for each in use.effects)]
    return any(unit.name in (use.unit, use.target) or (not use.target and use.area == unit.area) for use in attacks)
