"""Why a move is suggested, with the figures that decided it."""

from typing import assert_never

from engine.common.markup import listing, plural
from engine.odds.words import percent
from rules.nechronica.model import reasons
from rules.nechronica.model.battle import Battle
from rules.nechronica.model.facts import Harm
from rules.nechronica.views import odds, prompts

_VICTIMS_NAMED = 3


def why(battle: Battle, reason: reasons.Reason) -> str:
    match reason:
        case reasons.Attacks():
            return f"{_attack(battle, reason)}."
        case reasons.BestAttack(best, None):
            return f"{_attack(battle, best)}."
        case reasons.BestAttack(best, next_best):
            assert next_best is not None
            return f"{_attack(battle, best)}, the best that I see for the AP. Next: {_attack(battle, next_best)}."
        case reasons.Unsettles(use, ap):
            return f"{use.name} strains the Dolls' fetters for {ap} AP, and no attack from here is worth more."
        case reasons.Calls(use, ap):
            return f"{use.name} brings on more pawns for {ap} AP, and no attack from here is worth more."
        case reasons.ClosesIn(area, 0):
            return f"From {area} an enemy will be in range. No attack from here would gain much."
        case reasons.ClosesIn(area, short_by):
            return f"No enemy is in range. From {area}, the nearest will be {plural(short_by, 'area')} out of range."
        case reasons.Waits(0):
            return "No attack that costs only AP would gain anything on this Count, and a Wait costs just 1 AP."
        case reasons.Waits(short_by):
            return f"The nearest enemy is {plural(short_by, 'area')} out of range, and I see no move that gets closer."
        case reasons.Changes(uses, ap, before, after):
            names = listing(use.name for use in uses)
            change = f"{names} would turn “{_standing(before)}” into “{_standing(after)}”"
            return f"For {ap} AP, {change}." if ap else f"{change}. That costs no madness and no part."
        case reasons.RollsAgain(now, needs):
            return f"For no madness, this trades “{_standing(now)}” for {odds.new_die(needs, True)}."
        case reasons.TakesEffect(use, ap):
            return f"{use.name} has something to work on now, for {ap or 'no'} AP, no madness and no part."
        case reasons.Passes():
            return _passes(reason)
        case _:
            assert_never(reason)


def _attack(battle: Battle, attack: reasons.Attacks) -> str:
    use, forecast = attack.use, attack.forecast
    harms = []
    for name, fate in forecast.odds.items():
        if fate.harm:
            harms.append(f"{fate.losses:.1f} {battle.units[name].made_of}s from {name}")
    gains = [f"{each.points:.1f} Madness Points" for each in forecast.madness.values() if each.chance]
    named_below = use.target in forecast.odds and forecast.odds[use.target].harm
    what = f"{use.name}{'' if named_below else prompts.aimed(battle, use)} ({attack.ap} AP)"
    if len(harms) > _VICTIMS_NAMED:
        return f"{what} takes {listing([*harms[:_VICTIMS_NAMED], 'more from others'])} on average"
    if harms:
        return f"{what} takes {listing(harms)} on average"
    if gains:
        return f"{what} gives {listing(gains[:_VICTIMS_NAMED])} on average"
    heartbreak = max((each.heartbreak for each in forecast.madness.values()), default=0)
    return f"{what} has a {percent(heartbreak)} chance to break a heart" if heartbreak else f"{what} does no damage"


def _passes(reason: reasons.Passes) -> str:
    sentences = ["Pass.", f"As it stands: {_standing(reason.now)}." if reason.now else ""]
    if reason.reroll_needs is not None:
        sentences.append(f"You could pay 1 Madness Point for {odds.new_die(reason.reroll_needs, True)}.")
    if reason.left_to_her:
        sentences.append(f"{listing(reason.left_to_her, 'or')} might help, at a price or risk that is yours to weigh.")
    if reason.reroll_needs is None and not reason.left_to_her:
        sentences.append(f"None of your options would {'improve on that' if reason.now else 'gain anything now'}.")
    return " ".join(filter(None, sentences))


def _standing(now: reasons.Standing | tuple[Harm, ...]) -> str:
    return odds.check(now.result, now.prospect) if isinstance(now, reasons.Standing) else odds.damage(now)
