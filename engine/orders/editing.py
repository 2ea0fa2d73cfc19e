"""Giving and describing standing orders."""

from engine.common.language import later, listing, tr
from engine.common.names import find, match
from engine.common.refusal import Refusal
from engine.common.stored import Seat
from engine.game.ruleset import AnyRuleset
from engine.game.state import AnyGame
from engine.parts.standing_orders import ALWAYS_ASK, ANY, NEVER_ASK, WHEN_IT_MATTERS, Lasts, Order, Orders

MAX_ORDERS = 25
SPANS: dict[Lasts, str] = {
    "exchange": later("for this exchange"),
    "activation": later("until my next activation"),
    "turn": later("for this turn"),
    "game": later("for the game"),
}


def orders_of(game: AnyGame, seat: Seat) -> Orders:
    return game.orders.setdefault(seat, Orders())


def own_unit(ruleset: AnyRuleset, game: AnyGame, seat: Seat, typed: str) -> str:
    mine = ruleset.rosters.units(game.state, seat)
    visible = [unit for other in game.seats for unit in ruleset.rosters.visible_units(game.state, other, seat)]
    if (named := find(typed, visible, ruleset.lookups.other_names)) and named not in mine:
        raise Refusal(
            tr(
                "{typed} is another player's unit. You can give orders to {mine}.",
                typed=typed,
                mine=listing(mine, "or"),
            )
        )
    return match(typed, mine, tr("unit of yours"), ruleset.lookups.other_names)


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
        order.name = match(
            order.name, responses, tr("response for {unit}", unit=order.unit), ruleset.lookups.other_names
        )
        if order.when not in (ANY, *responses[order.name]):
            when = listing((policy.occasions[each] for each in responses[order.name]), "or")
            raise Refusal(tr("{order} can only be used when {when}.", order=order.name, when=when))
    elif order.do == "habit" and (ranks := policy.judgement_orders[order.name].ranks):
        parts = ranks(game.state, order.unit or "")
        order.values = [match(value, parts, "part", ruleset.lookups.other_names) for value in order.values]
    others = [other for other in standing if _gist(other) != _gist(order)]
    if rival := next((other for other in others if _contradict(ruleset, order, other)), None):
        raise Refusal(
            tr("That contradicts your order “{describe}”. Remove that one first.", describe=describe(ruleset, rival))
        )
    if len(others) >= MAX_ORDERS:
        raise Refusal(tr("You can have {max_orders} standing orders at most.", max_orders=MAX_ORDERS))
    standing[:] = [*others, order]


def _check_autopilot(ruleset: AnyRuleset, game: AnyGame, seat: Seat, order: Order) -> None:
    opponent = ruleset.opponent
    if obstacle := opponent.obstacle(game.state):
        raise Refusal(obstacle)
    if not opponent.may_suggest(game.state):
        raise Refusal(tr("With the odds turned off, I play for nobody."))
    if order.unit and not opponent.runs_single_units:
        raise Refusal(
            tr("In {ruleset} I can play your whole side or none of it, so leave `unit` out.", ruleset=ruleset.title)
        )
    played_for = {other for other, orders in game.orders.items() if orders.practice or _piloted(orders)}
    if order.unit is None and set(game.seats) <= {*played_for, seat}:
        raise Refusal(tr("I play every other seat already, and somebody must be left to play."))


def _piloted(orders: Orders) -> bool:
    return any(order.do == "autopilot" and order.unit is None for order in orders.standing)


def give_set(ruleset: AnyRuleset, game: AnyGame, seat: Seat, name: str) -> None:
    """A ready-made set takes the place of another set, but gives way to the player's own orders."""
    sets, standing = ruleset.orders.sets, orders_of(game, seat).standing
    standing[:] = [order for order in standing if not any(order in each for each in sets.values())]
    for order in sets[name]:
        if not any(_contradict(ruleset, order, other) for other in standing):
            give(ruleset, game, seat, order)


def dial_position(ruleset: AnyRuleset, game: AnyGame, seat: Seat) -> str | None:
    """Return where a seat's dial stands, or None if its player has only orders of her own making."""
    sets, standing = ruleset.orders.sets, game.orders[seat].standing if seat in game.orders else []
    for position in (NEVER_ASK, WHEN_IT_MATTERS):
        if sets.get(position) and all(order in standing for order in sets[position]):
            return position
    return None if any(order.lasts == "game" for order in standing) else ALWAYS_ASK


def describe(ruleset: AnyRuleset, order: Order) -> str:
    policy = ruleset.orders
    when = "" if order.when == ANY else tr(" when {occasions}", occasions=policy.occasions[order.when])
    if order.do == "habit":
        judgement = policy.judgement_orders[order.name]
        values = ", ".join(judgement.labels.get(value, value) for value in order.values)
        words = f"{judgement.words}: {values}" if values else judgement.words
    elif order.do == "autopilot":
        words = tr("Referee plays for me")
    elif order.do == "use":
        words = tr("Use {order}{when}", order=order.name, when=when or tr(" whenever possible"))
    else:
        words = f"Pass{when or ' in any window that no other order answers'}"
    return f"{f'{order.unit}: ' if order.unit else ''}{words}, {SPANS[order.lasts]}"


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
