"""A copy of an exchange to forecast on, which can be put back into any of its futures."""

import math
from collections import defaultdict
from collections.abc import Hashable
from operator import attrgetter
from typing import Any, NamedTuple

from engine.odds.futures import Futures
from rules.voidsiege.forecast.damage import Batch
from rules.voidsiege.mechanics import combat
from rules.voidsiege.model.battle import Battle, Declared, Exchange, Unit

_UNIT_FIELDS = ("at", "place", "models", "damage", "cover", "guarded", "dug_in", "host", "shield")
_MODELS, _DAMAGE = _UNIT_FIELDS.index("models"), _UNIT_FIELDS.index("damage")
_of_unit, _of_declared = attrgetter(*_UNIT_FIELDS), attrgetter("to", "halted", "attack_failed")


class Shot(NamedTuple):
    """An attack between its Target Lock and its damage."""

    attacker: str
    target: str
    weapon: str
    locks_on: int
    spared_criticals: bool
    volleys: tuple[tuple[int, int], ...]
    """The dice of each, less its criticals, and its extra Force."""
    criticals: int = 0
    batches: tuple[Batch, ...] = ()


class Scratch(Futures[Any]):
    def __init__(self, battle: Battle, declared: list[Declared]) -> None:
        """It changes `declared`, but never `battle`."""
        self.declared = declared
        names = dict.fromkeys(name for each in declared for name in (each.unit, each.target) if name)
        self.units = [battle.units[name].but() for name in names]
        units = _within_reach(battle, self.units, declared) | {unit.name: unit for unit in self.units}
        self.battle = battle.model_copy(update={"units": units, "exchange": Exchange(declared=self.declared)})
        self.fallen = dict.fromkeys(names, 0)
        self.shots: list[Shot | None] = [None] * len(declared)
        self._boosts = [boost for each in self.declared for boost in each.boosts]
        self.now: tuple[Any, ...]
        """The future that it stands in."""
        super().__init__()

    def harm(self, unit: Unit, amount: int) -> None:
        """As on silence, a Host token is spent."""
        if amount and combat.can_spend_host(unit):
            amount -= combat.spend_host(unit, amount)
        if amount and unit.models:
            self.lose(unit, combat.take_damage(unit, amount))

    def fell(self, unit: Unit, lost: int, carried: float) -> None:
        """The last harm that a unit takes. No rule reads its damage again, so that becomes a mean, with a fraction."""
        vars(unit).update(models=unit.models - lost, damage=carried)
        self.lose(unit, lost)

    def lose(self, unit: Unit, lost: int) -> None:
        self.fallen[unit.name] += lost
        combat.gain_host(unit, lost)

    def fates(self) -> list[dict[tuple[int, int, int], float]]:
        """For each unit, the chance of each number of models fallen, models left and damage."""
        found: list[dict[tuple[int, int, int], float]] = [defaultdict(float) for _ in self.units]
        for (units, _, _, fallen, _, _), chance in self.worlds():
            for fates, values, lost in zip(found, units, fallen, strict=True):
                fates[lost, values[_MODELS], values[_DAMAGE]] += chance
        return found

    def _capture(self) -> Hashable:
        self.now = (
            tuple(map(_of_unit, self.units)),
            tuple(map(_of_declared, self.declared)),
            tuple(self.shots),
            tuple(self.fallen.values()),
            tuple(boost.roll for boost in self._boosts),
            tuple(self.battle.sight),
        )
        return self.now

    def _restore(self, world: Any) -> None:
        # This runs for every future of every phase, so it skips what is the same.
        units, declared, shots, fallen, rolls, sight = world
        units_now, declared_now, _, fallen_now, rolls_now, sight_now = self.now
        self.now = world
        for unit, values, now in zip(self.units, units, units_now, strict=True):
            if values != now:
                vars(unit).update(zip(_UNIT_FIELDS, values, strict=True))
        if declared != declared_now:
            for each, values in zip(self.declared, declared, strict=True):
                each.to, each.halted, each.attack_failed = values
        if rolls != rolls_now:
            for boost, roll in zip(self._boosts, rolls, strict=True):
                boost.roll = roll
        if fallen != fallen_now:
            self.fallen.update(zip(self.fallen, fallen, strict=True))
        self.shots[:] = shots
        if sight != sight_now:
            self.battle.sight = list(sight)


def _within_reach(battle: Battle, involved: list[Unit], declared: list[Declared]) -> dict[str, Unit]:
    """The units that could bear on the exchange: those with special rules, and any that might be engaged in it."""
    moves = max(battle.commands[each.command].move for each in declared)
    found: set[str] = set()
    for one in involved:
        limit = one.profile.move * moves + battle.settings.engagement + 1
        found |= {name for name, unit in battle.units.items() if math.dist(one.at, unit.at) <= limit}
    return {name: unit for name, unit in battle.units.items() if name in found or unit.profile.rules}
