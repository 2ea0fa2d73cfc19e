"""Every response that a window allows, weighed against a pass."""

import math
from collections.abc import Hashable, Iterator
from contextlib import suppress
from dataclasses import replace

from engine.common.answers import Declaration
from engine.common.memo import once_per_position
from engine.common.refusal import Refusal
from rules.voidsiege.declaring import options
from rules.voidsiege.declaring.legality import Declaring
from rules.voidsiege.forecast import worth
from rules.voidsiege.forecast.exchange import forecast
from rules.voidsiege.mechanics import battlefield
from rules.voidsiege.model.battle import Battle, Declared, opponent
from rules.voidsiege.model.forecast import Forecast, Weighed, WindowForecast
from rules.voidsiege.model.geometry import approach, within

REAL_GOOD = 0.002
"""A smaller gain is no gain."""
WORTH_A_POINT = 0.05
"""A response costs a CP, which has other uses. This is about what a Snap Fire does."""
_PLACES, _TOUCHING = 2, 0.9
_NO_FIGHTING = ()
_Known = dict[Hashable, tuple[str | None, Forecast]]
"""Each forecast made so far, with the responder that it was made for."""


@once_per_position
def weigh_window(battle: Battle) -> WindowForecast:
    return weigh(battle, battle.exchange.declared, paid=len(battle.exchange.declared))


def weigh(battle: Battle, so_far: list[Declared], paid: int, draft: Declaration | None = None) -> WindowForecast:
    """The best way of making each response with each unit."""
    seat = opponent(so_far[-1].seat)
    declaring = Declaring(battle, seat, so_far[-1])
    passing = forecast(battle, so_far, paid)
    on_a_pass = worth.balance(battle, passing, seat)
    found = []
    known: _Known = {} if draft else {_NO_FIGHTING: (None, passing)}
    moves_matter = _moves_matter(battle, so_far[-1])
    for example, first_plan in options.plans(declaring, draft or Declaration()):
        ways = []
        for declaration, planned in _ways(declaring, example, first_plan):
            key = None if moves_matter else _fighting(battle, so_far, planned)
            if key is None or key not in known:
                known[key] = (planned.unit, forecast(battle, [*so_far, planned], paid))
            outcome = _made_by(planned.unit, *known[key])
            ways.append(Weighed(declaration, planned, outcome, worth.balance(battle, outcome, seat) - on_a_pass))
        found.append(max(ways, key=_gain))
    return WindowForecast(passing, sorted(found, key=_gain, reverse=True))


def _moves_matter(battle: Battle, original: Declared) -> bool:
    """Whether a response that resolves afterwards could fare differently for where it moves to."""
    special = any(unit.profile.rules for unit in battle.units.values())
    return special or bool(original.to) or battle.settings.edition != "current"


def _fighting(battle: Battle, so_far: list[Declared], planned: Declared) -> Hashable:
    """All that decides a response's forecast where moves do not matter, or None for one that is not so simple."""
    command, unit = battle.commands[planned.command], battle.actor(planned)
    if planned.charge or planned.boosts:
        return None
    if command.timing == "default" and command.effect in (None, "ditch"):
        return (planned.unit, planned.weapon, command.attack) if planned.target else _NO_FIGHTING
    stands_by = len(so_far) == 1 and unit.name != so_far[0].target and not (command.move or command.effect)
    if stands_by and planned.weapon:
        # Nothing happens to a unit that gives Covering Fire, so any with the same guns would do as well.
        weapon = unit.weapon(planned.weapon)
        return (command.name, unit.models, unit.profile.lock, weapon.rof, weapon.force, *weapon.rules)
    return None


def _made_by(unit: str | None, forecast_for: str | None, known: Forecast) -> Forecast:
    """The same forecast, with another unit in the place of the one that it was made for."""
    if unit is None or forecast_for is None or unit == forecast_for:
        return known
    odds, health = dict(known.odds), dict(known.health)
    odds[unit], health[unit] = odds.pop(forecast_for), health.pop(forecast_for)
    return replace(known, odds=odds, health=health)


def _gain(response: Weighed) -> float:
    """Rounded, so that of two equal responses the plainer, which is listed first, stays first."""
    return round(response.gain, 6)


def _ways(declaring: Declaring, example: Declaration, planned: Declared) -> Iterator[tuple[Declaration, Declared]]:
    """A response as it was found to be legal, and with the other destinations and weapons worth a look."""
    unit = declaring.battle.actor(planned)
    others = [example.but(to=place) for place in _places(declaring, planned)]
    if planned.weapon:
        weapons = battlefield.weapons(unit, melee=planned.charge)
        others += [example.but(weapon=weapon.name) for weapon in weapons if weapon.name != planned.weapon]
    yield example, planned
    for declaration in others:
        with suppress(Refusal):
            yield declaration, declaring.validate(declaration)


def _places(declaring: Declaring, planned: Declared) -> list[str]:
    battle, original = declaring.battle, declaring.original
    command, unit = battle.commands[planned.command], battle.actor(planned)
    # A move that comes after the attack cannot change it.
    may_matter = command.timing != "default" or battle.settings.edition == "rulebook"
    if not (original and original.unit and command.move and may_matter) or planned.charge:
        return []
    near = [piece for piece in battle.terrain if within(unit.at, piece.centre, battlefield.reach(unit, command))]
    near.sort(key=lambda piece: math.dist(unit.at, piece.centre))
    if command.timing == "before-charge":  # In contact with the charger, it leaves the Charge no other target.
        x, y = approach(unit.at, battle.actor(original).at, battlefield.reach(unit, command) - 0.01, _TOUCHING)
        return [f"{x:.3f},{y:.3f}"]
    return [f"away from {original.unit}", f"toward {original.unit}", *(f"toward {p.name}" for p in near[:_PLACES])]
