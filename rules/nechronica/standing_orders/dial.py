"""The judgement behind the dial: what is too small to stop a player for, and what is not."""

from engine.common.answers import Answer, Choice, Declaration, Pass
from engine.common.language import later
from engine.common.stored import Seat
from engine.parts.standing_orders import JudgementOrder, Order
from rules.nechronica.declaring.legality import Declaring, Plan, maneuver_of
from rules.nechronica.forecast import advice, attacks, merit
from rules.nechronica.forecast.knowledge import as_seen_by
from rules.nechronica.mechanics import adjustments, check_and_damage, parts_and_fetters, prospects
from rules.nechronica.model import vocabulary
from rules.nechronica.model.battle import Battle, Combatant, Use
from rules.nechronica.model.maneuvers import CHECK_EFFECTS, Maneuver
from rules.nechronica.model.terms import MAD
from rules.nechronica.standing_orders.judgement_orders import Asked, follow_chain
from rules.nechronica.timing.attack import Chain, Misfire
from rules.nechronica.timing.auto_triggers import Trigger
from rules.nechronica.timing.closing import Closing
from rules.nechronica.timing.damage_timing import Dismember, Explode, Spread
from rules.nechronica.timing.declare import OpenWindow
from rules.nechronica.timing.effects.apply_effects import NO, YES, UnitChoice
from rules.nechronica.timing.effects.madness_effects import GainMadness, LoseMadness
from rules.nechronica.timing.effects.part_effects import BreakParts, RepairParts, Revive, ShareRepairs
from rules.nechronica.timing.hit_locations import PickLocation

_CHEAP_AP = 2
"""The most that is spent unasked on one thing, and the most for each hit or part that it gains."""
_HEAVY_BLOW = 4
"""Damage that is worth a Madness Point to land, or a sister's own parts to take."""
_WORTH_MADNESS = 2
"""The least gain, in parts, for which she is asked to pay with madness or a part."""
_WORTH_A_SHOT = 0.5
"""The parts that a Rapid attack must be expected to break."""
_WEIGHED = (*CHECK_EFFECTS, vocabulary.Boost, vocabulary.Defend, vocabulary.Strip, vocabulary.Widen)
"""Effects whose whole worth shows in an option's gain."""
_ROUTINE = (PickLocation, Explode, Dismember, Spread, LoseMadness, RepairParts, ShareRepairs, Revive, Closing)


def _small_responses(battle: Battle, step: Asked, seat: Seat, order: Order) -> Answer | None:
    if not isinstance(step, OpenWindow):
        return None
    declaring = step.declaring(battle, seat)
    good = [each for each in merit.judge(declaring) if each.good]
    if good and good[0].free:
        return good[0].declaration
    plain = [each for each in good if merit.is_plain(battle, each.plan)]
    piles = merit.piles(declaring, plain)
    if cheap := [pile for pile in piles if pile.ap <= _CHEAP_AP * min(1, pile.gain)]:
        return min(cheap, key=lambda pile: (-pile.gain, pile.ap)).first
    for each in plain:
        if _has(each.plan.use, vocabulary.Reroll) and merit.ap_price(each.plan) <= 1:
            return each.declaration
    if step.timing == "rapid" and (shot := _cheap_shot(battle, good)):
        return shot
    for each in good:
        if _has(each.plan.use, vocabulary.Protect) and _protects_unharmed(declaring, each.plan):
            return each.declaration
    dear = merit.piles(declaring, [each for each in good if merit.costs_only_ap(battle, each.plan)])
    if any(pile.gain >= 1 for pile in dear) or any(_matters(battle, step, each) for each in good):
        return None
    return Pass()


def _has(use: Use, *kinds: type) -> bool:
    return any(isinstance(effect, kinds) for effect in use.effects)


