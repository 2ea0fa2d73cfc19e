"""Odds in words."""

from engine.common.language import tr
from engine.odds.chances import Odds

_WORTH_A_MENTION = 1e-6


def percent(chance: float) -> str:
    """Only what is certain reads as 0% or 100%."""
    if 0 < chance <= 0.005:
        return "<1%"
    if 0.995 <= chance < 1:
        return ">99%"
    return f"{chance:.0%}"


def in_full(unit: str, odds: Odds, noun: str) -> str:
    if not odds.harm:
        return tr("{unit}: no losses", unit=unit)
    words = tr(
        "{unit}: {percent} to lose a {noun}, {losses:.1f} lost on average",
        unit=unit,
        percent=percent(odds.harm),
        noun=noun,
        losses=odds.losses,
    )
    if odds.destroyed > _WORTH_A_MENTION:
        words += tr(", {percent} destroyed", percent=percent(odds.destroyed))
    return words


def in_brief(odds: Odds) -> str:
    """For a menu."""
    words = tr("{percent} harm, {losses:.1f} lost", percent=percent(odds.harm), losses=odds.losses)
    if odds.destroyed >= 0.05:
        words += tr(", {percent} destroyed", percent=percent(odds.destroyed))
    return words
