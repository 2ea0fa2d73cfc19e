"""Odds in words."""

from engine.common.language import commas, tr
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
    parts = [
        tr("{unit}: {percent} to lose a {noun}", unit=unit, percent=percent(odds.harm), noun=noun),
        tr("{losses:.1f} lost on average", losses=odds.losses),
    ]
    return commas([*parts, _destroyed(odds)] if odds.destroyed > _WORTH_A_MENTION else parts)


def in_brief(odds: Odds) -> str:
    """For a menu."""
    words = tr("{percent} harm, {losses:.1f} lost", percent=percent(odds.harm), losses=odds.losses)
    return commas([words, _destroyed(odds)]) if odds.destroyed >= 0.05 else words


def _destroyed(odds: Odds) -> str:
    return tr("{percent} destroyed", percent=percent(odds.destroyed))
