"""What can be declared now, found by putting candidates to `Declaring.plan`."""

from collections.abc import Iterator
from itertools import islice

from engine.common import patience
from engine.common.answers import Declaration, Suggestion
from engine.common.language import commas
from engine.common.memo import once_per_position
from engine.common.stored import Seat
from rules.nechronica.declaring import candidates, sides
from rules.nechronica.declaring.legality import (
    Declaring,
    Plan,
    Timing,
    maneuver_of,
    volunteered,
)
from rules.nechronica.mechanics import check_and_damage, costs
from rules.nechronica.model.battle import Battle, Combatant
from rules.nechronica.model.terms import MAD, REROLL, WAIT
from rules.nechronica.model.words import shown, tr
from rules.nechronica.views import descriptions

Offer = tuple[Declaration, Plan]
MANY = 300
"""Only a huge battle gives a seat more options than this in one window."""


def legal(declaring: Declaring, draft: Declaration | None = None) -> Iterator[Offer]:
    """Every complete declaration that agrees with `draft`. Lazy."""
    draft = draft or Declaration()
    for command in candidates.commands(declaring, draft):
        for wanted in candidates.wishes(declaring, draft, *command):
            if plan := declaring.allows(wanted):
                yield wanted, plan


def worth_asking(declaring: Declaring, draft: Declaration | None = None) -> Iterator[Offer]:
    """The options that are worth keeping the table waiting for."""
    for declaration, plan in legal(declaring, draft):
        maneuver = maneuver_of(declaring.battle, plan.use)
        if not (maneuver and volunteered(maneuver)) and not _pointless(declaring, plan):
            yield declaration, plan


def listed(declaring: Declaring) -> list[Offer]:
    """The first `MANY` of those that are worth asking about."""
    return _listed(declaring.battle, declaring.seat, declaring.timing)


@once_per_position
def _listed(battle: Battle, seat: Seat, timing: Timing) -> list[Offer]:
    return list(islice(worth_asking(Declaring(battle, seat, timing)), MANY))


def in_full(declaring: Declaring) -> list[Offer]:
    """All that are worth asking about, however many."""
    first = listed(declaring)
    return first if len(first) < MANY else list(worth_asking(declaring))


def _pointless(declaring: Declaring, plan: Plan) -> bool:
    return sides.serves_only_the_enemy(declaring.battle, plan.use, maneuver_of(declaring.battle, plan.use))


def has_action(declaring: Declaring, unit: Combatant) -> bool:
    offers = legal(declaring, Declaration(unit=unit.name))
    return any(
        (maneuver := maneuver_of(declaring.battle, plan.use)) and not volunteered(maneuver) for _, plan in offers
    )


def suggest(declaring: Declaring, draft: Declaration, field: str) -> list[Suggestion]:
    if field == "command":
        offers = patience.gather(_first_of_each(declaring, Declaration(unit=draft.unit), field))
        offers.sort(key=lambda offer: _rank(declaring, offer))
    else:
        draft = draft.but(**{field: None})
        offers = patience.gather(_first_of_each(declaring, draft, field))
        if not offers:  # A draft that was begun must be able to go on to its preview, which has the warning.
            offers = patience.gather(_first_of_each(declaring, draft, field, pointless_too=True))
    found = []
    for declaration, plan in offers:
        if value := getattr(declaration, field):
            unit = declaring.battle.units.get(plan.use.unit)
            note = _note(declaring, plan, field, value)
            wording = commas(map(costs.shown_way, value.split(", "))) if field == "option" else ""
            found.append(Suggestion(value, note, secret=bool(unit and unit.hidden), wording=wording))
    return found


def _first_of_each(
    declaring: Declaring, draft: Declaration, field: str, pointless_too: bool = False
) -> Iterator[Offer]:
    """One offer for each value of a field. A value that has been found is not tried again."""
    found: set[str | None] = set()
    for declaration, unit, part in candidates.commands(declaring, draft):
        if field in ("command", "unit") and getattr(declaration, field) in found:
            continue
        for wanted in candidates.wishes(
            declaring, draft, declaration, unit, part, skipped=found if field == "target" else ()
        ):
            value = getattr(wanted, field)
            plan = None if value in found else declaring.allows(wanted)
            if plan and (pointless_too or not _pointless(declaring, plan)):
                found.add(value)
                yield wanted, plan
                if field in ("command", "unit"):
                    break


def _rank(declaring: Declaring, offer: Offer) -> int:
    """Attacks first, and Wait or a reroll last."""
    maneuver = maneuver_of(declaring.battle, offer[1].use)
    return 2 if maneuver is None else int(not maneuver.attack_type)


def _note(declaring: Declaring, plan: Plan, field: str, value: str) -> str:
    battle, use = declaring.battle, plan.use
    maneuver, unit = maneuver_of(battle, use), battle.units.get(value)
    if field == "command" and maneuver:
        return descriptions.gist(maneuver)
    if use.name == REROLL and use.option == check_and_damage.free_reroll(battle):
        return tr("free")
    if field == "command":
        return tr("AP −1") if use.name == WAIT else tr("1 Madness Point")
    if field == "option" and use.name == REROLL and (fetter := battle.units[use.unit].fetter(value)):
        return tr("now {madness} of {mad}", madness=fetter.madness, mad=MAD)
    if field == "option":
        return f"{plan.price.ap} AP" if plan.price.ap else ""
    if unit:
        return f"{shown(unit.area)}, AP {unit.ap}"
    return commas(shown(other.name) for other in battle.standing() if other.area == value)
