"""What a maneuver may come to, as facts."""

from dataclasses import dataclass, field
from typing import NamedTuple

from engine.odds.chances import Odds
from rules.nechronica.model.facts import Bonus


class Numbers(NamedTuple):
    """The die and the damage of an attack on one victim."""

    check: list[Bonus]
    needs: int
    fixed: int | None
    damage: int
    """On an ordinary hit. A Spirit Attack gives this many Madness Points instead."""
    spirit: bool
    damage_bonuses: list[Bonus]
    defend: list[Bonus]
    chain: int


class Madness(NamedTuple):
    """What may become of one Doll's mind."""

    chance: float = 0
    """That she gains a Madness Point."""
    points: float = 0
    """The mean number gained."""
    heartbreak: float = 0
    """The chance that she becomes Broken-Hearted."""


@dataclass
class Forecast:
    odds: dict[str, Odds] = field(default_factory=dict)
    """For each victim, the user, and anyone else whom it could reach."""
    madness: dict[str, Madness] = field(default_factory=dict)
    """For the same combatants. Madness that is paid as a cost is not counted."""
    target: str | None = None
    """The victim that it is chiefly about."""
    numbers: Numbers | None = None
    guardian: str | None = None
    """Who steps in front of the target, unless its player says no."""
    delayed: bool = False
