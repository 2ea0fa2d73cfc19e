"""A copy of a battle to forecast on, which can be put back into any of its futures."""

from collections.abc import Hashable, Iterable
from operator import attrgetter
from typing import Any

from engine.odds import chances
from engine.odds.chances import Odds
from engine.odds.futures import BranchingFutures
from rules.nechronica.forecast.knowledge import with_parts
from rules.nechronica.model.battle import Battle, Combatant
from rules.nechronica.model.forecast import Madness

_of_unit = attrgetter("members", "lingers", "status", "broken_hearted")
_of_part = attrgetter("broken", "lingers", "spent")


class Scratch(BranchingFutures[Any]):
    """Only the combatants that it follows are copied, so no other may be changed."""

    def __init__(self, battle: Battle, followed: Iterable[str]) -> None:
        self._before = battle
        self.units = {name: _own_copy(battle.units[name]) for name in followed}
        self.battle = battle.model_copy(update={"units": battle.units | self.units, "attacks": [], "checks": []})
        self.lost = dict.fromkeys(self.units, 0)
        """The parts or members that each has lost."""
        self.maddened = dict.fromkeys(self.units, 0)
        """The Madness Points that each has gained."""
        self.fired: list[tuple[str, int]] = []
        """The unit and part of each Auto that has fired, and of each response."""
        self.attacks_left = 0
        self._now: tuple[Any, ...]
        super().__init__()

    def follows(self, units: Iterable[Combatant]) -> list[Combatant]:
        return [unit for unit in units if unit.name in self.units]

    def attacking(self) -> bool:
        """Whether an attack is still to come in any future."""
        return any(world[-1] for world, _ in self.worlds())

    def fates(self) -> tuple[dict[str, Odds], dict[str, Madness]]:
        bodies: dict[str, list[tuple[float, int, bool]]] = {name: [] for name in self.units}
        minds: dict[str, list[tuple[float, int, bool]]] = {name: [] for name in self.units}
        for chance in self:
            for name, unit in self.units.items():
                heartbreak = unit.broken_hearted and not self._before.units[name].broken_hearted
                bodies[name].append((chance, self.lost[name], not unit.strength))
                minds[name].append((chance, self.maddened[name], heartbreak))
        return (
            {name: chances.odds_of(fates) for name, fates in bodies.items()},
            {name: Madness(*chances.odds_of(fates)) for name, fates in minds.items()},
        )

    def _capture(self) -> Hashable:
        self._now = tuple(
            (
                _of_unit(unit),
                tuple(map(_of_part, unit.parts)),
                tuple(fetter.madness for fetter in unit.fetters),
                tuple(unit.boons),
            )
            for unit in self.units.values()
        )
        tallies = tuple(self.lost.values()), tuple(self.maddened.values())
        return self._now, *tallies, tuple(sorted(self.fired)), self.attacks_left

    def _restore(self, world: Any) -> None:
        # This runs for every face in every future, so it skips what is the same.
        units, lost, maddened, fired, self.attacks_left = world
        for unit, then, now in zip(self.units.values(), units, self._now, strict=True):
            if then == now:
                continue
            values, parts, madness, boons = then
            unit.members, unit.lingers, unit.status, unit.broken_hearted = values
            unit.boons = {name: self._before.units[unit.name].boons[name] for name in boons}
            for part, marks in zip(unit.parts, parts, strict=True):
                part.broken, part.lingers, part.spent = marks
            for fetter, points in zip(unit.fetters, madness, strict=True):
                fetter.madness = points
        self._now = units
        self.lost.update(zip(self.units, lost, strict=True))
        self.maddened.update(zip(self.units, maddened, strict=True))
        self.fired[:] = fired


def _own_copy(unit: Combatant) -> Combatant:
    copy = with_parts(unit, [part.but() for part in unit.parts])
    copy.fetters = [fetter.but() for fetter in unit.fetters]
    return copy
