"""What a forecast is worth to one side. It ranks options, and decides no rule."""

from engine.common.stored import Seat
from rules.voidsiege.model.battle import Battle, Unit
from rules.voidsiege.model.forecast import Forecast

_FINISHING = 0.25
"""A destroyed unit can no longer Rally, respond or hold ground, so its last model counts for this much more."""


def unit_worth(battle: Battle, unit: Unit) -> float:
    """In average units: by cost if every unit has one, or else all alike."""
    costs = [each.profile.cost for each in battle.units.values()]
    return unit.profile.cost * len(costs) / sum(costs) if all(costs) else 1.0


def balance(battle: Battle, forecast: Forecast, seat: Seat) -> float:
    """What the enemy stands to lose, less what `seat` does."""
    total = 0.0
    for name, change in forecast.health.items():
        unit = battle.units[name]
        share_lost = -change / (unit.profile.models * unit.profile.hp) + _FINISHING * forecast.odds[name].destroyed
        loss = share_lost * unit_worth(battle, unit)
        total += -loss if unit.seat == seat else loss
    return total
