"""The option `at`: an area to start in or, for a pawn, the reserve."""

from dataclasses import replace
from typing import Any

from engine.common.answers import Suggestion
from engine.common.language import keyword, keywords
from engine.common.names import find
from engine.parts.rosters import Roster
from rules.nechronica.declaring import fill_target
from rules.nechronica.model.terms import AREAS
from rules.nechronica.model.words import tr

(RESERVE,) = keywords("Reserve")


def keys(at: str) -> dict[str, Any]:
    """Return the keys of a roster entry that put its unit there."""
    return {"reserve": True} if find(at, [RESERVE], shown=keyword) else {"area": fill_target.area(at), "reserve": False}


def placed(roster: Roster, at: str) -> Roster:
    """A pawn that its file holds in reserve stays there."""
    where = keys(at)
    return replace(roster, units=[unit if unit.get("reserve") else unit | where for unit in roster.units])


def suggest(for_pawns: bool) -> list[Suggestion]:
    reserve = [Suggestion(RESERVE, tr("secret until you bring it in"), wording=keyword(RESERVE))] if for_pawns else []
    return [*map(Suggestion, AREAS), *reserve]
