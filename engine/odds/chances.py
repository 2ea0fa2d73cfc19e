"""Chances of dice, and of what they do to a unit."""

import math
from collections.abc import Callable, Collection, Mapping
from functools import lru_cache
from typing import NamedTuple

Spread = Mapping[int, float]
"""The chance of each outcome. None that is listed is impossible, and the least and the greatest are always listed."""

_NEGLIGIBLE = 1e-9
_BARELY = 1e-15
"""The chance that stands for any smaller one. A float can still tell 1 from 1 less this."""


class Odds(NamedTuple):
    """What may become of one unit."""

    harm: float = 0
    """The chance that it loses a model, a member or a part."""
    losses: float = 0
    """The mean number lost."""
    destroyed: float = 0


def odds_of(fates: Collection[tuple[float, int, bool]]) -> Odds:
    """Sum up a unit's fates, each given as its chance, the number lost, and whether that destroys it."""
    return Odds(
        harm=chance_that([(chance, lost > 0) for chance, lost, _ in fates]),
        losses=sum(chance * lost for chance, lost, _ in fates),
        destroyed=chance_that([(chance, destroyed) for chance, _, destroyed in fates]),
    )


def chance_that(cases: Collection[tuple[float, bool]]) -> float:
    """The answer is 1 only if it happens in every case, and 0 only if in none, however the sum rounds."""
    happening = [chance for chance, happens in cases if happens]
    if len(happening) in (0, len(cases)):
        return float(bool(happening))
    return min(1 - _BARELY, max(_BARELY, sum(happening)))


def die(sides: int) -> Spread:
    return dict.fromkeys(range(1, sides + 1), 1 / sides)


def share(sides: int, succeeds: Callable[[int], bool]) -> float:
    """The chance that one die succeeds."""
    return sum(succeeds(face) for face in range(1, sides + 1)) / sides


@lru_cache(maxsize=1024)
def successes(dice: int, chance: float) -> Spread:
    if chance in (0, 1):
        return {dice if chance else 0: 1.0}
    return _trimmed({n: math.comb(dice, n) * chance**n * (1 - chance) ** (dice - n) for n in range(dice + 1)})


def then(first: Spread, second: Callable[[int], Spread]) -> Spread:
    """The spread of a roll that depends on an earlier one."""
    spread: dict[int, float] = {}
    for earlier, chance in first.items():
        for outcome, likelihood in second(earlier).items():
            spread[outcome] = spread.get(outcome, 0) + chance * likelihood
    return _trimmed(spread)


def added(one: Spread, other: Spread) -> Spread:
    return then(one, lambda first: {first + second: chance for second, chance in other.items()})


def _trimmed(spread: Spread) -> Spread:
    """Drop what is negligible, but for the two extremes, which tell what can happen from what cannot."""
    extremes = min(spread), max(spread)
    return {
        outcome: max(_BARELY, chance)
        for outcome, chance in spread.items()
        if chance > _NEGLIGIBLE or outcome in extremes
    }
