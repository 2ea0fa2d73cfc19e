"""What an exchange may come to, as facts."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from engine.common.answers import Declaration
from engine.odds.chances import Odds
from rules.voidsiege.model.battle import Declared
from rules.voidsiege.model.events import Resolve
from rules.voidsiege.model.obstacles import Obstacle


class Numbers(NamedTuple):
    """The dice and target numbers of an attack, if nothing thins it first."""

    dice: int
    locks_on: int
    criticals: bool
    force: int
    resolve: Resolve
    damages_on: int | None
    """None if Force alone is enough."""
    shield: int | None
    dice_per_lock: int


@dataclass
class Forecast:
    odds: dict[str, Odds] = field(default_factory=dict)
    health: dict[str, float] = field(default_factory=dict)
    """The mean change in each unit's hit points."""
    numbers: dict[int, Numbers] = field(default_factory=dict)
    """For each command whose attack can be made."""
    obstacles: dict[int, Obstacle] = field(default_factory=dict)
    """For each command that may be stopped, the first thing that could."""
    begun: set[int] = field(default_factory=set)
    """The commands that may get as far as beginning."""

    def spoiled(self, of: int) -> Obstacle | None:
        """What is sure to stop this command's attack."""
        return None if of in self.numbers else self.obstacles.get(of)


class Warned(NamedTuple):
    cause: Literal["loses", "goes-nowhere", "full-strength", "already-guarded", "unarmed", "spoiled", "toxic"]
    about: str = ""
    obstacle: Obstacle | None = None

    @property
    def pointless(self) -> bool:
        return self.cause not in ("loses", "toxic", "unarmed")


class Weighed(NamedTuple):
    """A response, and what the exchange would come to with it."""

    declaration: Declaration
    planned: Declared
    forecast: Forecast
    gain: float
    """Over a pass, in units: 1 is as good as destroying an average one."""


class WindowForecast(NamedTuple):
    passing: Forecast
    responses: list[Weighed]
    """Best first."""
