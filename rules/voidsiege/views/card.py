"""Events for a card: each exchange as a headline and its numbered steps. `narration` has all that this leaves out."""

import math
from collections.abc import Callable, Sequence

from engine.common.markup import HOUSE, bold, detail, faces, listing, player, plural, quote
from engine.timing.events import Event
from rules.voidsiege.mechanics.battlefield import passes_test
from rules.voidsiege.model import events, special_events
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
_IN_NO_HEADLINE = (
    events.Moved,
    events.Failed,
    events.Instructed,
    special_events.Dragged,
    special_events.HordeReturned,
    special_events.ToxicTested,
)
_MOST_DICE = 30


def tell(told: Sequence[Event]) -> list[str]:
    """An exchange's outcome leads, so whatever came between its declaration and its resolution is held back."""
    lines: list[str] = []
    declared: list[events.CommandDeclared] = []
    held_back: list[str] = []
    exchange: list[Event] | None = None
    for event in told:
        if isinstance(event, events.ExchangeBegan):
            exchange = []
        elif exchange is not None and not isinstance(event, events.ExchangeEnded):
            exchange.append(event)
        elif exchange is not None:
            lines += _exchange(declared, held_back, exchange, over=True)
            declared, held_back, exchange = [], [], None
        elif isinstance(event, events.CommandDeclared):
            declared.append(event)
        elif not isinstance(event, _UNSAID) and not _goes_without_saying(event):
            (held_back if declared else lines).append(narration.line(event))
    if exchange is not None:
        lines += _exchange(declared, held_back, exchange, over=False)
    else:
        lines += [*(line for each in declared for line in [_declaration(each), *_asides(each)]), *held_back]
    return [line for line in lines if line]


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
    declaration = f"{title} {', '.join(details)}".strip()
    return f"{declaration}. {narration.why_short(event)}".strip()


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


def _exchange(declared: list[events.CommandDeclared], before: list[str], told: list[Event], over: bool) -> list[str]:
    notes = [*before, *(line for each in declared for line in _asides(each))]
    discards = [f"{player(each.seat)}: {bold(each.command)}." for each in declared if each.unit is None]
    if outcome := headline(told, over):
        return [bold(outcome), *notes, *_steps(told, under_headline=over)]
    return [*discards, *_steps(told, under_headline=False), *notes]


def _steps(told: list[Event], under_headline: bool) -> list[str]:
    """Under a headline a step is only detail, unless it tells something that no headline does."""
    lines = []
    newsworthy = set()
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
        if isinstance(event, _IN_NO_HEADLINE):
            newsworthy.add(len(lines) - 1)
    lines += [f"Spent: {', '.join(spent)}."] if spent else []
    return [detail(line) if under_headline and place not in newsworthy else line for place, line in enumerate(lines)]


def _reason(step: events.Resolving) -> str:
    if step.why == "exception" and step.rule not in ("vs.time.x-defend", "vs.time.x-covering", "vs.time.x-intervene"):
        return f", ahead of the original{house(step.rule)}"
    return _WHY[step.why]


def _briefly(event: Event) -> str:
    mark = house(event.rule)
    match event:
        case events.Moved(start=start, end=end) if start != end:
            moves = f"{inches(round(math.dist(start, end), 1))}{mark} to {square(end)}."
            return f"{moves} {narration.why_short(event)}".strip()
        case events.Moved():
            return f"Stays put. {narration.why_short(event)}".strip()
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
