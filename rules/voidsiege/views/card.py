"""Events for a card: each exchange as a headline and its numbered steps. `narration` has all that this leaves out."""

import math
from collections.abc import Callable, Sequence

from engine.common.markup import HOUSE, bold, faces, listing, player, plural, quote
from engine.timing.events import Event
from rules.voidsiege.mechanics.battlefield import passes_test
from rules.voidsiege.model import events
from rules.voidsiege.model.events import Why
from rules.voidsiege.model.geometry import inches, square
from rules.voidsiege.model.rule_entries import house
from rules.voidsiege.views import narration, obstacles, odds
from rules.voidsiege.views.headlines import headline

_WHY: dict[Why, str] = {
    "alone": "",
    "original-first": "",
    "movement-first": ", moving first",
    "exception": ", ahead of the attack",
    "continues": "",
    "after": ", in response",
    "moves-first": ", before any attack",
    "snap-first": ", before the move",
    "together": ", at the same time",
}
_UNSAID = (events.Passed, events.TokenAssigned, events.ExchangeEnded)
_MOST_DICE = 30


def tell(told: Sequence[Event]) -> list[str]:
    lines: list[str] = []
    declared: list[events.CommandDeclared] = []
    exchange: list[Event] | None = None
    for event in told:
        if isinstance(event, events.ExchangeBegan):
            exchange = []
        elif exchange is not None and not isinstance(event, events.ExchangeEnded):
            exchange.append(event)
        elif exchange is not None:
            lines += _exchange(declared, exchange)
            declared, exchange = [], None
        elif isinstance(event, events.CommandDeclared):
            declared.append(event)
        elif not isinstance(event, _UNSAID) and not _goes_without_saying(event):
            lines.append(narration.line(event))
    if exchange is not None:
        return [*filter(None, lines), *_exchange(declared, exchange)]
    return [*filter(None, lines), *(line for each in declared for line in [_declaration(each), *_asides(each)])]


def _goes_without_saying(event: Event) -> bool:
    if isinstance(event, events.RolledOff):
        return event.dice[0] == event.dice[1]
    return isinstance(event, events.NoResponse) and event.cause == "no-trigger"


def _declaration(event: events.CommandDeclared) -> str:
    title = bold(f"{event.unit}: {event.command}" if event.unit else event.command) + house(event.rule)
    details = [f"at {event.target}"] if event.target else []
    if event.distance is not None:
        details.append(inches(round(event.distance, 1)))
    if event.to:
        details.append(f"to {square(event.to)}")
    if event.stopped_by:
        details.append(f"stopping at the edge of {event.stopped_by}")
    return f"{title} {', '.join(details)}".strip() + "."


def _asides(event: events.CommandDeclared) -> list[str]:
    """What a declaration says that its resolution does not."""
    notes = []
    if own := [words for words in (event.remark, event.named_weapon) if words]:
        notes.append(f"{event.unit}: {', '.join(own)}.")
    if event.waived:
        notes.append(f"Played anyway, against a house ruling{HOUSE}.")
    if event.tags:
        notes.append(f"Yours to apply, for {event.unit}: {listing(event.tags)}.")
    said = [f"{quote(event.say)} — {player(event.seat)}"] if event.say else []
    return [*notes, *said]


def _exchange(declared: list[events.CommandDeclared], told: list[Event]) -> list[str]:
    lines = [bold(words)] if (words := headline(told)) else []
    lines += [line for each in declared for line in _asides(each)]
    lines += [f"{player(each.seat)}: {bold(each.command)}." for each in declared if each.unit is None]
    steps = [event for event in told if isinstance(event, events.Resolving)]
    critical = any(isinstance(event, events.Locked) and event.criticals for event in told)
    spent = []
    in_step = False
    for event in told:
        if isinstance(event, events.Resolving):
            number = f"{event.number}. " if len(steps) > 1 else ""
            lines.append(f"{number}{event.unit} {bold(event.command)}{_reason(event)}.")
            in_step = True
        elif isinstance(event, events.Restricted):
            spent.append(f"{listing(event.restrictions)} ({event.unit}){house(event.rule)}")
        elif isinstance(event, events.Initiative):
            lines += [f"{event.unit} had the initiative{HOUSE}: its criticals land first."] if critical else []
        elif (words := _briefly(event)) and in_step:
            lines[-1] += f" {words}"
        elif words:
            lines.append(words)
    return [*lines, f"Spent: {', '.join(spent)}."] if spent else lines


def _reason(step: events.Resolving) -> str:
    if step.why == "exception" and step.rule not in ("vs.time.x-defend", "vs.time.x-covering", "vs.time.x-intervene"):
        return f", ahead of the original{house(step.rule)}"
    return _WHY[step.why]


def _briefly(event: Event) -> str:
    mark = house(event.rule)
    match event:
        case events.Moved(start=start, end=end) if start != end:
            return f"{inches(round(math.dist(start, end), 1))}{mark} to {square(end)}."
        case events.Moved():
            return "Stays put."
        case events.Guarded():
            cover = f" (cover +{event.cover})" if event.cover else ""
            return f"Resolve {event.before} → {event.after}{cover}, no criticals."
        case events.Failed():
            return f"{bold('Fails')}{mark}: {obstacles.reason(event.obstacle)}"
        case events.Locked(needs=needs):
            shown = _dice(event.dice, lambda die: passes_test(die, needs))
            return f"Target Lock, {'1 only' if needs == 1 else f'{needs} or less'}{mark}: {shown}."
        case events.DamageRolled(needs=needs):
            named = odds.modifiers(event.resolve) if event.resolve else ""
            shown = _dice(event.dice, lambda die: die >= needs)
            return f"Damage, {needs}+{f' ({named})' if named else ''}{mark}: {shown}."
        case events.Grievous():
            return f"Force {event.force} on Resolve {event.resolve}{mark}: {event.damage} damage."
        case events.Damaged():
            return _casualties(event)
    return narration.line(event)


def _dice(dice: list[int], succeeds: Callable[[int], bool]) -> str:
    if len(dice) > _MOST_DICE or not dice:
        return f"{sum(map(succeeds, dice))} of {plural(len(dice), 'die', 'dice')}"
    return faces(dice, succeeds)


def _casualties(event: events.Damaged) -> str:
    lead = f"Critical{HOUSE}: " if event.critical else ""
    if not event.models:
        return lead + bold(f"{event.unit} destroyed.")
    if not event.lost:
        return f"{lead}{event.amount} damage{narration.wounded(event)}."
    return f"{lead}{bold(f'{event.lost} down')}, {event.models} left{narration.wounded(event)}."
