"""The reason that decided a suggestion, with figures from the real forecast."""

import math

from engine.common.answers import Declaration
from engine.common.language import sentences
from rules.voidsiege.declaring.legality import Declaring
from rules.voidsiege.forecast import responses
from rules.voidsiege.forecast.warnings import forecast_of
from rules.voidsiege.mechanics import scoring
from rules.voidsiege.model.battle import Battle, Declared, opponent
from rules.voidsiege.model.forecast import Weighed
from rules.voidsiege.model.geometry import Point
from rules.voidsiege.model.words import tr
from rules.voidsiege.opponent import ground
from rules.voidsiege.opponent.activations import Rated
from rules.voidsiege.opponent.windows import Judged
from rules.voidsiege.views import advice

_DECISIVE = 0.25
"""A smaller change in the turn's mean VP is not what decided it."""


def activation(declaring: Declaring, best: Rated) -> str:
    if best.reason == "waits":
        return tr(advice.WAITS)
    planned = declaring.validate(best.declaration)
    said = [_purpose(declaring, planned, best)]
    if planned.target and best.reason != "attack":
        said.append(advice.also_attacks(planned.target, forecast_of(declaring, planned)))
    if best.response and best.response.unit:
        said.append(advice.expects(best.response.command, best.response.unit))
    return sentences(*said)


def _purpose(declaring: Declaring, planned: Declared, best: Rated) -> str:
    battle = declaring.battle
    unit = battle.actor(planned)
    if best.reason == "scores":
        return advice.scores(planned, battle.vp[unit.seat])
    if planned.target and best.reason == "attack":
        return advice.attacks(planned, planned.target, forecast_of(declaring, planned))
    if best.reason == "recovers":
        return advice.recovers(unit.name, forecast_of(declaring, planned))
    if planned.to is None:
        return advice.guards(unit.name)
    if best.reason in ("holds", "denies"):
        return _scoring(battle, planned, planned.to, best.reason == "holds")
    if best.reason == "place" and best.place:
        return advice.takes_place(unit.name, best.place.reason, best.place.about)
    if best.reason == "objective":
        places = {goal.objective.name: goal.objective.at for goal in ground.goals(battle, unit.seat)}
    else:
        places = {foe.name: foe.at for foe in battle.standing(opponent(unit.seat))}
    return _move(unit.name, unit.at, planned.to, places)


def _scoring(battle: Battle, planned: Declared, to: Point, holds: bool) -> str:
    unit = battle.actor(planned)
    if battle.scenario.exact and _overshoots(battle, unit.seat):
        return advice.steps_off(unit.name)
    objective = min(battle.objectives, key=lambda each: math.dist(to, each.at)).name
    return advice.holds(unit.name, objective) if holds else advice.denies(unit.name, objective)


def _overshoots(battle: Battle, seat: int) -> bool:
    due = sum(award.points for award in scoring.awards_at_turn_end(battle) if award.seat == seat)
    return battle.vp[seat] + due > (battle.scenario.goal or 0)


def _move(unit: str, start: Point, end: Point, places: dict[str, Point]) -> str:
    """Of the places that it comes nearer to, name the one that it ends closest to."""
    neared = [name for name, at in places.items() if math.dist(end, at) < math.dist(start, at)]
    if not neared:
        return advice.takes_ground(unit, math.dist(start, end))
    name = min(neared, key=lambda each: math.dist(end, places[each]))
    return advice.nears(unit, name, math.dist(start, places[name]), math.dist(end, places[name]))


def response(declaring: Declaring, best: Judged) -> str:
    battle = declaring.battle
    passing = responses.weigh_window(battle).passing
    why = advice.responds(battle, passing, _weighed(declaring, best.declaration))
    return sentences(why, tr(advice.HELPS_THE_SCORE)) if best.points > _DECISIVE else why


def passing(declaring: Declaring, judged: list[Judged]) -> str:
    """Why the response that looks best on the card is not worth the activation that it would use up."""
    battle = declaring.battle
    passing, weighed = responses.weigh_window(battle)
    if not weighed or weighed[0].gain <= responses.REAL_GOOD:
        return tr(advice.NO_RESPONSE)
    tempting = weighed[0]
    same = [each for each in judged if each.declaration.unit == tempting.planned.unit]
    same = [each for each in same if each.declaration.command == tempting.planned.command]
    if same and same[0].points < -_DECISIVE:
        return advice.keeps_the_point_to_score(battle, passing, tempting)
    if "Shoot" in battle.commands[tempting.planned.command].restrictions.all:
        return advice.keeps_the_shot(battle, passing, tempting)
    return advice.keeps_the_point(battle, passing, tempting)


def _weighed(declaring: Declaring, declaration: Declaration) -> Weighed:
    planned = declaring.validate(declaration)
    return Weighed(declaration, planned, forecast_of(declaring, planned), gain=0)
