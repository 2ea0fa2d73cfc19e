"""Giving and describing standing orders."""

from typing import Any

from engine.common import patience
from engine.common.answers import DRAFT_FIELDS, Declaration
from engine.common.markup import listing
from engine.common.names import find, match
from engine.common.refusal import Refusal
from engine.common.stored import Seat
from engine.game import snapshot
from engine.game.ruleset import AnyRuleset
from engine.game.state import AnyGame
from engine.parts.standing_orders import ANY, Lasts, Notice, Order, Orders, Queued, QuotedNotice, SwitchedOff
from engine.timing.prompts import DeclareStep

MAX_ORDERS, MAX_QUEUE = 25, 25
SPANS: dict[Lasts, str] = {
    "exchange": "for this exchange",
    "activation": "until my next activation",
    "turn": "for this turn",
    "game": "for the game",
}


def orders_of(game: AnyGame, seat: Seat) -> Orders:
    return game.orders.setdefault(seat, Orders())


def own_unit(ruleset: AnyRuleset, game: AnyGame, seat: Seat, typed: str) -> str:
    mine = ruleset.rosters.units(game.state, seat)
    visible = [unit for other in game.seats for unit in ruleset.rosters.visible_units(game.state, other, seat)]
    if (named := find(typed, visible, ruleset.lookups.other_names)) and named not in mine:
        raise Refusal(f"{typed} is another player's unit. You can give orders to {listing(mine, 'or')}.")
    return match(typed, mine, "unit of yours", ruleset.lookups.other_names)


def period(ruleset: AnyRuleset, game: AnyGame, lasts: Lasts) -> int:
    if lasts == "exchange" or lasts == "turn":
        return ruleset.orders.period(game.state, lasts)
    return game.prompts if lasts == "activation" else 0


def give(ruleset: AnyRuleset, game: AnyGame, seat: Seat, order: Order) -> None:
    """Add an order in place. One that differs only in how long it lasts replaces the old."""
    policy, standing = ruleset.orders, orders_of(game, seat).standing
    order = order.model_copy(update={"period": period(ruleset, game, order.lasts)})
    order.unit = own_unit(ruleset, game, seat, order.unit) if order.unit else None
    order.when = match(order.when, [ANY, *policy.occasions], "occasion")
    if order.do == "autopilot":
        _check_autopilot(ruleset, game, seat, order)
    elif order.do == "use":
        responses = policy.responses(game.state, order.unit or "")
        order.name = match(order.name, responses, f"response for {order.unit}", ruleset.lookups.other_names)
        if order.when not in (ANY, *responses[order.name]):
            when = listing((policy.occasions[each] for each in responses[order.name]), "or")
            raise Refusal(f"{order.name} can only be used when {when}.")
    elif order.do == "habit" and (ranks := policy.judgement_orders[order.name].ranks):
        parts = ranks(game.state, order.unit or "")
        order.values = [match(value, parts, "part", ruleset.lookups.other_names) for value in order.values]
    others = [other for other in standing if _gist(other) != _gist(order)]
    if rival := next((other for other in others if _contradict(ruleset, order, other)), None):
        raise Refusal(f"That contradicts your order “{describe(ruleset, rival)}”. Remove that one first.")
    if len(others) >= MAX_ORDERS:
        raise Refusal(f"You can have {MAX_ORDERS} standing orders at most.")
    standing[:] = [*others, order]


def _check_autopilot(ruleset: AnyRuleset, game: AnyGame, seat: Seat, order: Order) -> None:
    opponent = ruleset.opponent
    if obstacle := opponent.obstacle(game.state):
        raise Refusal(obstacle)
    if not opponent.may_suggest(game.state):
        raise Refusal("With the odds turned off, I play for nobody.")
    if order.unit and not opponent.runs_single_units:
        raise Refusal(f"In {ruleset.title} I can play your whole side or none of it, so leave `unit` out.")
    played_for = {other for other, orders in game.orders.items() if orders.practice or _piloted(orders)}
    if order.unit is None and set(game.seats) <= {*played_for, seat}:
        raise Refusal("I play every other seat already, and somebody must be left to play.")


def _piloted(orders: Orders) -> bool:
    return any(order.do == "autopilot" and order.unit is None for order in orders.standing)


