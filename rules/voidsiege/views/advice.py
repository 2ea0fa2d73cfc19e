"""Why a move is suggested, with the figures that decided it."""

from engine.common.language import later, sentences
from rules.voidsiege.model.battle import Battle, Declared
from rules.voidsiege.model.forecast import Forecast, Weighed
from rules.voidsiege.model.words import tr, trn
from rules.voidsiege.views import odds

WAITS = later("No command would leave you better off when this turn ends, so wait.")
HELPS_THE_SCORE = later("It also improves your chances for this turn's VP.")
NO_RESPONSE = later("Pass. No response would improve on what a pass comes to.")
_PLACES = {
    "cover": later("This puts {unit} in the cover of {about}."),
    "outranges": later("From there {unit} can shoot {about}, and no enemy is in range to shoot back."),
    "firing": later("This gives {unit} a shot at {about}."),
    "hidden": later("This takes {unit} out of every enemy's sight."),
    "away": later("This takes {unit} away from {about}, which would do it more harm where it stands."),
    "objective": later("This puts {unit} by {about}, where it counts when the turn ends."),
    "toward": later("This brings {unit} nearer to {about}, ready for a later command."),
}


def attacks(planned: Declared, target: str, forecast: Forecast) -> str:
    damage = -forecast.health[target]
    return tr(
        "This is for the attack: {command} deals {damage:.1f} damage to {target} on average.",
        command=planned.title,
        damage=damage,
        target=target,
    )


def also_attacks(target: str, forecast: Forecast) -> str:
    return tr(
        "It also deals {damage:.1f} damage to {target} on average.", damage=-forecast.health[target], target=target
    )


def expects(command: str, unit: str) -> str:
    return tr("I have allowed for {unit} responding with {command}.", unit=unit, command=command)


def holds(unit: str, objective: str) -> str:
    return tr(
        "This is for the VP: {unit} would score at {objective} if the turn ended there.", unit=unit, objective=objective
    )


def denies(unit: str, objective: str) -> str:
    return tr(
        "This is for the VP: with {unit} at {objective}, the enemy loses a score this turn.",
        unit=unit,
        objective=objective,
    )


def steps_off(unit: str) -> str:
    return tr("This moves {unit} before it scores past the goal, which would lose the game.", unit=unit)


def guards(unit: str) -> str:
    return tr("I expect an attack on {unit}, and guarding now saves more than another command would gain.", unit=unit)


def recovers(unit: str, forecast: Forecast) -> str:
    return tr(
        "This restores {health:.1f} hit points to {unit} on average.", health=forecast.health.get(unit, 0), unit=unit
    )


def nears(unit: str, goal: str, now: float, then: float) -> str:
    return tr(
        "This is for position: it takes {unit} from {now:.1f} to {then:.1f} inches from {goal}.",
        unit=unit,
        now=now,
        then=then,
        goal=goal,
    )


def takes_place(unit: str, reason: str, about: str) -> str:
    return tr(_PLACES[reason], unit=unit, about=about)


def takes_ground(unit: str, inches: float) -> str:
    return tr(
        "This is for position: it moves {unit} {inches:.1f} inches, to where it can join the fight.",
        unit=unit,
        inches=inches,
    )


def scores(planned: Declared, points: int) -> str:
    return trn(
        "{command} scores, or sets up a score. You have {n} victory point so far.",
        "{command} scores, or sets up a score. You have {n} victory points so far.",
        points,
        command=planned.title,
    )


def responds(battle: Battle, passing: Forecast, response: Weighed) -> str:
    change = odds.change(battle, passing, response)
    return tr(
        "{command} beats a pass ({change}), and is worth the activation that it uses up.",
        command=response.planned.title,
        change=change,
    )


def keeps_the_point_to_score(battle: Battle, passing: Forecast, best: Weighed) -> str:
    cost = tr("But it uses up an activation that you need for this turn's VP.")
    return sentences(_tempting(battle, passing, best), cost)


def keeps_the_shot(battle: Battle, passing: Forecast, best: Weighed) -> str:
    cost = tr(
        "But it uses up an activation and the one Shoot of {unit}, which do as much or more afterwards.",
        unit=best.planned.unit,
    )
    return sentences(_tempting(battle, passing, best), cost)


def keeps_the_point(battle: Battle, passing: Forecast, best: Weighed) -> str:
    left = battle.points[best.planned.seat]
    cost = tr("But it uses up an activation, which would gain as much or more, and you have {left} CP left.", left=left)
    return sentences(_tempting(battle, passing, best), cost)


def _tempting(battle: Battle, passing: Forecast, best: Weighed) -> str:
    return tr(
        "Pass. {command} looks best ({change}).", command=best.planned.title, change=odds.change(battle, passing, best)
    )
