"""Why a move is suggested, with the figures that decided it."""

from typing import assert_never

from engine.common.language import later, sentences, trc
from engine.odds.words import percent
from rules.nechronica.model import reasons
from rules.nechronica.model.battle import Battle
from rules.nechronica.model.facts import Harm
from rules.nechronica.model.words import bracketed, listing, tr, trn
from rules.nechronica.views import odds, phrases, prompts
from rules.nechronica.views.phrases import noted, stopped

_VICTIMS_NAMED = 3
_LOSSES = {"part": later("{losses:.1f} parts from {unit}"), "member": later("{losses:.1f} members from {unit}")}


def why(battle: Battle, reason: reasons.Reason) -> str:
    match reason:
        case reasons.Attacks():
            return stopped(_attack(battle, reason))
        case reasons.BestAttack(best, None):
            return stopped(_attack(battle, best))
        case reasons.BestAttack(best, next_best):
            assert next_best is not None
            return sentences(
                tr("{forecast}, the best that I see for the AP.", forecast=_attack(battle, best)),
                tr("Next: {forecast}.", forecast=_attack(battle, next_best)),
            )
        case reasons.Unsettles(use, ap):
            return tr(
                "{use} strains the Dolls' fetters for {ap} AP, and no attack from here is worth more.",
                use=use.name,
                ap=ap,
            )
        case reasons.Calls(use, ap):
            return tr(
                "{use} brings on more pawns for {ap} AP, and no attack from here is worth more.", use=use.name, ap=ap
            )
        case reasons.ClosesIn(area, 0):
            return tr("From {area} an enemy will be in range. No attack from here would gain much.", area=area)
        case reasons.ClosesIn(area, short_by):
            return trn(
                "No enemy is in range. From {area}, the nearest will be {n} area out of range.",
                "No enemy is in range. From {area}, the nearest will be {n} areas out of range.",
                short_by,
                area=area,
            )
        case reasons.Waits(0):
            return tr("No attack that costs only AP would gain anything on this Count, and a Wait costs just 1 AP.")
        case reasons.Waits(short_by):
            return trn(
                "The nearest enemy is {n} area out of range, and I see no move that gets closer.",
                "The nearest enemy is {n} areas out of range, and I see no move that gets closer.",
                short_by,
            )
        case reasons.Changes(uses, ap, before, after):
            values = {
                "uses": phrases.parts(use.name for use in uses),
                "before": _standing(before),
                "after": _standing(after),
            }
            if ap:
                return tr("For {ap} AP, {uses} would turn “{before}” into “{after}”.", ap=ap, **values)
            return tr("{uses} would turn “{before}” into “{after}”. That costs no madness and no part.", **values)
        case reasons.RollsAgain(now, needs):
            return tr(
                "For no madness, this trades “{standing}” for {new_die}.",
                standing=_standing(now),
                new_die=odds.new_die(needs, True),
            )
        case reasons.TakesEffect(use, 0):
            return tr("{use} has something to work on now, for no AP, no madness and no part.", use=use.name)
        case reasons.TakesEffect(use, ap):
            return tr("{use} has something to work on now, for {ap} AP, no madness and no part.", use=use.name, ap=ap)
        case reasons.Passes():
            return _passes(reason)
        case _:
            assert_never(reason)


def _attack(battle: Battle, attack: reasons.Attacks) -> str:
    use, forecast = attack.use, attack.forecast
    harms: list[str] = []
    own: list[str] = []
    for name, fate in forecast.odds.items():
        if fate.harm:
            victim = battle.units[name]
            side = harms if victim.opposes(battle.units[use.unit]) else own
            side.append(tr(_LOSSES[victim.made_of], losses=fate.losses, unit=name))
    gains = [tr("{points:.1f} Madness Points", points=each.points) for each in forecast.madness.values() if each.chance]
    named_below = use.target in forecast.odds and forecast.odds[use.target].harm
    what = noted(
        bracketed(use.name) if named_below else prompts.aimed(battle, use), trc("cost", "{ap} AP", ap=attack.ap)
    )
    if harms and own:
        return tr("{what} takes {harms} on average (own side: {own})", what=what, harms=_few(harms), own=_few(own))
    if harms or own:
        return tr("{what} takes {harms} on average", what=what, harms=_few(harms or own))
    if gains:
        return tr("{what} gives {gains} on average", what=what, gains=listing(gains[:_VICTIMS_NAMED]))
    heartbreak = max((each.heartbreak for each in forecast.madness.values()), default=0)
    return (
        tr("{what} has a {percent} chance to break a heart", what=what, percent=percent(heartbreak))
        if heartbreak
        else tr("{what} does no damage", what=what)
    )


def _few(losses: list[str]) -> str:
    return listing([*losses[:_VICTIMS_NAMED], tr("more from others")] if len(losses) > _VICTIMS_NAMED else losses)


def _passes(reason: reasons.Passes) -> str:
    said = [tr("Pass."), tr("As it stands: {standing}.", standing=_standing(reason.now)) if reason.now else ""]
    if reason.reroll_needs is not None:
        said.append(tr("You could pay 1 Madness Point for {new_die}.", new_die=odds.new_die(reason.reroll_needs, True)))
    if reason.left_to_her:
        options = listing(map(bracketed, reason.left_to_her), "or")
        said.append(tr("{options} might help, at a price or risk that is yours to weigh.", options=options))
    if reason.reroll_needs is None and not reason.left_to_her:
        said.append(
            tr("None of your options would improve on that.")
            if reason.now
            else tr("None of your options would gain anything now.")
        )
    return sentences(*said)


def _standing(now: reasons.Standing | tuple[Harm, ...]) -> str:
    return odds.check(now.result, now.prospect) if isinstance(now, reasons.Standing) else odds.damage(now)
