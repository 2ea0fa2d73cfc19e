"""Finding the prompt, real or rehearsed, in which to answer "what if?"."""

from typing import Any, NamedTuple

from engine.common.answers import Declaration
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
        raise Refusal("Odds are for a game in play.")
    seat = _declarer(ruleset, game, declaration) if asker is None else asker
    state = ruleset.forecasts.as_seen_by(snapshot.copy(game).state, asker)
    step = game.asking.facing(game.state, seat) if game.asking and seat in game.waiting else None
    if isinstance(step, DeclareStep) and step.kind != "choice":
        return Supposing(state, step, seat)
    return Supposing(state, ruleset.orders.rehearse(state, seat, []), seat)


def _declarer(ruleset: AnyRuleset, game: AnyGame, declaration: Declaration) -> Seat:
    if declaration.unit is None:
        return game.waiting[0]
    owners = {unit: seat for seat in game.seats for unit in ruleset.rosters.visible_units(game.state, seat, None)}
    return owners[match(declaration.unit, owners, "unit", ruleset.lookups.other_names)]
