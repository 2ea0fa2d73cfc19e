"""Why a move is suggested, with the figures that decided it."""

from engine.common.markup import plural
from rules.voidsiege.model.battle import Battle, Declared
from rules.voidsiege.model.forecast import Forecast, Weighed
from rules.voidsiege.views import odds

WAITS = "No command would leave you better off when this turn ends, so wait."
HELPS_THE_SCORE = "It also improves your chances for this turn's VP."
NO_RESPONSE = "Pass. No response would improve on what a pass comes to."
_PLACES = {
    "cover": "This puts {unit} in the cover of {about}.",
    "outranges": "From there {unit} can shoot {about}, and no enemy is in range to shoot back.",
    "firing": "This gives {unit} a shot at {about}.",
    "hidden": "This takes {unit} out of every enemy's sight.",
    "away": "This takes {unit} away from {about}, which would do it more harm where it stands.",
    "objective": "This puts {unit} by {about}, where it counts when the turn ends.",
    "toward": "This brings {unit} nearer to {about}, ready for a later command.",
}


def attacks(planned: Declared, target: str, forecast: Forecast) -> str:
    damage = -forecast.health[target]
    return f"This is for the attack: {planned.title} deals {damage:.1f} damage to {target} on average."


def also_attacks(target: str, forecast: Forecast) -> str:
    return f"It also deals {-forecast.health[target]:.1f} damage to {target} on average."


def expects(command: str, unit: str) -> str:
    return f"I have allowed for {unit} responding with {command}."


def holds(unit: str, objective: str) -> str:
    return f"This is for the VP: {unit} would score at {objective} if the turn ended there."


def denies(unit: str, objective: str) -> str:
    return f"This is for the VP: with {unit} at {objective}, the enemy loses a score this turn."


def steps_off(unit: str) -> str:
    return f"This moves {unit} before it scores past the goal, which would lose the game."


def guards(unit: str) -> str:
    return f"I expect an attack on {unit}, and guarding now saves more than another command would gain."


def recovers(unit: str, forecast: Forecast) -> str:
    return f"This restores {forecast.health.get(unit, 0):.1f} hit points to {unit} on average."


def nears(unit: str, goal: str, now: float, then: float) -> str:
    return f"This is for position: it takes {unit} from {now:.1f} to {then:.1f} inches from {goal}."


def takes_place(unit: str, reason: str, about: str) -> str:
    return _PLACES[reason].format(unit=unit, about=about)


def takes_ground(unit: str, inches: float) -> str:
    return f"This is for position: it moves {unit} {inches:.1f} inches, to where it can join the fight."


def scores(planned: Declared, points: int) -> str:
    return f"{planned.title} scores, or sets up a score. You have {plural(points, 'victory point')} so far."


def responds(battle: Battle, passing: Forecast, response: Weighed) -> str:
    change = odds.change(battle, passing, response)
    return f"{response.planned.title} beats a pass ({change}), and is worth the activation that it uses up."


def keeps_the_point_to_score(battle: Battle, passing: Forecast, best: Weighed) -> str:
    return f"{_tempting(battle, passing, best)} But it uses up an activation that you need for this turn's VP."


def keeps_the_shot(battle: Battle, passing: Forecast, best: Weighed) -> str:
    cost = (
        f"But it uses up an activation and the one Shoot of {best.planned.unit}, which do as much or more afterwards."
    )
    return f"{_tempting(battle, passing, best)} {cost}"


def keeps_the_point(battle: Battle, passing: Forecast, best: Weighed) -> str:
    left = battle.points[best.planned.seat]
    cost = f"But it uses up an activation, which would gain as much or more, and you have {left} CP left."
    return f"{_tempting(battle, passing, best)} {cost}"


def _tempting(battle: Battle, passing: Forecast, best: Weighed) -> str:
    return f"Pass. {best.planned.title} looks best ({odds.change(battle, passing, best)})."
