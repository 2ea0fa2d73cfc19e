"""Plans: declarations that a player makes ahead, or that a unit keeps at. `autoplay` plays them when they fall due."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from engine.common import patience
from engine.common.answers import Declaration
from engine.common.copying import deep_copy
from engine.common.language import tr
from engine.common.names import find
from engine.common.refusal import Refusal
from engine.common.stored import Seat
from engine.game import snapshot
from engine.game.ruleset import AnyRuleset
from engine.game.state import AnyGame
from engine.orders import editing, groups
from engine.parts.standing_orders import IF_MISSED, Order, Queued, StopCause
from engine.timing.prompts import DeclareStep

MAX_QUEUE = 80
_BADLY_HURT = 2 / 3
"""A unit that keeps at something stops once it has no more than this share of the strength that it had."""


def rehearsal(ruleset: AnyRuleset, game: AnyGame, seat: Seat) -> tuple[Any, DeclareStep[Any]]:
    """Return a state and a step in which to plan the activation that would come after those already queued."""
    if game.status != "playing":
        raise Refusal(tr("You can plan ahead once the game has started."))
    queue = game.orders[seat].queue if seat in game.orders else []
    state = deep_copy(game.state)
    return state, ruleset.orders.rehearse(state, seat, [each.declaration for each in queue if not each.placement])


def placing(ruleset: AnyRuleset, game: AnyGame, seat: Seat, command: str = "") -> tuple[Any, DeclareStep[Any]] | None:
    """Return a state and a step in which to plan placements, if the seat has any left and the command is for them."""
    queue = game.orders[seat].queue if seat in game.orders else []
    planned = [each.declaration for each in queue if each.placement and not each.suspended]
    copy = snapshot.copy(game)
    step = ruleset.orders.rehearse_placing(copy.state, copy.agenda, seat, planned)
    return (copy.state, step) if step and (not command or step.offers(copy.state, seat, command)) else None


def enqueue(ruleset: AnyRuleset, game: AnyGame, seat: Seat, plan: Queued, afterwards: bool = False) -> str:
    """Add a plan for each unit that it names, and return a warning if one is not legal as things stand.

    It goes ahead of whatever the unit keeps at, or replaces that if it repeats too, unless it is for `afterwards`.
    """
    if layout := placing(ruleset, game, seat, plan.declaration.command):
        _plan_placement(game, seat, ruleset.orders.pinned(*layout, seat, plan.declaration))
        return ""
    state, step = rehearsal(ruleset, game, seat)
    warning = ""
    for declaration in groups.members(state, step, seat, plan.declaration):
        mine = ruleset.rosters.units(game.state, seat)
        if declaration.unit or len(mine) == 1:
            declaration = declaration.but(unit=editing.own_unit(ruleset, game, seat, declaration.unit or mine[0]))
        try:
            with patience.if_time_allows():
                step.preview(state, seat, declaration)
                declaration = ruleset.orders.pinned(state, step, seat, declaration)
        except Refusal as refusal:
            if refusal.rule is None:
                raise
            warning = warning or tr("As things stand it would be refused: {reason}", reason=refusal.reason)
        _insert(ruleset, game, seat, _made(ruleset, game, plan, declaration), afterwards)
    return warning


def _plan_placement(game: AnyGame, seat: Seat, declaration: Declaration) -> None:
    """An earlier place for the same thing stays if later plans follow it, since they may need the room that it made."""
    orders = editing.orders_of(game, seat)
    if orders.queue and orders.queue[-1].placement and orders.queue[-1].declaration.unit == declaration.unit:
        orders.queue.pop()
    if len(orders.queue) >= MAX_QUEUE:
        raise Refusal(tr("You can have {max_queue} plans at most.", max_queue=MAX_QUEUE))
    orders.queue.append(Queued(declaration=declaration, placement=True))


def comes_early(game: AnyGame, ruleset: AnyRuleset, seat: Seat, declaration: Declaration) -> bool:
    """Say whether a declaration is not due yet, but would do as a plan."""
    try:
        if layout := placing(ruleset, game, seat, declaration.command):
            name = ruleset.orders.pinned(*layout, seat, declaration).unit
            asked = game.asking if seat in game.waiting else None
            return asked is None or name not in ruleset.orders.to_place(game.state, asked)
        state, step = rehearsal(ruleset, game, seat)
        group = groups.checked(state, ruleset, step, seat, declaration)
        step.preview(state, seat, group[0])
    except Refusal:
        return False
    her_activation = game.prompt is not None and game.prompt.kind == "action" and seat in game.waiting
    return not her_activation or not all(ruleset.orders.is_due(game.state, each.unit) for each in group)


def declared(ruleset: AnyRuleset, game: AnyGame, seat: Seat, group: Sequence[Declaration], wanted: Queued) -> None:
    """Note what a player says along with these pinned declarations, which she is about to play in person."""
    orders = editing.orders_of(game, seat)
    for declaration in group:
        orders.queue = [each for each in orders.queue if not (each.suspended and same_lane(ruleset, each, declaration))]
        plan = _made(ruleset, game, wanted, declaration.but(say=None))  # Her words go with this one alone.
        begin(ruleset, game, seat, plan)
        if plan.repeat:
            _insert(ruleset, game, seat, plan, afterwards=False)


def begin(ruleset: AnyRuleset, game: AnyGame, seat: Seat, plan: Queued) -> None:
    """Prepare for a plan's declaration to be played now."""
    standing = editing.orders_of(game, seat).standing
    standing[:] = [each for each in standing if (each.name, each.unit) != (IF_MISSED, plan.declaration.unit)]
    if plan.if_missed:
        period = editing.period(ruleset, game, "exchange")
        about_it = {"unit": plan.declaration.unit, "values": [plan.if_missed], "period": period}
        standing.append(Order.model_validate({"do": "habit", "name": IF_MISSED, "lasts": "exchange", **about_it}))
    if plan.repeat and plan.turn is None:
        plan.turn = editing.period(ruleset, game, "turn")


