"""Finding the prompt, real or rehearsed, in which to answer "what if?"."""

from typing import Any, NamedTuple

from engine.common.answers import Declaration
from engine.common.language import tr
from engine.common.names import match
from engine.common.refusal import Refusal
from engine.common.stored import Seat
from engine.game import snapshot
from engine.game.ruleset import AnyRuleset
from engine.game.state import AnyGame
from engine.timing.prompts import DeclareStep


class Supposing(NamedTuple):
    state: Any
    step: DeclareStep[Any]
    seat: Seat


def suppose(ruleset: AnyRuleset, game: AnyGame, asker: Seat | None, declaration: Declaration) -> Supposing:
    """The open prompt if it awaits the declarer, or else her next activation. A spectator has no seat."""
    if game.status != "playing":
        raise Refusal(tr("Odds are for a game in play."))
    seat = _declarer(ruleset, game, asker, declaration)
    state = ruleset.forecasts.as_seen_by(snapshot.copy(game).state, asker)
    step = game.asking.facing(game.state, seat) if game.asking and seat in game.waiting else None
    if isinstance(step, DeclareStep) and step.kind != "choice":
        return Supposing(state, step, seat)
    return Supposing(state, ruleset.orders.rehearse(state, seat, []), seat)


def owners(ruleset: AnyRuleset, game: AnyGame, asker: Seat | None) -> dict[str, Seat]:
    """The seat of each unit that the asker may know of."""
    return {unit: seat for seat in game.seats for unit in ruleset.rosters.visible_units(game.state, seat, asker)}


def _declarer(ruleset: AnyRuleset, game: AnyGame, asker: Seat | None, declaration: Declaration) -> Seat:
    """Whoever owns the unit, since anyone may ask about anyone's."""
    if declaration.unit is None:
        return game.waiting[0] if asker is None else asker
    known = owners(ruleset, game, asker)
    try:
        return known[match(declaration.unit, known, tr("unit"), ruleset.lookups.other_names, ruleset.views.shown)]
    except Refusal:
        if asker is None:
            raise
        # Her own prompt may still make sense of it, and otherwise has the better refusal.
        return asker
