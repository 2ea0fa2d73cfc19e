"""Events for a card: a headline, and then only what mattered. `narration` has all that this leaves out."""

from collections.abc import Sequence

from engine.common.markup import bold, faces, plural, possessive
from engine.timing.events import Event
from rules.nechronica.model import events
from rules.nechronica.model.events import BattleEvent
from rules.nechronica.views import facts, narration

_GOES_WELL = ("hits", "success", "critical success", "resists")


def tell(told: Sequence[Event]) -> list[str]:
    """Each Count under its own headline."""
    own = [event for event in told if isinstance(event, BattleEvent) and not _is_idle(event)]
    counts: list[list[BattleEvent]] = [[]]
    for event, following in zip(own, [*own[1:], None], strict=False):
        if isinstance(event, events.CountBegan):
            counts.append([])
        if not _is_overtaken(event, following):
            counts[-1].append(event)
    lines = []
    for count in counts:
        lines += [bold(words)] if (words := _headline(count)) else []
        lines += ["│ " * event.depth + _sentence(event) for event in count]
    return lines


def unfinished(told: Sequence[Event]) -> Sequence[Event]:
    """From the last maneuver that began to resolve outside any attack."""
    starts = [n for n, event in enumerate(told) if isinstance(event, events.Resolving) and event.how != "chain"]
    outermost = [n for n in starts if not getattr(told[n], "depth", 0)]
    return told[outermost[-1] :] if outermost else []


def _is_idle(event: BattleEvent) -> bool:
    forced_wait = isinstance(event, events.Waited) and event.rule == "nc.ruling.timeouts"
    return forced_wait or isinstance(event, events.Passed)


def _is_overtaken(event: BattleEvent, following: BattleEvent | None) -> bool:
    """Whether the next line, or the prompt, says all that this one would."""
    if isinstance(event, events.CountBegan):
        return following is None or isinstance(following, events.CountBegan | events.RoundEnded)
    if isinstance(event, events.Threatened):
        return following is None or (event.first and isinstance(following, events.Broke))
    return False


def _sentence(event: BattleEvent) -> str:
    if isinstance(event, events.Resolving) and event.how in ("action", "rapid"):
        reason = {"rapid": ", a Rapid, first", "action": ", newest first"}[event.how] if event.ahead_of else ""
        return f"▸ {bold(f'{event.unit}: {event.name}')}{facts.aimed(event.aim)}{reason}."
    if isinstance(event, events.Rolled) and event.first and not event.bonuses:
        best = max(event.dice) if event.prospect.result in _GOES_WELL else None
        kind = "" if event.kind == "attack" else f" for her {event.kind} check"
        return (
            f"{event.unit} rolls {faces(event.dice, lambda die: die == best)}{kind}: {facts.prospect(event.prospect)}."
        )
    return narration.sentence(event)


def _headline(told: list[BattleEvent]) -> str:
    """The weightiest thing that any attack did."""
    found: list[tuple[int, str]] = []
    attacker = weapon = ""
    roll: events.Rolled | None = None
    hindered = False
    for event in told:
        if isinstance(event, events.Resolving):
            attacker, weapon, roll, hindered = event.unit, event.name, None, False
        elif isinstance(event, events.Rolled) and event.kind == "attack" and attacker:
            hindered = roll is not None and roll.prospect.result == "hits"
            roll = event
            found = [each for each in found if each[0] > 1]
            if event.prospect.result == "miss":
                found.append(
                    (1, f"{possessive(attacker)} {weapon} {'is turned aside' if hindered else 'finds nothing'}.")
                )
        elif isinstance(event, events.Broke) and attacker and event.depth:
            found.append(_breakage(event, attacker, weapon, roll))
        elif isinstance(event, events.Affected) and event.change in ("unharmed", "spared-effects") and attacker:
            found.append((2, f"{event.unit} takes {possessive(attacker)} {weapon} without a scratch."))
        elif isinstance(event, events.WentMad):
            found.append((50, f"{event.unit} goes mad."))
    return max(found, key=lambda each: each[0], default=(0, ""))[1]


def _breakage(event: events.Broke, attacker: str, weapon: str, roll: events.Rolled | None) -> tuple[int, str]:
    lost = plural(event.count, event.noun)
    if event.unit == attacker:
        fumbled = roll is not None and roll.prospect.result == "critical failure"
        return (
            3,
            f"{possessive(attacker)} {weapon} goes wrong, at the cost of {lost}."
            if fumbled
            else f"{attacker} loses {lost}.",
        )
    if not event.left:
        return 100, f"{possessive(attacker)} {weapon} destroys {event.unit}."
    if event.rule == "nc.fx.dismember":
        return 40, f"{possessive(attacker)} {weapon} takes off {possessive(event.unit)} {event.location}."
    critical = roll is not None and any(blow.critical for blow in roll.prospect.blows)
    words = f"{'A critical: ' if critical else ''}{possessive(attacker)} {weapon} tears {lost} from {event.unit}."
    return 3 + event.count, f"{words} One is left." if event.left == 1 else words
