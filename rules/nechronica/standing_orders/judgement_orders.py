"""The standing orders that take some judgement."""

from engine.common.answers import Answer, Choice, Pass
from engine.common.language import later
from engine.common.stored import Seat
from engine.parts.standing_orders import JudgementOrder, Order
from engine.timing.agenda import PromptStep
from rules.nechronica.declaring import options
from rules.nechronica.declaring.legality import maneuver_of
from rules.nechronica.declaring.options import Offer
from rules.nechronica.forecast import advice, attacks, merit
from rules.nechronica.forecast.knowledge import as_seen_by
from rules.nechronica.mechanics import check_and_damage, parts_and_fetters
from rules.nechronica.model import vocabulary
from rules.nechronica.model.battle import Battle
from rules.nechronica.model.terms import REROLL
from rules.nechronica.timing.attack import Chain
from rules.nechronica.timing.check_timing import CheckWindow
from rules.nechronica.timing.closing import Closing
from rules.nechronica.timing.count import RapidWindow
from rules.nechronica.timing.damage_timing import DamageWindow, Explode
from rules.nechronica.timing.declare import OpenWindow
from rules.nechronica.timing.effects.madness_effects import GainMadness, LoseMadness
from rules.nechronica.timing.effects.part_effects import BreakParts, RepairParts
from rules.nechronica.timing.hit_locations import PickLocation

Asked = PromptStep[Battle]


def _offers(battle: Battle, step: OpenWindow, seat: Seat) -> list[Offer]:
    return options.in_full(step.declaring(battle, seat))


def _does(offer: Offer, *kinds: type) -> bool:
    return any(isinstance(effect, kinds) for effect in offer[1].use.effects)


def _manual(battle: Battle, offers: list[Offer]) -> bool:
    return any((maneuver := maneuver_of(battle, plan.use)) and maneuver.manual for _, plan in offers)


def _shift(offer: Offer, way: str) -> int:
    return sum(
        effect.by for effect in offer[1].use.effects if isinstance(effect, vocabulary.Adjust) and effect.do == way
    )


def turners(battle: Battle, offers: list[Offer]) -> list[Offer]:
    """The Supports or Hinders that between them could turn the die in their owners' favour; cheapest first."""
    check = battle.checks[-1]
    roller = battle.units[check.unit]
    victims = (
        [unit.name for unit in check_and_damage.in_the_way(battle, battle.attacks[-1])]
        if check.kind == "attack"
        else []
    )
    results = [max(check_and_damage.results(battle, check, name)) for name in victims] or [
        max(check_and_damage.results(battle, check))
    ]
    needs = check_and_damage.to_succeed(battle, check)
    for way in ("support", "hinder"):
        wanted = (
            o for o in offers if _shift(o, way) and battle.units[o[1].use.unit].opposes(roller) == (way == "hinder")
        )
        useful = list({(o[1].use.unit, o[1].use.name): o for o in reversed(list(wanted))}.values())
        reach = sum(_shift(offer, way) for offer in useful)
        if any(r < needs <= r + reach if way == "support" else r - reach < needs <= r for r in results):
            return sorted(useful, key=lambda offer: (offer[1].price.ap, -_shift(offer, way)))
    return []


def _close_calls(battle: Battle, step: Asked, seat: Seat, order: Order) -> Answer | None:
    if not isinstance(step, CheckWindow):
        return None
    offers, check = _offers(battle, step, seat), battle.checks[-1]
    roller, result = battle.units[check.unit], max(check_and_damage.results(battle, check))
    friends = [offer for offer in offers if not battle.units[offer[1].use.unit].opposes(roller)]
    second_chance = any(
        o[0].command == REROLL or _does(o, vocabulary.Reroll, vocabulary.FixDie, vocabulary.VoidHinder) for o in friends
    )
    fumble = result <= 1 < result + sum(_shift(offer, "support") for offer in friends)
    failing = result < check_and_damage.to_succeed(battle, check)
    decisive = any(_does(offer, vocabulary.SetResult) for offer in offers)
    matters = turners(battle, offers) or fumble or decisive or (second_chance and failing)
    return None if matters or _manual(battle, offers) else Pass()


def _swing(battle: Battle, step: Asked, seat: Seat, order: Order) -> Answer | None:
    if not isinstance(step, CheckWindow):
        return None
    useful = turners(battle, [offer for offer in _offers(battle, step, seat) if merit.costs_only_ap(battle, offer[1])])
    return useful[0][0] if useful else Pass()


def _guard(battle: Battle, step: Asked, seat: Seat, order: Order) -> Answer | None:
    if not isinstance(step, DamageWindow):
        return None
    attack, offers = battle.attacks[-1], _offers(battle, step, seat)
    for offer in sorted(offers, key=lambda offer: offer[1].price.ap):
        use = offer[1].use
        user, target = battle.units[use.unit], battle.units.get(use.target or "")
        shields = _does(offer, vocabulary.Defend) and target and not target.opposes(user) and not attack.strike.pierces
        adds = _does(offer, vocabulary.Boost) and all(battle.units[hit.victim].opposes(user) for hit in attack.hits)
        if (shields or adds) and merit.costs_only_ap(battle, offer[1]):
            return offer[0]
    return None if _manual(battle, offers) else Pass()