def next_due(ruleset: AnyRuleset, game: AnyGame, seat: Seat) -> Queued | None:
    """Return the first plan whose unit is due. A suspended one holds back those behind it."""
    held: list[Queued] = []
    for plan in game.orders[seat].queue:
        if plan.placement:
            continue
        if plan.suspended:
            held.append(plan)
        elif ruleset.orders.is_due(game.state, plan.declaration.unit) and not any(
            same_lane(ruleset, each, plan.declaration) for each in held
        ):
            return plan
    return None


def why_stop(ruleset: AnyRuleset, game: AnyGame, seat: Seat, plan: Queued) -> StopCause | None:
    """Say why a unit should not go on with what it keeps at."""
    policy, step = ruleset.orders, game.asking
    if not plan.repeat or not isinstance(step, DeclareStep):
        return None
    strength = policy.strength(game.state, plan.declaration.unit)
    if strength < plan.strength and strength <= plan.strength * _BADLY_HURT:
        return "hurt"
    with suppress(Refusal):  # Playing it will give the reason.
        return policy.why_stop(game.state, step, seat, plan.declaration)
    return None


def same_lane(ruleset: AnyRuleset, plan: Queued, declaration: Declaration) -> bool:
    """Say whether these two wait for the same activation: a unit's own or, in some games, the player's."""
    return not plan.placement and (ruleset.orders.one_response or plan.declaration.unit == declaration.unit)


def resume(ruleset: AnyRuleset, game: AnyGame, seat: Seat) -> None:
    for plan in editing.orders_of(game, seat).queue:
        if plan.suspended:
            plan.suspended = False
            plan.strength = ruleset.orders.strength(game.state, plan.declaration.unit)


def _made(ruleset: AnyRuleset, game: AnyGame, wanted: Queued, declaration: Declaration) -> Queued:
    units = [unit for seat in game.seats for unit in ruleset.rosters.units(game.state, seat)]
    target = find(declaration.target or "", units, ruleset.lookups.other_names, ruleset.views.shown)
    aimed_elsewhere = declaration.target is not None and target is None
    return wanted.model_copy(
        update={
            "declaration": declaration,
            "strength": ruleset.orders.strength(game.state, declaration.unit),
            "involves": None if aimed_elsewhere else [*filter(None, [declaration.unit, target])],
        }
    )


def _insert(ruleset: AnyRuleset, game: AnyGame, seat: Seat, plan: Queued, afterwards: bool) -> None:
    orders = editing.orders_of(game, seat)
    in_lane = [each for each in orders.queue if same_lane(ruleset, each, plan.declaration)]
    repeats = [] if afterwards else [each for each in in_lane if each.repeat]
    replaced = [each for each in in_lane if each.suspended] + (repeats if plan.repeat else [])
    place = next((n for n, each in enumerate(orders.queue) if repeats and each is repeats[0]), len(orders.queue))
    orders.queue.insert(0 if plan.turn is not None else place, plan)
    orders.queue = [each for each in orders.queue if not any(each is old for old in replaced)]
    if len(orders.queue) > MAX_QUEUE:
        raise Refusal(tr("You can have {max_queue} plans at most.", max_queue=MAX_QUEUE))
