"""The figures behind a suggested activation."""

import math

from rules.voidsiege.declaring.legality import Declaring
from rules.voidsiege.forecast.warnings import forecast_of
from rules.voidsiege.model.battle import opponent
from rules.voidsiege.model.geometry import Point
from rules.voidsiege.opponent import ground
from rules.voidsiege.opponent.activations import Rated
from rules.voidsiege.views import advice


def activation(declaring: Declaring, best: Rated) -> str:
    if best.reason == "nothing":
        return advice.NOTHING
    battle, planned = declaring.battle, declaring.validate(best.declaration)
    unit = battle.actor(planned)
    if best.reason == "scores":
        return advice.scores(planned, battle.vp[unit.seat])
    if planned.target and (best.reason == "attack" or not planned.to):
        return advice.attacks(planned, planned.target, forecast_of(declaring, planned))
    if best.reason == "recovers" or not planned.to:
        return advice.recovers(unit.name, forecast_of(declaring, planned))

    if best.reason == "objective":
        goals = [goal.objective for goal in ground.goals(battle, unit.seat) if goal.weight > 0]
        places = {each.name: each.at for each in goals}
    else:
        places = {foe.name: foe.at for foe in battle.standing(opponent(unit.seat))}
    return _move(unit.name, unit.at, planned.to, places)


def _move(unit: str, start: Point, end: Point, places: dict[str, Point]) -> str:
    """Of the places that it comes nearer to, name the one that it ends closest to."""
    neared = [name for name, at in places.items() if math.dist(end, at) < math.dist(start, at)]
    if not neared:
        return advice.takes_ground(unit, math.dist(start, end))
    name = min(neared, key=lambda each: math.dist(end, places[each]))
    return advice.nears(unit, name, math.dist(start, places[name]), math.dist(end, places[name]))
