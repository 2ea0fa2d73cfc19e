"""Recognising a sample enemy by its parts. Parts with the same figures count as the same part."""

from collections import Counter
from dataclasses import dataclass
from functools import cache
from itertools import combinations

from rules.nechronica.model import catalogue
from rules.nechronica.model.maneuvers import Maneuver
from rules.nechronica.model.profiles import Enemy, PartEntry
from rules.nechronica.model.terms import LocationName
from rules.nechronica.rosters.sheets.rows import Fitting

_ALIKE, _ALIKE_WITH_A_BODY, _SURE = 0.6, 0.7, 0.9
"""Shared parts over all parts. Whatever has four locations shares the basic parts, so it needs more."""


@dataclass(frozen=True)
class Likeness:
    enemy: Enemy
    overlap: float

    @property
    def exact(self) -> bool:
        return self.overlap == 1

    @property
    def sure(self) -> bool:
        return self.overlap >= _SURE


def closest(fittings: list[Fitting], has_four_locations: bool) -> Likeness | None:
    ours = Counter(_figures(fitting.maneuver) for fitting in fittings)
    likenesses = [Likeness(catalogue.enemies()[name], _overlap(ours, theirs)) for name, theirs in _bodies().items()]
    best = max(likenesses, key=lambda each: each.overlap)
    return best if best.overlap >= (_ALIKE_WITH_A_BODY if has_four_locations else _ALIKE) else None


def pair(fittings: list[Fitting]) -> list[Enemy]:
    """The two enemies whose parts together are just these, if there are such."""
    ours = Counter(_figures(fitting.maneuver) for fitting in fittings)
    within = [name for name, theirs in _bodies().items() if theirs <= ours]
    for one, other in combinations(within, 2):
        if _bodies()[one] + _bodies()[other] == ours:
            return [catalogue.enemies()[one], catalogue.enemies()[other]]
    return []


def locations(enemy: Enemy, maneuver: Maneuver) -> list[LocationName]:
    """Where the enemy has its copies of this part."""
    return [part.location for part in enemy.parts if part.location and _figures(_entry(part)) == _figures(maneuver)]


@cache
def _bodies() -> dict[str, Counter[str]]:
    return {
        name: Counter(_figures(_entry(part)) for part in [*enemy.parts, *enemy.skills])
        for name, enemy in catalogue.enemies().items()
    }


def _entry(part: PartEntry) -> Maneuver:
    return catalogue.find_maneuver(part.like or part.name) or part


def _figures(maneuver: Maneuver) -> str:
    if maneuver.manual and not maneuver.all_effects:
        return maneuver.name
    return maneuver.model_dump_json(include={"timing", "cost", "on", "effects", "modes"})


def _overlap(ours: Counter[str], theirs: Counter[str]) -> float:
    return (ours & theirs).total() / (ours | theirs).total()
