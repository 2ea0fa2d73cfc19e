"""Every response that a window allows, weighed against a pass."""

import math
from collections.abc import Iterator
from contextlib import suppress

from engine.common.answers import Declaration
from engine.common.memo import once_per_position
from engine.common.refusal import Refusal
from rules.voidsiege.declaring import options
from rules.voidsiege.declaring.destinations import heading_for, heading_from
from rules.voidsiege.declaring.legality import Declaring
from rules.voidsiege.forecast import worth
from rules.voidsiege.forecast.exchange import forecast
from rules.voidsiege.forecast.sharing import SharedForecasts
from rules.voidsiege.mechanics import battlefield
from rules.voidsiege.model.battle import Battle, Declared, opponent
from rules.voidsiege.model.forecast import Weighed, WindowForecast
from rules.voidsiege.model.geometry import within

REAL_GOOD = 0.002
"""A smaller gain is no gain."""
WORTH_A_POINT = 0.05
"""A response costs a CP, which has other uses. This is about what a Snap Fire does."""
_PLACES = 2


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
    shared = SharedForecasts(battle, so_far, paid, passing=None if draft else passing)
    for example, first_plan in options.plans(declaring, draft or Declaration()):
        ways = []
        for declaration, planned in _ways(declaring, example, first_plan):
            outcome = shared.forecast(planned)
            ways.append(Weighed(declaration, planned, outcome, worth.balance(battle, outcome, seat) - on_a_pass))
        found.append(max(ways, key=_gain))
    return WindowForecast(passing, sorted(found, key=_gain, reverse=True))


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
    if command.timing == "before-charge":  # The Charge goes on wherever an Intervene ends.
        return []
    near = [piece for piece in battle.terrain if within(unit.at, piece.centre, battlefield.reach(unit, command))]
    near.sort(key=lambda piece: math.dist(unit.at, piece.centre))
    return [
        heading_from(original.unit or ""),
        heading_for(original.unit or ""),
        *(heading_for(piece.name) for piece in near[:_PLACES]),
    ]
