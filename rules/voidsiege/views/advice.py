"""Why a move is suggested, with the figures that decided it, and hints for a first game."""

from engine.common.markup import plural
from rules.voidsiege.model.battle import Battle, Declared
from rules.voidsiege.model.forecast import Forecast, Weighed
from rules.voidsiege.views import odds

NOTHING = "No command would gain anything just now."
NO_RESPONSE = "Pass. No response would improve on what a pass comes to."
HINTS = {
    "vs.time.sequence": "Any command can be answered once. The original resolves first, and the response after it.",
    "vs.time.x-defend": "Defend is an exception: it resolves before the attack that it answers.",
    "vs.time.x-covering": "Covering Fire is an exception: it shoots first, so the attacker's dead do not fire.",
    "vs.time.x-intervene": "Intervene is an exception: it moves before the Charge, which may then change its target.",
    "vs.time.move-first": "A command's movement comes first, even ahead of Defend and Covering Fire.",
    "vs.restrict.when": "A unit cannot repeat what is listed as spent until the next turn.",
    "vs.turn.spoils": "A side with no CP left cannot respond.",
}


def attacks(planned: Declared, target: str, forecast: Forecast) -> str:
    losses = forecast.odds[target].losses
    return f"{planned.title} fells {losses:.1f} models of {target} on average, and I see no better command."


def recovers(unit: str, forecast: Forecast) -> str:
    health = forecast.health.get(unit, 0)
    return f"{unit} is {health:.1f} hit points better off on average, and I see no better command."


def nears(unit: str, goal: str, now: float, then: float) -> str:
    return f"This takes {unit} from {now:.1f} to {then:.1f} inches from {goal}, and I see no better command."


def takes_ground(unit: str, inches: float) -> str:
    return f"This moves {unit} {inches:.1f} inches, to better ground, and I see no better command."


def scores(planned: Declared, points: int) -> str:
    return f"{planned.title} scores, or sets up a score. You have {plural(points, 'victory point')} so far."


def responds(battle: Battle, passing: Forecast, response: Weighed) -> str:
    change = odds.change(battle, passing, response)
    return f"{response.planned.title} beats a pass (models: {change}). Its CP would gain less in an activation."


def saves_the_point(battle: Battle, passing: Forecast, best: Weighed) -> str:
    change = odds.change(battle, passing, best)
    return f"Pass. {best.planned.title} is your best response (models: {change}), but an activation would gain more."
