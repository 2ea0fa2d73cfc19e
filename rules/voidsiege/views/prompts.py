"""What each prompt asks. A question follows the names of those awaited."""

from engine.common.language import later, sentences
from engine.common.stored import Seat
from rules.voidsiege.model.battle import SIDES, Battle, Declared, Unit
from rules.voidsiege.model.forecast import Warned
from rules.voidsiege.model.geometry import Point, place
from rules.voidsiege.model.words import listing, tr
from rules.voidsiege.views import odds, preview, vantage

SILENCE_DISCARDS = later("Silence discards 1 CP.")
PLACE_OBJECTIVES = later("place your objectives.")
DEPLOY = later('deploy within 12" of your edge.')
KEEP, SILENCE_KEEPS = later("Keep as shown"), later("Silence keeps them as shown.")
BRING_IN, HOLD_BACK = later("Bring in the first that fit"), later("Bring in no more this turn.")
IN_REACH, FALLS_SHORT = later("in reach"), later("falls short")

REPORTED_FAILED, REPORTED_DESTROYED = later("could not be carried out"), later("unit destroyed")


def activation(battle: Battle, seat: Seat) -> str:
    return tr("your activation, as {side}.", side=SIDES[seat])


def response(battle: Battle, seat: Seat) -> str:
    original = battle.exchange.declared[-1]
    if preview.fights_on(battle, original):
        return tr(
            "respond to the melee attack on {target}? It costs 1 CP and your next activation.", target=original.target
        )
    if original.target:
        return tr(
            "respond to the {command} at {target}? It costs 1 CP and your next activation.",
            command=original.title,
            target=original.target,
        )
    return tr(
        "respond to the {command} by {unit}? It costs 1 CP and your next activation.",
        command=original.title,
        unit=original.unit,
    )


def futility(warned: Warned) -> str:
    return tr("will fail") if warned.cause == "spoiled" else tr("does nothing")


def futile_responses(futile: list[tuple[Declared, Warned]]) -> list[str]:
    """Responses that share a warning share its line."""
    by_warning: dict[str, list[str]] = {}
    for planned, warned in futile:
        by_warning.setdefault(odds.warning(planned, warned), []).append(planned.title)
    return [f"• {listing(titles, 'or')} — {warning}" for warning, titles in by_warning.items()]


def charge_target(charge: Declared, measured: bool) -> str:
    question = tr("which unit does {unit} Charge?†", unit=charge.unit)
    how = tr("To pick the end point too, /choose “NAME at x,y”.")
    return sentences(question, how) if measured else question


def host_token(unit: Unit, damage: int) -> str:
    return tr(
        "{unit} is taking {damage} damage. Spend a Host token to cancel {hp}?",
        unit=unit.name,
        damage=damage,
        hp=unit.profile.hp,
    )


def drag(moved: Unit, anchor: Unit) -> str:
    return tr("Drag: bring {moved} into contact with {anchor}?", moved=moved.name, anchor=anchor.name)


def report(declared: Declared, moving: bool) -> str:
    return (
        tr("how did {unit}'s move go?", unit=declared.unit)
        if moving
        else tr("how did {unit}'s attack go?", unit=declared.unit)
    )


def places(spots: dict[str, Point]) -> list[str]:
    return ["• " + tr("{name} at {place}", name=name, place=place(at)) for name, at in spots.items()]


def placed(battle: Battle, name: str, at: Point) -> str:
    """A unit that comes on at the edge can neither shoot nor be shot there, so no more is said of it."""
    where, unit = tr("**{name}** at {place}.", name=name, place=place(at)), battle.units.get(name)
    return f"{where}\n{vantage.standing_at(battle, unit, at)}" if unit and unit.present else where


def scout(battle: Battle, seat: Seat) -> str:
    return tr("you have {threat} threat points to bring units onto your edge.", threat=battle.threat[seat])


def reserves(units: list[Unit]) -> list[str]:
    return [tr("• {unit}, cost {cost}", unit=unit.name, cost=unit.profile.cost) for unit in units]


def silence_brings_in(names: list[str]) -> str:
    return tr("Silence brings in {names}.", names=listing(names))