def _protects_unharmed(declaring: Declaring, plan: Plan) -> bool:
    """Say whether she could take this damage for another and, with cheap Defends, lose no part to it."""
    battle, use = declaring.battle, plan.use
    if not merit.costs_only_ap(battle, plan) or len(use.effects) > 1 or check_and_damage.hit_on(battle, use.unit):
        return False
    after = adjustments.supposing(battle, [use])
    attack, hit = after.attacks[-1], check_and_damage.hit_on(after, use.unit)
    if hit is None or hit.picker or attack.strike.pierces:
        return False
    harm, shielding = check_and_damage.damage(after, attack, hit), Declaring(after, declaring.seat, "damage")
    guards = [each for each in merit.judge(shielding) if each.plan.use.target == use.unit]
    guards = [each for each in guards if merit.is_plain(after, each.plan) and _has(each.plan.use, vocabulary.Defend)]
    spare = _CHEAP_AP - merit.ap_price(plan)
    for guard in sorted((each.plan for each in guards), key=merit.ap_price):
        if harm > 0:
            harm -= sum(effect.by for effect in guard.use.effects if isinstance(effect, vocabulary.Defend))
            spare -= merit.ap_price(guard)
    return harm <= 0 <= spare


def _cheap_shot(battle: Battle, good: list[merit.Judged]) -> Declaration | None:
    """Find the best cheap Rapid attack on an enemy who is about to attack, or whom she is attacking anyway."""
    best, most = None, _WORTH_A_SHOT
    for each in good:
        use, user = each.plan.use, battle.units[each.plan.use.unit]
        maneuver, price = maneuver_of(battle, use), merit.ap_price(each.plan)
        if not maneuver or maneuver.manual or maneuver.uses == "battle" or use.through or price > _CHEAP_AP:
            continue
        if not (merit.costs_only_ap(battle, each.plan) and all(isinstance(e, vocabulary.Strike) for e in use.effects)):
            continue
        engaged = {other.target if other.unit == user.name else other.unit for other in _pending_attacks(battle)}
        if use.target in engaged and all(map(user.opposes, attacks.victims(battle, use))):
            seen = as_seen_by(battle, user.seat)
            if (worth := advice.balance(seen, use, attacks.forecast(seen, use))) > most:
                best, most = each.declaration, worth
    return best


def _pending_attacks(battle: Battle) -> list[Use]:
    return [use for use in battle.pending if _has(use, vocabulary.Strike)]


def _matters(battle: Battle, step: OpenWindow, option: merit.Judged) -> bool:
    use = option.plan.use
    maneuver = maneuver_of(battle, use)
    if maneuver is None or _has(use, vocabulary.Reroll):
        return _die_matters(battle, battle.units[use.unit])
    if maneuver.manual or option.gain >= _WORTH_MADNESS:
        return True
    if step.timing == "rapid":
        return _cannot_wait(battle, use, maneuver)
    if _has(use, vocabulary.Protect):
        return _needs_protecting(battle, use)
    if all(isinstance(effect, _WEIGHED) for effect in use.effects):
        return step.timing == "check" and option.gain >= 1 and _die_matters(battle, battle.units[use.unit])
    return True


def _die_matters(battle: Battle, user: Combatant) -> bool:
    """Say whether the check in hand decides enough to be worth a Madness Point."""
    check = battle.checks[-1]
    if prospects.prospect(battle, check).result == "critical failure":  # not shown
        return True
    if check.kind != "attack":
        return check.kind not in ("madness", "conversation")  # These stake no more than a reroll costs.
    seen, attack = as_seen_by(battle, user.seat), battle.attacks[-1]
    harm = 0
    for victim in check_and_damage.in_the_way(seen, attack):
        if victim.opposes(battle.units[check.unit]):
            hit = check_and_damage.land(seen, attack, victim, check_and_damage.HITS)
            lost = min(check_and_damage.damage(seen, attack, hit), victim.strength)
            harm += lost // 2 if victim.kind == "legion" else lost
    return harm >= _HEAVY_BLOW


def _needs_protecting(battle: Battle, use: Use) -> bool:
    ward, hit = battle.units[use.target or use.unit], check_and_damage.hit_on(battle, use.target)
    if hit is None or not ward.has_locations:  # Horrors and Legions are there to be lost.
        return False
    lost = min(check_and_damage.damage(battle, battle.attacks[-1], hit), len(ward.intact(hit.location)))
    return lost >= min(_HEAVY_BLOW, ward.strength / 2) and battle.units[use.unit].strength > ward.strength - lost