def give_set(ruleset: AnyRuleset, game: AnyGame, seat: Seat, name: str) -> None:
    """A ready-made set takes the place of another set, but gives way to the player's own orders."""
    sets, standing = ruleset.orders.sets, orders_of(game, seat).standing
    standing[:] = [order for order in standing if not any(order in each for each in sets.values())]
    for order in sets[name]:
        if not any(_contradict(ruleset, order, other) for other in standing):
            give(ruleset, game, seat, order)


def rehearsal(ruleset: AnyRuleset, game: AnyGame, seat: Seat) -> tuple[Any, DeclareStep[Any]]:
    """A state and a step in which to plan the activation that would come after those already queued."""
    if game.status != "playing":
        raise Refusal("You can queue activations once the game has started.")
    state, queue = snapshot.copy(game).state, orders_of(game, seat).queue
    return state, ruleset.orders.rehearse(state, seat, [each.declaration for each in queue])


def enqueue(ruleset: AnyRuleset, game: AnyGame, seat: Seat, declaration: Declaration, careful: bool) -> str:
    """Queue an activation in place. Returns a warning if it is not legal as things stand."""
    mine, warning = ruleset.rosters.units(game.state, seat), ""
    if declaration.unit or len(mine) == 1:
        declaration = declaration.but(unit=own_unit(ruleset, game, seat, declaration.unit or mine[0]))
    state, step = rehearsal(ruleset, game, seat)
    try:
        with patience.if_time_allows():
            step.preview(state, seat, declaration)
    except Refusal as refusal:
        if refusal.rule is None:
            raise
        warning = f"As things stand it would be refused: {refusal.reason}"
    if len(queue := orders_of(game, seat).queue) >= MAX_QUEUE:
        raise Refusal(f"You can queue {MAX_QUEUE} activations at most.")
    queue.append(Queued(declaration=declaration, careful=careful))
    return warning


def describe(ruleset: AnyRuleset, order: Order) -> str:
    policy = ruleset.orders
    when = "" if order.when == ANY else f" when {policy.occasions[order.when]}"
    if order.do == "habit":
        words = policy.judgement_orders[order.name].words + (f": {', '.join(order.values)}" if order.values else "")
    elif order.do == "autopilot":
        words = "Referee plays for me"
    elif order.do == "use":
        words = f"Use {order.name}{when or ' whenever possible'}"
    else:
        words = f"Pass{when or ' in any window that no other order answers'}"
    return f"{f'{order.unit}: ' if order.unit else ''}{words}, {SPANS[order.lasts]}"


def describe_queued(queued: Queued) -> str:
    words = " · ".join(filter(None, (getattr(queued.declaration, field) for field in DRAFT_FIELDS)))
    return words + (", unless I am attacked" if queued.careful else "")


def describe_notice(ruleset: AnyRuleset, notice: Notice, refusal: Refusal | None = None) -> str:
    """A refusal's own words are at hand only as it happens. Later its rule is cited."""
    if isinstance(notice, QuotedNotice):
        return f"Earlier: “{notice.words}”"
    if isinstance(notice, SwitchedOff):
        return f"“{describe(ruleset, notice.order)}” can no longer apply, so it is off."
    if notice.cause == "attacked":
        why = "You were attacked."
    elif refusal:
        why = refusal.reason
    elif notice.rule:
        why = f"It was not allowed when its turn came. Rule: {ruleset.rules[notice.rule].citation}"
    else:
        why = "It was not allowed when its turn came."
    return f"Taken off your queue: {'; '.join(map(describe_queued, notice.dropped))}. {why}"


def _gist(order: Order) -> tuple[object, ...]:
    return order.do, order.name, order.unit, order.when, order.values


def _contradict(ruleset: AnyRuleset, one: Order, other: Order) -> bool:
    if one.unit and other.unit and one.unit != other.unit:
        return False
    policy, kinds = ruleset.orders, {one.do, other.do}
    topics = [
        policy.judgement_orders[order.name].topic if order.do == "habit" else order.when for order in (one, other)
    ]
    if kinds == {"use"}:
        return policy.one_response and (topics[0] == topics[1] or ANY in topics)
    if kinds == {"use", "pass"}:
        # A general pass is the "otherwise" of a particular order.
        return topics[0] == topics[1] and ANY not in topics and one.unit == other.unit
    return kinds in ({"habit"}, {"habit", "pass"}) and topics[0] == topics[1]
