"""Chances of dice, and of what they do to a unit."""

import math
from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import NamedTuple

Spread = Mapping[int, float]
"""The chance of each outcome."""

NEGLIGIBLE = 1e-9


class Odds(NamedTuple):
    """What may become of one unit."""

    harm: float = 0
    """The chance that it loses a model, a member or a part."""
    losses: float = 0
    """The mean number lost."""
    destroyed: float = 0


def die(sides: int) -> Spread:
    return dict.fromkeys(range(1, sides + 1), 1 / sides)


def share(sides: int, succeeds: Callable[[int], bool]) -> float:
    """The chance that one die succeeds."""
    return sum(succeeds(face) for face in range(1, sides + 1)) / sides


@lru_cache(maxsize=1024)
def successes(dice: int, chance: float) -> Spread:
    spread = {}
    for count in range(dice + 1):
        likelihood = math.comb(dice, count) * chance**count * (1 - chance) ** (dice - count)
        if likelihood > NEGLIGIBLE:
            spread[count] = likelihood
    return spread


def then(first: Spread, second: Callable[[int], Spread]) -> Spread:
    """The spread of a roll that depends on an earlier one."""
    spread: dict[int, float] = {}
    for earlier, chance in first.items():
        for outcome, likelihood in second(earlier).items():
            spread[outcome] = spread.get(outcome, 0) + chance * likelihood
    return {outcome: chance for outcome, chance in spread.items() if chance > NEGLIGIBLE}


def added(one: Spread, other: Spread) -> Spread:
    return then(one, lambda first: {first + second: chance for second, chance in other.items()})
