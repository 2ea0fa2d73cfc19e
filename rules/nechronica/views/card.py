"""Events for a card: a headline, and then only what mattered. `narration` has all that this leaves out."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from engine.common.language import sentences
from engine.common.markup import bold, detail, faces
from engine.timing.events import Event
from rules.nechronica.model import catalogue, events, vocabulary
from rules.nechronica.model.events import BattleEvent
from rules.nechronica.model.words import listing, tr
from rules.nechronica.views import facts, narration, phrases
from rules.nechronica.views.headline import headline
from rules.nechronica.views.phrases import noted, stopped

_GOES_WELL = ("hits", "success", "critical success", "resists")  # not shown
_IN_CHECK_TIMING = events.Declared | events.Rolled | events.Corrected


@dataclass
class _Count:
    """What happened on one Count or between two Rounds, with the Waits that led up to it."""

    number: int | None = None
    waits: dict[str, events.Waited] = field(default_factory=dict)
    waits_at: int = 0
    """How much had happened by the last Wait, which is where all are told."""
    happened: list[BattleEvent] = field(default_factory=list)
    asides: list[tuple[int, str]] = field(default_factory=list)
    """Lines about the table, such as a timeout, each with how much had happened by then."""


def tell(told: Sequence[Event], aside: Callable[[Event], list[str]] = lambda event: []) -> list[str]:
    """Tell each Count under its own headline. One in which everyone Waits folds into the next.

    `aside` words the events that are not the battle's.
    """
    counts = [_Count()]
    for event in told:
        if not isinstance(event, BattleEvent):
            counts[-1].asides += [(len(counts[-1].happened), line) for line in aside(event)]
            continue
        if _is_idle(event):
            continue
        if isinstance(event, events.CountBegan | events.RoundEnded):
            counts += [_Count()] if counts[-1].happened else []
            counts[-1].number = event.count if isinstance(event, events.CountBegan) else None
        if isinstance(event, events.Waited) and not event.say:
            counts[-1].waits[event.unit] = event
            counts[-1].waits_at = len(counts[-1].happened)
        elif not isinstance(event, events.CountBegan):
            counts[-1].happened.append(event)
    return [line for count in counts for line in _lines(count)]


def _lines(count: _Count) -> list[str]:
    happened = count.happened
    unchanged = _unchanged_checks(happened)
    between_rounds = any(isinstance(event, events.RoundEnded) for event in happened)
    words, repeated = ("", None) if between_rounds else _headline_so_far(happened)
    if count.number and happened:
        words = sentences(tr("Count {count}.", count=count.number), words)
    placed = [*count.asides, *((count.waits_at, line) for line in _waits(list(count.waits.values())))]
    resolved = [event for event in happened if isinstance(event, events.Resolving)]
    first_action = next((event for event in resolved if event.how == "action"), None)
    declared = [n for n, event in enumerate(happened) if isinstance(event, events.Declared) and _is_detail(event)]
    if count.number and declared and resolved:  # Discord shows the declarations below what came of them.
        placed.append((declared[0], detail(bold(tr("As declared:")))))
    for place, (event, following) in enumerate(zip(happened, [*happened[1:], None], strict=False)):
        if place in unchanged and isinstance(event, events.CheckClosed):
            continue
        if event != repeated and not _is_overtaken(event, following):
            line = _sentence(event, following, explains_order=event is first_action, stands=place in unchanged)
            placed.append((place, detail(line) if _is_detail(event) else "│ " * event.depth + line))
    lines = [line for _, line in sorted(placed, key=lambda each: each[0])]
    return [bold(words), *lines] if words else lines


def _headline_so_far(happened: list[BattleEvent]) -> tuple[str, BattleEvent | None]:
    """While a die can still be changed, only the maneuvers before its own count."""
    words, repeated = headline(happened)
    begun = [n for n, event in enumerate(happened) if isinstance(event, events.Resolving) and not event.depth]
    return headline(happened[: begun[-1]]) if begun and not words else (words, repeated)


def _waits(waits: list[events.Waited]) -> list[str]:
    if len(waits) < 2:
        return [narration.sentence(event) for event in waits]
    if len({event.ap for event in waits}) == 1:
        return [tr("{waits} Wait. AP {ap}.", waits=listing(event.unit for event in waits), ap=waits[0].ap)]
    return [tr("{waits} Wait.", waits=listing(noted(event.unit, phrases.ap(event.ap)) for event in waits))]


def _is_detail(event: BattleEvent) -> bool:
    """Say whether a player can do without this line. A declaration is told again as it resolves."""
    if isinstance(event, events.Declared):
        return event.timing in ("action", "rapid") and not event.say
    return isinstance(event, events.FetterRolled) and event.new


def _is_idle(event: BattleEvent) -> bool:
    forced_wait = isinstance(event, events.Waited) and event.rule == "nc.ruling.timeouts"
    return forced_wait or isinstance(event, events.Passed)


def _unchanged_checks(happened: list[BattleEvent]) -> set[int]:
    """Find each roll, and its closing, with only the sisters' own between them. One line can tell both."""
    found: set[int] = set()
    rolls: dict[str, int] = {}
    for place, event in enumerate(happened):
        if isinstance(event, events.Rolled):
            rolls[event.unit] = place
        elif not isinstance(event, events.CheckClosed):
            rolls.clear()
        elif event.unit in rolls:
            found |= {rolls.pop(event.unit), place}
    return found


def _is_overtaken(event: BattleEvent, following: BattleEvent | None) -> bool:
    """Whether a line beside it, or the prompt, says all that this one would."""
    if isinstance(event, events.Threatened):
        return isinstance(following, events.Declared | events.Broke | events.Affected | None)
    if isinstance(event, events.Resolving) and isinstance(following, events.Resolving | None):
        # What Hand of Death and its like lent has resolved just above.
        published = catalogue.maneuvers().get(event.name)
        return published is not None and published.has(vocabulary.Borrow)
    return isinstance(event, events.Rolled) and not event.first and isinstance(following, events.Declared)


def _sentence(event: BattleEvent, following: BattleEvent | None, explains_order: bool, stands: bool) -> str:
    """Word an event. Every Rapid says that it goes ahead of others, and an Action only if it `explains_order`."""
    if isinstance(event, events.Resolving) and event.how in ("action", "rapid"):
        title, others = narration.title(event), event.ahead_of
        if others and event.how == "rapid":
            return tr("▸ {title}, a Rapid, ahead of {others} declared earlier.", title=title, others=others)
        if others and explains_order:
            return tr("▸ {title}, ahead of {others} declared earlier.", title=title, others=others)
        return f"▸ {stopped(title)}"
    if isinstance(event, events.Rolled):
        still_open = isinstance(following, _IN_CHECK_TIMING | events.CheckClosed | None)
        return _roll(event, may_change=still_open and not stands)
    return narration.sentence(event)


def _roll(event: events.Rolled, may_change: bool) -> str:
    result = facts.prospect(event.prospect)
    result = tr("{result}, so far", result=result) if may_change else result
    if event.bonuses or not event.first:
        return narration.rolled(event, result)
    best = max(event.dice) if event.prospect.result in _GOES_WELL else None
    values = {"unit": event.unit, "dice": faces(event.dice, lambda die: die == best), "result": result}
    if event.kind == "attack":
        return tr("{unit} rolls {dice}: {result}.", **values)
    return tr("{unit} rolls {dice} for her {check}: {result}.", **values, check=phrases.check(event.kind))
