"""Odds in words."""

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
        return f"{unit}: no losses"
    words = f"{unit}: {percent(odds.harm)} to lose a {noun}, {odds.losses:.1f} lost on average"
    if odds.destroyed > _WORTH_A_MENTION:
        words += f", {percent(odds.destroyed)} destroyed"
    return words


def in_brief(odds: Odds) -> str:
    """For a menu."""
    words = f"{percent(odds.harm)} harm, {odds.losses:.1f} lost"
    if odds.destroyed >= 0.05:
        words += f", {percent(odds.destroyed)} destroyed"
    return words
