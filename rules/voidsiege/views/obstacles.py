"""Why something cannot happen, in a sentence."""

from typing import assert_never

from engine.common.language import later, trc
from engine.common.markup import HOUSE
from engine.common.refusal import Refusal
from rules.voidsiege.model import obstacles
from rules.voidsiege.model.geometry import Limit, inches
from rules.voidsiege.model.obstacles import Obstacle
from rules.voidsiege.model.words import shown, tr

_LIMITS: dict[Limit, str] = {
    "reach": later("It stops short, because this command can take it no farther."),
    "table-edge": later("It stops at the edge of the table."),
    "spacing": later('It stops 2" short, as a move toward a unit does.'),
}


def why_short(stopped_by: str | None, limit: Limit | None, ruled: bool = False) -> str:
    """Why a move ends short of where it was sent, or nothing if it does not. A `ruled` move is our own ruling."""
    if stopped_by:
        return tr(
            "It stops at the edge of {stopped_by}, because a running unit cannot enter cover{mark}.",
            stopped_by=stopped_by,
            mark=HOUSE * ruled,
        )
    return tr(_LIMITS[limit]) if limit else ""


def refusal(obstacle: Obstacle) -> Refusal:
    return Refusal(reason(obstacle), obstacle.rule)


def reason(obstacle: Obstacle) -> str:
    match obstacle:
        case obstacles.Destroyed(unit=unit):
            return trc("refusal", "{unit} is destroyed.", unit=shown(unit))
        case obstacles.Engaged(unit=unit, foe=foe, after_moving=True):
            return tr(
                "{unit} would be engaged with {foe}, which allows only Move, Defend or a Charge on it.",
                unit=unit,
                foe=foe,
            )
        case obstacles.Engaged(unit=unit, foe=foe):
            return tr(
                "{unit} is engaged with {foe}, which allows only Move, Defend or a Charge on it.", unit=unit, foe=foe
            )
        case obstacles.OutOfRange(target=target, distance=distance, weapon=weapon, reach=reach):
            return tr(
                "{target} is {inches} away, and {weapon} reaches {reach}.",
                target=target,
                inches=inches(distance),
                weapon=weapon,
                reach=inches(reach),
            )
        case obstacles.RuledUnseen(unit=unit, target=target):
            return tr("You have ruled that {unit} cannot see {target}.", unit=unit, target=target)
        case obstacles.SightBlocked(piece=piece, target=target):
            return tr(
                "{piece} blocks the line of sight to {target}. Together you can overrule that with /ref sight.",
                piece=piece,
                target=target,
            )
        case obstacles.FallsShort(target=target, distance=distance):
            return tr("The Charge falls short, {inches} from {target}.", inches=inches(distance), target=target)
        case obstacles.NoLongerNeeded():
            return tr("The attack that it answered has already failed.")
        case obstacles.ReportedFailed():
            return tr("It could not be carried out.")
        case _:
            assert_never(obstacle)
