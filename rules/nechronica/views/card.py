"""Events for a card: a headline, and then only what mattered. `narration` has all that this leaves out."""

from collections.abc import Sequence

from engine.common.markup import bold, faces
from engine.timing.events import Event
from rules.nechronica.model import events
from rules.nechronica.model.events import BattleEvent
from rules.nechronica.views import facts, narration
from rules.nechronica.views.headline import headline

_GOES_WELL = ("hits", "success", "critical success", "resists")
_IN_CHECK_TIMING = events.Declared | events.Rolled | events.Corrected


def tell(told: Sequence[Event]) -> list[str]:
    """Each Count under its own headline."""
    own = [event for event in told if isinstance(event, BattleEvent) and not _is_idle(event)]
    counts: list[tuple[list[BattleEvent], list[tuple[BattleEvent, str]]]] = [([], [])]
    for before, event, following in zip([None, *own], own, [*own[1:], None], strict=False):
        if isinstance(event, events.CountBegan):
            counts.append(([], []))
        happened, body = counts[-1]
        happened.append(event)
        if not _is_overtaken(event, before, following):
            body.append((event, "│ " * event.depth + _sentence(event, following)))
    lines = []
    for happened, body in counts:
        words, repeated = headline(happened)
        lines += [bold(words)] if words else []
        lines += [line for event, line in body if event != repeated]
    return lines


def unfinished(told: Sequence[Event]) -> Sequence[Event]:
    """From the last maneuver that began to resolve outside any attack."""
    starts = [n for n, event in enumerate(told) if isinstance(event, events.Resolving) and event.how != "chain"]
    outermost = [n for n in starts if not getattr(told[n], "depth", 0)]
    return told[outermost[-1] :] if outermost else []


def _is_idle(event: BattleEvent) -> bool:
    forced_wait = isinstance(event, events.Waited) and event.rule == "nc.ruling.timeouts"
    return forced_wait or isinstance(event, events.Passed)


def _is_overtaken(event: BattleEvent, before: BattleEvent | None, following: BattleEvent | None) -> bool:
    """Whether a line beside it, or the prompt, says all that this one would."""
    if isinstance(event, events.CountBegan):
        return following is None or isinstance(following, events.CountBegan | events.RoundEnded)
    if isinstance(event, events.Threatened):
        return following is None or (event.first and isinstance(following, events.Broke))
    return isinstance(event, events.CheckClosed) and isinstance(before, events.Rolled)


def _sentence(event: BattleEvent, following: BattleEvent | None) -> str:
    if isinstance(event, events.Resolving) and event.how in ("action", "rapid"):
        title = f"▸ {bold(f'{event.unit}: {event.name}')}{facts.aimed(event.aim)}"
        kind = ", a Rapid" if event.how == "rapid" else ""
        return f"{title}{kind}, ahead of {event.ahead_of} declared earlier." if event.ahead_of else f"{title}."
    if isinstance(event, events.Rolled):
        return _roll(event, may_change=isinstance(following, _IN_CHECK_TIMING | None))
    return narration.sentence(event)


def _roll(event: events.Rolled, may_change: bool) -> str:
    words = narration.sentence(event)
    if event.first and not event.bonuses:
        best = max(event.dice) if event.prospect.result in _GOES_WELL else None
        kind = "" if event.kind == "attack" else f" for her {event.kind} check"
        dice = faces(event.dice, lambda die: die == best)
        words = f"{event.unit} rolls {dice}{kind}: {facts.prospect(event.prospect)}."
    return f"{words.removesuffix('.')}, so far." if may_change else words
