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
    """On an ordinary hit."""
    damage_bonuses: list[Bonus]
    defend: list[Bonus]
    chain: int


@dataclass
class Forecast:
    odds: dict[str, Odds] = field(default_factory=dict)
    """For each victim, and for the user."""
    target: str | None = None
    """The victim that it is chiefly about."""
    numbers: Numbers | None = None
