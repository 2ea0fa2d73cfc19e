"""Why something cannot happen, in a sentence."""

from typing import assert_never

from engine.common.markup import HOUSE
from engine.common.refusal import Refusal
from rules.voidsiege.model import obstacles
from rules.voidsiege.model.geometry import Limit, inches
from rules.voidsiege.model.obstacles import Obstacle

_LIMITS: dict[Limit, str] = {
    "reach": "It stops short, because this command can take it no farther.",
    "table-edge": "It stops at the edge of the table.",
    "spacing": 'It stops 2" short, as a move toward a unit does.',
}


def why_short(stopped_by: str | None, limit: Limit | None, ruled: bool = False) -> str:
    """Why a move ends short of where it was sent, or nothing if it does not. A `ruled` move is our own ruling."""
    if stopped_by:
        return f"It stops at the edge of {stopped_by}, because a running unit cannot enter cover{HOUSE * ruled}."
    return _LIMITS[limit] if limit else ""


def refusal(obstacle: Obstacle) -> Refusal:
    return Refusal(reason(obstacle), obstacle.rule)


def reason(obstacle: Obstacle) -> str:
    match obstacle:
        case obstacles.Destroyed(unit=unit):
            return f"{unit} is destroyed."
        case obstacles.Engaged(unit=unit, foe=foe, after_moving=True):
            return f"{unit} would be engaged with {foe}, which allows only Move, Defend or a Charge on it."
        case obstacles.Engaged(unit=unit, foe=foe):
            return f"{unit} is engaged with {foe}, which allows only Move, Defend or a Charge on it."
        case obstacles.OutOfRange(target=target, distance=distance, weapon=weapon, reach=reach):
            return f"{target} is {inches(distance)} away, and {weapon} reaches {inches(reach)}."
        case obstacles.RuledUnseen(unit=unit, target=target):
            return f"You have ruled that {unit} cannot see {target}."
        case obstacles.SightBlocked(piece=piece, target=target):
            return f"{piece} blocks the line of sight to {target}. Together you can overrule that with /ref sight."
        case obstacles.FallsShort(target=target, distance=distance):
            return f"The Charge falls short, {inches(distance)} from {target}."
        case obstacles.NoLongerNeeded():
            return "The attack that it answered has already failed."
        case obstacles.ReportedFailed():
            return "It could not be carried out."
        case _:
            assert_never(obstacle)
