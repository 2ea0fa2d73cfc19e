"""A copy of an exchange to forecast on, which can be put back into any of its futures."""

from collections.abc import Hashable
from operator import attrgetter
from typing import Any, NamedTuple

from engine.odds.futures import Futures
from rules.voidsiege.forecast.damage import Batch
from rules.voidsiege.mechanics import combat
from rules.voidsiege.model.battle import Battle, Declared, Exchange, Unit

_UNIT_FIELDS = ("at", "place", "models", "damage", "cover", "guarded", "dug_in", "host", "shield")
_DECLARED_FIELDS = ("to", "halted", "attack_failed")
_of_unit, _of_declared = attrgetter(*_UNIT_FIELDS), attrgetter(*_DECLARED_FIELDS)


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


class Scratch:
    def __init__(self, battle: Battle, declared: list[Declared]) -> None:
        self.declared = [each.model_copy(update={"boosts": [b.model_copy() for b in each.boosts]}) for each in declared]
        names = dict.fromkeys(name for each in declared for name in (each.unit, each.target) if name)
        self.units = [battle.units[name].model_copy() for name in names]
        units = battle.units | {unit.name: unit for unit in self.units}
        self.battle = battle.model_copy(update={"units": units, "exchange": Exchange(declared=self.declared)})
        self.fallen = dict.fromkeys(names, 0)
        self.shots: list[Shot | None] = [None] * len(declared)
        self._boosts = [boost for each in self.declared for boost in each.boosts]
        self.futures: Futures[Hashable] = Futures(self._capture, self._restore)

    def harm(self, unit: Unit, amount: int) -> None:
        """As on silence, a Host token is spent."""
        if amount and combat.can_spend_host(unit):
            amount -= combat.spend_host(unit, amount)
        if amount and unit.models:
            self.lose(unit, combat.take_damage(unit, amount))

    def lose(self, unit: Unit, lost: int) -> None:
        self.fallen[unit.name] += lost
        combat.gain_host(unit, lost)

    def _capture(self) -> Hashable:
        return (
            tuple(map(_of_unit, self.units)),
            tuple(map(_of_declared, self.declared)),
            tuple(self.shots),
            tuple(self.fallen.values()),
            tuple(boost.roll for boost in self._boosts),
            tuple(self.battle.sight),
        )

    def _restore(self, world: Any) -> None:
        # This runs for every future of every phase, so it goes round pydantic's slower assignment.
        units, declared, shots, fallen, rolls, sight = world
        for unit, values in zip(self.units, units, strict=True):
            vars(unit).update(zip(_UNIT_FIELDS, values, strict=True))
        for each, values in zip(self.declared, declared, strict=True):
            vars(each).update(zip(_DECLARED_FIELDS, values, strict=True))
        for boost, roll in zip(self._boosts, rolls, strict=True):
            boost.roll = roll
        self.shots[:] = shots
        self.fallen.update(zip(self.fallen, fallen, strict=True))
        vars(self.battle)["sight"] = sight
