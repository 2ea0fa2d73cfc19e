"""What each prompt asks. A question follows the names of those awaited."""

from engine.common.markup import HOUSE, bold, listing
from engine.common.stored import Seat
from rules.voidsiege.model.battle import SIDES, Battle, Declared, Unit
from rules.voidsiege.model.forecast import Warned
from rules.voidsiege.model.geometry import Point, place
from rules.voidsiege.views import odds, preview, vantage

SILENCE_DISCARDS = "discards 1 CP"
PLACE_OBJECTIVES = "place your objectives."
DEPLOY = 'deploy within 12" of your edge.'
KEEP, SILENCE_KEEPS = "Keep as shown", "keeps them as shown"
BRING_IN, HOLD_BACK = "Bring in the first that fit", "Bring in no more this turn."
IN_REACH, FALLS_SHORT = "in reach", "falls short"

REPORTED_FAILED, REPORTED_DESTROYED = "could not be carried out", "unit destroyed"


def activation(battle: Battle, seat: Seat) -> str:
    return f"your activation, as {SIDES[seat]}."


def response(battle: Battle, seat: Seat) -> str:
    original = battle.exchange.declared[-1]
    if preview.fights_on(battle, original):
        return f"respond to the melee attack on {original.target}? It costs 1 CP and your next activation."
    what = (
        f"the {original.title} at {original.target}" if original.target else f"the {original.title} by {original.unit}"
    )
    return f"respond to {what}? It costs 1 CP and your next activation."


def futility(warned: Warned) -> str:
    return "will fail" if warned.cause == "spoiled" else "does nothing"


def futile_responses(futile: list[tuple[Declared, Warned]]) -> list[str]:
    """Responses that share a warning share its line."""
    by_warning: dict[str, list[str]] = {}
    for planned, warned in futile:
        by_warning.setdefault(odds.warning(planned, warned), []).append(planned.title)
    return [f"• {listing(titles, 'or')} — {warning}" for warning, titles in by_warning.items()]


def charge_target(charge: Declared, measured: bool) -> str:
    question = f"which unit does {charge.unit} Charge?{HOUSE}"
    return f"{question} To pick the end point too, /choose “NAME at x,y”." if measured else question


def host_token(unit: Unit, damage: int) -> str:
    return f"{unit.name} is taking {damage} damage. Spend a Host token to cancel {unit.profile.hp}?"


def drag(moved: Unit, anchor: Unit) -> str:
    return f"Drag: bring {moved.name} into contact with {anchor.name}?"


def report(declared: Declared, moving: bool) -> str:
    return f"how did {declared.unit}'s move go?" if moving else f"how did {declared.unit}'s attack go?"


def places(spots: dict[str, Point]) -> list[str]:
    return [f"• {name} at {place(at)}" for name, at in spots.items()]


def placed(battle: Battle, name: str, at: Point) -> str:
    """A unit that comes on at the edge can neither shoot nor be shot there, so no more is said of it."""
    where, unit = f"{bold(name)} at {place(at)}.", battle.units.get(name)
    return f"{where}\n{vantage.standing_at(battle, unit, at)}" if unit and unit.present else where


def scout(battle: Battle, seat: Seat) -> str:
    return f"you have {battle.threat[seat]} threat points to bring units onto your edge."


def reserves(units: list[Unit]) -> list[str]:
    return [f"• {unit.name}, cost {unit.profile.cost}" for unit in units]


def silence_brings_in(names: list[str]) -> str:
    return f"brings in {listing(names)}"
