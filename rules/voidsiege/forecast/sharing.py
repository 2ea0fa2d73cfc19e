"""Many responses in a window come to the same, so one forecast serves for each kind."""

from collections.abc import Hashable
from dataclasses import replace

from rules.voidsiege.forecast.exchange import forecast
from rules.voidsiege.model.battle import Battle, Declared
from rules.voidsiege.model.forecast import Forecast

_NO_FIGHTING = ()


class SharedForecasts:
    def __init__(self, battle: Battle, so_far: list[Declared], paid: int, passing: Forecast | None) -> None:
        """`passing`, if given, stands for every response that changes no fight."""
        self._battle, self._so_far, self._paid = battle, so_far, paid
        self._afterwards: dict[Hashable, Forecast] = {_NO_FIGHTING: passing} if passing else {}
        self._covering: dict[Hashable, tuple[str, Forecast]] = {}
        """With the unit that each was made for."""
        self._moves_matter = _moves_matter(battle, so_far[-1])

    def forecast(self, planned: Declared) -> Forecast:
        command = self._battle.commands[planned.command]
        if self._moves_matter or planned.charge or planned.boosts:
            return self._afresh(planned)
        if command.timing == "default" and command.effect in (None, "ditch"):
            return self._resolving_afterwards(planned)
        stands_by = len(self._so_far) == 1 and planned.unit != self._so_far[0].target
        if stands_by and planned.weapon and not (command.move or command.effect):
            return self._giving_cover(planned, planned.weapon)
        return self._afresh(planned)

    def _resolving_afterwards(self, planned: Declared) -> Forecast:
        """Where it moves to cannot change the attack on it, so only its own attack counts."""
        attack = self._battle.commands[planned.command].attack
        key = (planned.unit, planned.weapon, attack) if planned.target else _NO_FIGHTING
        if key not in self._afterwards:
            self._afterwards[key] = self._afresh(planned)
        return self._afterwards[key]

    def _giving_cover(self, planned: Declared, weapon_name: str) -> Forecast:
        """Nothing happens to a unit that gives Covering Fire, so any with the same guns does as well."""
        unit = self._battle.actor(planned)
        weapon = unit.weapon(weapon_name)
        guns = (planned.command, unit.models, unit.profile.lock, weapon.rof, weapon.force, *weapon.rules)
        if guns not in self._covering:
            self._covering[guns] = (unit.name, self._afresh(planned))
        made_for, known = self._covering[guns]
        odds, health = dict(known.odds), dict(known.health)
        odds[unit.name], health[unit.name] = odds.pop(made_for), health.pop(made_for)
        return replace(known, odds=odds, health=health)

    def _afresh(self, planned: Declared) -> Forecast:
        return forecast(self._battle, [*self._so_far, planned], self._paid)


def _moves_matter(battle: Battle, original: Declared) -> bool:
    """Whether a response could fare differently for where its unit stands or moves to."""
    special = any(unit.profile.rules for unit in battle.units.values())
    return special or bool(original.to) or battle.settings.edition != "current"