def _threats(battle: Battle, step: Asked, seat: Seat, order: Order) -> Answer | None:
    if not isinstance(step, RapidWindow):
        return None
    for offer in _offers(battle, step, seat):
        use = offer[1].use
        user = battle.units[use.unit]
        attacked = any(at == user.name and battle.units[by].opposes(user) for by, at in battle.attacked)
        dodges = _does(offer, vocabulary.Move, vocabulary.Place, vocabulary.Modify, vocabulary.Strike)
        if _does(offer, vocabulary.HinderMove, vocabulary.Cancel) or use.through or (attacked and dodges):
            return None
    return Pass()


def _worth_asking(battle: Battle, step: Asked, seat: Seat, order: Order) -> Answer | None:
    if not isinstance(step, OpenWindow):
        return None
    good = [each for each in merit.judge(step.declaring(battle, seat)) if each.good]
    if not good:
        return Pass()
    return good[0].declaration if good[0].free else None


def best_response(battle: Battle, step: Asked, seat: Seat, order: Order) -> Answer | None:
    """It spends AP wherever that does good, but never madness or a part, and it moves nobody."""
    if not isinstance(step, OpenWindow):
        return None
    battle = step.seen_from(battle, seat)
    good = [each for each in merit.judge(step.declaring(battle, seat)) if each.good]
    own = [each for each in good if order.unit in (None, each.plan.use.unit)]
    if chosen := soundest(battle, own):
        return chosen.declaration
    needs_a_person = len(own) < len(good) or _manual(battle, [(each.declaration, each.plan) for each in own])
    return None if needs_a_person else Pass()


def soundest(battle: Battle, good: list[merit.Judged]) -> merit.Judged | None:
    """Pick the best of these that needs no person's judgement."""
    return next((each for each in good if _is_sound(battle, each)), None)


def _is_sound(battle: Battle, judged: merit.Judged) -> bool:
    offer, use = (judged.declaration, judged.plan), judged.plan.use
    if not merit.costs_only_ap(battle, judged.plan) or _manual(battle, [offer]):
        return False
    if _does(offer, vocabulary.Move, vocabulary.Place, vocabulary.Borrow, vocabulary.Madden, vocabulary.Transform):
        return False
    if _does(offer, vocabulary.Protect):
        return battle.units[use.unit].strength > battle.units[use.target or use.unit].strength
    if _does(offer, vocabulary.Strike):
        seen = as_seen_by(battle, battle.units[use.unit].seat)
        return judged.gain > 0 or advice.balance(seen, use, attacks.forecast(seen, use)) > 0
    return judged.gain > 0 or not _does(offer, vocabulary.Widen)


def _defaults(battle: Battle, step: Asked, seat: Seat, order: Order) -> Answer | None:
    if isinstance(step, GainMadness) and step.wards(battle):
        return None  # Whether a part is worth a Madness Point is never routine.
    routine = BreakParts | RepairParts | PickLocation | Explode | GainMadness | LoseMadness | Closing
    return step.default(battle, seat) if isinstance(step, routine) else None


def follow_chain(battle: Battle, step: Asked, seat: Seat, order: Order) -> Answer | None:
    if not isinstance(step, Chain) or step.use.target is None:
        return None
    names = [choice.value for choice in step.choices(battle)[1:]]
    enemies = [name for name in names if battle.units[name].opposes(battle.units[step.unit])]
    return Choice(option=step.use.target if step.use.target in enemies else enemies[0])


def _break_in_order(battle: Battle, step: Asked, seat: Seat, order: Order) -> Answer | None:
    if not isinstance(step, BreakParts) or step.unit != order.unit:
        return None
    names = [choice.value for choice in step.choices(battle)]
    names.sort(key=lambda name: order.values.index(name) if name in order.values else len(order.values))
    return Choice(option=", ".join(names[: step.count]))


def _breakable(battle: Battle, unit: str) -> list[str]:
    return (
        list(dict.fromkeys(part.name for part in parts_and_fetters.breakable(battle.units[unit])))
        if unit in battle.units
        else []
    )


JUDGEMENT_ORDERS: dict[str, JudgementOrder[Battle]] = {
    "worth-asking": JudgementOrder(
        later("Take what is free and good, and ask only if I could do more"), _worth_asking, "ask"
    ),
    "best-response": JudgementOrder(
        later("Answer for me with the best response"), best_response, "best", for_one_unit=True
    ),
    "close-calls": JudgementOrder(
        later("In Check timing, ask only if I could turn the die my way or reroll my miss"), _close_calls, "check"
    ),
    "swing": JudgementOrder(
        later("In Check timing, turn the die my way if AP alone can, or else pass"), _swing, "check"
    ),
    "guard": JudgementOrder(
        later("In Damage timing, use my Defends and boosts that cost only AP, and then pass"), _guard, "damage"
    ),
    "threats": JudgementOrder(
        later("In Rapid timing, ask only if I can stop something, answer an attack on me or obey Order"),
        _threats,
        "rapid",
    ),
    "defaults": JudgementOrder(later("Take the default for parts, locations and fetters"), _defaults, "choices"),
    "chain": JudgementOrder(later("Always follow a Chain, at the same enemy if I can"), follow_chain, "chain"),
    "break-order": JudgementOrder(
        later("Break my parts in this order"), _break_in_order, "parts", _breakable, listed=True
    ),
}
