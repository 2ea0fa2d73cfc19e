"""Choosing where a move ends without typing: the places on offer, and where each arrow of the pad leads."""

import math
from contextlib import suppress

from engine.common.answers import ARROWS, Arrow, Declaration, Suggestion
from engine.common.refusal import Refusal
from rules.voidsiege.declaring import options
from rules.voidsiege.declaring.bearings import shifted
from rules.voidsiege.declaring.destinations import STAY, nearest_in_reach
from rules.voidsiege.declaring.legality import Declaring
from rules.voidsiege.declaring.places import places
from rules.voidsiege.mechanics import battlefield
from rules.voidsiege.model.battle import Declared
from rules.voidsiege.model.geometry import spot
from rules.voidsiege.model.places import Place
from rules.voidsiege.views.places import offer

_MOST = 6
_NO_CHANGE = 0.15


def offered(declaring: Declaring, draft: Declaration) -> list[Suggestion]:
    """List a handful of places, and then staying. A Charge has none, since its target settles where it ends."""
    battle = declaring.battle
    if not battle.measured or not declaring.command(draft)[0].move:
        return []
    _, planned = next(options.plans(declaring, draft), (None, None))
    if planned is None or planned.charge:
        return []
    unit, target = battle.actor(planned), battle.target(planned) if planned.target else None
    found = places(battle, unit, battle.commands[planned.command], target)
    staying = offer(Place(unit.at, "stay"), STAY)
    return [each for each in [*map(offer, found[:_MOST]), staying] if _plan(declaring, draft, each.value)]


def nudges(declaring: Declaring, declaration: Declaration, step: float) -> dict[Arrow, str]:
    """Return each arrow's legal `to`. At the end of its reach, the unit slides along the rim."""
    battle = declaring.battle
    planned = declaring.validate(declaration)
    if planned.to is None or planned.charge:
        return {}
    unit = battle.actor(planned)
    reach = battlefield.reach(unit, battle.commands[planned.command])
    found = {}
    for arrow in ARROWS:
        to = spot(nearest_in_reach(unit.at, shifted(planned.to, arrow, step), reach))
        nudged = _plan(declaring, declaration, to)
        if nudged and nudged.to and math.dist(nudged.to, planned.to) > _NO_CHANGE:
            found[arrow] = to
    return found


def _plan(declaring: Declaring, draft: Declaration, to: str) -> Declared | None:
    with suppress(Refusal):
        return declaring.validate(draft.but(to=to))
    return None
