"""Forecasts and warnings in words."""

from collections.abc import Sequence

from engine.common.language import commas, later, sentences
from engine.common.markup import bold
from engine.odds import words
from rules.nechronica.model.battle import Battle, Use
from rules.nechronica.model.facts import Bonus, Harm, Prospect
from rules.nechronica.model.forecast import Forecast, Madness, Numbers
from rules.nechronica.model.terms import REROLL
from rules.nechronica.model.words import bracketed, listing, shown, tr, trn
from rules.nechronica.views import facts
from rules.nechronica.views.phrases import noted, stopped

SERVES_THE_ENEMY = later("⚠ **Warning:** this can only help the other side.")
_MADE_OF = {"part": later("part"), "member": later("member")}


def hurts_own_side(names: list[str]) -> str:
    return tr("⚠ **Warning:** this hurts your own side. It is aimed at {names}.", names=listing(names))


def in_full(battle: Battle, forecast: Forecast, answered: bool) -> list[str]:
    """The odds rest on our rulings for the order of damage and for silence, so they carry the mark."""
    if forecast.target is None:
        return []
    lines = [_numbers(forecast.numbers)] if forecast.numbers else []
    if forecast.guardian:
        lines.append(
            tr(
                "{guardian} takes it in place of {target}, unless its player says no.",
                guardian=forecast.guardian,
                target=forecast.target,
            )
        )
    if forecast.delayed:
        lines.append(bold(tr("Odds†, if nothing interrupts it")))
    else:
        lines.append(bold(tr("Odds†") if answered else tr("Odds†, if nobody responds")))
    for name, fate in forecast.odds.items():
        madness, aimed_at = forecast.madness[name], name == forecast.target
        as_madness = aimed_at and _only_maddens(forecast)
        if fate.harm or (aimed_at and not as_madness):
            lines.append(f"• {words.in_full(shown(name), fate, tr(_MADE_OF[battle.units[name].made_of]))}")
        if madness.chance or madness.heartbreak or as_madness:
            lines.append(f"• {_madness(name, madness)}")
    if battle.units[forecast.target].hidden:
        lines.append(tr("Parts that are hidden from you are counted as blanks."))
    return lines


def in_brief(forecast: Forecast, target: str) -> str:
    """For a menu."""
    if not _only_maddens(forecast):
        return words.in_brief(forecast.odds[target])
    madness = forecast.madness[target]
    if madness.heartbreak and not madness.chance:
        return _heartbreak(madness)
    return tr("{percent} madness, {points:.1f} gained", percent=words.percent(madness.chance), points=madness.points)


def supposing(response: Use) -> str:
    return tr(
        "This supposes that {unit} answers with {response}, whenever it can be used.",
        unit=response.unit,
        response=response.name,
    )


def whose(use: Use) -> str:
    return noted(use.name if use.name == REROLL else bracketed(use.name), use.unit)


def option(names: list[str], change: str) -> str:
    return f"• {listing(names, 'or')} → {change}"


def would_make(change: str) -> str:
    return tr("It would make it: {change}.", change=change)


def check(result: int, coming: Prospect) -> str:
    return tr("{total}, {result}", total=result, result=facts.prospect(coming))


def damage(coming: Sequence[Harm]) -> str:
    return facts.harm(coming)


def new_die(lowest: int, with_odds: bool) -> str:
    chance = words.percent(min(10, max(0, 11 - lowest)) / 10) if with_odds else ""
    return noted(tr("a new die, which needs {face}", face=max(1, lowest)), chance)


def _only_maddens(forecast: Forecast) -> bool:
    """Whether it is a Spirit Attack that gives madness. Scar Gouge gives none, and breaks parts."""
    return bool(forecast.numbers and forecast.numbers.spirit and forecast.numbers.damage)


def _madness(unit: str, madness: Madness) -> str:
    heartbreak = words.percent(madness.heartbreak)
    if not madness.chance:
        return (
            tr("{unit}: {heartbreak} to become Broken-Hearted", unit=unit, heartbreak=heartbreak)
            if madness.heartbreak
            else tr("{unit}: no madness", unit=unit)
        )
    text = tr(
        "{unit}: {percent} to gain madness, {points:.1f} points on average",
        unit=unit,
        percent=words.percent(madness.chance),
        points=madness.points,
    )
    return commas([text, _heartbreak(madness)]) if madness.heartbreak else text


def _heartbreak(madness: Madness) -> str:
    return tr("{percent} Broken-Hearted", percent=words.percent(madness.heartbreak))


def _numbers(numbers: Numbers) -> str:
    if numbers.fixed:
        hit = tr("No die: it hits with {fixed}.", fixed=numbers.fixed)
    else:
        lowest = max(1, numbers.needs - sum(bonus.by for bonus in numbers.check))
        hit = tr("One d10, hitting on {faces}.", faces=_with_bonuses(tr("{lowest}+", lowest=lowest), numbers.check))
    damage, chain = "", ""
    if not numbers.spirit:
        bonuses = [*numbers.damage_bonuses, *(bonus._replace(by=-bonus.by) for bonus in numbers.defend)]
        damage = stopped(_with_bonuses(tr("{points} damage", points=numbers.damage), bonuses))
    elif numbers.damage:
        damage = trn(
            "A Doll who is hit gains {n} Madness Point.", "A Doll who is hit gains {n} Madness Points.", numbers.damage
        )
    if numbers.chain:
        chain = trn("Up to {n} more attack by Chain.", "Up to {n} more attacks by Chain.", numbers.chain)
    return sentences(hit, damage, chain)


def _with_bonuses(figure: str, bonuses: list[Bonus]) -> str:
    return noted(figure, commas(map(facts.bonus, bonuses)))