def _cannot_wait(battle: Battle, use: Use, maneuver: Maneuver) -> bool:
    """A Rapid can also be used as an Action, so it matters now only if it answers something that is pending."""
    user = battle.units[use.unit]
    if use.through or maneuver.when or _has(use, vocabulary.HinderMove, vocabulary.Cancel):
        return True
    threats = [each for each in _pending_attacks(battle) if battle.units[each.unit].opposes(user)]
    if not _has(use, vocabulary.Strike):
        return bool(threats) and _has(use, vocabulary.Move, vocabulary.Place, vocabulary.Modify, vocabulary.Break)
    attackers = {each.unit for each in threats}.intersection(unit.name for unit in attacks.victims(battle, use))
    if not attackers:
        return False
    fates = attacks.forecast(as_seen_by(battle, user.seat), use).odds
    return any(fates[name].destroyed >= 0.5 for name in attackers if name in fates)


def _small_choices(battle: Battle, step: Asked, seat: Seat, order: Order) -> Answer | None:
    if isinstance(step, Chain):
        return _chain(battle, step, seat, order)
    return step.default(battle, seat) if _is_small(battle, step) else None


def _is_small(battle: Battle, step: Asked) -> bool:
    if isinstance(step, BreakParts):
        unit, parts = battle.units[step.unit], step.parts(battle)
        return not any(map(parts_and_fetters.is_treasure, parts[: step.count])) and not (
            unit.doll and any(_is_prized(part.maneuver) for part in parts[: step.count])
        )
    if isinstance(step, GainMadness):
        calmest = parts_and_fetters.with_room(battle.units[step.unit])[:1]
        return not step.wards(battle) and all(fetter.madness + 1 < MAD for fetter in calmest)
    if isinstance(step, Trigger):
        maneuver = step.maneuver(battle)
        return step.choices(battle)[0].value == YES and not (maneuver.cost or _is_dear(maneuver))
    if isinstance(step, Misfire):
        return not battle.units[step.unit].doll
    return isinstance(step, _ROUTINE)


def _is_prized(maneuver: Maneuver) -> bool:
    return bool(maneuver.attack_type) and maneuver.category != "basic"


def _is_dear(maneuver: Maneuver) -> bool:
    return bool(maneuver.cost_madness or maneuver.cost_part)


def _chain(battle: Battle, step: Chain, seat: Seat, order: Order) -> Answer | None:
    """An Area attack is followed up in the same area, unless a friend stands there."""
    if step.use.target:
        return follow_chain(battle, step, seat, order)
    user, area = battle.units[step.unit], step.use.area
    caught = check_and_damage.caught(battle, user, battle.standing(area))
    offered = area in [choice.value for choice in step.choices(battle)]
    return Choice(option=area) if area and offered and caught and all(map(user.opposes, caught)) else None


def _every_choice(battle: Battle, step: Asked, seat: Seat, order: Order) -> Answer | None:
    if not isinstance(step, UnitChoice):
        return None
    if isinstance(step, Chain) and (followed := _chain(battle, step, seat, order)):
        return followed
    if isinstance(step, Trigger) and step.maneuver(battle).optional and _is_dear(step.maneuver(battle)):
        return Choice(option=NO)
    return step.default(battle, seat)


DIAL_ORDERS: dict[str, JudgementOrder[Battle]] = {
    "small-responses": JudgementOrder(
        later("Take what is cheap and plainly good, and ask only when much is at stake"), _small_responses, "ask"
    ),
    "small-choices": JudgementOrder(
        later("Follow Chains, and take the default unless it costs a Doll a weapon or drives a fetter mad"),
        _small_choices,
        "small choices",  # not shown
    ),
    "every-choice": JudgementOrder(
        later("Follow Chains, and take the default in other choices"),
        _every_choice,
        "all choices",  # not shown
    ),
}
