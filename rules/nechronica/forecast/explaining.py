"""The facts behind a suggested answer to a window."""

from rules.nechronica.declaring.legality import Declaring
from rules.nechronica.forecast import advice, merit
from rules.nechronica.forecast.knowledge import as_seen_by
from rules.nechronica.mechanics import adjustments, check_and_damage, prospects
from rules.nechronica.model import reasons, vocabulary
from rules.nechronica.model.battle import Battle, Use
from rules.nechronica.model.facts import Harm


def response(declaring: Declaring, chosen: merit.Judged, good: list[merit.Judged]) -> reasons.Reason:
    """Say what this option gains, together with any others that it needs."""
    battle, use, ap = declaring.battle, chosen.plan.use, merit.ap_price(chosen.plan)
    if _has(use, vocabulary.Strike):
        return reasons.Attacks(use, ap, advice.forecast_of(declaring, use))
    now = _in_hand(battle, declaring.timing)
    if isinstance(now, reasons.Standing) and _has(use, vocabulary.Reroll):
        return reasons.RollsAgain(now, advice.lowest_success(battle, use))
    for pile in merit.piles(declaring, [each for each in good if merit.costs_only_ap(battle, each.plan)]):
        if pile.first == chosen.declaration:
            # Calamity must not tell what a hidden pawn, not yet hit, would shrug off.
            known = as_seen_by(battle, declaring.seat) if _has(use, vocabulary.Widen) else battle
            after = _in_hand(adjustments.supposing(known, pile.uses), declaring.timing)
            if now and after:
                return reasons.Changes(pile.uses, pile.ap, now, after)
    return reasons.TakesEffect(use, ap)


def passing(declaring: Declaring, good: list[merit.Judged]) -> reasons.Passes:
    """Say what a pass accepts, and what it leaves untried."""
    battle, uses = declaring.battle, [each.plan.use for each in good]
    rerolls = [use for use in uses if use.part is None and use.option != check_and_damage.free_reroll(battle)]
    return reasons.Passes(
        now=_in_hand(battle, declaring.timing),
        reroll_needs=advice.lowest_success(battle, rerolls[0]) if rerolls else None,
        left_to_her=list(dict.fromkeys(use.name for use in uses if use not in rerolls)),
    )


def _has(use: Use, kind: type) -> bool:
    return any(isinstance(effect, kind) for effect in use.effects)


def _in_hand(battle: Battle, timing: str) -> reasons.Standing | tuple[Harm, ...] | None:
    if timing == "check":
        check = battle.checks[-1]
        return reasons.Standing(max(check_and_damage.results(battle, check)), prospects.prospect(battle, check))
    return tuple(prospects.harm(battle, battle.attacks[-1])) if timing == "damage" else None
