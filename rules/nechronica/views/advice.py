"""Why a move is suggested, with the figures that decided it."""

from typing import assert_never

from engine.odds.words import percent
from rules.nechronica.model import reasons
from rules.nechronica.model.battle import Battle
from rules.nechronica.model.facts import Harm
from rules.nechronica.model.words import listing, tr, trn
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
            return tr(
                "{attack}, the best that I see for the AP. Next: {other_attack}.",
                attack=_attack(battle, best),
                other_attack=_attack(battle, next_best),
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
            names = listing(use.name for use in uses)
            change = tr(
                "{names} would turn “{standing}” into “{other_standing}”",
                names=names,
                standing=_standing(before),
                other_standing=_standing(after),
            )
            return (
                tr("For {ap} AP, {change}.", ap=ap, change=change)
                if ap
                else tr("{change}. That costs no madness and no part.", change=change)
            )
        case reasons.RollsAgain(now, needs):
            return tr(
                "For no madness, this trades “{standing}” for {new_die}.",
                standing=_standing(now),
                new_die=odds.new_die(needs, True),
            )
        case reasons.TakesEffect(use, ap):
            return tr(
                "{use} has something to work on now, for {ap} AP, no madness and no part.", use=use.name, ap=ap or "no"
            )
        case reasons.Passes():
            return _passes(reason)
        case _:
            assert_never(reason)


def _attack(battle: Battle, attack: reasons.Attacks) -> str:
    use, forecast = attack.use, attack.forecast
    harms = []
    for name, fate in forecast.odds.items():
        if fate.harm:
            harms.append(
                tr(
                    "{losses:.1f} {made_of}s from {name}",
                    losses=fate.losses,
                    made_of=battle.units[name].made_of,
                    name=name,
                )
            )
    gains = [tr("{points:.1f} Madness Points", points=each.points) for each in forecast.madness.values() if each.chance]
    named_below = use.target in forecast.odds and forecast.odds[use.target].harm
    what = f"{use.name}{'' if named_below else prompts.aimed(battle, use)} ({attack.ap} AP)"
    if len(harms) > _VICTIMS_NAMED:
        return tr(
            "{what} takes {value} on average",
            what=what,
            value=listing([*harms[:_VICTIMS_NAMED], tr("more from others")]),
        )
    if harms:
        return tr("{what} takes {harms} on average", what=what, harms=listing(harms))
    if gains:
        return tr("{what} gives {gains} on average", what=what, gains=listing(gains[:_VICTIMS_NAMED]))
    heartbreak = max((each.heartbreak for each in forecast.madness.values()), default=0)
    return (
        tr("{what} has a {percent} chance to break a heart", what=what, percent=percent(heartbreak))
        if heartbreak
        else tr("{what} does no damage", what=what)
    )


def _passes(reason: reasons.Passes) -> str:
    sentences = ["Pass.", tr("As it stands: {standing}.", standing=_standing(reason.now)) if reason.now else ""]
    if reason.reroll_needs is not None:
        sentences.append(
            tr("You could pay 1 Madness Point for {new_die}.", new_die=odds.new_die(reason.reroll_needs, True))
        )
    if reason.left_to_her:
        sentences.append(
            tr(
                "{left_to_her} might help, at a price or risk that is yours to weigh.",
                left_to_her=listing(reason.left_to_her, "or"),
            )
        )
    if reason.reroll_needs is None and not reason.left_to_her:
        sentences.append(
            tr(
                "None of your options would {value}.",
                value=tr("improve on that") if reason.now else tr("gain anything now"),
            )
        )
    return " ".join(filter(None, sentences))


def _standing(now: reasons.Standing | tuple[Harm, ...]) -> str:
    return odds.check(now.result, now.prospect) if isinstance(now, reasons.Standing) else odds.damage(now)
