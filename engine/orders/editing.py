"""Giving and describing standing orders."""

from engine.common.language import commas, keywords, labelled, later, listing, tr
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
keywords("exchange", "activation", "turn", "game", "any")


def orders_of(game: AnyGame, seat: Seat) -> Orders:
    return game.orders.setdefault(seat, Orders())


def own_unit(ruleset: AnyRuleset, game: AnyGame, seat: Seat, typed: str) -> str:
    mine = ruleset.rosters.units(game.state, seat)
    visible = [unit for other in game.seats for unit in ruleset.rosters.visible_units(game.state, other, seat)]
    if (named := find(typed, visible, ruleset.lookups.other_names, ruleset.views.shown)) and named not in mine:
        raise Refusal(
            tr(
                "{typed} is another player's unit. You can give orders to {mine}.",
                typed=typed,
                mine=listing(map(ruleset.views.shown, mine), "or"),
            )
        )
    return match(typed, mine, tr("unit of yours"), ruleset.lookups.other_names, ruleset.views.shown)


def period(ruleset: AnyRuleset, game: AnyGame, lasts: Lasts) -> int:
    if lasts == "exchange" or lasts == "turn":
        return ruleset.orders.period(game.state, lasts)
    return game.prompts if lasts == "activation" else 0


def give(ruleset: AnyRuleset, game: AnyGame, seat: Seat, order: Order) -> None:
    """Add an order in place. One that differs only in how long it lasts replaces the old."""
    policy, standing = ruleset.orders, orders_of(game, seat).standing
    order = order.model_copy(update={"period": period(ruleset, game, order.lasts)})
    order.unit = own_unit(ruleset, game, seat, order.unit) if order.unit else None
    order.when = match(order.when, [ANY, *policy.occasions], tr("occasion"))
    if order.do == "autopilot":
        _check_autopilot(ruleset, game, seat, order)
    elif order.do == "use":
        responses = policy.responses(game.state, order.unit or "")
        order.name = match(
            order.name,
            responses,
            tr("response for {unit}", unit=ruleset.views.shown(order.unit or "")),
            ruleset.lookups.other_names,
            ruleset.views.shown,
        )
        if order.when not in (ANY, *responses[order.name]):
            when = listing((tr(policy.occasions[each]) for each in responses[order.name]), "or")
            raise Refusal(tr("{order} can only be used when {when}.", order=ruleset.views.shown(order.name), when=when))
    elif order.do == "habit" and (ranks := policy.judgement_orders[order.name].ranks):
        parts = ranks(game.state, order.unit or "")
        order.values = [
            match(value, parts, tr("part"), ruleset.lookups.other_names, ruleset.views.shown) for value in order.values
        ]
    others = [other for other in standing if _gist(other) != _gist(order)]
    if rival := next((other for other in others if _contradict(ruleset, order, other)), None):
        raise Refusal(
            tr("That contradicts your order “{order}”. Remove that one first.", order=describe(ruleset, rival))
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
    words = tr("{order}, {span}", order=_what_it_does(ruleset, order), span=tr(SPANS[order.lasts]))
    return labelled(ruleset.views.shown(order.unit), words) if order.unit else words


def _what_it_does(ruleset: AnyRuleset, order: Order) -> str:
    policy, shown = ruleset.orders, ruleset.views.shown
    if order.do == "habit":
        judgement = policy.judgement_orders[order.name]
        values = commas(
            tr(judgement.labels[each]) if each in judgement.labels else shown(each) for each in order.values
        )
        return labelled(tr(judgement.words), values) if values else tr(judgement.words)
    if order.do == "autopilot":
        return tr("Referee plays for me")
    if order.when == ANY and order.do == "use":
        return tr("Use {response} whenever possible", response=shown(order.name))
    if order.when == ANY:
        return tr("Pass in any window that no other order answers")
    occasion = tr(policy.occasions[order.when])
    if order.do == "use":
        return tr("Use {response} when {occasion}", response=shown(order.name), occasion=occasion)
    return tr("Pass when {occasion}", occasion=occasion)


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
