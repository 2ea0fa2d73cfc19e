"""What a forecast is worth to one side. It ranks options, and decides no rule."""

from statistics import fmean

from engine.common.memo import once_per_position
from engine.common.stored import Seat
from rules.voidsiege.model.battle import Battle
from rules.voidsiege.model.forecast import Forecast
from rules.voidsiege.model.profiles import Profile

_USUAL_RESOLVE = 3
_MELEE = 0.4
"""How much of the time a melee weapon is in reach."""
_SNAPS = 4
"""Snap Fire can be repeated, so a model is worth more than its gun alone. Self-play chose the figure."""


@once_per_position
def unit_worth(battle: Battle, name: str) -> float:
    """In average units, by the harm that it can do at full strength."""
    return _firepower(battle.units[name].profile) / _average_firepower(battle)


@once_per_position
def _average_firepower(battle: Battle) -> float:
    return fmean(_firepower(each.profile) for each in battle.units.values())


def _firepower(profile: Profile) -> float:
    """Roughly the damage of one turn: its best attack, and its Snap Fires."""
    best = 0.0
    for weapon in profile.weapons:
        dice = weapon.rof or (weapon.att or 0) * _MELEE
        damages = 1 if weapon.force >= _USUAL_RESOLVE else 0.5
        best = max(best, dice * (1 + (min(profile.lock, 5) - 1) * damages) / 6)
    return profile.models * (best + _SNAPS / 6)


def balance(battle: Battle, forecast: Forecast, seat: Seat) -> float:
    """What the enemy stands to lose, less what `seat` does."""
    total = 0.0
    for name, change in forecast.health.items():
        unit = battle.units[name]
        share_lost = -change / (unit.profile.models * unit.profile.hp)
        loss = share_lost * unit_worth(battle, name)
        total += -loss if unit.seat == seat else loss
    return total
