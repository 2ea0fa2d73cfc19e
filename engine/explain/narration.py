"""Words for the events that every game shares, around each ruleset's own."""

from collections.abc import Sequence
from itertools import groupby
from typing import assert_never

from engine.common.durations import spell
from engine.common.markup import HOUSE, bold, listing, player, plural
from engine.explain import requests
from engine.game import endings
from engine.game.clock_settings import ClockSettings
from engine.game.ruleset import AnyRuleset
from engine.log.chain import Entry
from engine.timing import events as common
from engine.timing.events import CommonEvent, Event, Outcome

_IDLE = ("passed", "timed-out", "no-response")


def narrate(ruleset: AnyRuleset, events: Sequence[Event]) -> list[str]:
    lines: list[str] = []
    told = (event for event in events if not isinstance(event, common.Finished))
    for shared, run in groupby(told, lambda event: isinstance(event, CommonEvent)):
        if shared:
            lines += [_line(ruleset, event) for event in run if isinstance(event, CommonEvent)]
        else:
            lines += ruleset.views.narrate(list(run))
    return lines


def story(ruleset: AnyRuleset, entries: Sequence[Entry]) -> str:
    """What happened, with the passes folded away."""
    events: list[Event] = [event for entry in entries for event in entry.told(ruleset)]
    lines = narrate(ruleset, [event for event in events if getattr(event, "event", "") not in _IDLE])
    if passes := sum(getattr(event, "event", "") == "passed" for event in events):
        lines.append(f"({plural(passes, 'pass', 'passes')} not shown)")
    return "\n".join([*lines, *footnote("".join(lines))])


def footnote(text: str) -> list[str]:
    return [f"{HOUSE} house ruling, not the publisher's"] if HOUSE in text else []


def verdict(ruleset: AnyRuleset, outcome: Outcome) -> str:
    reason = endings.reason(ruleset, outcome)
    if outcome.winners:
        verb = "wins" if len(outcome.winners) == 1 else "win"
        return f"{listing(map(player, outcome.winners))} {verb}: {reason}"
    return f"A draw: {reason}" if outcome.played_out else f"No result: {reason}"


def _spelt(ruleset: AnyRuleset, event: common.Configured) -> str:
    settings = ClockSettings().listed() | ruleset.settings(ruleset.new_state()).listed()
    return settings[event.setting].spell(event.to)


def _line(ruleset: AnyRuleset, event: CommonEvent) -> str:
    house = HOUSE if event.rule and ruleset.rules[event.rule].house else ""
    match event:
        case common.Seated():
            return f"{player(event.seat)} sits down as {ruleset.seat_title(event.seat)}."
        case common.Left():
            return f"{ruleset.seat_title(event.seat)} has left."
        case common.Enlisted():
            return f"{player(event.seat)} brings {listing(event.units)}."
        case common.Configured():
            return f"Setting {event.setting}{house} is now {event.value or _spelt(ruleset, event)}."
        case common.Started():
            return f"{bold(ruleset.title + ' begins.')} Dice seal: {event.commitment}"
        case common.Reseeded():
            return (
                f"{bold('The host has restored a backup,')} so this game has gone back to an earlier point. Later "
                f"moves no longer count; /log shows those that do. New dice seal: {event.commitment}"
            )
        case common.TimedOut():
            return f"Time ran out for {player(event.seat)}."
        case common.Finished():
            return ""
        case common.GameOver():
            return f"{bold('Game over.')} {verdict(ruleset, event.outcome)}{house}."
        case common.Proposed():
            return requests.proposed(event)
        case common.Considered():
            return f"{player(event.seat)} {'agrees' if event.agreed else 'says no'}."
        case common.Undone():
            return (
                f"{bold('Undone:')} the last move by {player(event.seat)}, and all that followed. Dice are not reused."
            )
        case common.ClocksChanged():
            why = "" if event.absent is None else f"{player(event.absent)} has missed three activations in a row. "
            return why + ("The clocks are paused until /game resume." if event.paused else "The clocks run again.")
        case common.Extended():
            return f"{player(event.seat)} takes {spell(event.seconds)} from the time bank; {spell(event.left)} left."
        case common.Intervened():
            return {
                "substitute": f"{player(event.seat)} takes over as {ruleset.seat_title(event.seat)}.",
                "stand-in": f"{player(ruleset.referee or 0)} acts for {player(event.seat)}.",
                "closed": f"By a ruling, the prompt closes for {player(event.seat)}.",
            }[event.how]
        case _:
            assert_never(event)
